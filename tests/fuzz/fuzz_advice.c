#include "tests/fuzz/fuzz.h"

FUZZ_TARGET
{
    Text advice = {0};
    log_advise(fuzz_file(input), &advice);
    for (size_t i = 0; i < advice.length; i++) {
        if ((unsigned char)advice.bytes[i] < ' ' && advice.bytes[i] != '\n')
            abort();
    }
    text_free(&advice);
}
