// Cuts a byte source into blocks of whole lines. Where the cuts fall depends on the bytes alone,
// not on how the source hands them over.
#pragma once

#include "core/byte_source.h"
#include "core/text.h"

enum {
    LINE_BLOCK_BYTES = 256 << 10,
    LONGEST_LINE_BYTES = 8 << 20,
    LINE_BLOCK_MARGIN_BYTES = 64, // zeros on both sides of a block's text, for wide loads
};

// A zeroed block is empty and ready to use.
typedef struct {
    Slice text; // ends with a newline, unless the source ended without one
    char *storage;
    size_t capacity;
} LineBlock;

typedef struct {
    ByteSource source; // set this and zero the rest
    Text carried;      // the start of a line that the last block could not finish
    bool ended;
} LineReader;

typedef enum { LINES_READ, LINES_ENDED, LINES_TOO_LONG, LINES_FAILED } LinesStatus;

// Replaces the block's text. The last two outcomes set the error, which does not say where.
// After a line that is too long, the text is all that was read.
LinesStatus line_reader_next(LineReader *reader, LineBlock *block, Error *error);

void line_reader_free(LineReader *reader);
void line_block_free(LineBlock *block);

// Takes the first line off `text`, without its LF or CRLF.
static inline Slice slice_cut_line(Slice *text)
{
    Slice line = slice_cut(text, '\n');
    while (line.length && line.start[line.length - 1] == '\r')
        line.length--;
    return line;
}
