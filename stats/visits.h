// Where bots went: bot-seconds in cubes of space, packed to a few bytes a cube.
#pragma once

#include "core/array.h"
#include "core/sort.h"
#include "core/text.h"
#include "stats/voxel.h"

#define VISIT_SIZE 64.0f // u

// The working form: a hash table of voxel keys and milliseconds. Zeroed, it is empty.
typedef struct {
    Keyed *slots;
    size_t slot_count, count;
} VisitCounter;

void visit_counter_add(VisitCounter *counter, uint64_t voxel_key, uint64_t milliseconds);
void visit_counter_expect(const VisitCounter *counter, uint64_t voxel_key); // a cache hint
void visit_counter_merge(VisitCounter *counter, const VisitCounter *other);
void visit_counter_free(VisitCounter *counter);

// The packed form is printable ASCII, so that an export can carry it as it is.
char *visits_pack(const VisitCounter *counter);

// The same for a counter of anything else, rounded to whole `unit`s.
char *visit_counter_pack(const VisitCounter *counter, uint64_t unit);

// Steps to the next cube, from a zeroed `voxel` at first. False at the end, or at any damage.
bool visits_next(const char **packed, Voxel *voxel, uint64_t *units);

// Adds what `packed` holds; stops at any damage.
void visits_unpack(const char *packed, VisitCounter *counter);

// Distinct squares, as seen from above.
size_t visits_cells(const char *packed);

// In the cubes whose centres lie in the cylinder around `center`.
double visits_seconds_near(const VisitCounter *counter, NavVec center, float radius,
                           float half_height);
