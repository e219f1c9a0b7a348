// Seating a real graph again keeps its reach, and stays within what the game can load.
#include "navref/argus/argus.h"
#include "navref/argus/engine.h"
#include "study/fix/reseat.h"
#include "study/level/loaded_level.h"
#include "tests/support/testing.h"

static bool loses_reach(const Reach *reach, const Edits *edits)
{
    Patch original = patch_original(reach->experiment, 0), patch;
    require(edits->count && patch_extend(&patch, reach->experiment, &original, edits));
    assert_true(patch.edited.level.mesh->area_count <= NAV_ARGUS_MOST_NODES);
    const NavLevel *level = &patch.edited.level;
    NavQuakeSpace space = nav_quake_bare_space(level->world);
    for (uint32_t i = 0; i < level->mesh->area_count; i++) {
        NavVec feet = level->mesh->areas[i].center;
        assert_true(patch.edited.edited.areas[i].birth != AREA_ADDED ||
                    nav_quake_fit(&space, &feet));
    }
    bool loses = reach_lost(reach, &patch.edited).any;
    patch_free(&patch);
    return loses;
}

TEST(a_new_graph_keeps_the_old_links_that_reach_needs)
{
    Error error;
    Warnings warnings = {0};
    LoadedLevel loaded;
    Experiment experiment;
    MapCache *maps =
        map_cache_open(&(MapCacheOptions){.world = corpus_path("argus/maps/dm6.bsp")}, &error);
    require(maps && loaded_level_open(&loaded, corpus_path("argus/nav/dm6.json"), NULL, maps,
                                      &warnings, &error));
    require(experiment_open(
        &experiment, (ExperimentSetup){loaded.mesh, loaded.world, .map = loaded.map}, &error));
    Reach reach = reach_measure(&experiment, NULL);
    Patch original = patch_original(&experiment, 0);
    Edits edits = reseat_whole(&reach, &original);
    assert_false(loses_reach(&reach, &edits));

    bool deleted[NAV_ARGUS_MOST_NODES] = {false};
    ARRAY_EACH(const Edit, edit, edits)
        if (edit->kind == EDIT_DELETE)
            deleted[edit->id] = true;
    uint32_t old_nodes = loaded.mesh->mesh->area_count, kept = 0;
    for (uint32_t node = 0; node < old_nodes; node++) {
        if (!deleted[node]) {
            ARRAY_PUSH(edits, (Edit){EDIT_DELETE, .id = node});
            kept++;
        }
    }
    assert_true(kept < old_nodes / 4);
    assert_true(loses_reach(&reach, &edits));

    ARRAY_FREE(edits);
    reach_free(&reach);
    experiment_free(&experiment);
    loaded_level_free(&loaded);
    map_cache_free(maps);
    warnings_free(&warnings);
}

int main(void)
{
    skip_without_corpus();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_graph_keeps_the_old_links_that_reach_needs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
