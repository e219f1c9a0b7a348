#include "tests/fuzz/fuzz.h"

FUZZ_TARGET
{
    fuzz_log("ARGUS init on yard\n", input, NULL);
}
