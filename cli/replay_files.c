#include "cli/replay_files.h"

#include "core/files.h"
#include "report/replay/figure.h"
#include "study/trials/recorder.h"

enum { MOST_LOGS = 20000 };

// Logs left by another run would pass for more trials of this one.
static bool check_unused(const char *folder, Error *error)
{
    Strings files = {0};
    Warnings unused = {0};
    bool ok = !path_is_folder(folder) || folder_list(folder, &files, &unused, error);
    if (ok && files.count)
        ok = FAIL(error,
                  "--log: %s already holds files, such as %s" HINT
                  "name a new or empty folder, so that two runs are not mixed",
                  folder, path_name(files.items[0]));
    strings_free(&files);
    warnings_free(&unused);
    return ok;
}

static bool stage_arm_logs(Outputs *outputs, const char *folder, const Experiment *experiment,
                           const Variant *variant, Error *error)
{
    Text log = {0};
    bool ok = true;
    for (size_t trial = 0; ok && trial < experiment_trial_count(experiment); trial++) {
        char *name = mem_format("trial-%05zu.csv", trial + 1);

        write_trial_log(experiment, variant, trial, &log);
        ok = outputs_stage_in(outputs, folder, name, &log, error);
        free(name);
    }

    return ok;
}

static bool stage_logs(Outputs *outputs, const char *root, const Replay *replay, Error *error)
{
    size_t count = experiment_trial_count(&replay->experiment) * replay->arms.count;
    if (count > MOST_LOGS)
        return FAIL(error,
                    "--log would write %zu files, and the limit is %d" HINT "lower --repeats",
                    count, MOST_LOGS);
    Strings names = {0};
    for (size_t i = 0; i < replay->arms.count; i++)
        strings_add(&names, replay->arms.items[i].variant.name);
    Strings stems = figure_file_stems(&names);
    strings_free(&names);
    bool ok = check_unused(root, error);
    for (size_t i = 0; ok && i < replay->arms.count; i++) {
        const Variant *variant = &replay->arms.items[i].variant;
        char *folder = path_join(root, stems.items[i]);
        ok = stage_arm_logs(outputs, folder, &replay->experiment, variant, error);
        free(folder);
    }
    strings_free(&stems);
    return ok;
}

static bool stage_plot(Outputs *outputs, const char *path, const Replay *replay,
                       Invocation *invocation, Error *error)
{
    Figure figure = replay_figure(replay);
    bool ok =
        figure_stage(&figure, path, outputs, &invocation->plots, &invocation->warnings, error);
    figure_free(&figure);
    return ok;
}

static bool stage_scene(Outputs *outputs, const char *path, const Replay *replay, Error *error)
{
    SavedReplay saved = {0};
    bool ok =
        replay_save(replay, path, &saved, error) &&
        outputs_stage(outputs, path, (Slice){saved.scene.bytes, saved.scene.length}, error) &&
        (!saved.mesh_path || outputs_stage(outputs, saved.mesh_path,
                                           (Slice){saved.mesh.bytes, saved.mesh.length}, error));
    text_free(&saved.scene);
    text_free(&saved.mesh);
    free(saved.mesh_path);
    return ok;
}

bool replay_write_files(Invocation *invocation, const Replay *replay, Error *error)
{
    const char *plot = option_text(invocation, "plot"), *scene = option_text(invocation, "save");
    const char *logs = option_text(invocation, "log");
    if (!replay->arms.count) {
        if (plot || scene || logs)
            warn(&invocation->warnings, "nothing_replayed",
                 "No files were written, because no trial could be run. The verdict says why.");
        return true;
    }
    Outputs outputs = {0};
    bool ok = (!plot || stage_plot(&outputs, plot, replay, invocation, error)) &&
              (!scene || stage_scene(&outputs, scene, replay, error)) &&
              (!logs || stage_logs(&outputs, logs, replay, error)) &&
              outputs_commit(&outputs, error);
    outputs_discard(&outputs);
    return ok;
}
