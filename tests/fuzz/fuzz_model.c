// A .phy, a .mdl, a VPK or a gameinfo.txt. The pak lump is reached by fuzz_world.
#include "ingest/maps/source/game_files.h"
#include "ingest/maps/source/key_values.h"
#include "study/matches/inspect_models.h"
#include "tests/fuzz/fuzz.h"

FUZZ_TARGET
{
    Inspection inspection = {0};
    Error error;
    const char *path = fuzz_file(input);
    if (model_file_sniff(path))
        fuzz_check(inspect_model_file(path, &inspection, &error), &error);
    inspection_free(&inspection);

    Entity search_paths = {0};
    key_values_block(input, "SearchPaths", &search_paths);
    ARRAY_EACH(const EntityPair, pair, search_paths)
        free(game_file_key(pair->value));
    ARRAY_FREE(search_paths);
}
