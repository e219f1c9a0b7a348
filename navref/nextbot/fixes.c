#include "navref/nextbot/tables.h"

const NavFix NEXTBOT_FIXES[NAV_NEXTBOT_FIX_COUNT] = {
    [NAV_FIX_STEER_ON] =
        {"steer-on", NULL,
         "A bot that lands on a ledge part-way down a drop tests the way to the "
         "landing level with its feet, and walks off instead of planning the "
         "same drop again. On a ledge that has an area it can circle until stuck."},
    [NAV_FIX_STEER_ON_OFF_MESH_ONLY] = {"steer-on-off-mesh-only", "drop-rim",
                                        "Steers on only when no area is under the feet, so a bot "
                                        "on a ledge with an area plans again from there. With "
                                        "both switched on, this one rules."},
    [NAV_FIX_LOOP_GUARD] = {"loop-guard", "drop-rim",
                            "From the third fell_off within 2 s and 8 u, the stuck monitor is no "
                            "longer cleared. A looping bot asks for no move, so the monitor still "
                            "takes it for idle, and by itself this raises no stuck event."},
    [NAV_FIX_LOOP_GUARD_REQUESTS_MOVE] = {"loop-guard-requests-move", NULL,
                                          "A variant that is not in the game: loop-guard, with "
                                          "each guarded failure counted as asking to move, so "
                                          "that the stuck monitor does fire."},
    [NAV_FIX_USABLE_PATH] = {"usable-path", "buried-goal",
                             "Refuses a path whose last leg ends more than a jump above the floor "
                             "that it starts from. The bot then stands still, unless its "
                             "behaviour picks another goal."},
    [NAV_FIX_COVER_REPICK] = {"cover-repick", "buried-goal",
                              "When planning to cover fails, picks other cover, and gives up when "
                              "there is none or the pick repeats."},
};
