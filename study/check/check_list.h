// A check's findings as a short list: those asked for, grouped, counted and gated.
#pragma once

#include "study/check/check_filter.h"
#include "study/gates/gate.h"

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

// Adds each reason why the list may be shorter or longer than it should be.
void check_list_warnings(const CheckList *list, Warnings *warnings);

extern const char *const CHECK_GATE_FUNCTIONS[];

// An error when a judged gate passed, though something that the user asked about was not looked at.
bool check_gate_saw_all(const Gate *gate, const CheckList *list, Error *error);

// A gate on a kind that was not looked for is an error, since it could never fail.
bool check_gates_judge(Gates *gates, const CheckList *list, Error *error);
