// Finds the faults that show in a mesh, or in a mesh held against its world, with no bot running.
#pragma once

#include "navref/trial/follower.h"

enum { NAV_FINDING_TEXT_BYTES = 384 };

typedef enum {
    NAV_ERROR,   // a bot that comes here is lost, or cannot do what the mesh promises
    NAV_WARNING, // it may be; someone should look
    NAV_NOTE,    // healthy meshes have these too
    NAV_SEVERITY_COUNT
} NavSeverity;

typedef struct NavSurvey NavSurvey;

// A mesh that is baked to keep an agent's middle away from the walls. Lengths are in u.
typedef struct {
    float radius, height; // of the agent
    float baked_radius, climb;
} NavErosion;

typedef struct {
    const NavMesh *mesh;
    const NavWorld *world;       // may be NULL
    const NavFollower *follower; // may be NULL
    const NavAgent *agent;       // one of the follower's; without a follower, any body
    bool metres;                 // texts give lengths in metres rather than u
    bool omits_ladders;          // the mesh's format stores none, though its map may have some
    NavErosion eroded;           // zeroed for a mesh that runs up to the walls
} NavSubject;

static inline bool nav_subject_plans(const NavSubject *subject, const NavLink *link)
{
    const NavFollower *follower = subject->follower;
    return link->to != NAV_NONE &&
           (!follower || !follower->plans_link || follower->plans_link(subject->agent, link));
}

// One kind of fault.
typedef struct {
    const char *kind;                         // scripts match on it
    const char *hint;                         // a sentence that says what to do
    unsigned meshes;                          // NAV_FOR_ bits
    bool (*suits)(const NavSubject *subject); // a further condition; may be NULL
    bool needs_world;
    bool of_ladders;
    bool of_reach;      // it is about where bots can get, so being out of reach does not excuse it
    bool of_file;       // it is a fault whatever the world has there
    bool fills_areas;   // it is everywhere on its areas, not only at its position
    bool stops_bots;    // as its findings do, unless it says otherwise
    float group_radius; // u within which two findings are likely to be one fault
    void (*run)(NavSurvey *survey); // NULL when an earlier check's finds this kind too
} NavCheck;

extern const NavCheck *const NAV_CHECKS[]; // ended by NULL

typedef struct {
    const NavCheck *check;
    NavSeverity severity;
    NavVec position;
    NavBox extent;   // where a bot would meet it
    float traffic;   // the share of all routes that come here, from 0 to 1
    uint32_t ladder; // an index, or NAV_NONE
    uint32_t *areas; // indices
    uint32_t area_count;
    const NavLink *link; // may be NULL
    uint32_t part;       // of the world, that is at fault; or NAV_NO_PART
    bool stops_bots;     // a bot that stands within its extent is held up by it
    bool excused;        // its severity is lowered for where it lies, as its text says
    char text[NAV_FINDING_TEXT_BYTES]; // a sentence; may hold any bytes from the map
} NavFinding;

typedef struct {
    NavFinding *items; // by severity, then by traffic
    uint32_t count;
} NavFindings;

bool nav_check_applies(const NavCheck *check, const NavSubject *subject);

// Worst first.
void nav_findings_sort(NavFindings *findings);

// Runs every check that applies. False means that memory ran out, and leaves nothing to free.
bool nav_check(const NavSubject *subject, NavFindings *findings);
void nav_findings_free(NavFindings *findings);
