// What holds bots up at each spot of a finished search, and a trip that shows it. A spot that the
// edits help, or that is from logs, is explained on the old mesh, and any other on the new.
#pragma once

#include "study/check/check.h"
#include "study/fix/fix.h"

enum { CAUSE_REPEATS = 32 }; // of a trip; at most spots only a few trials in that many fail

typedef struct {
    const NavFinding *finding; // may be NULL
    char *blocker;             // the clauses of blocker_describe; NULL when no trial had trouble
    RoamingTrip trip;          // its agent is NULL for a spot from logs, or when there is none
    double seconds_stuck;      // in a simulated match
    bool on_new_mesh;
} SpotCause;

typedef struct {
    ARRAY(SpotCause) spots;         // one for each of the fix's
    CheckResult checked[ARM_COUNT]; // the second is zeroed when there is no new mesh
} FixCauses;

// Borrows the fix.
FixCauses fix_find_causes(const Fix *fix, const FixOptions *options);
void fix_causes_free(FixCauses *causes);

// Of the mesh that the search ends with.
static inline const CheckResult *fix_last_check(const FixCauses *causes)
{
    return &causes->checked[causes->checked[ARM_CHANGE].mesh ? ARM_CHANGE : ARM_BASE];
}
