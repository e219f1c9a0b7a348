// A scene's nodes, with those of the scenes that it instances or inherits in their places.
#pragma once

#include "ingest/maps/godot/files.h"

typedef struct {
    GodotFile *file;
    const GodotSection *section;
} GodotSource;

typedef struct {
    uint32_t parent;            // an earlier node; NO_NAME for the root
    ARRAY(GodotSource) sources; // at least one; each overrides those before it
} GodotNode;

// A zeroed tree is empty.
typedef struct {
    ARRAY(GodotNode) nodes;
    Names paths; // by node
    size_t source_count;
} GodotTree;

// Free the tree in either case.
bool godot_tree_read(GodotTree *tree, GodotProject *project, GodotFile *scene);
void godot_tree_free(GodotTree *tree);

// A property as the last source to set it has it.
typedef struct {
    GodotFile *file;
    const GodotProperty *property; // NULL when it has its default
} GodotSetting;

GodotSetting godot_setting(const GodotNode *node, const char *name);
bool godot_setting_is(const GodotNode *node, const char *name, const char *value);
bool godot_type_is(const GodotNode *node, const char *type);
