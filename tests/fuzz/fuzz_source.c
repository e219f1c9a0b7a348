#include "tests/fuzz/fuzz.h"

FUZZ_TARGET
{
    fuzz_log("L 01/02/2026 - 10:00:00: Log file started\n", input, NULL);
}
