#include "core/lines.h"

// Keeps what the block holds, and gives the place of its text.
static char *make_room(LineBlock *block, size_t text_bytes)
{
    size_t needed = LINE_BLOCK_MARGIN_BYTES + text_bytes + LINE_BLOCK_MARGIN_BYTES;
    if (!block->storage || block->capacity < needed) {
        block->storage = mem_resize(block->storage, needed, 1);
        block->capacity = needed;
        memset(block->storage, 0, LINE_BLOCK_MARGIN_BYTES);
    }
    return block->storage + LINE_BLOCK_MARGIN_BYTES;
}

static size_t through_last_newline(const char *text, size_t length)
{
    while (length && text[length - 1] != '\n')
        length--;
    return length;
}

LinesStatus line_reader_next(LineReader *reader, LineBlock *block, Error *error)
{
    block->text = (Slice){0};
    if (reader->ended)
        return LINES_ENDED;
    size_t length = reader->carried.length, whole = 0;
    size_t wanted = length < LINE_BLOCK_BYTES ? LINE_BLOCK_BYTES : 2 * length;
    char *text = make_room(block, wanted);
    memcpy(text, text_string(&reader->carried), length);
    for (; !whole && !reader->ended; wanted *= 2) {
        if (length >= LONGEST_LINE_BYTES) {
            error_set(error,
                      "this line is longer than %d MiB" HINT
                      "remove it, or check that the file is a text log",
                      LONGEST_LINE_BYTES >> 20);
            block->text = (Slice){text, length};
            return LINES_TOO_LONG;
        }
        if (wanted > LONGEST_LINE_BYTES)
            wanted = LONGEST_LINE_BYTES;
        text = make_room(block, wanted);
        size_t got;
        if (!byte_source_fill(reader->source, text + length, wanted - length, &got, error))
            return LINES_FAILED;
        length += got;
        reader->ended = length < wanted;
        whole = reader->ended ? length : through_last_newline(text, length);
    }
    text_clear(&reader->carried);
    text_add_slice(&reader->carried, (Slice){text + whole, length - whole});
    memset(text + whole, 0, LINE_BLOCK_MARGIN_BYTES);
    block->text = (Slice){text, whole};
    return whole ? LINES_READ : LINES_ENDED;
}

void line_reader_free(LineReader *reader)
{
    text_free(&reader->carried);
}

void line_block_free(LineBlock *block)
{
    free(block->storage);
    *block = (LineBlock){0};
}
