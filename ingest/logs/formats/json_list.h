// Gives a JSON document as JSON Lines, as it streams by. Each object in a list becomes a line, and
// each plain value outside the lists a line that states a fact.
#pragma once

#include "core/byte_source.h"
#include "core/text.h"

#include <stdint.h>

// Zero it, and call json_list_source.
typedef struct {
    ByteSource rest;
    Text lines; // made and not yet read
    size_t given;
    bool in_string, escaped, tops_are_records;
    size_t depth, record_depth; // the second is 0 outside a record
    uint64_t lists;             // a bit for each depth, set where that is a list
    ptrdiff_t owed_lines;       // so that a record keeps the number of the line where it began
    Text key, token;
} JsonList;

// Whether the text is such a document. One that `reads_as_lines` must show that it is not lines.
bool json_list_recognise(Slice head, bool reads_as_lines);

// The document is `head`, then `tail`, then `rest`.
ByteSource json_list_source(JsonList *list, Slice head, Slice tail, ByteSource rest);
void json_list_free(JsonList *list);
