// What CSV logs and per-match tables share: finding the header and the delimiter, comments, and
// quoted cells that run over several lines.
#pragma once

#include "ingest/logs/csv/cells.h"
#include "ingest/logs/feed.h"
#include "ingest/logs/rows/columns.h"

typedef struct {
    Layout layout;
    char delimiter;
    size_t lines_before;
} Header;

typedef bool HeaderTest(const Layout *layout);

// Reads a line as a header with whichever delimiter `suits`. If it does, free the layout.
bool header_read(Slice line, const LogDialects *dialects, HeaderTest *suits, Header *header);

// The same for the first such line of `head`, under any comments and a short title.
bool header_find(Slice head, const LogDialects *dialects, HeaderTest *suits, Header *header);
bool header_is_in(Slice head, const LogDialects *dialects, HeaderTest *suits);

typedef struct {
    Feed *feed;
    Cells cells;
    void *context;
    // `text` is the row as written. Rows of empty cells are passed over.
    void (*take_row)(void *context, Slice text, const Slice *cells, size_t count);
    void (*take_comment)(void *context, Slice comment);
    size_t column_count; // of the header

    Text held; // lines from an open quote on
    size_t held_lines, first_held_line;
} Delimited;

// Takes the comments above the header and passes over a title. Gives the header's line.
Slice delimited_read_to_header(Delimited *reader, const Header *header);
void delimited_add_line(Delimited *reader, Slice line);

// Takes what an open quote still holds, and frees the reader.
void delimited_finish(Delimited *reader);
