// What `snag nav diff` prints and draws.
#pragma once

#include "report/figure/map_figure.h"
#include "report/mesh/diff_changes.h"
#include "report/render/result.h"

// People see the first `top` changes of each topic; 0 means all. Scripts get every one.
void diff_report(Result *result, const MeshDiff *diff, const Changes *changes, size_t top);

// The map with the changes marked, and under it a close-up of each edit that is shown.
Figure diff_figure(const MeshDiff *diff, const Changes *changes, size_t top, Warnings *warnings);

// "old.nav -> new.nav"
void write_diff_title(Text *out, const MeshDiff *diff);

// Whether the change at `index` is among the first `top` of its topic.
bool change_is_shown(const Changes *changes, size_t index, size_t top);
