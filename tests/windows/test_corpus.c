// snag.exe gives what the Linux program gives, on real logs, meshes and maps.
#include "tests/support/program.h"
#include "tests/support/windows.h"

#define LINKED THERE "ln -sfn \"$CORPUS\" 'корпус 1' && C='корпус 1' && "
#define QUAKE " --maps \"$C\"/argus/nav --maps \"$C\"/argus/maps"
#define CROWD "\"$C\"/crowd/base/plain --vs \"$C\"/crowd/wide-door/plain"
#define PAIRS "\"$C\"/source/pairs"

TEST(logs_give_the_same_counts_spots_and_verdicts)
{
    static const char *const COMMANDS[] = {
        "snag inspect \"$C\"/argus/logs \"$C\"/source/logs",
        "snag hotspots \"$C\"/argus/logs --top 0" QUAKE,
        "snag hotspots \"$C\"/source/logs/tf2-ctf_doublecross.log --events deaths --top 0 "
        "--nav \"$C\"/source/games/tf2-ctf_doublecross.nav",
        "snag compare \"$C\"/argus-engine/dm3.tar.xz --vs \"$C\"/argus-engine/crashed",
        "snag compare \"$C\"/stats/maps28.csv --by map",
        "snag compare \"$C\"/stats/ladders22.csv",
        "snag compare \"$C\"/stats/burst24.csv",
        "snag report " CROWD " --nav \"$C\"/crowd/base/mesh.bin --top 3 -o out",
    };
    assert_same_as_linux(LINKED, COMMANDS, COUNT_OF(COMMANDS));
}

TEST(meshes_give_the_same_findings)
{
    static const char *const COMMANDS[] = {
        "snag check \"$C\"/source/neo/ntre_ghost_ctg.nav",
        "snag check " PAIRS "/gg_creepyvan.nav --maps " PAIRS,
        "snag check " PAIRS "/cp_orange_x3.nav --maps " PAIRS,
        "snag check \"$C\"/argus/nav/dm2.json --world \"$C\"/argus/maps/dm2.bsp",
        "snag check \"$C\"/detour/mset/dungeon_solo.bin --world \"$C\"/detour/geometry/dungeon.obj",
        "snag check \"$C\"/detour/godot/ld57_navmesh.tres",
        "snag nav bake \"$C\"/detour/geometry/nav_test.obj -o out",
        "snag nav waypoints \"$C\"/argus/maps/dm4.bsp -o out",
    };
    assert_same_as_linux(LINKED, COMMANDS, COUNT_OF(COMMANDS));
}

TEST(each_follower_plays_the_same_matches)
{
    static const char *const COMMANDS[] = {
        "snag check " PAIRS "/gg_awp_angular.nav --maps " PAIRS " --simulate --matches 2",
        "snag check \"$C\"/detour/mset/dungeon_solo.bin --simulate --matches 2",
        "snag check \"$C\"/argus/nav/dm4.json --maps \"$C\"/argus/maps --simulate --matches 2",
        "snag report \"$C\"/argus/logs --map dm2 --top 1 -o out" QUAKE,
        "snag replay \"$C\"/crowd/base/goals --nav \"$C\"/crowd/base/mesh.bin "
        "--spot 19.7,12,-58 --repeats 1",
    };
    assert_same_as_linux(LINKED, COMMANDS, COUNT_OF(COMMANDS));
}

int main(void)
{
    skip_without_wine();
    skip_without_corpus();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(logs_give_the_same_counts_spots_and_verdicts),
        cmocka_unit_test(meshes_give_the_same_findings),
        cmocka_unit_test(each_follower_plays_the_same_matches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
