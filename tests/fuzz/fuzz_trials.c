// The input is a scene's sections about trials. What is accepted must also run to an end.
#include "study/replay/replay.h"
#include "tests/fuzz/fuzz.h"

static const char LEVEL[] = "[scene]\nversion = 1\n"
                            "[solid floor]\nbox = -300..300, -100..100, -16..0\n"
                            "[solid step]\nbox = 0..300, -100..100, 0..40\n"
                            "[area low]\nspan = -300..0, -100..100\nz = 0\n"
                            "[area high]\nspan = 0..300, -100..100\nz = 40\n"
                            "[links]\nlink = low = high\n";

static bool has_a_goal(const Script *script)
{
    ARRAY_EACH(const Start, start, script->starts)
        if (start->goals.count)
            return true;
    return false;
}

FUZZ_TARGET
{
    Text text = {0};
    text_add(&text, LEVEL);
    text_add_slice(&text, input);
    const ReplayOptions options = {.repeats = 1, .seconds = 3, .jobs = 1};
    Scene scene;
    Replay replay = {0};
    Warnings warnings = {0};
    Error error;
    fuzz_check(
        scene_from_text("s.ini", (Slice){text.bytes, text.length}, &scene, &warnings, &error) &&
            experiment_open(&replay.experiment,
                            (ExperimentSetup){&scene.mesh, scene.world.world, "s", .scene = &scene},
                            &error) &&
            (!has_a_goal(&replay.experiment.script) || replay_run(&replay, &options, NULL, &error)),
        &error);
    replay_free(&replay);
    scene_free(&scene);
    warnings_free(&warnings);
    text_free(&text);
}
