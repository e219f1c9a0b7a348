// Splits one line of JSON Lines into keys and values as text. It is not jansson because real logs
// hold NaN and names that are not UTF-8, and because a row must not cost allocations.
#pragma once

#include "core/arena.h"

enum { DEEPEST_JSON = 32 };

typedef struct {
    Slice key;   // that of a nested object's member is "outer.inner"
    Slice value; // a string without its escapes, empty for null, anything else as written
} JsonMember;

// A zeroed JsonLine is ready to use.
typedef struct {
    ARRAY(JsonMember) members; // valid until the next split, and while the line is
    Arena text;
} JsonLine;

typedef enum { JSON_LINE_SPLIT, JSON_LINE_DAMAGED, JSON_LINE_TOO_LARGE } JsonLineStatus;

// The line is one object, perhaps with the comma or bracket that a list would put around it.
JsonLineStatus json_line_split(JsonLine *json, Slice line);
// The same for a line of nothing but KEY=VALUE, such as Unreal's "X=1.5 Y=2 Z=3".
JsonLineStatus pair_line_split(JsonLine *json, Slice line);

void json_line_free(JsonLine *json);
