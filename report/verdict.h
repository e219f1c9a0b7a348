// The few sentences that a report opens with.
#pragma once

#include "report/document.h"
#include "study/compare.h"
#include "study/hotspots.h"

void verdict_add(Document *document, const Comparison *comparison, const Hotspots *hotspots);
