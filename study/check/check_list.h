// A check's findings as a short list: those asked for, grouped and counted.
#pragma once

#include "study/check/check_filter.h"

// Findings that are likely to be one fault: of one kind and close together, along one solid, or at
// the very same point. Or all the notes of one kind.
typedef ARRAY(const NavFinding *) FindingGroup; // worst first, and never empty

typedef struct {
    const CheckResult *checked;
    const CheckFilter *filter;
    ARRAY(const NavFinding *) findings;     // worst first
    ARRAY(FindingGroup) groups;             // likewise
    size_t by_severity[NAV_SEVERITY_COUNT]; // findings, not groups
} CheckList;

// Borrows both. `filter` may be NULL. Findings of kinds that it names are not grouped.
CheckList check_list(const CheckResult *checked, const CheckFilter *filter);
void check_list_free(CheckList *list);

// Counts findings, not groups.
size_t check_list_count(const CheckList *list, const NavCheck *check);

// The areas that have a finding of each of the two kinds.
size_t check_list_count_both(const CheckList *list, const char *kind, const char *other_kind);

// Whether the check ran and the filter takes it.
bool check_list_covers(const CheckList *list, const NavCheck *check);

// Whether the filter is for a place that has no mesh.
bool check_list_is_off_mesh(const CheckList *list);

// Adds each reason why the list may be shorter or longer than it should be.
void check_list_warnings(const CheckList *list, Warnings *warnings);
