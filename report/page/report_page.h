// The page of `snag report`.
#pragma once

#include "report/bundle/bundle.h"
#include "report/page/page.h"

// Adds the ratios, the maps and the method. `report` is the body of report.json, whose spots,
// replays and findings the page draws. Fails when a map's world or a log cannot be read.
bool report_page_fill(Page *page, const Bundle *bundle, json_t *report, Error *error);
