// The mesh queries and builders, each a command of its own.
#include "cli/command.h"

extern const Command NAV_PATH_COMMAND, NAV_NEAREST_COMMAND, NAV_RAYCAST_COMMAND, NAV_EDGE_COMMAND,
    NAV_DIFF_COMMAND, NAV_EDIT_COMMAND, NAV_BAKE_COMMAND, NAV_WAYPOINTS_COMMAND, NAV_EXPORT_COMMAND;

const Command NAV_COMMAND = {
    .name = "nav",
    .summary = "Query, compare, edit, bake and export meshes",
    .usage = "nav COMMAND MESH [OPTION...]",
    .examples = "snag nav path maps/ghost.nav --from -1100,912,255 --to -1525,925,28\n"
                "snag nav diff old.nav new.nav --plot diff.png\n",
    .subcommands = (const Command *const[]){&NAV_PATH_COMMAND, &NAV_NEAREST_COMMAND,
                                            &NAV_RAYCAST_COMMAND, &NAV_EDGE_COMMAND,
                                            &NAV_DIFF_COMMAND, &NAV_EDIT_COMMAND, &NAV_BAKE_COMMAND,
                                            &NAV_WAYPOINTS_COMMAND, &NAV_EXPORT_COMMAND, NULL},
};
