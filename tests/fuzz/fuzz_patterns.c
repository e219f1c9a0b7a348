#include "tests/fuzz/fuzz.h"

static const char CONFIG[] =
    "[pattern]\nregex = ^map (?<map>.*)\n"
    "[pattern]\nregex = ^\\[(?<t>.*?)\\] (?<bot>\\S*) at (?<position>.*)\n"
    "[pattern]\nregex = ^(?<bot>\\S*)(: (?<event>\\w+))?(?<detail> .*)?$\n";

FUZZ_TARGET
{
    static LogDialects *dialects;
    if (!dialects) {
        Ini ini;
        Error error;
        if (!ini_from_text("snag.ini", slice_of(CONFIG), &ini, &error) ||
            !(dialects = log_dialects_new(&ini, NULL, &error)))
            abort();
        ini_free(&ini);
    }
    fuzz_log("", input, dialects);
}
