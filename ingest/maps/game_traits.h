// What is special to a game's meshes and maps, for the layers that must not know its name.
#pragma once

#include "ingest/maps/map_files.h"

typedef struct {
    bool omits_ladders; // from its meshes, though its maps have them
    bool has_props;     // models that a map places, whose shapes are in other files
    bool has_liquids;   // that snag reads from its maps, for filters and pictures
} GameTraits;

const GameTraits *game_traits(Game game);
