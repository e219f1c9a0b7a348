// report.md, which must fit in a GitHub comment.
#pragma once

#include "report/bundle/pictures.h"

// With too much to say, it lists fewer spots for each map, and then only the worst maps.
void markdown_write(const Bundle *bundle, const Pictures *pictures, const Warnings *warnings,
                    Text *out);
