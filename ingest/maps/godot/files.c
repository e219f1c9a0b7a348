#include "ingest/maps/godot/files.h"

#include "core/files.h"
#include "core/os.h"

enum { MOST_FOLDERS_UP = 16 };

bool godot_is_binary(Slice head)
{
    return slice_skip(&head, "RSRC") || slice_skip(&head, "RSCC");
}

static bool read_sections(GodotFile *file)
{
    const MapInput *input = &file->input;
    if (godot_is_binary(input->bytes))
        return FAIL(input->error,
                    "%s: this is a binary Godot resource, which snag does not read" HINT
                    "in Godot, save the NavigationMesh as .tres, or its scene as .tscn",
                    input->path);
    bool ok = godot_sections_read(input, &file->sections);
    file->referred = mem_zeroed(file->sections.count, sizeof(GodotFile *));
    return ok;
}

static GodotFile *add_file(GodotProject *project, MapInput input)
{
    GodotFile *file = mem_zeroed(1, sizeof *file);
    input.path = names_text(&project->paths, names_intern(&project->paths, slice_of(input.path)));
    file->input = input;
    ARRAY_PUSH(project->files, file);
    return file;
}

GodotFile *godot_open_first(GodotProject *project, const MapInput *input)
{
    GodotFile *file = add_file(project, *input);
    return read_sections(file) ? file : NULL;
}

// The nearest folder, from the file's own upward, that holds `name`. The caller frees it.
static char *folder_holding(const char *file_path, const char *name)
{
    char *folder = path_beside(file_path, "");
    for (int up = 0; up < MOST_FOLDERS_UP; up++) {
        char *path = path_join(folder, name);
        bool found = path_is_regular(path);
        free(path);
        if (found)
            return folder;
        char *parent = path_join(folder, "..");
        free(folder);
        folder = parent;
    }
    free(folder);
    return NULL;
}

// A res:// path starts at the project's folder. Of files copied out of a project, that is the
// nearest folder in which the path leads somewhere. The caller frees the result, which may be NULL.
static char *locate(const char *from_path, Slice resource)
{
    bool from_project = slice_skip(&resource, "res://");
    char *name = mem_substring(resource.start, resource.length);
    char *folder =
        from_project ? folder_holding(from_path, "project.godot") : path_beside(from_path, "");
    if (!folder)
        folder = folder_holding(from_path, name);
    char *path = folder ? path_join(folder, name) : NULL;
    char *found = path && path_is_regular(path) ? os_real_path(path) : NULL;
    free(path);
    free(folder);
    free(name);
    return found;
}

static bool open_path(GodotProject *project, MapInput input, GodotFile **file)
{
    uint32_t known = names_find(&project->paths, slice_of(input.path));
    if (known != NO_NAME) {
        *file = project->files.items[known];
        return true;
    }
    GodotFile *added = *file = add_file(project, input);
    if (!map_load(input.path, &added->contents, input.error))
        return false;
    added->input.bytes = (Slice){added->contents.bytes, added->contents.length};
    return read_sections(added);
}

bool godot_open_external(GodotProject *project, GodotFile *from, const GodotSection *reference,
                         GodotFile **file)
{
    GodotFile **referred = &from->referred[reference - from->sections.items];
    char *path = *referred ? NULL : locate(from->input.path, godot_attribute(reference, "path"));
    bool ok =
        !path || open_path(project, (MapInput){path, {0}, from->input.warnings, from->input.error},
                           referred);
    free(path);
    *file = *referred;
    return ok;
}

bool godot_open_project_file(GodotProject *project, const GodotFile *from, GodotFile **file)
{
    char *path = locate(from->input.path, slice_of("res://project.godot"));
    *file = NULL;
    bool ok =
        !path ||
        open_path(project, (MapInput){path, {0}, from->input.warnings, from->input.error}, file);
    free(path);
    return ok;
}

void godot_project_free(GodotProject *project)
{
    ARRAY_EACH(GodotFile *, file, project->files) {
        godot_sections_free(&(*file)->sections);
        text_free(&(*file)->contents);
        free((*file)->referred);
        free(*file);
    }
    ARRAY_FREE(project->files);
    names_free(&project->paths);
}

const GodotSection *godot_resource(const GodotFile *file, Slice value)
{
    bool external = slice_is(slice_cut(&value, '('), "ExtResource");
    Slice id = godot_unquoted(slice_cut(&value, ')'));
    ARRAY_EACH(const GodotSection, section, file->sections) {
        if (slice_is(section->kind, external ? "ext_resource" : "sub_resource") &&
            slice_equal(godot_attribute(section, "id"), id))
            return section;
    }
    return NULL;
}

bool godot_is_version_3(const GodotFile *file)
{
    return slice_is(godot_attribute(file->sections.items, "format"), "2");
}
