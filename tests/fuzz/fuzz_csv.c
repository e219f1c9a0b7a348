#include "tests/fuzz/fuzz.h"

FUZZ_TARGET
{
    fuzz_log("t,bot,x,y,z,event\n", input, NULL);
}
