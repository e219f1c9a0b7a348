// Signs that a log's columns do not mean what snag took them to mean.
#pragma once

#include "ingest/logs/rows/state.h"

// For a log without events, whose `column` names "stuck" or holds it. It gives no zero counts.
void column_warnings_note_stuck(Rows *rows, const Column *column);

// Notes a column such as "is_stuck" likewise.
void column_warnings_check_layout(Rows *rows);

// Warns, or fails the file. Call before the last match ends.
void column_warnings_tell(Rows *rows);
