// How far a run has got, and why it stopped.
#pragma once

#include "report/render/json.h"
#include "study/run/run.h"

// "14 of 200 pairs; stuck x0.55 [0.28, 1.08]; at most 12 min left"
void write_run_progress(Text *out, RunProgress progress, size_t most_pairs);

void run_add_stop(Document *document, const Look *stop, const Comparison *comparison);
void run_put_json(json_t *object, const Look *stop);
