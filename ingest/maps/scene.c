#include "core/files.h"
#include "ingest/maps/scene_parts.h"
#include "ingest/maps/world_formats.h"

#include <strings.h>

// The last four are about trials.
static const char *const SECTION_KINDS[] = {"scene", "solid", "spawn", "area",  "links", "ladder",
                                            "trial", "start", "agent", "event", NULL};

static bool recognise(Slice head)
{
    MapLines lines = map_lines(head);
    for (Slice line; map_next_line(&lines, &line);) {
        if (!slice_skip(&line, "["))
            continue;
        Slice inside = slice_trim(slice_cut(&line, ']'));
        size_t length = strlen("scene");
        if (inside.length >= length && strncasecmp(inside.start, "scene", length) == 0 &&
            (inside.length == length || is_blank(inside.start[length])))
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

// The version is checked first, since a later one may have sections and keys that this one lacks.
static bool check_header(const Ini *ini, const IniSection *header, Error *error)
{
    static const char *const keys[] = {"version", "mesh", "world", "approximated", NULL};
    if (!header)
        return FAIL(error,
                    "%s: there is no [scene] section" MEND
                    "begin the file with the lines [scene] and version = 1",
                    ini->path);
    const IniEntry *version = scene_need(header, "version", "1", error);
    float number;
    if (!version || !scene_numbers(header, version, &number, 1, error))
        return false;
    if (number != SCENE_VERSION)
        return FAIL_AT(error, ini->path, version->line,
                       "this scene has version %.20s, and this snag reads version %d" MEND
                       "use a newer snag, or correct the number",
                       version->value, SCENE_VERSION);
    const IniSection *second = find_section(ini, "scene", header);
    if (second)
        return FAIL_AT(error, ini->path, second->line,
                       "this is a second [scene]" MEND "keep one scene in each file");
    return ini_check_keys(header, keys, error) && ini_check_kinds(ini, SECTION_KINDS, error);
}

// The caller frees the result, which is NULL after an error.
static char *named_file(const Ini *ini, const IniEntry *entry, Error *error)
{
    int folder_length = entry->value[0] == '/' ? 0 : (int)(path_name(ini->path) - ini->path);
    char *path = mem_format("%.*s%s", folder_length, ini->path, entry->value);
    if (!*entry->value || !path_exists(path))
        error_set_at(error, ini->path, entry->line,
                     "there is no file '%s'" MEND "give its path from the scene's own folder",
                     path);
    else if (scene_sniff(path))
        error_set_at(error, ini->path, entry->line,
                     "'%s' is a scene too" MEND "copy the sections that you need from it", path);
    else
        return path;
    free(path);
    return NULL;
}

static bool load_named_mesh(Scene *scene, const IniEntry *entry, Warnings *warnings, Error *error)
{
    ARRAY_EACH(const IniSection, section, scene->ini.sections) {
        if (section_is(section, "area") || section_is(section, "links") ||
            section_is(section, "ladder"))
            return FAIL_AT(error, scene->ini.path, section->line,
                           "this [%s] cannot be added to the mesh file named on line %zu" MEND
                           "keep one or the other; 'snag replay --save' writes part of a mesh as "
                           "sections",
                           section->kind, entry->line);
    }
    char *path = named_file(&scene->ini, entry, error);
    bool ok = path && mesh_file_read(path, &scene->mesh, warnings, error);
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
                                 .mesh = nav_mesh_finish(&builder)};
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
    bool ok = path &&
              world_formats_read(path, &scene->mesh.frame, builder, &scene->world, warnings, error);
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

bool scene_from_text(const char *path, Slice text, Scene *scene, Warnings *warnings, Error *error)
{
    *scene = (Scene){0};
    if (!ini_from_text(path, text, &scene->ini, error))
        return false;
    const IniSection *header = find_section(&scene->ini, "scene", NULL);
    bool ok = check_header(&scene->ini, header, error) &&
              load_mesh(scene, header, warnings, error) &&
              load_world(scene, header, warnings, error);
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
