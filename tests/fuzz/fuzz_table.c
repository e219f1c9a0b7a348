#include "tests/fuzz/fuzz.h"

FUZZ_TARGET
{
    fuzz_log("arm,pair,map,stuck\n", input, NULL);
}
