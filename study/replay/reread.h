// Reads the logs of loaded matches a second time, for what a Match does not keep.
#pragma once

#include "ingest/logs/log.h"
#include "study/matches/arms.h"

typedef void RecordTaker(void *context, const Match *match, const MatchInfo *info,
                         const Record *record);

// A match that came from a pipe or an export is left out.
bool matches_reread(const MatchList *matches, const LogOptions *options, RecordTaker *take,
                    void *context, Error *error);

// Empty when the row has none.
Slice record_field(const MatchInfo *info, const Record *record, const char *name);
bool record_is(const MatchInfo *info, const Record *record, const char *name); // that event
bool record_goal(const MatchInfo *info, const Record *record, NavVec *game);
