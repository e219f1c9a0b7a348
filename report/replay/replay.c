#include "report/replay/replay.h"

#include "navref/mesh/tile_set.h"
#include "report/render/command.h"
#include "report/replay/tables.h"

static const float TRACK_STRIDE = 16; // u between the points of a track in report.json
static const float TRACK_RANGE = 600; // u from the spot

enum { TRACKS_PER_ARM = 8 };

static json_t *fixes_json(const NavFollower *follower, const ReplayArm *arm)
{
    json_t *fixes = json_array();
    for (uint32_t i = 0; i < follower->fix_count; i++) {
        if (!nav_level_has_fix(&arm->variant.level, i))
            continue;
        json_t *fix = json_object();
        json_put(fix, "name", json_text(follower->fixes[i].name));
        json_put(fix, "acts", json_count(arm->fixes[i].acts));
        json_put(fix, "stuck_after", json_count(arm->fixes[i].stuck_after));
        json_put(fix, "traces", json_count(arm->fixes[i].traces));
        json_add(fixes, fix);
    }
    return fixes;
}

static json_t *arm_json(const NavFollower *follower, const ReplayArm *arm)
{
    json_t *json = json_object(), *outcomes = json_object(), *events = json_object();
    for (int outcome = 0; outcome < NAV_OUTCOME_COUNT; outcome++)
        json_put(outcomes, nav_outcome_name((NavOutcome)outcome),
                 json_count(arm->outcomes[outcome]));
    for (int failure = 0; failure < NAV_FAILURE_COUNT; failure++)
        json_put(events, nav_failure_name((NavFailure)failure), json_count(arm->failures[failure]));

    json_put(json, "name", json_text(arm->variant.name));
    json_put(json, "label", json_text(arm->label));
    json_put(json, "trials", json_count(arm->attempts.count));
    json_put(json, "reached", json_count(arm->outcomes[NAV_REACHED]));
    json_put(json, "low", json_finite(arm->reached_share.low));
    json_put(json, "high", json_finite(arm->reached_share.high));
    json_put(json, "outcomes", outcomes);
    json_put(json, "median_seconds", json_rounded(arm->median_seconds, 3));
    json_put(json, "troubled", json_count(arm->troubled));
    json_put(json, "episodes", json_count(arm->episodes));
    json_put(json, "silent", json_count(arm->silent));
    json_put(json, "events", events);
    json_put(json, "traces", json_count(arm->traces));
    json_put(json, "follower", json_text(follower_label(follower)));
    json_put(json, "fixes", fixes_json(follower, arm));
    json_put(json, "effect", json_text(effect_name(arm->effect)));
    json_put(json, "lost_arrivals", arm->effect ? json_count(arm->lost_arrivals) : json_null());
    json_put(json, "extra_seconds", json_rounded(arm->effect ? arm->extra_seconds : NAN, 3));
    return json;
}

// The lines of the edit that the search found, if it helps.
static json_t *edits_json(const Replay *replay)
{
    json_t *lines = json_array();
    ARRAY_EACH(const Edit, edit, replay->cut_edits) {
        const ReplayArm *arm = &ARRAY_LAST(replay->arms);
        if ((arm->effect != EFFECT_CURES && arm->effect != EFFECT_HELPS) ||
            arm->troubled >= replay->arms.items[0].troubled)
            break;
        Text line = {0};
        edit_write(edit, &line);
        json_add(lines, json_taken(&line));
    }
    return lines;
}

static void put_replay(json_t *json, const Replay *replay)
{
    json_t *arms = json_array();
    ARRAY_EACH(const ReplayArm, arm, replay->arms)
        json_add(arms, arm_json(experiment_of(&replay->experiment, &arm->variant)->follower, arm));
    json_put(json, "simulated", json_true());
    json_put(json, "spot", json_text(replay->focus.given ? replay->title : NULL));
    json_put(json, "world",
             json_text(replay->experiment.origin.world->approximated ? "approximated" : "given"));
    json_put(json, "starts", json_text(replay->origin.account));
    json_put(json, "verdict", json_text(replay_verdict_name(replay->verdict)));
    json_put(json, "reason", json_text(replay->reason));
    const LoggedSpot *logged = &replay->logged;
    json_put(json, "passes", logged->passes ? json_count(logged->passes) : json_null());
    json_put(json, "failed_passes",
             logged->passes ? json_count(logged->failed_passes) : json_null());
    json_put(json, "logged_rate", json_finite(logged_rate(logged)));
    json_put(json, "simulated_rate",
             json_finite(replay->arms.count ? replay->simulated_rate : NAN));
    json_put(json, "usual_rate", json_finite(replay->arms.count ? replay->usual_rate : NAN));
    json_put(json, "conclusion", json_text(replay->conclusion));
    json_put(json, "edits", edits_json(replay));
    json_put(json, "arms", arms);
}

static void fill_csv(Table *table, const Replay *replay)
{
    static const char *const TITLES[] = {"arm", "trials", "troubled", "median_seconds", "effect"};
    for (size_t i = 0; i < COUNT_OF(TITLES); i++)
        table_column(table, TITLES[i], i == 0 || i == 4 ? CELL_TEXT : CELL_NUMBER);
    for (int outcome = 0; outcome < NAV_OUTCOME_COUNT; outcome++)
        table_column(table, nav_outcome_name((NavOutcome)outcome), CELL_NUMBER);
    ARRAY_EACH(const ReplayArm, arm, replay->arms) {
        table_cell(table, "%s", arm->variant.name);
        table_cell(table, "%zu", arm->attempts.count);
        table_cell(table, "%zu", arm->troubled);
        if (isnan(arm->median_seconds))
            table_cell(table, "%s", "");
        else
            table_cell(table, "%.3f", arm->median_seconds);
        table_cell(table, "%s", arm->effect ? effect_name(arm->effect) : "");
        for (int outcome = 0; outcome < NAV_OUTCOME_COUNT; outcome++)
            table_cell(table, "%zu", arm->outcomes[outcome]);
    }
}

// A rare failure must not be rounded to none.
static int percent_decimals(double share)
{
    return share > 0 && share < 0.001 ? (int)ceil(-log10(100 * share)) : 1;
}

// The rate counts fewer trials than the verdict does, and would seem to contradict it.
static void write_simulated_rate(Text *out, const Replay *replay)
{
    SimulatedPasses failed = replay->of_failed, clean = replay->of_clean;
    text_format(out, " In simulation, %.*f %% do", percent_decimals(replay->simulated_rate),
                100 * replay->simulated_rate);
    Text counts = {0};
    if (failed.passes)
        text_format(&counts, "%zu of %zu repeats of a failed pass", failed.failed, failed.passes);
    if (clean.passes)
        text_format(&counts, "%s%zu of %zu repeats of a clean pass, weighted as in the logs",
                    failed.passes ? " and " : "", clean.failed, clean.passes);
    text_format(out, ": %s", text_string(&counts));
    text_free(&counts);
    size_t others = replay->arms.items[0].attempts.count - failed.passes - clean.passes;
    if (others)
        text_format(out, ". That leaves out %zu trial%s that began at the spot or never came by it",
                    others, plural(others));
    size_t uncounted = failed.uncounted + clean.uncounted;
    if (uncounted)
        text_format(
            out,
            ". The tables count %zu more as trouble, which was of another kind or came after "
            "the logged bot had died or changed its goal",
            uncounted);
    text_format(out, ". At ordinary places, up to %.1f %% fail.", 100 * replay->usual_rate);
}

static void add_rates(Document *document, const Replay *replay)
{
    const LoggedSpot *logged = &replay->logged;
    if (!logged->passes)
        return;
    Text text = {0};
    text_format(&text, "In the logs, %.*f %% of passes fail here (%zu of %zu).",
                percent_decimals(logged_rate(logged)), 100 * logged_rate(logged),
                logged->failed_passes, logged->passes);
    if (replay->arms.count && !isnan(replay->simulated_rate))
        write_simulated_rate(&text, replay);
    document_add(document, BLOCK_PARAGRAPH, "%s", text.bytes);
    text_free(&text);
}

static void add_verdict(Document *document, const Replay *replay)
{
    static const char *const WORDS[] = {[REPRODUCED] = "Reproduced",
                                        [NOT_REPRODUCED] = "Not reproduced",
                                        [CANNOT_TELL] = "Cannot tell"};
    document_add(document, BLOCK_PARAGRAPH, "%s: %s.", WORDS[replay->verdict], replay->reason);
    add_rates(document, replay);
    if (replay->conclusion)
        document_add(document, BLOCK_PARAGRAPH, "%s", replay->conclusion);
}

static void add_method(Document *document, const Replay *replay)
{
    if (!replay->arms.count)
        return;
    const Experiment *experiment = &replay->experiment;
    char *follower = follower_describe(experiment->follower);
    Strings agents = {0};
    Text names = {0};
    ARRAY_EACH(const Attempt, attempt, replay->arms.items[0].every_bot) {
        if (strings_find(&agents, attempt->agent->name) < agents.count)
            continue;
        strings_add(&agents, attempt->agent->name);
        text_add_item(&names, ", ", attempt->agent->name);
    }
    document_add(document, BLOCK_PARAGRAPH,
                 "Simulated with %s, as %s; %zu start%s, %u repeat%s%s. A trial had trouble if %s. "
                 "%s",
                 follower, text_string(&names), experiment->script.starts.count,
                 plural(experiment->script.starts.count), experiment->script.repeats,
                 plural(experiment->script.repeats), replay->arms.count > 1 ? ", arms paired" : "",
                 replay->focus.given ? "the bot failed or had an episode at the spot; the other "
                                       "columns count its whole route"
                 : replay->arms.items[0].every_bot.count > replay->arms.items[0].attempts.count
                     ? "any bot failed, or was stuck on the way"
                     : "the bot failed, or was stuck on the way",
                 replay->origin.account ? replay->origin.account : "");
    const NavTileSet *tiles = experiment->origin.mesh->tiles;
    if (tiles && tiles->foreign && experiment->follower->keeps_to_mesh)
        document_add(document, BLOCK_PARAGRAPH,
                     "This mesh's engine has its own steering, which Detour's only resembles.");
    ARRAY_EACH(const ReplayArm, arm, replay->arms)
        if (ignores_the_world(experiment_of(experiment, &arm->variant)) &&
            !ignores_the_world(experiment))
            document_add(document, BLOCK_PARAGRAPH,
                         "The arm '%s' ignores the world and passes through walls, so its arrivals "
                         "are no cure.",
                         arm->label);
    free(follower);
    strings_free(&agents);
    text_free(&names);
}

void replay_report(Result *result, const Replay *replay)
{
    Document *document = &result->document;
    document_add(document, BLOCK_HEADING, "Replay of %s (simulated)", replay->title);
    add_verdict(document, replay);
    replay_add_arms(document, replay);
    replay_add_starts(document, replay);
    if (!replay->conclusion)
        replay_add_fixes(document, replay);
    add_method(document, replay);
    put_replay(result->json, replay);
    fill_csv(&result->csv, replay);
}

char *replay_command(ReportCommands commands, const Spot *spot, const Replay *replay)
{
    Text command = {0};
    text_add(&command, commands.replay);
    command_add_option(&command, "spot", spot->id);
    if (replay && replay->arms.count)
        text_format(&command, " --repeats %u", replay->experiment.script.repeats);
    text_add(&command, " --try-fixes --trace");
    return text_take(&command);
}

// Empty when no edit helps, or when snag cannot write the mesh.
static Text edit_command(const Replay *replay, ReportCommands commands)
{
    const MeshFile *mesh = replay->experiment.mesh_file;
    json_t *lines = edits_json(replay);
    Text command = {0};
    if (json_array_size(lines) && mesh->writer) {
        text_add(&command, "snag nav edit");
        command_add_path(&command, mesh->path);
        for (size_t i = 0; i < json_array_size(lines); i++)
            command_add_option(&command, "edit", json_string_value(json_array_get(lines, i)));
        text_format(&command, "%s -o edited%s", commands.edit_options, mesh->writer->ending);
    }
    json_decref(lines);
    return command;
}

void replay_add_section(Document *document, const Replay *replay, ReportCommands commands)
{
    document_add(document, BLOCK_SUBHEADING, "%s", replay->title);
    add_verdict(document, replay);
    if (!replay->arms.count)
        return;
    document_add(document, BLOCK_FOLD, "The trials");
    replay_add_arms(document, replay);
    add_method(document, replay);
    char *command = replay_command(commands, replay->logged.spot, replay);
    document_add(document, BLOCK_CODE, "%s", command);
    free(command);
    Text edit = edit_command(replay, commands);
    document_take(document, BLOCK_CODE, &edit);
    document_add(document, BLOCK_FOLD_END, "%s", "");
}

static json_t *rounded_position(const Frame *frame, NavVec inner)
{
    NavVec game = frame_out(frame, inner);
    float parts = frame_decimals(frame) ? 64 : 1; // a power of two prints exactly
    return json_position((NavVec){roundf(game.x * parts) / parts, roundf(game.y * parts) / parts,
                                  roundf(game.z * parts) / parts});
}

// `arm` is NULL for logged tracks.
static void add_tracks(json_t *tracks, const Replay *replay, const char *arm, const Trails *trails)
{
    ARRAY_EACH(const Trail, trail, *trails) {
        json_t *track = json_object(), *points = json_array();
        const NavVec *kept = NULL;
        ARRAY_EACH(const NavVec, point, trail->points) {
            bool is_due = !kept || point == &ARRAY_LAST(trail->points) ||
                          nav_distance(*point, *kept) >= TRACK_STRIDE;
            if (is_due && nav_distance(*point, replay->focus.center) <= TRACK_RANGE) {
                kept = point;
                json_add(points, rounded_position(&replay->experiment.frame, *point));
            }
        }
        json_put(track, "arm", json_text(arm));
        json_put(track, "troubled", json_boolean(trail->failed));
        json_put(track, "points", points);
        json_add(tracks, track);
    }
}

static json_t *tracks_json(const Replay *replay)
{
    json_t *tracks = json_array();
    add_tracks(tracks, replay, NULL, &replay->logged.trails);
    const ReplayArm *arms[] = {replay->arms.items,
                               replay->arms.count ? replay_best_other_arm(replay) : NULL};
    for (size_t i = 0; i < COUNT_OF(arms) && arms[i]; i++) {
        Trails trails = trails_of_arm(&replay->experiment, arms[i], TRACKS_PER_ARM);
        add_tracks(tracks, replay, arms[i]->label, &trails);
        trails_free(&trails);
    }
    return tracks;
}

json_t *replays_json(const Replays *replays, ReportCommands commands)
{
    json_t *list = json_array();
    ARRAY_EACH(const Replay, replay, *replays) {
        json_t *json = json_object();
        put_replay(json, replay);
        char *command = replay_command(commands, replay->logged.spot, replay);
        json_put(json, "command", json_text(command));
        free(command);
        Text edit = edit_command(replay, commands);
        json_put(json, "edit_command", edit.length ? json_taken(&edit) : json_null());
        json_put(json, "tracks", tracks_json(replay));
        json_add(list, json);
    }
    return list;
}
