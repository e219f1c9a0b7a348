// Which rows the summary may state as changed. Of ten rows, one is often clear by chance alone.
#pragma once

#include "study/compare/compare.h"

// Sets each row's `holds`, `is_lead` and `claimed`. `gates` may be NULL.
void claims_choose(Comparison *comparison, const Gates *gates);
