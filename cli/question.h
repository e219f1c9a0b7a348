// The options that say what to ask of a dataset: which table, which spots, and how surely.
#pragma once

#include "cli/command.h"
#include "study/compare/compare.h"
#include "study/spots/hotspots.h"

extern const Option TABLE_OPTIONS[];     // --metric, --by, --per, --method, ...
extern const Option CERTAINTY_OPTIONS[]; // --confidence, --looks
extern const Option SPOT_OPTIONS[];      // --top, --events
extern const Option WATCH_OPTIONS[];     // --watch, which read_spot_options reads too

#define EVENTS_OPTION (SPOT_OPTIONS + 2) // for a command that lists no spots

bool read_table_options(const Invocation *invocation, CompareOptions *options, unsigned *show,
                        Error *error);
bool read_spot_options(const Invocation *invocation, HotspotOptions *options, Error *error);
