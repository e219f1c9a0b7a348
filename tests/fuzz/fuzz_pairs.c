#include "tests/fuzz/fuzz.h"

FUZZ_TARGET
{
    fuzz_log("t=0 bot=A event=e\n", input, NULL);
}
