#include "ingest/maps/scene/scene.h"
#include "tests/fuzz/fuzz.h"

FUZZ_TARGET
{
    if (input.length && memchr(input.start, '/', input.length)) // it could name any file
        return;
    Scene scene;
    Warnings warnings = {0};
    Error error;
    if (fuzz_check(scene_from_text(fuzz_file(input), input, &scene, &warnings, &error), &error))
        scene_free(&scene);
    warnings_free(&warnings);
}
