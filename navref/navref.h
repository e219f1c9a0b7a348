// navref: will a Source NextBot get from here to there? It plans and walks as the game does,
// defects included, with no game running. For C99 and C++; it needs libc and libm alone.
//
// Positions are those of the feet, z up, in Source units (u), at most 1,000,000 from 0.
// Zero a struct before filling it in: later versions may add members, for which 0 changes nothing.
#ifndef NAVREF_H
#define NAVREF_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    NAVREF_OK,
    NAVREF_NO_MEMORY,
    NAVREF_BAD_AREA,
    NAVREF_BAD_LINK,
    NAVREF_BAD_SOLID,
    NAVREF_BAD_POSITION,
    NAVREF_UNKNOWN_AGENT,
    NAVREF_UNKNOWN_FIX,
    NAVREF_NO_ROOM
} NavrefStatus;

// What was wrong and how to fix it. The string lasts for ever.
const char *navref_status_text(NavrefStatus status);

typedef struct {
    float x, y, z;
} NavrefPoint;

// A rectangle of floor along the axes, by the fields of a .nav file.
typedef struct {
    NavrefPoint north_west, south_east; // the corners of least and of greatest x and y
    float north_east_z, south_west_z;
    uint32_t attributes; // Source's NAV_MESH_ bits, such as 1 for crouch
} NavrefArea;

// One way, between indices of areas.
typedef struct {
    size_t from, to;
} NavrefLink;

typedef struct {
    NavrefPoint min, max;
} NavrefBox;

typedef struct {
    NavrefPoint corners[3];
} NavrefTriangle;

// Boxes and triangles are what bodies collide with. With neither, each area is a bare floor.
typedef struct {
    const NavrefArea *areas;
    size_t area_count;
    const NavrefLink *links;
    size_t link_count;
    const NavrefBox *boxes;
    size_t box_count;
    const NavrefTriangle *triangles;
    size_t triangle_count;
} NavrefShapes;

// Read-only once made, so any number of threads may share it.
typedef struct NavrefLevel NavrefLevel;

// Copies the shapes. On failure `*level` is NULL, which navref_level_free accepts.
NavrefStatus navref_level_new(const NavrefShapes *shapes, NavrefLevel **level);
void navref_level_free(NavrefLevel *level);

typedef struct {
    NavrefPoint from, to;
    const char *agent;        // a preset such as "assault", "hl2mp", "tf2" or "css"
    const char *const *fixes; // names ended by NULL, or NULL for the stock follower
    uint64_t seed;            // the same trip gives the same walk
} NavrefTrip;

typedef struct {
    int complete;       // else it ends as near the goal as the mesh allows, or has no points
    size_t point_count; // may be more than there was room for
    float length;       // u
} NavrefPath;

// Plans the trip, and writes its first `capacity` points. With 0, `points` may be NULL.
NavrefStatus navref_plan(const NavrefLevel *level, const NavrefTrip *trip, NavrefPoint *points,
                         size_t capacity, NavrefPath *path);

typedef struct {
    int reached;
    const char *outcome; // "reached", "looped", "stuck", "no_path" and so on; it lasts for ever
    float seconds;       // of game time
    NavrefPoint end;
} NavrefWalk;

// Simulates one bot until it arrives, or has had ample time to.
NavrefStatus navref_walk(const NavrefLevel *level, const NavrefTrip *trip, NavrefWalk *walk);

#ifdef __cplusplus
}
#endif

#endif
