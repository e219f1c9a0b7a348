// index.html: the report as one file that needs no network, with maps to pan, zoom and click.
#pragma once

#include "report/bundle/bundle.h"

// What the page says in words, above the maps and below them.
typedef struct {
    Document opening; // begins with a title; its measurement table gains the forest plot
    Document closing;
} PageWords;

// `report` is the body of report.json, whose maps, spots, replays and findings the page draws.
// Fails, with nothing written, only when a map's world cannot be read.
bool page_write(const Bundle *bundle, const PageWords *words, json_t *report, Text *out,
                Error *error);
