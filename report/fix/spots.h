// What became of each spot of a search, and what is left to do by hand. Private to this folder.
#pragma once

#include "report/fix/fix.h"

bool spot_is_helped(const Fix *fix, const FixSpot *spot);

// "Spots: 3 helped by their own edits, 9 not fixed."
void write_spot_counts(Text *out, const Fix *fix);

// "12 -> 2 of 16", with what the edit does when those counts do not show it.
void write_repair_trials(Text *out, const Repair *repair);

// Whole sentences; nothing when no cause is known.
void write_spot_cause(Text *out, const SpotCause *cause);

// The causes of the spots that have edits, and the spots that those edits help too.
void fix_add_helped(Document *document, const Fix *fix, const FixCauses *causes);

void fix_add_unfixed(Result *result, const Fix *fix, const FixCauses *causes,
                     const FixFiles *files);

// The errors and warnings of `snag check` that the search leaves.
void fix_add_faults_left(Result *result, const FixCauses *causes, const FixFiles *files);
