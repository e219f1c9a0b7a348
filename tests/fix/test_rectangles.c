// The parts of the search that only a mesh of rectangles has.
#include "study/fix/candidates.h"
#include "study/fix/diff_gates.h"
#include "study/fix/footing.h"
#include "study/fix/local.h"
#include "tests/support/meshes.h"
#include "tests/support/testing.h"

typedef struct {
    MapCache *maps;
    LoadedLevel loaded;
    Warnings warnings;
    Experiment experiment;
} Opened;

static void open_scene(Opened *opened, const char *scene)
{
    Error error;
    static int count; // a file that has been read may not be written again
    const char *path = scratch_file(formatted("scene-%d.ini", count++), scene);
    *opened = (Opened){.maps = map_cache_open(&(MapCacheOptions){0}, &error)};
    require(opened->maps);
    assert_ok(
        loaded_level_open(&opened->loaded, path, NULL, opened->maps, &opened->warnings, &error),
        error);
    Strings agents = {0};
    strings_add(&agents, "css");
    assert_ok(
        experiment_open_level(&opened->loaded, NULL, &agents, NULL, &opened->experiment, &error),
        error);
    strings_free(&agents);
}

static void close_scene(Opened *opened)
{
    experiment_free(&opened->experiment);
    loaded_level_free(&opened->loaded);
    map_cache_free(opened->maps);
    warnings_free(&opened->warnings);
}

TEST(edits_are_held_to_the_gates_of_nav_diff)
{
    static const struct {
        const char *name, *edits;
        bool passes, loses_floor;
    } cases[] = {
        {"no edits", "", true, false},
        {"the old error stays", "set 1 precise", true, false},
        {"the old error goes", "cut 3 = 4", true, false},
        {"a small shrink", "shrink 5 north 12", true, false},
        {"a shrink past the centre", "shrink 5 north 80", false, true},
        {"a deletion", "delete 3", false, true},
        {"floor with no way in", "cut 3 = 4\ncut 1 > 3", false, false},
        {"one error for another", "cut 3 = 4\nadd 9 from -150,-40,0 to -50,80,0\nlink 5 = 9", false,
         false},
    };
    Opened fence;
    open_scene(&fence, fixture_scene("fence"));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Edits edits = {0};
        Error error;
        assert_ok(edits_parse("edits", 0, slice_of(cases[i].edits), &edits, &error), error);
        Patch original = patch_original(&fence.experiment, 0), patch;
        require(patch_extend(&patch, &fence.experiment, &original, &edits));
        if (patch_passes_diff(&patch, &fence.experiment) != cases[i].passes ||
            patch_loses_floor(&patch, &fence.experiment) != cases[i].loses_floor)
            fail_test("%s", cases[i].name);
        patch_free(&patch);
        ARRAY_FREE(edits);
    }
    close_scene(&fence);
}

enum { TRIPS = 8 };

// All but the first are to `goal`.
static void prepare_trips(Experiment *experiment, NavVec from, NavVec first_goal, NavVec goal)
{
    for (int i = 0; i < TRIPS; i++) {
        Start *start = script_add_start(&experiment->script, formatted("bot%d", i), "a test", from);
        ARRAY_PUSH(start->goals, (NavGoal){.position = i ? goal : first_goal});
    }
    Error error;
    assert_ok(experiment_prepare(experiment, &error), error);
}

static const char *lines_of(const Edits *edits)
{
    Text text = {0};
    ARRAY_EACH(const Edit, edit, *edits) {
        text_add(&text, text.length ? "; " : "");
        edit_write(edit, &text);
    }
    const char *lines = formatted("%s", text_string(&text));
    text_free(&text);
    return lines;
}

TEST(a_first_trial_that_no_edit_can_help_does_not_end_the_race)
{
    Opened fence;
    open_scene(&fence, replaced(fixture_scene("fence"), "[links]",
                                "[solid lid]\nbox = -110..-8, -200..-60, 80..90\n[links]"));
    Experiment *experiment = &fence.experiment;
    NavVec on_lid = {-40, -130, 90}, past_fence = {100, -130, 0};
    prepare_trips(experiment, (NavVec){-100, -130, 0}, on_lid, past_fence);
    Reach reach = reach_measure(experiment, NULL);
    Patch original = patch_original(experiment, 0);
    LocalSearch search = local_search_run(
        (LocalSetup){experiment, {true, {-24, -130, 0}}, .patch = &original, &reach, .jobs = 1});
    const Entrant *best = local_search_next(&search);
    require(best);
    assert_string_equal(lines_of(&best->patch.edits), "cut 3 > 4");
    assert_int_equal(best->confirmed.troubled, best->confirmed.trips / TRIPS);
    local_search_free(&search);
    reach_free(&reach);
    close_scene(&fence);
}

static TripResults run_all(const Experiment *experiment, const Patch *patch)
{
    TripResults results = {0};
    for (size_t i = 0; i < TRIPS; i++)
        ARRAY_PUSH(results, trip_run(experiment, &patch->edited.level, (Focus){0}, (Ticket){i, i}));
    return results;
}

// Fails the test unless the candidate is listed.
static size_t troubled_with(const Trouble *trouble, const Candidates *candidates, const char *lines)
{
    const Edits *edits = candidates->items;
    while (strcmp(lines_of(edits), lines) != 0)
        require(++edits < candidates->items + candidates->count);
    Patch patch;
    require(patch_extend(&patch, trouble->experiment, trouble->patch, edits));
    TripResults results = run_all(trouble->experiment, &patch);
    size_t troubled = trip_totals(&results).troubled;
    ARRAY_FREE(results);
    patch_free(&patch);
    return troubled;
}

TEST(a_ledge_with_a_wall_just_behind_it_needs_a_thin_area)
{
    Opened opened;
    open_scene(&opened, replaced(fixture_scene("jump-area"), "span = 0..380, -80..80\nz = 48",
                                 "span = 0..25, -80..80\nz = 48\n"
                                 "[solid back]\nbox = 14..400, -100..100, 48..200"));
    NavVec ledge = {4, 0, 48};
    prepare_trips(&opened.experiment, (NavVec){-200, 0, 0}, ledge, ledge);
    Patch original = patch_original(&opened.experiment, 0);
    TripResults results = run_all(&opened.experiment, &original);
    Trouble trouble = trouble_describe(&opened.experiment, &original, &results);
    Candidates candidates = candidates_list(&trouble);
    assert_int_equal(troubled_with(&trouble, &candidates, "cut 2 > 3; link 1 > 3"), TRIPS);
    assert_int_equal(
        troubled_with(&trouble, &candidates, "cut 2 > 3; link 1 > 3; shrink 3 east 17"), 0);
    candidates_free(&candidates);
    trouble_free(&trouble);
    ARRAY_FREE(results);
    close_scene(&opened);
}

// Else the trips to it make a spot that no edit can help, and that no replay shows.
TEST(a_goal_just_out_of_reach_of_the_floor_is_hopeless)
{
    Opened opened;
    open_scene(&opened, "[scene]\nversion = 1\n[solid floor]\nbox = 0..200, 0..200, -16..0\n"
                        "[area a]\nspan = 0..200, 0..200\nz = 0\n");
    const Experiment *experiment = &opened.experiment;
    const NavAgent *agent = experiment->agents.items[0];
    assert_false(
        goal_is_hopeless(experiment, agent, (NavVec){100, 100, NAV_ARRIVAL_HEIGHT - 0.2f}));
    assert_true(goal_is_hopeless(experiment, agent, (NavVec){100, 100, NAV_ARRIVAL_HEIGHT + 0.2f}));
    close_scene(&opened);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edits_are_held_to_the_gates_of_nav_diff),
        cmocka_unit_test(a_first_trial_that_no_edit_can_help_does_not_end_the_race),
        cmocka_unit_test(a_ledge_with_a_wall_just_behind_it_needs_a_thin_area),
        cmocka_unit_test(a_goal_just_out_of_reach_of_the_floor_is_hopeless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
