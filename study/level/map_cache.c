#include "study/level/map_cache.h"

#include "core/files.h"
#include "core/output.h"
#include "ingest/maps/quake/pak.h"

#include <pthread.h>
#include <strings.h>

typedef enum { UNTRIED, OTHER_KIND, READ, DAMAGED } State;

typedef struct {
    char *path;
    State mesh_state, world_state;
    MeshFile mesh;
    WorldFile world;
    char *damage; // why the mesh could not be read
    Warnings warnings;
} Entry;

struct Atlas {
    pthread_mutex_t lock;
    ARRAY(Entry) entries; // fixed once open: the folders' files, then those named by options
    size_t listed;
    Entry *nav[ARM_COUNT], *world;
    char *implied_map;
    bool given;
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

static bool list_folders(Atlas *atlas, const Strings *folders, Strings *paths, Error *error)
{
    ARRAY_EACH(char *const, folder, *folders) {
        if (!folder_list(*folder, paths, &atlas->warnings, error))
            return false;
        atlas->given = true;
    }
    // As in Quake, a later archive's map hides an earlier one's.
    for (size_t i = paths->count; i--;)
        pak_list_maps(paths->items[i], paths);
    return true;
}

Atlas *atlas_open(const AtlasOptions *options, Error *error)
{
    Atlas *atlas = mem_zeroed(1, sizeof *atlas);
    pthread_mutex_init(&atlas->lock, NULL);
    Strings paths = {0};
    bool ok = !options->folders || list_folders(atlas, options->folders, &paths, error);
    atlas->listed = paths.count;

    const char *named[] = {options->nav, options->vs_nav, options->world};
    Entry **roles[] = {&atlas->nav[ARM_BASE], &atlas->nav[ARM_CHANGE], &atlas->world};
    ARRAY_RESERVE(atlas->entries, paths.count + COUNT_OF(named));
    ARRAY_EACH(char *, path, paths)
        ARRAY_PUSH(atlas->entries, (Entry){.path = *path});
    ARRAY_FREE(paths);
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        if (!named[i])
            continue;
        ARRAY_PUSH(atlas->entries, (Entry){.path = mem_string(named[i])});
        *roles[i] = &ARRAY_LAST(atlas->entries);
    }
    ARRAY_EACH(const Entry, entry, atlas->entries)
        output_protect(entry->path);
    for (Arm arm = 0; ok && arm < ARM_COUNT; arm++) {
        const MeshFile *unused;
        if (atlas->nav[arm])
            try_mesh(atlas->nav[arm], true);
        ok = give_mesh(atlas->nav[arm], &unused, error);
    }
    if (options->nav) {
        atlas->given = true;
        atlas->implied_map =
            mem_substring(path_name(options->nav), strcspn(path_name(options->nav), "."));
    }
    if (ok)
        return atlas;
    atlas_free(atlas);
    return NULL;
}

void atlas_free(Atlas *atlas)
{
    if (!atlas)
        return;
    ARRAY_EACH(Entry, entry, atlas->entries) {
        if (entry->mesh_state == READ)
            mesh_file_free(&entry->mesh);
        if (entry->world_state == READ)
            world_file_free(&entry->world);
        free(entry->path);
        free(entry->damage);
        warnings_free(&entry->warnings);
    }
    ARRAY_FREE(atlas->entries);
    warnings_free(&atlas->warnings);
    free(atlas->implied_map);
    pthread_mutex_destroy(&atlas->lock);
    free(atlas);
}

// The mesh whose name fits best, no worse than `loosest`, and that has the wanted counts if any.
static Entry *find_mesh(Atlas *atlas, const MeshWanted *wanted, Fit loosest)
{
    Entry *best = NULL;
    Fit best_fit = loosest + 1;
    for (Entry *entry = atlas->entries.items; entry < atlas->entries.items + atlas->listed;
         entry++) {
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

bool atlas_mesh(Atlas *atlas, const MeshWanted *wanted, const MeshFile **mesh, Error *error)
{
    Entry *entry = atlas->nav[wanted->arm] ? atlas->nav[wanted->arm] : atlas->nav[ARM_BASE];
    pthread_mutex_lock(&atlas->lock);
    if (!entry && wanted->areas)
        entry = find_mesh(atlas, wanted, FIT_BEGINS);
    if (!entry)
        entry = find_mesh(atlas, &(MeshWanted){.map = wanted->map}, FIT_AFTER_PREFIX);
    bool ok = give_mesh(entry, mesh, error);
    pthread_mutex_unlock(&atlas->lock);
    return ok;
}

static Entry *find_world(Atlas *atlas, const char *map)
{
    for (Fit fit = FIT_EXACT; fit <= FIT_AFTER_PREFIX; fit++) {
        for (Entry *entry = atlas->entries.items; entry < atlas->entries.items + atlas->listed;
             entry++) {
            if (name_fit(entry->path, map) == fit && entry->world_state != DAMAGED &&
                (entry->world_state == READ || world_file_sniff(entry->path)))
                return entry;
        }
    }
    return NULL;
}

bool atlas_world(Atlas *atlas, const char *map, const Frame *frame, const WorldFile **world,
                 Error *error)
{
    pthread_mutex_lock(&atlas->lock);
    Entry *entry = atlas->world ? atlas->world : find_world(atlas, map);
    bool ok = !entry || entry->world_state == READ ||
              world_file_read(entry->path, frame, &entry->world, &entry->warnings, error);
    if (entry)
        entry->world_state = ok ? READ : DAMAGED;
    // A map that was only found is a help, so the run goes on without it.
    if (!ok && entry != atlas->world) {
        warn(&entry->warnings, "world_unread",
             "%.*s. It is not used; `snag inspect` on it gives the mend.",
             (int)strcspn(error->text, "\n"), error->text);
        ok = true;
    }
    *world = entry && entry->world_state == READ && entry->world.world ? &entry->world : NULL;
    pthread_mutex_unlock(&atlas->lock);
    return ok;
}

bool atlas_is_given(const Atlas *atlas)
{
    return atlas->given;
}

const char *atlas_implied_map(const Atlas *atlas)
{
    return atlas->implied_map;
}

void atlas_warnings(const Atlas *atlas, Warnings *warnings)
{
    warnings_append(warnings, &atlas->warnings);
    ARRAY_EACH(const Entry, entry, atlas->entries)
        warnings_append(warnings, &entry->warnings);
}
