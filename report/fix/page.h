// The page of `snag fix`: each spot on the map, with the edits for it or why there are none.
#pragma once

#include "report/fix/fix.h"

// `result` is what fix_report made.
void fix_write_page(const Fix *fix, const FixCauses *causes, const Result *result,
                    const Warnings *warnings, Text *out);
