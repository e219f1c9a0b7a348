// `snag nav diff`, run as a user would.
#include "tests/support/pictures.h"
#include "tests/support/program.h"

#define YARD "$SOURCE/fixtures/check/yard.ini"
#define MENDED "$SOURCE/fixtures/check/yard-mended.ini"

#define AREA(name, xs) "[area " name "]\nspan = " xs ", 0..100\nz = 0\n"
#define HALL AREA("1", "-900..0")
#define ROOF "[area 9]\nspan = 0..200, 0..200\nz = 200\n"
#define LADDER(id, y, rest) \
    "[ladder " id "]\nbottom = 0, " y ", 0\ntop = 0, " y ", 200\nnormal = -x\nfoot = 1\n" rest

static json_t *diff_of(const char *before, const char *after)
{
    scratch_file("old.ini", formatted("[scene]\nversion = 1\n%s", before));
    scratch_file("new.ini", formatted("[scene]\nversion = 1\n%s", after));
    return shell_json("snag nav diff old.ini new.ini");
}

static const char *kinds_in(json_t *diff)
{
    const char *kinds = "";
    for (size_t i = 0; i < json_array_size(json_at(diff, "changes")); i++)
        kinds = formatted("%s%s%s", kinds, i ? " " : "",
                          string_at(diff, formatted("changes.%zu.kind", i)));
    return kinds;
}

TEST(each_edit_is_told_in_a_sentence)
{
    static const struct {
        const char *before, *after, *kinds, *last;
    } cases[] = {
        // clang-format off
        {HALL, HALL AREA("2", "0..100") "[links]\nlink = 1 = 2\n",
         "reach_gained area_added", "New area 2 joins area 1 both ways."},
        {HALL, HALL AREA("2", "0..100") "[links]\nlink = 1 > 2\n",
         "finding_new reach_gained area_added", "New area 2 is entered from area 1."},
        {HALL AREA("2", "0..100") "[links]\nlink = 1 = 2\n", HALL, "reach_lost area_removed", "Area 2 is removed."},
        {HALL, AREA("4", "-900..-400") AREA("5", "-400..0") "[links]\nlink = 4 = 5\n",
         "area_replaced", "Area 1 is replaced by areas 4 and 5."},
        {HALL AREA("2", "0..100") "[links]\nlink = 1 = 2\n", HALL AREA("2", "0..100"),
         "finding_new reach_lost link_removed", "The walk link 1 <-> 2 is removed."},
        {HALL AREA("2", "0..100") "[links]\nlink = 1 > 2\n", HALL AREA("2", "0..100") "[links]\nlink = 1 = 2\n",
         "finding_gone link_added", "The walk link 2 -> 1 is new."},
        {HALL, AREA("1", "-900..10"), "area_replaced", "Area 1: its east side moves from x 0 to 10."},
        {HALL, AREA("1", "-890..10"), "area_replaced", "Area 1 moves 10 u, from -450,50,0 to -440,50,0."},
        {HALL, "[area 7]\nspan = -900..0, 0..100\nz = 0, 8, 0, 0\nflags = avoid\n", "area_replaced",
         "Area 1 (now 7): its north-east corner moves from z 0.0 to 8.0; it gains avoid."},
        {HALL "flags = jump\n" AREA("2", "0..100") "[links]\nlink = 1 = 2\n",
         AREA("4", "-900..-400") "flags = jump\n" AREA("5", "-400..0") AREA("2", "0..100") "[links]\nlink = 4 = 5 > 2\n",
         "finding_new area_replaced",
         "Area 1 is replaced by areas 4 and 5; that floor is no longer entered from area 2; area 5 loses jump."},
        {HALL, AREA("4", "-900..-100") AREA("5", "-100..0") "[links]\nlink = 4 > 5\n",
         "finding_new area_replaced", "Area 1 is replaced by areas 4 and 5, not all linked together."},
        {HALL, HALL "flags = crouch\n", "area_changed", "Area 1 gains crouch."},
        {HALL ROOF, HALL ROOF LADDER("3", "50", "ahead = 9\n"),
         "finding_gone reach_gained ladder_added", "New ladder 3, from z 0 to 200, joins areas 1 and 9."},
        {HALL ROOF LADDER("3", "50", "ahead = 9\n"), HALL ROOF LADDER("4", "60", "ahead = 9\n"),
         "ladder_changed", "Ladder 4 (was 3): its bottom end moves 10 u, from 0,50,0 to 0,60,0; its top end moves 10 u, from 0,50,200 to 0,60,200."},
        {HALL ROOF LADDER("3", "50", "behind = 9\n"), HALL ROOF LADDER("3", "50", "ahead = 9\n"),
         "finding_gone reach_gained ladder_changed", "Ladder 3: area 9 is now ahead, and no longer behind."},
        {HALL AREA("2", "0..100") "[links]\nlink = 1 = 2\n", HALL "[area 2]\nspan = 0..100, 0..100\nz = 30\n[links]\nlink = 1 = 2\n",
         "reach_lost reach_gained area_replaced", "Area 2 moves 30 u, from 50,50,0 to 50,50,30."},
        {HALL, AREA("1", "-899.7..0.3"), "area_replaced", "Area 1 moves 0.3 u."},
        {HALL ROOF LADDER("3", "50", "ahead = 9\n"), AREA("1", "-800..0") ROOF LADDER("3", "50", "ahead = 9\n"),
         "area_replaced", "Area 1: its west side moves from x -900 to -800."},
        {HALL AREA("2", "0..100") "[links]\nlink = 1 = 2\n", AREA("1", "-900..10") AREA("2", "10..100") "[links]\nlink = 1 = 2\n",
         "area_replaced area_replaced", "Area 2: its west side moves from x 0 to 10."},
        // clang-format on
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        json_t *diff = diff_of(cases[i].before, cases[i].after);
        assert_string_equal(kinds_in(diff), cases[i].kinds);
        size_t last = json_array_size(json_at(diff, "changes")) - 1;
        assert_string_equal(string_at(diff, formatted("changes.%zu.text", last)), cases[i].last);
    }
}

TEST(a_link_that_is_cut_between_halves_is_told)
{
    static const char *const cases[][2] = {
        {"", "Area 1 is replaced by areas 1 and 3."},
        {"cut 1 = 2", "Area 1 is replaced by areas 1 and 3; the link 1 <-> 2 is cut."},
        {"split 2 at y 60 as 4\ncut 4 > 3",
         "Area 1 is replaced by areas 1 and 3; the link 4 -> 3 is cut."},
        {"split 2 at y 60 as 4", "Area 1 is replaced by areas 1 and 3."},
    };
    scratch_file("whole.ini",
                 "[scene]\nversion = 1\n" HALL AREA("2", "0..100") "[links]\nlink = 1 = 2\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scratch_file("edits.txt", formatted("split 1 at y 60 as 3\n%s\n", cases[i][0]));
        shell_output("snag nav edit whole.ini --edits edits.txt -o parts.ini");
        assert_string_equal(
            string_at(shell_json("snag nav diff whole.ini parts.ini"), "changes.0.text"),
            cases[i][1]);
    }
}

TEST(areas_are_matched_by_position_and_not_by_id)
{
    json_t *diff = diff_of(HALL AREA("2", "0..100") "[links]\nlink = 1 > 2\n",
                           AREA("1", "0..100") AREA("2", "-900..0") "[links]\nlink = 2 > 1\n");
    assert_string_equal(kinds_in(diff), "");
    assert_near(number_at(diff, "kept_areas"), 2, 0);
    assert_near(number_at(diff, "renumbered_areas"), 2, 0);
    assert_near(number_at(diff, "reused_ids"), 2, 0);
}

TEST(a_fault_that_moves_to_the_next_area_is_new)
{
#define TWO_PITS                                                                        \
    HALL "[area 2]\nspan = 0..20, 0..20\nz = -20\n[area 3]\nspan = 0..20, 20..40\nz = " \
         "-20\n[links]\n"
    json_t *diff =
        diff_of(TWO_PITS "link = 1 > 2\nlink = 1 = 3\n", TWO_PITS "link = 1 = 2\nlink = 1 > 3\n");
    assert_string_equal(kinds_in(diff), "finding_new finding_gone link_removed link_added");
}

TEST(gates_judge_what_is_new)
{
    assert_int_equal(
        shell("snag nav diff " YARD " " YARD " --gate new_errors==0 --gate reach_lost==0").status,
        0);
    assert_int_equal(shell("snag nav diff " YARD " " MENDED " --gate new_errors==0").status, 0);
    assert_int_equal(shell("snag nav diff " YARD " " MENDED " --gate reach_lost==0").status, 1);
    assert_int_equal(shell("snag nav diff " MENDED " " YARD " --gate new_errors==0").status, 1);
    assert_int_equal(
        shell("snag nav diff " MENDED " " YARD " --gate new_errors==2 --gate new_warnings==2")
            .status,
        0);
}

TEST(waypoints_that_move_are_replaced_in_place)
{
    scratch_file("old.json", "{\"nodes\": [[0,0,24],[207,0,24]], \"links\": [[0,1],[1,0]]}");
    scratch_file("new.json", "{\"nodes\": [[175,0,24],[0,0,24]], \"links\": [[0,1],[1,0]]}");
    json_t *diff = shell_json("snag nav diff old.json new.json");
    assert_string_equal(kinds_in(diff), "area_replaced");
    assert_string_equal(string_at(diff, "changes.0.text"),
                        "Node 1 (now 0) moves 32 u, from 207,0,24 to 175,0,24.");
    assert_near(number_at(diff, "changes.0.z"), 24, 0);
    assert_refused(shell("snag nav diff old.json " YARD), "different kinds of mesh");
    assert_refused(shell("snag nav diff old.json"), "two meshes");
}

TEST(a_node_that_keeps_its_links_has_moved_however_far)
{
    const char *graph = "{\"nodes\": [[0,0,24], [100,0,24], [%s,24], [0,900,24]], \"links\": "
                        "[[0,1], [1,2], [0,3]]}";
    scratch_file("near.json", formatted(graph, "200,0"));
    scratch_file("far.json", formatted(graph, "200,300"));
    assert_contains(shell_output("snag nav diff near.json far.json"),
                    "Node 2 moves 300 u, from 200,0,24 to 200,300,24.");
    shell_output("snag nav edit near.json --edit 'delete 2' --edit 'add 9 at 200,900,24' --edit "
                 "'link 3 > 9' -o other.json");
    assert_contains(shell_output("snag nav diff near.json other.json"), "Node 2 is removed.");
}

TEST(moving_waypoints_hides_no_change_to_their_links)
{
    scratch_file("old.json", "{\"nodes\": [[0,0,24],[40,0,24],[300,0,24]], "
                             "\"links\": [[0,1],[1,0],[0,2],[1,2],[2,1]]}");
    shell_output("snag nav edit old.json --edit 'move 0 by 4,0,0' --edit 'move 1 by 0,4,0' "
                 "--edit 'cut 0 > 2' --edit 'cut 1 > 2' --edit 'link 1 > 2 jump' -o new.json");
    const char *told = shell_output("snag nav diff old.json new.json --format json");
    assert_contains(told, "Node 0 moves 4 u, from 0,0,24 to 4,0,24; it no longer leads to node 2.");
    assert_contains(told, "it now leads to node 2 by a jump link.");
}

TEST(the_picture_names_the_changes)
{
    skip_without_gnuplot();
    shell_output("snag nav diff " YARD " " MENDED " --plot a.svg");
    assert_contains(file_contents(scratch_path("a.svg")).start, "reach lost");
    assert_contains(file_contents(scratch_path("a.svg")).start, "10. New area 7 joins");
    assert_contains(file_contents(scratch_path("a.svg")).start, "north (-y) is down");
    assert_contains(shell_output("snag nav diff " YARD " " YARD " --plot b.svg"),
                    "No area, link or ladder changed");
    assert_contains(file_contents(scratch_path("b.svg")).start, "yard.ini");
}

TEST(a_diff_says_which_agents_it_is_for)
{
    const char *text = shell_output("cd \"$SOURCE/fixtures/check\" && snag nav diff yard.ini "
                                    "yard-mended.ini --agent recon,assault,support");
    assert_contains(text, "Reach is for recon.");
    assert_contains(text, "Findings are for recon, assault, support,");
    assert_contains(text, "too high for recon. Found for all 3 agents.");
}

TEST(markdown_links_the_picture_that_was_drawn)
{
    skip_without_gnuplot();
    const char *diff = "snag nav diff " YARD " " MENDED " --format markdown";
    assert_contains(shell_output("mkdir -p pr && %s --plot 'pr/new (2).svg'", diff),
                    "![new (2).svg](pr/new%20%282%29.svg)");
    assert_contains(shell_output("%s --plot \"$PWD/full.svg\"", diff), "](full.svg)");
    assert_contains(shell_output("snag check " YARD " --format markdown --plot c.svg"), "](c.svg)");
    assert_lacks(shell_output("%s", diff), "![");
    assert_lacks(shell_output("snag=$(command -v snag) && PATH=/none \"$snag\" %s --plot full.svg",
                              diff + strlen("snag ")),
                 "![");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_edit_is_told_in_a_sentence),
        cmocka_unit_test(a_link_that_is_cut_between_halves_is_told),
        cmocka_unit_test(areas_are_matched_by_position_and_not_by_id),
        cmocka_unit_test(a_fault_that_moves_to_the_next_area_is_new),
        cmocka_unit_test(gates_judge_what_is_new),
        cmocka_unit_test(waypoints_that_move_are_replaced_in_place),
        cmocka_unit_test(a_node_that_keeps_its_links_has_moved_however_far),
        cmocka_unit_test(moving_waypoints_hides_no_change_to_their_links),
        cmocka_unit_test(the_picture_names_the_changes),
        cmocka_unit_test(a_diff_says_which_agents_it_is_for),
        cmocka_unit_test(markdown_links_the_picture_that_was_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
