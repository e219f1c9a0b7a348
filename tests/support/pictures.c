#include "tests/support/pictures.h"

#include "tests/support/program.h"

void skip_without_gnuplot_in(const char *test)
{
    if (warning_in(shell_json("snag check \"$SOURCE/fixtures/scenes/rim.ini\" --plot .tried.svg"),
                   "no_gnuplot")) {
        print_message("Skipped: %s needs gnuplot\n", test);
        skip();
    }
}
