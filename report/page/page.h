// A result as one HTML file that needs no network, with maps to pan, zoom and click.
#pragma once

#include "ingest/frame.h"
#include "report/render/json.h"

typedef struct {
    const char *command; // that wrote it, such as "snag report"
    const char *heading; // over the maps
    Document opening;    // begins with a title; its measurement table gains the forest plot
    Document method;     // under each map's lists
    Document closing;
    json_t *data; // a PageData of web/types.d.ts
    Text notes;   // a <template> for each map
} Page;

// It has no arms, ratios or maps yet.
Page page_new(const char *command, const char *heading);

// Takes over `map`, a MapData, and gives its findings their addresses and their ways there.
// `notes` are shown under its spots.
void page_add_map(Page *page, json_t *map, const Frame *frame, Document *notes);

void page_write(Page *page, Text *out);
void page_free(Page *page);
