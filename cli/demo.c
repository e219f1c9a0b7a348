// The demo writes its data to a folder and then runs the other commands on it, as a user would.
#include "study/demo/demo.h"
#include "cli/parse.h"
#include "core/files.h"
#include "core/output.h"
#include "core/shell.h"
#include "report/render/command.h"
#include "study/demo/hall.h"
#include "study/level/map_cache.h"
#include "study/run/ledger.h"

extern const Command REPORT_COMMAND, HOTSPOTS_COMMAND, REPLAY_COMMAND, RUN_COMMAND, FIX_COMMAND;

#define USUAL_FOLDER "snag-demo"

enum { SPOTS_REPLAYED = 2 };

static const Option OWN_OPTIONS[] = {
    {"output", "DIR", "the folder to write to (default " USUAL_FOLDER ")", OPTION_WRITES, 'o'},
    {"play", "SCENE", "be the demo's game: print the log of one simulated match", 0, 0},
    {0},
};

typedef struct {
    Invocation *invocation;
    char *maps, *stock, *fixed, *report;
} Demo;

static bool write_data(const Demo *demo, Error *error)
{
    DemoLogs logs;
    Outputs outputs = {0};
    Text scene = {0};
    text_add(&scene, DEMO_SCENE);
    bool ok = demo_simulate(&logs, demo->invocation->seed, demo->invocation->jobs, error) &&
              outputs_stage_in(&outputs, demo->maps, DEMO_MAP ".ini", &scene, error);
    for (size_t pair = 0; ok && pair < DEMO_PAIRS; pair++) {
        char *name = mem_format("match-%02zu.csv", pair + 1);
        ok = outputs_stage_in(&outputs, demo->stock, name, &logs.stock[pair], error) &&
             outputs_stage_in(&outputs, demo->fixed, name, &logs.fixed[pair], error);
        free(name);
    }
    ok = ok && outputs_commit(&outputs, error);
    outputs_discard(&outputs);
    demo_logs_free(&logs);
    text_free(&scene);

    return ok;
}

// Says nothing unless the output is for people.
static bool narrate(const Demo *demo, const char *words, const char *command, Error *error)
{
    if (demo->invocation->format > FORMAT_MARKDOWN)
        return true;
    Document document = {0};
    document_add(&document, BLOCK_PARAGRAPH, "%s", words);
    document_add(&document, BLOCK_CODE, "%s", command);
    Text text = {0};
    (demo->invocation->format == FORMAT_TEXT ? render_text : render_markdown)(&document, &text);
    text_add_char(&text, '\n');
    bool ok = print_text(&text, error);
    document_free(&document);
    text_free(&text);
    return ok;
}

// No snag.ini is read, so the demo is the same in any folder.
static bool step(const Demo *demo, const char *question, const Command *command,
                 const char *const *arguments, Error *error)
{
    Invocation *outer = demo->invocation;
    Strings words = {0};
    for (const char *const *argument = arguments; *argument; argument++)
        strings_add(&words, *argument);
    if (option_given(outer, "seed")) {
        strings_add(&words, "--seed");
        strings_add(&words, option_text(outer, "seed"));
    }
    Text line = {0};
    text_format(&line, "snag %s", command->name);
    ARRAY_EACH(char *const, word, words)
        command_add_word(&line, *word);
    ARRAY_PUSH(words, NULL);
    Invocation inner = {command, mem_string(command->name), .format = outer->format,
                        .seed = outer->seed, .jobs = outer->jobs};
    bool ok = narrate(demo, question, line.bytes, error) &&
              parse_arguments(&inner, words.items, error) && command->run(&inner, error) &&
              (outer->format > FORMAT_MARKDOWN || print_text(&(Text){"\n", 1, 0}, error));
    warnings_append(&outer->warnings, &inner.warnings);
    invocation_free(&inner);
    strings_free(&words);
    text_free(&line);
    return ok;
}

static bool replay_found_spots(const Demo *demo, Error *error)
{
    char *path = path_join(demo->report, "report.json");
    FILE *file = os_open(path, OS_READ);
    json_t *report = file ? json_loadf(file, 0, NULL) : NULL;
    if (file)
        fclose(file);
    json_t *spots = json_object_get(json_array_get(json_object_get(report, "maps"), 0), "spots");
    bool ok = report || FAIL(error, "%s cannot be read back" HINT "give -o another folder", path);
    for (size_t i = 0; ok && i < SPOTS_REPLAYED && i < json_array_size(spots); i++) {
        const char *id = json_string_value(json_object_get(json_array_get(spots, i), "id"));
        ok = step(demo, i ? "And the next spot:" : "Why there, and which fix cures it?",
                  &REPLAY_COMMAND,
                  (const char *[]){demo->stock, "--maps", demo->maps, "--spot", id, "--fix",
                                   "drop-rim", "--fix", "buried-goal", "--repeats", "2", NULL},
                  error);
    }
    json_decref(report);
    free(path);
    return ok;
}

// Each build of the hall is a folder with its scene.
typedef enum { HALL_OPEN, HALL_BOARDED, HALL_FIXED, HALL_BUILD_COUNT } HallBuild;

static const char *const HALL_FOLDERS[] = {"hall/open", "hall/boarded", "hall/fixed"};

typedef struct {
    char *folder, *scene, *game;
} Hall;

static Hall hall_of(const Demo *demo, HallBuild build)
{
    Hall hall = {.folder = path_join(demo->report, HALL_FOLDERS[build])};
    hall.scene = path_join(hall.folder, HALL_MAP ".ini");
    Text game = {0};
    text_add_shell_word(&game, os_program());
    text_add(&game, " demo --seed {seed} --play");
    text_add_shell_word(&game, hall.scene);
    hall.game = mem_string(game.bytes + 1);
    text_free(&game);
    return hall;
}

static bool write_hall(const Hall *hall, const char *more, Error *error)
{
    char *scene = mem_format("%s%s", HALL_SCENE, more);
    bool ok =
        folder_create(hall->folder, error) && output_write(hall->scene, slice_of(scene), error);
    free(scene);
    return ok;
}

static bool play_halls(const Demo *demo, const char *question, const Hall *base, const char *folder,
                       Error *error)
{
    run_folder_clear(folder);
    return step(demo, question, &RUN_COMMAND,
                (const char *[]){"--base", base[0].game, "--change", base[1].game, "--until",
                                 "episodes", "--metric", "episodes,seconds_stuck", "--maps",
                                 base[1].folder, "--no-replay", "-o", folder, NULL},
                error);
}

static bool go_round_the_loop(const Demo *demo, Error *error)
{
    Hall halls[HALL_BUILD_COUNT];
    for (HallBuild build = 0; build < HALL_BUILD_COUNT; build++)
        halls[build] = hall_of(demo, build);
    char *first = path_join(demo->report, "hall/run-1"),
         *second = path_join(demo->report, "hall/run-2");
    char *logs = path_join(first, RUN_ARM_NAMES[ARM_CHANGE]);
    const char *maps = halls[HALL_BOARDED].folder;
    bool ok =
        write_hall(&halls[HALL_OPEN], "", error) &&
        write_hall(&halls[HALL_BOARDED], HALL_BOARDS, error) &&
        play_halls(
            demo,
            "Now the whole loop, with snag's simulator as the game. A mapper has boarded up a "
            "doorway on another map. Play: does it hurt the bots?",
            &halls[HALL_OPEN], first, error) &&
        step(demo, "Find: where do they get stuck?", &HOTSPOTS_COMMAND,
             (const char *[]){logs, "--maps", maps, NULL}, error) &&
        step(demo, "Fix: which edit of the mesh helps?", &FIX_COMMAND,
             (const char *[]){logs, "--maps", maps, "-o", halls[HALL_FIXED].folder, NULL}, error) &&
        play_halls(demo, "Play again: does the edit work in the game?", &halls[HALL_BOARDED],
                   second, error);
    for (Hall *hall = halls; hall < halls + HALL_BUILD_COUNT; hall++) {
        free(hall->folder);
        free(hall->scene);
        free(hall->game);
    }
    free(first);
    free(second);
    free(logs);
    return ok;
}

static bool play_one_match(const Invocation *invocation, Error *error)
{
    Text log = {0};
    bool ok = hall_play(option_text(invocation, "play"), invocation->seed, &log, error) &&
              print_text(&log, error);
    text_free(&log);
    return ok;
}

static bool run_steps(const Demo *demo, Error *error)
{
    if (!step(demo,
              "snag has simulated paired matches on an invented map, with stock bots and with "
              "fixed ones. Did the fixes help?",
              &REPORT_COMMAND,
              (const char *[]){demo->stock, "--vs", demo->fixed, "--maps", demo->maps, "--labels",
                               "stock,fixed", "--metric", "stuck,episodes,fell_off,seconds_stuck",
                               "-o", demo->report, NULL},
              error))
        return false;
    // One document is all that a script can parse, and the report holds the rest too.
    return demo->invocation->format > FORMAT_MARKDOWN ||
           (step(demo, "Where did bots get stuck?", &HOTSPOTS_COMMAND,
                 (const char *[]){demo->stock, "--vs", demo->fixed, "--maps", demo->maps, NULL},
                 error) &&
            replay_found_spots(demo, error) && go_round_the_loop(demo, error));
}

static bool run(Invocation *invocation, Error *error)
{
    if (invocation->paths[0].count)
        return refuse_usage(invocation, "it takes no files", error);
    if (option_given(invocation, "play"))
        return play_one_match(invocation, error);
    const char *given = option_text(invocation, "output");
    // A folder such as "-x" must not be taken for an option by the inner commands.
    char *folder =
        mem_format("%s%s", given && *given == '-' ? "./" : "", given ? given : USUAL_FOLDER);
    Demo demo = {invocation, path_join(folder, "maps"), path_join(folder, "stock"),
                 path_join(folder, "fixed"), folder};
    bool ok = write_data(&demo, error) && run_steps(&demo, error);
    free(demo.maps);
    free(demo.stock);
    free(demo.fixed);
    free(demo.report);
    return ok;
}

const Command DEMO_COMMAND = {
    .name = "demo",
    .summary = "The whole loop on built-in data: play, find, reproduce, fix and measure",
    .usage = "demo [-o DIR]",
    .about = "Writes two maps, simulated logs and their reports to the folder.\n",
    .examples = "snag demo -o tour\n",
    .options = (const Option *const[]){OWN_OPTIONS, NULL},
    .run = run,
};
