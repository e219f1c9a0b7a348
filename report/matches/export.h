// Plain CSV of a dataset whose arms are pooled. docs/exports.md describes each.
#pragma once

#include "study/compare/row_metrics.h"

// `complete` says that the metrics are all that the matches have.
void export_matches(const Dataset *dataset, const RowMetrics *metrics, bool complete, Text *out);
void export_episodes(const Dataset *dataset, Text *out);

// Needs a plan that keeps events, and adds each match's summary to them.
void export_events(Dataset *dataset, Text *out);
