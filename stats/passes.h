// How often bots pass each place. Space is cut into cells, and each step from one into the next is
// counted by the side that it came through, so the ways into any block of cells can be added up
// afterwards, once the spots are known.
#pragma once

#include "stats/visits.h"

#define PASS_CELL_WIDTH 128.0f // u
#define PASS_CELL_HEIGHT 64.0f // u

// A bot that comes back before it has been this far away is still on the same pass.
enum { PASS_LEAVE_CELLS = 3, PASS_WINDOW_CELLS = 2 * PASS_LEAVE_CELLS + 2 };
#define PASS_LEAVE_DISTANCE (PASS_LEAVE_CELLS * PASS_CELL_WIDTH) // u

enum { PASS_LATEST_ENTRIES = 24 }; // about a lap of the widest loop

// One bot's state. Zeroed, it is nowhere.
typedef struct {
    bool placed;
    NavVec position;
    Voxel cell;
    // The cells of this pass, which are not counted again: a word for each z, a byte for each y and
    // a bit for each x, all wrapping round.
    uint64_t recent[PASS_WINDOW_CELLS];
    // A ring of entries that are not yet counted, since a loop may take them back.
    struct {
        uint64_t key;
        double time;
    } latest[PASS_LATEST_ENTRIES];
    size_t next;
} PassTracker;

// Moves the bot in a straight line; one that is not `placed` appears there. With `entries` NULL,
// nothing is counted.
void passes_move(PassTracker *tracker, NavVec to, double time, VisitCounter *entries);

// A loop is one pass, but it is known for one only after its first lap has gone by.
void passes_take_back(PassTracker *tracker, double after);

// Call when the track breaks or ends.
void passes_flush(PassTracker *tracker, VisitCounter *entries);

// Printable ASCII, as for visits.
char *passes_pack(const VisitCounter *entries);

// The ways into the blocks around some places, as voxel keys and the places' indices.
typedef ARRAY(Keyed) PassIndex;

PassIndex pass_index_make(const NavVec *places, size_t count);

// Adds one match's passes of each place to `passes`.
void pass_index_count(const PassIndex *index, const char *packed, size_t *passes);
