// The few sentences that a report opens with.
#pragma once

#include "report/render/document.h"
#include "study/compare/compare.h"
#include "study/spots/hotspots.h"

// What undermines the verdict comes before it. `warnings` may be NULL.
void summary_add(Document *document, const Comparison *comparison, const Hotspots *hotspots,
                 const Gates *gates, const Warnings *warnings);
