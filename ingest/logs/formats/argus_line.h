// The pieces of an Argus line: its tag, a sample's parts, and an event's verb. To spare a test
// for each byte, those that read numbers need a CR, LF or NUL after the text, as a feed's lines
// have.
#pragma once

#include "core/slice.h"
#include "navref/vec.h"

typedef enum { TAG_NONE, TAG_SAMPLE, TAG_EVENT } ArgusTag;

// The fields of a record.
enum {
    ARGUS_DETAIL,
    ARGUS_SPEED,
    ARGUS_YAW,
    ARGUS_ROUTE_MODE,
    ARGUS_HEALTH,
    ARGUS_FRAGS,
    ARGUS_GOAL_X,
    ARGUS_GOAL_Y,
    ARGUS_GOAL_Z,
    ARGUS_FIELD_COUNT
};

static inline ArgusTag argus_take_tag(Slice *text)
{
    if (slice_skip(text, "ARGLOG ") || slice_skip(text, "BOTLOG "))
        return TAG_SAMPLE;
    return slice_skip(text, "ARGEVT ") || slice_skip(text, "BOTEVT ") ? TAG_EVENT : TAG_NONE;
}

// Moves past the last tag, if there is one: a torn line or a time stamp may come before it.
ArgusTag argus_take_last_tag(Slice *text);
bool argus_holds_tag(Slice text);

// Takes "<name> t <number> pos '". A name may hold anything, so it ends only there.
bool argus_take_name_and_time(Slice *text, Slice *name, double *time);

// Takes "x y z'", which follows an opening quote.
bool argus_take_vector(Slice *text, Slice words[3], NavVec *vector);

// Sets the fields that the "key value" pairs give. Counts the pairs; 0 for any other text.
size_t argus_read_keys(Slice text, Slice fields[ARGUS_FIELD_COUNT]);

// Argus gains verbs all the time, so any word of the right shape is counted. Knowing a verb only
// helps to find where an unknown name ends.
bool argus_could_be_verb(Slice word);
bool argus_knows_verb(Slice word);
