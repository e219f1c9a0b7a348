// Says which matches a result rests on, and what was left out of them.
#pragma once

#include "report/render/json.h"
#include "study/matches/dataset.h"

// "24 pairs (paired by spawn) on 2 maps", or "4 + 5 matches (unpaired) on dm4".
void write_sources(Text *out, const Dataset *dataset);
void write_setting(Text *out, const Dataset *dataset); // the part after the counts

// "1 match", "4 pairs" or "4 + 5 matches".
void write_match_counts(Text *out, const Arms *arms);

// A sentence each on the matches left out and on what the exclusions removed, when there were any.
void sources_add_left_out(Document *document, const Dataset *dataset);

void sources_put_json(json_t *object, const Dataset *dataset);

// Both add nothing unless unfinished matches leave the arms unfit to compare.
void write_losses(Text *out, const Dataset *dataset);
void sources_add_losses(Document *document, const Dataset *dataset);
