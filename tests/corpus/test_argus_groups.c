// The whole program on real Argus logs whose history is known.
#include "tests/support/program.h"
#include "tests/support/sheet.h"

#include <math.h>

#define LOGS "cd \"$CORPUS/argus/logs\" && snag "

enum { COPIES = 5 }; // logs that are byte for byte another

static const char *const GROUPS[] = {
    [1] = "ab_dm4_{A,mid}.log --vs ab_dm4_B3.log",
    [2] = "ab_dm4_{dispguard,skill1,skill0,pursue}.log --vs "
          "ab_dm4_{liptol,chat,itemclocks,itemclocks2,revertcheck}.log",
    [3] = "ab_dm4_{dodge1,dodge2,sndclass}.log --vs "
          "ab_dm4_{speedprobe1,speedprobe2,retreat3,retreat4,retreat5}.log",
    [4] = "ab_dm2_corridor_trains{3,4,5,6}.log --vs ab_dm2_{grate2,grate3,stair1,stair2}.log",
    [5] = "ab_dm2_stair{1,2}.log --vs ab_dm2_btncap{1,2}.log",
    [6] = "ab_dm2_{hearitem1,gapjump,island,routecache,boardevt,preposition1}.log --vs "
          "ab_dm2_{lipdrop1,padcool1,navrestore,omicron}.log",
};

static json_t *spot_near(json_t *result, double x, double y, double z)
{
    json_t *spot;
    size_t i;
    json_array_foreach(json_at(result, "maps.0.spots"), i, spot) {
        if (hypot(hypot(number_at(spot, "x") - x, number_at(spot, "y") - y),
                  number_at(spot, "z") - z) <= 128)
            return spot;
    }
    fail_test("no spot within 128 u of %g %g %g", x, y, z);
}

static size_t row_of_file(const Sheet *sheet, const char *file)
{
    size_t row = 0;
    while (strcmp(sheet_text(sheet, row, "file"), file) != 0)
        row++;
    return row;
}

static json_t *spots_of(size_t group)
{
    return shell_json(LOGS "hotspots %s", GROUPS[group]);
}

static const char *table_of(size_t group)
{
    return shell_output(LOGS "compare %s --format markdown", GROUPS[group]);
}

TEST(inspect_counts_what_the_logs_and_meshes_hold)
{
    static const char *const events[][2] = {
        {"stuck", "stalls"}, {"no_path", "routefails"}, {"death", "deaths"}};
    Sheet sheet = sheet_read(corpus_path("argus/expected.csv"));
    json_t *files = json_at(shell_json(LOGS "inspect ."), "files");
    assert_int_equal(json_array_size(files), sheet.rows);
    for (size_t i = 0; i < sheet.rows; i++) {
        json_t *match = json_at(json_array_get(files, i), "matches.0");
        assert_string_equal(string_at(json_array_get(files, i), "path") + strlen("./"),
                            sheet_text(&sheet, i, "file"));
        assert_string_equal(string_at(match, "map"), sheet_text(&sheet, i, "maps"));
        assert_near(number_at(match, "samples"), sheet_number(&sheet, i, "samples"), 0);
        for (size_t j = 0; j < COUNT_OF(events); j++)
            assert_near(json_number_value(json_object_get(json_at(match, "events"), events[j][0])),
                        sheet_number(&sheet, i, events[j][1]), 0);
    }
    sheet_free(&sheet);
    sheet = sheet_read(corpus_path("source/expected.csv"));
    for (size_t i = 0; i < sheet.rows; i++) {
        json_t *mesh =
            json_at(shell_json("snag inspect \"$CORPUS/source/%s\"", sheet_text(&sheet, i, "file")),
                    "files.0");
        assert_near(number_at(mesh, "areas"), sheet_number(&sheet, i, "areas"), 0);
        assert_near(number_at(mesh, "links"), sheet_number(&sheet, i, "connections"), 0);
        assert_near(number_at(mesh, "ladders"), sheet_number(&sheet, i, "ladders"), 0);
    }
    sheet_free(&sheet);
}

TEST(the_default_exclusions_remove_no_logged_event)
{
    static const char *const columns[][2] = {{"stuck", "stalls"},
                                             {"no_path", "routefails"},
                                             {"world_deaths", "world_deaths"},
                                             {"bot_seconds", "bot_seconds"},
                                             {"cells", "cells"}};
    Sheet expected = sheet_read(corpus_path("argus/expected.csv"));
    Sheet measured = sheet_parse(shell_output(LOGS "export matches *.log --maps ../maps"));
    assert_int_equal(measured.rows, expected.rows - COPIES);
    for (size_t i = 0; i < measured.rows; i++) {
        size_t row = row_of_file(&expected, sheet_text(&measured, i, "file"));
        size_t count = COUNT_OF(columns) -
                       (sheet_number(&expected, row, "humans") > 0); // its cells include theirs
        for (size_t j = 0; j < count; j++)
            assert_near(sheet_number(&measured, i, columns[j][0]),
                        sheet_number(&expected, row, columns[j][1]), 0.051);
    }
    sheet_free(&expected);
    sheet_free(&measured);
}

TEST(world_deaths_split_by_what_the_bot_died_in)
{
    Sheet expected = sheet_read(corpus_path("argus/expected.csv"));
    Sheet measured = sheet_parse(shell_output(LOGS "export matches *.log --maps ../maps --metric "
                                                   "lava_deaths,slime_deaths,other_world_deaths"));
    assert_int_equal(measured.rows, expected.rows - COPIES);
    for (size_t i = 0; i < measured.rows; i++) {
        size_t row = row_of_file(&expected, sheet_text(&measured, i, "file"));
        double in_liquid =
            sheet_number(&measured, i, "lava_deaths") + sheet_number(&measured, i, "slime_deaths");
        assert_near(in_liquid, sheet_number(&expected, row, "lava_deaths"), 0);
        assert_near(in_liquid + sheet_number(&measured, i, "other_world_deaths"),
                    sheet_number(&expected, row, "world_deaths"), 0);
    }
    sheet_free(&expected);
    sheet_free(&measured);
}

TEST(the_lip_the_door_under_it_and_the_pocket_are_found_on_dm2)
{
    json_t *result = shell_json(LOGS "hotspots . --map dm2 --maps ../nav");
    json_t *lip = spot_near(result, 2640, -50, 120), *door = spot_near(result, 2664, -22, -34),
           *pocket = spot_near(result, 2232, -112, -160);
    assert_ptr_not_equal(lip, door);
    assert_in_range(number_at(lip, "rank"), 1, 5);
    assert_in_range(number_at(door, "rank"), 1, 5);
    assert_in_range(number_at(pocket, "rank"), 1, 10);
    assert_contains(warning_in(result, "mesh_mismatch"), "drawn on dm2-162.json");
}

TEST(one_or_two_logs_give_figures_and_leads_but_no_verdict)
{
    assert_contains(table_of(1), "| world deaths | 29.0 | 2.0 | x0.069 | too few |");
    assert_contains(table_of(1), "Too few logs");
    assert_contains(table_of(5), "Too few logs");
    assert_true(json_is_true(json_at(spot_near(spots_of(1), 200, -900, 24), "lead")));
}

TEST(a_real_fix_is_lower_and_its_spot_a_lead)
{
    assert_contains(table_of(2), "| stuck events | 35.8 | 18.4 | x0.51 [0.36, 0.73] | lower |");
    assert_contains(table_of(2), "server frame rate");
    assert_true(json_is_true(json_at(spot_near(spots_of(2), 200, -900, 24), "lead")));
}

TEST(a_modest_effect_is_unclear_with_the_logs_that_would_settle_it)
{
    json_t *row = json_at(shell_json(LOGS "compare %s", GROUPS[3]), "rows.metric=world_deaths");
    assert_string_equal(string_at(row, "verdict"), "unclear");
    assert_in_range(number_at(row, "needed"), 6, 40);
    assert_contains(table_of(3), formatted("| about %.0f (", number_at(row, "needed")));
}

TEST(the_grating_room_is_gone_though_the_lengths_differ)
{
    json_t *result = spots_of(4), *spot = spot_near(result, 2161, -2120, 88);
    assert_string_equal(string_at(spot, "status"), "gone");
    assert_true(json_is_true(json_at(spot, "still_visited")));
    assert_non_null(warning_in(result, "unequal_length"));
}

TEST(a_claimed_fix_that_did_nothing_is_still_there)
{
    assert_contains(table_of(6), "x1.11 [0.57, 2.17] | unclear |");
    assert_string_equal(string_at(spot_near(spots_of(6), 2640, -50, 120), "status"), "still there");
}

TEST(one_build_against_itself_seldom_raises_an_alarm)
{
    for (int size = 4; size <= 8; size += 4) {
        json_t *result = shell_json(
            LOGS "compare --null *dm4*.log --map dm4 --metric stuck --deals 2000 --arm-size %d",
            size);
        double verdicts = number_at(result, "rows.0.false_alarms"),
               spots = number_at(result, "spot_false_alarms");
        print_message("arms of %d: a verdict in %.1f %% of deals, a spot in %.1f %%\n", size,
                      100 * verdicts, 100 * spots);
        assert_true(verdicts > 0 && verdicts <= 0.08);
        assert_true(spots > 0 && spots <= 0.08);
    }
}

int main(void)
{
    skip_without_corpus();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(inspect_counts_what_the_logs_and_meshes_hold),
        cmocka_unit_test(the_default_exclusions_remove_no_logged_event),
        cmocka_unit_test(world_deaths_split_by_what_the_bot_died_in),
        cmocka_unit_test(the_lip_the_door_under_it_and_the_pocket_are_found_on_dm2),
        cmocka_unit_test(one_or_two_logs_give_figures_and_leads_but_no_verdict),
        cmocka_unit_test(a_real_fix_is_lower_and_its_spot_a_lead),
        cmocka_unit_test(a_modest_effect_is_unclear_with_the_logs_that_would_settle_it),
        cmocka_unit_test(the_grating_room_is_gone_though_the_lengths_differ),
        cmocka_unit_test(a_claimed_fix_that_did_nothing_is_still_there),
        cmocka_unit_test(one_build_against_itself_seldom_raises_an_alarm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
