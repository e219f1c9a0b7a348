#include "tests/support/census.h"

static void mix(Census *census, uint64_t value)
{
    census->match_hash = (census->match_hash ^ value) * 0x9e3779b97f4a7c15U;
    census->match_hash ^= census->match_hash >> 32;
}

static void insist(bool condition)
{
    if (!condition)
        abort();
}

static bool begin_match(void *context, const MatchInfo *match, Error *error)
{
    (void)error;
    Census *census = context;
    insist(!census->match);
    census->match = match;
    census->match_hash = 0;
    for (size_t i = 0; i < CENSUS_ORDERED_TRACKS; i++)
        census->times[i] = -INFINITY;
    return true;
}

static void count_record(Census *census, const Record *record)
{
    const MatchInfo *match = census->match;
    insist(isfinite(record->time) && record->event < names_count(&match->events) &&
           record->field_count <= names_count(&match->columns));
    insist(record->track == NO_TRACK || record->track < names_count(&match->tracks));
    if (record->track < CENSUS_ORDERED_TRACKS) {
        insist(record->time >= census->times[record->track]);
        census->times[record->track] = record->time;
    }
    mix(census, hash_bytes((Slice){(const char *)&record->time, sizeof record->time}));
    mix(census, hash_bytes(match->events.texts.items[record->event]) + record->flags);
    if (record->track != NO_TRACK)
        mix(census, hash_bytes(match->tracks.texts.items[record->track]));
    if (record->flags & RECORD_PLACED) {
        NavVec at = record->position;
        insist(fabsf(at.x) <= LARGEST_COORDINATE && fabsf(at.y) <= LARGEST_COORDINATE &&
               fabsf(at.z) <= LARGEST_COORDINATE);
        mix(census, hash_bytes((Slice){(const char *)&at, sizeof at}));
    }
    for (size_t i = 0; i < record->field_count; i++) {
        if (record->fields[i].length)
            mix(census, hash_bytes(record->fields[i]));
    }
}

static bool take_records(void *context, const Record *records, size_t count, Error *error)
{
    (void)error;
    Census *census = context;
    insist(census->match);
    for (size_t i = 0; i < count; i++)
        count_record(census, &records[i]);
    census->records += count;
    return true;
}

static bool end_match(void *context, const MatchInfo *match, Error *error)
{
    (void)error;
    Census *census = context;
    insist(match == census->match);
    ARRAY_EACH(const Fact, fact, match->facts)
        census->hash += hash_bytes(slice_of(fact->key)) * hash_bytes(slice_of(fact->value));
    census->hash += census->match_hash;
    census->matches++;
    census->match = NULL;
    return true;
}

static bool end_file(void *context, const LogFile *file, Error *error)
{
    (void)error;
    insist(!((Census *)context)->match && !file->format != !file->refusal);
    return true;
}

Sink census_sink(Census *census)
{
    return (Sink){census, begin_match, take_records, end_match, end_file};
}
