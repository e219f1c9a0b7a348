// The parts that report.md and the page have in common.
#pragma once

#include "report/bundle/bundle.h"

// The verdict, the gates and the table. `warnings` is NULL where they are printed anyway.
void sections_add_opening(Document *document, const Bundle *bundle, const Warnings *warnings);

void sections_add_breakdowns(Document *document, const Comparison *comparison);

// The command, the version, the seed and the definitions.
void sections_add_recipe(Document *document, const Bundle *bundle);
