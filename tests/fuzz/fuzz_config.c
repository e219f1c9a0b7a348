#include "stats/plan.h"
#include "tests/fuzz/fuzz.h"

FUZZ_TARGET
{
    Ini ini;
    Error error;
    if (!fuzz_check(ini_from_text("snag.ini", input, &ini, &error), &error))
        return;
    LogDialects *dialects = log_dialects_new(&ini, NULL, &error);
    if (fuzz_check(dialects, &error))
        fuzz_log("", slice_of("when,bot,x,y,z,event\n1,Ada,1,2,3,blocked\n"), dialects);
    log_dialects_free(dialects);
    Plan plan;
    plan_init(&plan);
    fuzz_check(plan_read(&plan, &ini, &error), &error);
    plan_free(&plan);
    ini_free(&ini);
}
