#include "ingest/maps/godot/tree.h"

// Instances multiply, so a few small files could otherwise ask for endless work.
enum { DEEPEST_INSTANCE = 64, MOST_SOURCES = 1 << 20, LONGEST_PATH_BYTES = 4096 };

typedef struct {
    GodotTree *tree;
    GodotProject *project;
    unsigned depth;
} Reader;

static bool add_scene(Reader *reader, GodotFile *scene, const char *root_path);

static bool refuse(GodotSource source, const char *fault)
{
    return FAIL_AT(source.file->input.error, source.file->input.path, source.section->line,
                   "%s" HINT "give the scene that holds the region, or its mesh as .tres", fault);
}

// The caller frees the result.
static char *path_of(const GodotSection *node, const char *root_path)
{
    Slice parent = godot_attribute(node, "parent"), name = godot_attribute(node, "name");
    Text path = {0};
    text_add(&path, root_path);
    if (parent.length && !slice_is(parent, "."))
        text_format(&path, "/%.*s", (int)parent.length, parent.start);
    if (parent.length)
        text_format(&path, "/%.*s", (int)name.length, name.start);
    return text_take(&path);
}

// The nodes of an imported model are not listed, so the nearest listed ancestor stands for them.
static uint32_t find_parent(const GodotTree *tree, Slice path)
{
    uint32_t parent = NO_NAME;
    while (parent == NO_NAME && path.length)
        if (path.start[--path.length] == '/')
            parent = names_find(&tree->paths, path);
    return parent;
}

static bool add_instance(Reader *reader, GodotSource source, const char *path)
{
    Slice value = godot_attribute(source.section, "instance");
    const GodotSection *reference = value.length ? godot_resource(source.file, value) : NULL;
    Slice name = reference ? godot_attribute(reference, "path") : (Slice){0};
    if (!slice_ends_with(name, ".tscn"))
        return true;
    if (reader->depth == DEEPEST_INSTANCE)
        return refuse(source, "this instance holds itself, or lies over 64 instances deep");

    GodotFile *scene;
    if (!godot_open_external(reader->project, source.file, reference, &scene))
        return false;
    if (scene)
        return add_scene(&(Reader){reader->tree, reader->project, reader->depth + 1}, scene, path);
    warn(source.file->input.warnings, "mesh_missing_scene",
         "%s: the instanced scene %.*s is not there, so any regions in it are left out; read the "
         "scene inside its project",
         source.file->input.path, (int)name.length, name.start);
    return true;
}

static bool add_node(Reader *reader, GodotSource source, const char *path)
{
    GodotTree *tree = reader->tree;
    if (++tree->source_count > MOST_SOURCES || strlen(path) > LONGEST_PATH_BYTES)
        return refuse(source,
                      "the scene has over 1,048,576 nodes, or a node path over 4,096 bytes");
    uint32_t index = names_intern(&tree->paths, slice_of(path));
    if (index == tree->nodes.count)
        ARRAY_PUSH(tree->nodes, (GodotNode){.parent = find_parent(tree, slice_of(path))});
    bool ok = add_instance(reader, source, path);
    ARRAY_PUSH(tree->nodes.items[index].sources, source);
    return ok;
}

static bool add_scene(Reader *reader, GodotFile *scene, const char *root_path)
{
    bool ok = true;
    ARRAY_EACH(const GodotSection, section, scene->sections) {
        if (!ok || !slice_is(section->kind, "node"))
            continue;
        char *path = path_of(section, root_path);
        ok = add_node(reader, (GodotSource){scene, section}, path);
        free(path);
    }
    return ok;
}

bool godot_tree_read(GodotTree *tree, GodotProject *project, GodotFile *scene)
{
    return add_scene(&(Reader){tree, project, 0}, scene, ".");
}

void godot_tree_free(GodotTree *tree)
{
    ARRAY_EACH(GodotNode, node, tree->nodes)
        ARRAY_FREE(node->sources);
    ARRAY_FREE(tree->nodes);
    names_free(&tree->paths);
}

GodotSetting godot_setting(const GodotNode *node, const char *name)
{
    for (size_t i = node->sources.count; i--;) {
        const GodotSource *source = &node->sources.items[i];
        const GodotProperty *property = godot_property(source->section, name);
        if (property)
            return (GodotSetting){source->file, property};
    }
    return (GodotSetting){0};
}

bool godot_setting_is(const GodotNode *node, const char *name, const char *value)
{
    const GodotProperty *property = godot_setting(node, name).property;
    return property && slice_is(property->value, value);
}

bool godot_type_is(const GodotNode *node, const char *type)
{
    return slice_is(godot_attribute(node->sources.items[0].section, "type"), type);
}
