#include "study/level/map_cache.h"

#include "core/files.h"
#include "core/output.h"
#include "ingest/maps/mesh_formats.h"
#include "ingest/maps/quake/pak.h"
#include "ingest/maps/scene/scene.h"

#include <pthread.h>
#include <strings.h>

typedef enum { UNTRIED, OTHER_KIND, READ, DAMAGED } State;

typedef struct {
    char *path;
    State mesh_state, world_state;
    State packed_state; // READ when it is a map with a mesh inside
    MeshFile mesh;
    WorldFile world;
    char *damage; // why the mesh could not be read
    Warnings warnings;
} Entry;

struct MapCache {
    pthread_mutex_t lock;
    ARRAY(Entry) entries; // fixed once open: the folders' files, then those named by options
    size_t listed;
    Entry *nav[ARM_COUNT], *world;
    char *implied_map;
    bool given, world_is_typed;
    Warnings warnings;
};

// How well a file's name fits a map: dm2.json, tf2-dm2.nav or argus_nav_dm2.qc.json, dm2-162.json.
typedef enum { FIT_EXACT, FIT_AFTER_PREFIX, FIT_BEGINS, FIT_NONE } Fit;

static Fit name_fit(const char *path, const char *map)
{
    const char *name = path_name(path);
    size_t stem = strcspn(name, "."), length = strlen(map);
    if (strncasecmp(name, map, length) == 0)
        return !name[length] || name[length] == '.' ? FIT_EXACT : FIT_BEGINS;
    if (stem <= length || strncasecmp(name + stem - length, map, length) != 0)
        return FIT_NONE;
    Slice prefix = {name, stem - length};
    return prefix.start[prefix.length - 1] == '-' || slice_is(prefix, "argus_nav_")
               ? FIT_AFTER_PREFIX
               : FIT_NONE;
}

static void try_mesh(Entry *entry, bool named)
{
    Error error;
    if (entry->mesh_state != UNTRIED)
        return;
    if (!named && !mesh_file_sniff(entry->path)) {
        entry->mesh_state = OTHER_KIND;
    } else if (mesh_file_read(entry->path, &entry->mesh, &entry->warnings, &error)) {
        entry->mesh_state = READ;
    } else {
        entry->mesh_state = DAMAGED;
        entry->damage = mem_string(error.text);
    }
}

static bool give_mesh(const Entry *entry, const MeshFile **mesh, Error *error)
{
    *mesh = entry && entry->mesh_state == READ ? &entry->mesh : NULL;
    return !entry || *mesh || FAIL(error, "%s", entry->damage);
}

static bool list_folders(MapCache *map_cache, const Strings *folders, Strings *paths, Error *error)
{
    ARRAY_EACH(char *const, folder, *folders) {
        if (!folder_list(*folder, paths, &map_cache->warnings, error))
            return false;
        map_cache->given = true;
    }
    // As in Quake, a later archive's map hides an earlier one's.
    for (size_t i = paths->count; i--;)
        pak_list_maps(paths->items[i], paths);
    return true;
}

MapCache *map_cache_open(const MapCacheOptions *options, Error *error)
{
    MapCache *map_cache = mem_zeroed(1, sizeof *map_cache);
    pthread_mutex_init(&map_cache->lock, NULL);
    Strings paths = {0};
    bool ok = !options->folders || list_folders(map_cache, options->folders, &paths, error);
    map_cache->listed = paths.count;
    map_cache->world_is_typed = options->world_is_typed;

    // A map that is named for the mesh packed in it is that mesh's world.
    bool nav_is_map = options->nav && map_sniff(options->nav, NULL, packed_nav_recognise);
    const char *named[] = {options->nav, options->vs_nav,
                           !options->world && nav_is_map ? options->nav : options->world};
    Entry **roles[] = {&map_cache->nav[ARM_BASE], &map_cache->nav[ARM_CHANGE], &map_cache->world};
    ARRAY_RESERVE(map_cache->entries, paths.count + COUNT_OF(named));
    ARRAY_EACH(char *, path, paths)
        ARRAY_PUSH(map_cache->entries, (Entry){.path = *path});
    ARRAY_FREE(paths);
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        if (!named[i])
            continue;
        ARRAY_PUSH(map_cache->entries, (Entry){.path = mem_string(named[i])});
        *roles[i] = &ARRAY_LAST(map_cache->entries);
    }
    ARRAY_EACH(const Entry, entry, map_cache->entries)
        output_protect(entry->path);
    for (Arm arm = 0; ok && arm < ARM_COUNT; arm++) {
        const MeshFile *unused;
        if (map_cache->nav[arm])
            try_mesh(map_cache->nav[arm], true);
        ok = give_mesh(map_cache->nav[arm], &unused, error);
    }
    if (options->nav) {
        map_cache->given = true;
        map_cache->implied_map =
            mem_substring(path_name(options->nav), strcspn(path_name(options->nav), "."));
    }
    if (ok)
        return map_cache;
    map_cache_free(map_cache);
    return NULL;
}

void map_cache_free(MapCache *map_cache)
{
    if (!map_cache)
        return;
    ARRAY_EACH(Entry, entry, map_cache->entries) {
        if (entry->mesh_state == READ)
            mesh_file_free(&entry->mesh);
        if (entry->world_state == READ)
            world_file_free(&entry->world);
        free(entry->path);
        free(entry->damage);
        warnings_free(&entry->warnings);
    }
    ARRAY_FREE(map_cache->entries);
    warnings_free(&map_cache->warnings);
    free(map_cache->implied_map);
    pthread_mutex_destroy(&map_cache->lock);
    free(map_cache);
}

// The mesh whose name fits best, no worse than `loosest`, and that has the wanted counts if any.
static Entry *find_mesh(MapCache *map_cache, const MeshWanted *wanted, Fit loosest)
{
    Entry *best = NULL;
    Fit best_fit = loosest + 1;
    for (Entry *entry = map_cache->entries.items;
         entry < map_cache->entries.items + map_cache->listed; entry++) {
        Fit fit = name_fit(entry->path, wanted->map);
        if (fit >= best_fit)
            continue;
        try_mesh(entry, false);
        bool suits = wanted->areas ? entry->mesh_state == READ &&
                                         entry->mesh.mesh->area_count == wanted->areas &&
                                         entry->mesh.mesh->link_count == wanted->links
                                   : entry->mesh_state != OTHER_KIND;
        if (suits) {
            best = entry;
            best_fit = fit;
        }
    }
    return best;
}

static Entry *find_world(MapCache *map_cache, const char *map)
{
    for (Fit fit = FIT_EXACT; fit <= FIT_AFTER_PREFIX; fit++) {
        for (Entry *entry = map_cache->entries.items;
             entry < map_cache->entries.items + map_cache->listed; entry++) {
            if (name_fit(entry->path, map) == fit && entry->world_state != DAMAGED &&
                (entry->world_state == READ || world_file_sniff(entry->path)))
                return entry;
        }
    }
    return NULL;
}

// As in the game, a loose mesh hides one that is packed in the map.
static Entry *find_packed_mesh(MapCache *map_cache, const char *map)
{
    Entry *entry = map_cache->world ? map_cache->world : find_world(map_cache, map);
    if (!entry)
        return NULL;
    if (entry->packed_state == UNTRIED)
        entry->packed_state = packed_nav_is_in(entry->path) ? READ : OTHER_KIND;
    if (entry->packed_state != READ)
        return NULL;
    if (entry->mesh_state == OTHER_KIND)
        entry->mesh_state = UNTRIED;
    try_mesh(entry, true);
    return entry;
}

bool map_cache_mesh(MapCache *map_cache, const MeshWanted *wanted, const MeshFile **mesh,
                    Error *error)
{
    Entry *entry =
        map_cache->nav[wanted->arm] ? map_cache->nav[wanted->arm] : map_cache->nav[ARM_BASE];
    pthread_mutex_lock(&map_cache->lock);
    if (!entry && wanted->areas)
        entry = find_mesh(map_cache, wanted, FIT_BEGINS);
    if (!entry)
        entry = find_mesh(map_cache, &(MeshWanted){.map = wanted->map}, FIT_AFTER_PREFIX);
    if (!entry)
        entry = find_packed_mesh(map_cache, wanted->map);
    bool ok = give_mesh(entry, mesh, error);
    pthread_mutex_unlock(&map_cache->lock);
    return ok;
}

// The --nav scene, if it has solids. Its warnings and errors were given when it was read as a mesh.
static Entry *find_own_world(MapCache *map_cache, const Frame *frame)
{
    Entry *entry = map_cache->nav[ARM_BASE];
    if (entry && entry->world_state == UNTRIED) {
        Warnings repeated = {0};
        Error lack;
        bool has_world = scene_sniff(entry->path) &&
                         world_file_read(entry->path, frame, &entry->world, &repeated, &lack);
        entry->world_state = has_world ? READ : OTHER_KIND;
        warnings_free(&repeated);
    }
    return entry && entry->world_state == READ && !entry->world.world->approximated ? entry : NULL;
}

bool map_cache_world(MapCache *map_cache, const char *map, const Frame *frame,
                     const WorldFile **world, Error *error)
{
    pthread_mutex_lock(&map_cache->lock);
    Entry *entry = map_cache->world ? map_cache->world : find_own_world(map_cache, frame);
    if (!entry)
        entry = find_world(map_cache, map);
    bool ok = !entry || entry->world_state == READ ||
              world_file_read(entry->path, frame, &entry->world, &entry->warnings, error);
    if (entry)
        entry->world_state = ok ? READ : DAMAGED;
    // A map that was only found is a help, so the run goes on without it.
    if (!ok && entry != map_cache->world) {
        warn(&entry->warnings, "world_unread",
             "%.*s. It is not used; `snag inspect` on it says what to do.",
             (int)strcspn(error->text, "\n"), error->text);
        ok = true;
    }
    *world = entry && entry->world_state == READ && entry->world.world ? &entry->world : NULL;
    pthread_mutex_unlock(&map_cache->lock);
    return ok;
}

const char *mesh_label(const MeshFile *mesh, const MeshFile *other)
{
    const char *name = path_name(mesh->path);
    return strcmp(name, path_name(other->path)) == 0 ? mesh->path : name;
}

bool map_cache_is_given(const MapCache *map_cache)
{
    return map_cache->given;
}

bool map_cache_world_is_typed(const MapCache *map_cache)
{
    return map_cache->world_is_typed;
}

const char *map_cache_implied_map(const MapCache *map_cache)
{
    return map_cache->implied_map;
}

void map_cache_warnings(const MapCache *map_cache, Warnings *warnings)
{
    warnings_append(warnings, &map_cache->warnings);
    ARRAY_EACH(const Entry, entry, map_cache->entries)
        warnings_append(warnings, &entry->warnings);
}
