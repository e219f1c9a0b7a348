// Follows one bot on and off the mesh's ladders, and judges each climb by where it ends up.
#pragma once

#include "navref/mesh/mesh.h"
#include "stats/reduce/stillness.h"

#define UNWANTED_BRUSH "brush"   // it never got a step along the ladder
#define UNWANTED_RIDDEN "ridden" // it did, but in no behaviour that names a ladder

typedef enum { GRIP_UNKNOWN, GRIP_OFF, GRIP_ON } Grip; // what the log itself says

typedef struct {
    TrackPoint point; // in the inner frame
    Grip grip;
    bool means_to_climb; // its behaviour names a ladder
} ClimbSample;

// Receives a derived event; see stats/derived.h.
typedef struct {
    void *context;
    void (*emit)(void *context, const char *name, const char *detail, TrackPoint start,
                 double seconds);
} ClimbSink;

typedef struct {
    const NavLadder *ladder; // NULL when there is no climb
    bool up, meant, logged;
    bool fell; // it ended by going down faster than anyone climbs
    TrackPoint mount, last_on;
    double left;  // when it was first seen off the ladder
    float travel; // the farthest it got from `mount`, in height
} Climb;

// Zeroed, it is ready.
typedef struct {
    Climb holding, leaving;
    TrackPoint previous;
    bool has_previous;
    NavVec clear_center; // no ladder is near while the bot is within `clear_radius` of this
    float clear_radius;
    const NavLadder *failing; // the ladder of its last `failures` climbs, none finished
    unsigned failures;
} ClimbTracker;

void climbs_add(ClimbTracker *tracker, const NavMesh *mesh, const ClimbSample *sample,
                const ClimbSink *sink);

// The track stops here. A bot that `died` has not finished its climb.
void climbs_break(ClimbTracker *tracker, bool died, const ClimbSink *sink);
