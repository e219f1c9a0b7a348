// Which metrics a table shows, and how each is compared.
#pragma once

#include "study/compare/row.h"
#include "study/matches/dataset.h"

typedef ARRAY(RowMetric) RowMetrics;

// Adds the metrics that `names` asks for: a metric, an event, "k/n", "outcomes", "ladders" or
// "all". `origin` is where they were written. No names gives the usual ones for these matches.
bool row_metrics_choose(const Dataset *dataset, const Strings *names, const char *origin,
                        RowMetrics *metrics, Error *error);

void row_metrics_free(RowMetrics *metrics);
