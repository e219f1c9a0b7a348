// Where a scene puts a node.
#pragma once

#include "ingest/maps/godot/tree.h"

typedef struct {
    NavVec rows[3], origin;
} GodotTransform;

extern const GodotTransform GODOT_UNMOVED;

// From the node's own space to the scene's, which is 2D if `flat`.
bool godot_place(const GodotTree *tree, const GodotNode *node, bool flat,
                 GodotTransform *placement);

NavVec godot_moved(const GodotTransform *by, NavVec point);

// Reads a setting that holds `count` vectors, and leaves them alone when it has its default.
bool godot_read_vectors(GodotSetting setting, NavVec *vectors, size_t count);
