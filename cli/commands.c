// The program's commands, in the order that --help lists them.
#include "cli/command.h"
#include "ingest/logs/log.h"
#include "ingest/trials/agents.h"
#include "stats/plan.h"
#include "study/spots/watched.h"

extern const Command RUN_COMMAND, REPORT_COMMAND, COMPARE_COMMAND, HOTSPOTS_COMMAND,
    INSPECT_COMMAND, EXPORT_COMMAND, REPLAY_COMMAND, CHECK_COMMAND, NAV_COMMAND, FIX_COMMAND,
    DEMO_COMMAND;

const Command *const COMMANDS[] = {
    &RUN_COMMAND,     &REPORT_COMMAND, &COMPARE_COMMAND, &HOTSPOTS_COMMAND,
    &REPLAY_COMMAND,  &FIX_COMMAND,    &CHECK_COMMAND,   &NAV_COMMAND,
    &INSPECT_COMMAND, &EXPORT_COMMAND, &DEMO_COMMAND,    NULL,
};

const char *const *const CONFIG_KINDS[] = {PLAN_CONFIG_KINDS, LOG_CONFIG_KINDS, AGENT_CONFIG_KINDS,
                                           WATCH_CONFIG_KINDS, NULL};
