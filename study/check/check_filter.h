// Which findings, links and ladders a user asks about.
#pragma once

#include "study/check/check.h"

// A zeroed filter takes everything. Otherwise a finding passes by its kind, or by what it is on.
typedef struct {
    ARRAY(const NavCheck *) checks;
    bool ladders;
    uint32_t link_kinds; // a bit for each NavLinkKind
    NavVec near;         // in the inner frame
    float radius;        // u; 0 for the whole mesh
} CheckFilter;

// Adds a kind of finding, "ladder", or a kind of link such as "drop".
bool check_filter_add_kind(CheckFilter *filter, const char *kind, Error *error);

bool check_filter_has_kinds(const CheckFilter *filter);
bool check_filter_takes_check(const CheckFilter *filter, const NavCheck *check); // all its findings
bool check_filter_takes(const CheckFilter *filter, const NavFinding *finding, const NavMesh *mesh);

// The check that makes findings of this kind; if none does, an error that begins with `origin`.
const NavCheck *check_named(const char *kind, const char *origin, Error *error);
