// The first line is a region, and the rest a filter.
#include "stats/filter/filter.h"
#include "tests/fuzz/fuzz.h"

FUZZ_TARGET
{
    Slice first = slice_cut(&input, '\n');
    char *region = mem_substring(first.start, first.length),
         *text = mem_substring(input.start, input.length);
    Scope scope;
    Error error;
    scope_init(&scope);
    fuzz_check(filter_define_region(region, "--region", &scope, &error), &error);
    Filter *filter = filter_parse(text, "--where", &scope, &error);
    if (fuzz_check(filter, &error))
        filter_free(filter);
    scope_free(&scope);
    free(region);
    free(text);
}
