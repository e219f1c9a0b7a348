#include "core/files.h"
#include "ingest/maps/axes.h"
#include "ingest/maps/scene/bake.h"
#include "ingest/maps/scene/bake_names.h"
#include "ingest/maps/world_formats.h"

// clang-format off
static const char *const SECTION_KINDS[] = {
    "scene", "solid", "spawn",
    "area", "links", "ladder",                                // a typed mesh
    "bake", "area_type", "modifier", "volume", "link",        // a baked one
    "trial", "start", "agent", "event", "obstacle", "switch", // trials
    NULL};
// clang-format on
static const char *const TYPED_KINDS[] = {"area", "links", "ladder", NULL};
static const char *const BAKING_KINDS[] = {"modifier", "volume", "link", NULL};

// A game's log may have lines such as "[Scene] loaded".
static bool recognise(Slice head)
{
    TextLines lines = text_lines(head);
    for (Slice line; text_next_line(&lines, &line);) {
        if (!slice_skip(&line, "["))
            continue;
        Slice inside = slice_cut(&line, ']');
        if (slice_is_any_case(slice_cut_word(&inside), "scene") &&
            (!line.length || skip_token(&line, ";") || skip_token(&line, "#")))
            return true;
    }
    return false;
}

bool scene_sniff(const char *path)
{
    return map_sniff(path, NULL, recognise);
}

// The first section of `kind` that comes after `after`, which may be NULL.
static const IniSection *find_section(const Ini *ini, const char *kind, const IniSection *after)
{
    ARRAY_EACH(const IniSection, section, ini->sections) {
        if (section_is(section, kind) && (!after || section > after))
            return section;
    }
    return NULL;
}

static const IniSection *find_any(const Ini *ini, const char *const *kinds)
{
    const IniSection *found = NULL;
    for (; !found && *kinds; kinds++)
        found = find_section(ini, *kinds, NULL);
    return found;
}

// The version is checked first, since a later one may have sections and keys that this one lacks.
static bool check_header(const Ini *ini, const IniSection *header, Error *error)
{
    static const char *const keys[] = {"version", "mesh",  "world", "approximated",
                                       "up",      "units", NULL};
    if (!header)
        return FAIL(error,
                    "%s: there is no [scene] section" HINT
                    "begin the file with the lines [scene] and version = 1",
                    ini->path);
    const IniEntry *version = ini_need(header, "version", "1", error);
    float number;
    if (!version || !scene_numbers(header, version, &number, 1, error))
        return false;
    if (number != SCENE_VERSION)
        return FAIL_AT(error, ini->path, version->line,
                       "this scene has version %.20s, and this snag reads version %d" HINT
                       "use a newer snag, or correct the number",
                       version->value, SCENE_VERSION);
    const IniSection *second = find_section(ini, "scene", header);
    if (second)
        return FAIL_AT(error, ini->path, second->line,
                       "this is a second [scene]" HINT "keep one scene in each file");
    return ini_check_keys(header, keys, error) && ini_check_kinds(ini, SECTION_KINDS, error);
}

// The caller frees the result, which is NULL after an error.
static char *named_file(const Ini *ini, const IniEntry *entry, Error *error)
{
    char *path = path_beside(ini->path, entry->value);
    if (!*entry->value || !path_exists(path))
        error_set_at(error, ini->path, entry->line,
                     "there is no file '%s'" HINT "give its path from the scene's own folder",
                     path);
    else if (scene_sniff(path))
        error_set_at(error, ini->path, entry->line,
                     "'%s' is a scene too" HINT "copy the sections that you need from it", path);
    else
        return path;
    free(path);
    return NULL;
}

static bool load_named_mesh(Scene *scene, const IniEntry *entry, Warnings *warnings, Error *error)
{
    const IniSection *section = find_any(&scene->ini, TYPED_KINDS);
    if (section)
        return FAIL_AT(error, scene->ini.path, section->line,
                       "this [%s] cannot be added to the mesh file named on line %zu" HINT
                       "keep one or the other; 'snag replay --save' writes part of a mesh as "
                       "sections",
                       section->kind, entry->line);
    char *path = named_file(&scene->ini, entry, error);
    bool ok = path && mesh_formats_read(path, &scene->mesh, warnings, error);
    free(path);
    return ok;
}

static bool load_mesh(Scene *scene, const IniSection *header, Warnings *warnings, Error *error)
{
    const IniEntry *named = ini_find(header, "mesh");
    if (named)
        return load_named_mesh(scene, named, warnings, error);
    NavMeshBuilder builder = {0};
    bool ok = scene_read_mesh(scene, &builder, error);
    if (ok && names_count(&scene->area_names)) {
        scene->mesh = (MeshFile){.path = mem_string(scene->ini.path),
                                 .format = "scene",
                                 .variant = mem_string(""),
                                 .mesh = nav_mesh_finish(&builder),
                                 .writer = &SCENE_WRITER};
        if (!scene->mesh.mesh)
            mem_exhausted();
    }
    nav_mesh_abandon(&builder);
    return ok;
}

static bool begin_world(Scene *scene, const IniEntry *named, NavWorldBuilder *builder,
                        Warnings *warnings, Error *error)
{
    if (!named) {
        scene->world = (WorldFile){
            .path = mem_string(scene->ini.path), .format = "scene", .variant = mem_string("")};
        return true;
    }
    char *path = named_file(&scene->ini, named, error);
    bool ok =
        path && world_formats_read(path, scene->mesh.mesh ? &scene->mesh.frame : &scene->frame,
                                   builder, &scene->world, warnings, error);
    free(path);
    return ok;
}

static bool load_world(Scene *scene, const IniSection *header, Warnings *warnings, Error *error)
{
    const IniEntry *named = ini_find(header, "world");
    NavWorldBuilder builder = {0};
    bool ok = ini_switch(header, "approximated", &builder.world.approximated, error) &&
              begin_world(scene, named, &builder, warnings, error) &&
              scene_read_world(scene, &builder, error);
    if (ok && (named || find_section(&scene->ini, "solid", NULL)))
        world_formats_finish(&builder, &scene->world);
    else
        world_file_free(&scene->world);
    nav_world_abandon(&builder);
    return ok;
}

static bool read_choice(const IniSection *header, const char *key, const SceneWord *words,
                        uint32_t *value, Error *error)
{
    const IniEntry *entry = ini_find(header, key);
    return !entry || scene_word(header, entry, slice_of(entry->value), words, value, error);
}

// A mesh file has its own axes and units, and typed areas are Source's.
static bool read_frame(Scene *scene, const IniSection *header, Error *error)
{
    Frame usual = {.y_up = scene->mesh.frame.y_up, .unit = scene->mesh.frame.unit};
    scene->frame = find_section(&scene->ini, "bake", NULL) ? TILE_FRAME : usual;
    const SceneWord ups[] = {{"y", true}, {"z", false}, {0}};
    SceneWord units[UNIT_COUNT + 1] = {0};
    for (Unit each = 0; each < UNIT_COUNT; each++)
        units[each] = (SceneWord){UNITS[each].symbol, each};
    uint32_t y_up = scene->frame.y_up, unit = scene->frame.unit;
    if (!read_choice(header, "up", ups, &y_up, error) ||
        !read_choice(header, "units", units, &unit, error))
        return false;
    scene->frame = (Frame){y_up, .unit = unit};
    return !scene->mesh.mesh ||
           (scene->frame.y_up == usual.y_up && scene->frame.unit == usual.unit) ||
           FAIL_AT(error, header->path, header->line,
                   "this scene's mesh is %s up and in %s" HINT "take out 'up' and 'units'",
                   usual.y_up ? "y" : "z", UNITS[usual.unit].plural);
}

static bool check_baking(const Scene *scene, const IniSection *header, Error *error)
{
    const IniSection *bake = find_section(&scene->ini, "bake", NULL);
    const IniSection *part = find_any(&scene->ini, BAKING_KINDS);
    if (bake && (ini_find(header, "mesh") || find_any(&scene->ini, TYPED_KINDS)))
        return FAIL_AT(error, bake->path, bake->line,
                       "this scene has a mesh already" HINT
                       "keep either [bake], or its mesh file or [area] sections");
    return bake || !part ||
           FAIL_AT(error, part->path, part->line,
                   "a [%s] is part of a bake, and this scene has none" HINT
                   "add a [bake] section%s",
                   part->kind,
                   section_is(part, "link") ? ", or write [links] to join typed areas" : "");
}

// All but a baked mesh. Free the scene in either case.
static bool load_unbaked(const char *path, Slice text, Scene *scene, Warnings *warnings,
                         Error *error)
{
    *scene = (Scene){0};
    if (!ini_from_text(path, text, &scene->ini, error))
        return false;
    const IniSection *header = find_section(&scene->ini, "scene", NULL);
    return check_header(&scene->ini, header, error) && check_baking(scene, header, error) &&
           load_mesh(scene, header, warnings, error) && read_frame(scene, header, error) &&
           load_world(scene, header, warnings, error);
}

static bool bake_mesh(Scene *scene, Warnings *warnings, Error *error)
{
    BakeJob job = bake_job_new();
    bool ok = scene_fill_bake_job(scene, NULL, &job, error) &&
              bake_job_run(&job, scene->ini.path, &scene->mesh, warnings, error);
    bake_job_free(&job);
    return ok;
}

static bool name_area_types(Scene *scene, Error *error)
{
    const IniSection *first = find_section(&scene->ini, "area_type", NULL);
    if (scene->mesh.mesh && scene->mesh.mesh->tiles)
        return scene_read_area_types(&scene->ini, false, scene->mesh.mesh->tiles->area_types,
                                     error);
    return !first || FAIL_AT(error, first->path, first->line,
                             "only a Detour mesh has area types" HINT
                             "add a [bake] section, or name such a mesh");
}

bool scene_read_bake_job(const char *path, const char *agent, BakeJob *job, Warnings *warnings,
                         Error *error)
{
    Scene scene = {0};
    Text contents = {0};
    bool ok =
        map_load(path, &contents, error) &&
        load_unbaked(path, (Slice){contents.bytes, contents.length}, &scene, warnings, error) &&
        scene_fill_bake_job(&scene, agent, job, error);
    text_free(&contents);
    scene_free(&scene);
    return ok;
}

bool scene_from_text(const char *path, Slice text, Scene *scene, Warnings *warnings, Error *error)
{
    bool ok = load_unbaked(path, text, scene, warnings, error) &&
              (find_section(&scene->ini, "bake", NULL) ? bake_mesh(scene, warnings, error)
                                                       : name_area_types(scene, error));
    if (scene->mesh.writer == &SCENE_WRITER)
        text_add_slice(&scene->mesh.bytes, text);
    axes_apply_chosen(&scene->mesh.frame);
    if (!ok)
        scene_free(scene);
    return ok;
}

bool scene_read(const char *path, Scene *scene, Warnings *warnings, Error *error)
{
    *scene = (Scene){0};
    Text contents = {0};
    bool ok =
        map_load(path, &contents, error) &&
        scene_from_text(path, (Slice){contents.bytes, contents.length}, scene, warnings, error);
    text_free(&contents);
    return ok;
}

void scene_free(Scene *scene)
{
    ini_free(&scene->ini);
    mesh_file_free(&scene->mesh);
    world_file_free(&scene->world);
    names_free(&scene->area_names);
    *scene = (Scene){0};
}
