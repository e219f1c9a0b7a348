#include "tests/fuzz/fuzz.h"

FUZZ_TARGET
{
    fuzz_log("{\n\"rows\":[{\"t\":0,\"bot\":\"A\",\"event\":\"e\"}", input, NULL);
}
