#include "tests/fuzz/fuzz.h"

FUZZ_TARGET
{
    fuzz_log("Host_Error: no map\n", input, NULL);
}
