#include "navref/nextbot/tables.h"

const NavFix NAV_NEXTBOT_FIXES[NAV_NEXTBOT_FIX_COUNT] = {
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
    [NAV_FIX_RIDE_UNWANTED_LADDER] =
        {"ride-unwanted-ladder", "ladders",
         "After half a second on a ladder that nobody asked for, the bot rides it to the nearer "
         "end. Without claim-ladder this also turns real climbs round."},
    [NAV_FIX_WAIT_OUT_FREEZE] =
        {"wait-out-freeze", "ladders",
         "The approach to a ladder, and its timers, wait while the bot is frozen."},
    [NAV_FIX_MOUNT_FROM_FRONT] = {"mount-from-front", "ladders",
                                  "A descent heads for where a climber hangs, looks down the "
                                  "ladder, and mounts only below the top."},
    [NAV_FIX_MOUNT_OVER_BARRIER] = {"mount-over-barrier", "ladders",
                                    "A descent from behind a parapet hops onto it, backs off "
                                    "crouched, and catches the ladder."},
    [NAV_FIX_MOUNT_OVER_LEVEL_TOP] = {"mount-over-level-top", "ladders",
                                      "A descent from behind a top that is level with the floor "
                                      "backs off it crouched, and catches the ladder."},
    [NAV_FIX_STAND_BELOW_FOOT] = {"stand-below-foot", "ladders",
                                  "A crouched bot under a hanging foot steps out and stands up, so "
                                  "that it can touch the ladder."},
    [NAV_FIX_CLAIM_LADDER] =
        {"claim-ladder", "ladders",
         "A climb tells the locomotor, which then stops letting go of the ladder."},
    [NAV_FIX_SAFE_TELEPORT] =
        {"safe-teleport", "ladders",
         "The teleport that begins a blocked climb allows for a turned ladder and a sloping floor, "
         "and is skipped when it would end in a solid."},
    [NAV_FIX_TELEPORT_TURNS_VIEW] = {"teleport-turns-view", "ladders",
                                     "That teleport also turns the view square to the ladder."},
    [NAV_FIX_LOOK_BEFORE_DESCENDING] =
        {"look-before-descending", "ladders",
         "A descent presses forward only once the view is low enough for that to take it down."},
    [NAV_FIX_SHIMMY] = {"shimmy", "ladders",
                        "A stalled climb moves right, left and right again before it jumps off."},
    [NAV_FIX_CLIMB_WALL_CAP] = {"climb-wall-cap", "ladders",
                                "A climb onto a ladder's top that is shallower than a body trusts "
                                "the mesh, and jumps without looking for the ledge."},
    [NAV_FIX_EXIT_AFTER_LADDER] = {"exit-after-ladder", "ladders",
                                   "A climb gets off onto the area that its ladder lands on, "
                                   "whatever the path's present waypoint."},
    [NAV_FIX_DISMOUNT_NEAR_POINT] =
        {"dismount-near-point", "ladders",
         "A dismount at the top aims just inside the landing instead of at its "
         "centre, and lasts until the bot stands."},
    [NAV_FIX_LATE_JUMP_OFF] =
        {"late-jump-off", "ladders",
         "A descent jumps off early only when it is a body's height below the top."},
};
