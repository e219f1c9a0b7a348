#pragma once

// Call it before a test looks at a picture. It asks snag, since snag.exe under Wine cannot start
// the gnuplot that the test would find.
#define skip_without_gnuplot() skip_without_gnuplot_in(__func__)
void skip_without_gnuplot_in(const char *test);
