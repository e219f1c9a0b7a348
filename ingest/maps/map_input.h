// What the readers of meshes and worlds share: the file held whole, and checks on its numbers.
#pragma once

#include "core/cursor.h"
#include "core/error.h"
#include "core/scan.h"
#include "core/text.h"
#include "navref/vec.h"

#define RADIANS_PER_DEGREE (3.14159265358979323846 / 180)

enum { LARGEST_MAP_BYTES = 1 << 30, FARTHEST_COORDINATE = 1000000 }; // the second in u
enum { SNIFFED_BYTES = 1 << 16 };

typedef struct {
    const char *path;
    Slice bytes;
    Warnings *warnings;
    Error *error;
} MapInput;

// Reads the file into the empty `contents`, and refuses by name what stands in for a mesh or map:
// an empty file, a Git LFS pointer, a compressed download, UTF-16 text.
bool map_load(const char *path, Text *contents, Error *error);

// Whether `recognise` accepts the start of a regular file. A Git LFS pointer counts when its name
// ends with `extension` (which may be NULL), since nothing else says what it stands for.
bool map_sniff(const char *path, const char *extension, bool (*recognise)(Slice head));

// Steps over any blanks, and then over `token` if it is next.
static inline bool skip_token(Slice *text, const char *token)
{
    while (text->length && is_blank(text->start[0]))
        *text = (Slice){text->start + 1, text->length - 1};
    return slice_skip(text, token);
}

// Whether a binary file begins so. A text may have the same word, but no 0 soon after it.
static inline bool has_magic(Slice head, const char *word)
{
    return slice_skip(&head, word) && head.length >= 4 && memchr(head.start, 0, 4);
}

static inline Cursor cursor_over(Slice bytes)
{
    return (Cursor){.data = (const uint8_t *)bytes.start, .size = bytes.length};
}

static inline NavVec cursor_vec(Cursor *cursor)
{
    float x = cursor_f32(cursor), y = cursor_f32(cursor), z = cursor_f32(cursor);
    return (NavVec){x, y, z};
}

// False for NaN too.
static inline bool coordinate_fits(double value)
{
    return fabs(value) <= FARTHEST_COORDINATE;
}

static inline bool position_fits(NavVec position)
{
    return coordinate_fits(position.x) && coordinate_fits(position.y) &&
           coordinate_fits(position.z);
}
