// The few sentences that a report opens with.
#pragma once

#include "report/render/document.h"
#include "study/compare/compare.h"
#include "study/spots/hotspots.h"

void summary_add(Document *document, const Comparison *comparison, const Hotspots *hotspots,
                 const Gates *gates);
