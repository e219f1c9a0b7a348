// Writes small Quake maps made of boxes, so that tests need no map compiler.
#pragma once

#include "core/text.h"
#include "tests/support/meshes.h"

typedef enum { BRUSH_SOLID = -2, BRUSH_WATER = -3, BRUSH_SLIME = -4, BRUSH_LAVA = -5 } BrushKind;

typedef struct {
    NavBox box;
    BrushKind kind;
    unsigned model; // 0 is the world; the others count up from 1
} Brush;

// In a model, solids come before liquids. In `entities`, a single quote stands for a double one.
// `magic` is NULL for version 29, or "BSP2" or "2PSB".
Text quake_map_bytes(const char *magic, const Brush *brushes, size_t count, const char *entities);

// Saves it as version 29 in the scratch folder, and gives the path.
const char *quake_map_file(const char *name, const Brush *brushes, size_t count,
                           const char *entities);
