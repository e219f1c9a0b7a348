// The measurement table, its breakdowns, and the evidence behind it.
#pragma once

#include "report/render/result.h"
#include "study/compare/compare.h"

// Columns that --show adds, as bits in the order of SHOW_NAMES.
enum { SHOW_TOTALS = 1, SHOW_MEDIANS = 2, SHOW_SIGNS = 4, SHOW_VALUES = 8, SHOW_SHARES = 16 };

enum { SHOW_COUNT = 5 };

extern const char *const SHOW_NAMES[SHOW_COUNT];

// Says that the change played less than the base, if it did.
void comparison_add_shortfall(Document *document, BlockKind kind, const Comparison *comparison);

// Says why a row that reads lower or higher is not stated as a change.
void comparison_add_doubts(Document *document, BlockKind kind, const Comparison *comparison);

// The table with its sentence; with one arm, that arm's figures.
void comparison_add_table(Document *document, const Comparison *comparison, unsigned show);

// What carries a result, and what the unclear rows could have shown.
void comparison_add_evidence(Document *document, const Comparison *comparison);

void comparison_add_breakdown(Document *document, const Comparison *comparison,
                              const Breakdown *breakdown);

void comparison_put_json(json_t *object, const Comparison *comparison);

// All of the above.
void comparison_report(Result *result, const Comparison *comparison, unsigned show);

// Whether a table has anything to say of it: it can be given, and is not 0 in every arm.
bool row_is_shown(const Row *row);

bool row_has_ratio(const Row *row); // to plot

// Whether the table has a row for unfinished matches.
bool comparison_has_losses(const Comparison *comparison);
