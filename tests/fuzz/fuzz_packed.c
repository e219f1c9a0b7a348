#include "tests/fuzz/fuzz.h"

FUZZ_TARGET
{
    fuzz_log("", input, NULL);
}
