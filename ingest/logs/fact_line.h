// The comments that state facts: "# key=value", several of those on a line, or "# Map: yard".
#pragma once

#include "ingest/logs/feed.h"

// Sets what the line states. False when it is any other line.
bool fact_line_read(Feed *feed, Slice line, Facts *facts);
