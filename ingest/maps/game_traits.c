#include "ingest/maps/game_traits.h"

const GameTraits *game_traits(Game game)
{
    static const GameTraits traits[] = {
        [GAME_UNKNOWN] = {0},
        [GAME_SOURCE] = {.has_props = true},
        [GAME_GOLDSRC] = {.omits_ladders = true},
        [GAME_QUAKE] = {.has_liquids = true},
    };
    return &traits[game];
}
