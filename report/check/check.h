// The findings of `snag check`, in words, JSON and a picture.
#pragma once

#include "report/figure/map_figure.h"
#include "report/render/result.h"
#include "study/check/check_list.h"

extern const char *const SEVERITY_NAMES[NAV_SEVERITY_COUNT];
extern const char *const SEVERITY_COLOURS[NAV_SEVERITY_COUNT];

// {kind, severity, x, y, z, areas, ladder, traffic, count, text, mend}
json_t *finding_json(const NavFinding *finding, const MeshFile *mesh);

// An array of those, one for each of the first `top` groups; 0 means all.
json_t *findings_json(const CheckList *list, size_t top);

// "2 errors, 1 warning and 40 notes", or "no findings"
void write_severity_counts(Text *out, const size_t counts[NAV_SEVERITY_COUNT]);

// "map.nav: 2 errors, 1 warning and 40 notes"
void write_check_summary(Text *out, const CheckList *list);

// Those that it was judged for.
void write_agents(Text *out, const CheckResult *checked, const char *separator);

// A line for this kind of finding under "What to do", unless it is among `kinds`, to which it adds.
void check_add_hint(Document *document, const NavCheck *check, Strings *kinds);

// People see `top` groups, and scripts `top_for_scripts`; 0 means all.
void check_report(Result *result, const CheckList *list, size_t top, size_t top_for_scripts);

// Adds the table that sets two meshes of one map side by side.
void check_report_before_after(Result *result, const CheckList *before, const CheckList *after);

Figure check_figure(const CheckList *list, size_t top);
