// Pass one: takes a match's records into its stream as they come. Private to this folder.
#pragma once

#include "stats/reduce/stream.h"

void intake_records(Stream *stream, const Record *records, size_t count);
// Ends every track, and fills in what the match says of its samples.
void intake_close(Stream *stream);
