#include "study/replay/replay.h"

#include "core/files.h"
#include "ingest/trials/followers.h"
#include "study/fix/local.h"
#include "study/level/map_cache.h"
#include "study/replay/verdict.h"
#include "study/trials/rivals.h"

static const char ALL_FIXES[] = "all fixes";

// Takes `name`, and `label` unless it is NULL for the same.
static void add_arm(Replay *replay, char *name, char *label, NavLevel level)
{
    ARRAY_PUSH(replay->arms, (ReplayArm){.variant.level = level});
    ARRAY_LAST(replay->arms).variant.name = name;
    ARRAY_LAST(replay->arms).label = label ? label : mem_string(name);
}

// Likewise. A set that is already an arm adds nothing.
static void add_tried_arm(Replay *replay, char *name, char *label, NavFixSet fixes)
{
    ARRAY_EACH(const ReplayArm, arm, replay->arms) {
        if (arm->variant.level.fixes == fixes) {
            free(name);
            free(label);
            return;
        }
    }
    NavLevel level = replay->experiment.origin;
    level.fixes = fixes;
    add_arm(replay, name, label, level);
}

static void add_tried_arms(Replay *replay, NavFixSet set)
{
    const NavFollower *follower = replay->experiment.follower;
    replay->tried = replay->idle = set;
    for (uint32_t fix = 0; fix < follower->fix_count; fix++) {
        const char *name = follower->fixes[fix].name;
        if (set >> fix & 1)
            add_tried_arm(replay, mem_string(name), mem_format("only %s", name), 1U << fix);
    }
    add_tried_arm(replay, mem_string("all"), mem_string(ALL_FIXES), set);
    for (uint32_t fix = 0; fix < follower->fix_count; fix++) {
        const char *name = follower->fixes[fix].name;
        if (set >> fix & 1)
            add_tried_arm(replay, mem_format("all but %s", name),
                          mem_format("%s but %s", ALL_FIXES, name), set & ~(1U << fix));
    }
}

// `names` are those of the fixes, as they were typed.
static void add_named_arm(Replay *replay, const char *names, NavFixSet fixes)
{
    NavLevel level = replay->experiment.origin;
    level.fixes = fixes;
    add_arm(replay, mem_string(fixes ? names : "stock"),
            fixes && strcmp(names, "all") == 0 ? mem_string(ALL_FIXES) : NULL, level);
}

static bool add_fix_arms(Replay *replay, const ReplayOptions *options, Error *error)
{
    const NavFollower *follower = replay->experiment.follower;
    NavFixSet fixes = 0, tried = 0;
    if (options->base_fixes && !fixes_parse(follower, options->base_fixes, &fixes, error))
        return false;
    add_named_arm(replay, options->base_fixes, fixes);
    ARRAY_EACH(char *const, names, options->fixes) {
        if (!fixes_parse(follower, *names, &fixes, error))
            return false;
        tried |= fixes;
        if (!options->try_fixes)
            add_named_arm(replay, *names, fixes);
    }
    if (options->try_fixes && (tried || fixes_parse(follower, "all", &tried, error)))
        add_tried_arms(replay, tried);
    return true;
}

static bool add_mesh_arm(Replay *replay, const MeshFile *mesh, Error *error)
{
    if (!replay->experiment.follower->accepts(mesh->mesh))
        return FAIL(error,
                    "%s: this mesh is not of the same kind as the first" HINT
                    "give --vs-nav another revision of the same map's mesh",
                    mesh->path);
    NavLevel level = experiment_level_on(&replay->experiment, mesh->mesh);
    level.fixes = replay->arms.items[0].variant.level.fixes;
    const MeshFile *own = replay->experiment.mesh_file;
    char *bot = replay->arms.items[0].label;
    replay->arms.items[0].label = mem_format("%s on %s", bot, mesh_label(own, mesh));
    add_arm(replay, mem_format("mesh %s", path_name(mesh->path)),
            mem_format("%s on %s", bot, mesh_label(mesh, own)), level);
    free(bot);
    return true;
}

// Takes `name`. The arm has the first one's fixes.
static void add_edited_arm(Replay *replay, char *name, const EditedLevel *edited)
{
    NavLevel level = edited->level;
    level.fixes = replay->arms.items[0].variant.level.fixes;
    add_arm(replay, name, NULL, level);
}

static bool add_given_edits(Replay *replay, const ReplayOptions *options, Error *error)
{
    const Edits *edits = &options->edits;
    if (!edited_level_open(&replay->edited, &replay->experiment, edits->items, edits->count,
                           options->warnings, error))
        return false;
    Text name = {0};
    edit_write(edits->items, &name);
    if (edits->count > 1)
        text_format(&name, " and %zu more", edits->count - 1);
    add_edited_arm(replay, text_take(&name), &replay->edited);
    return true;
}

static bool add_recast_arms(Replay *replay, const FollowerOptions *options, Error *error)
{
    Variants rivals = {0};
    bool ok = rivals_list(&replay->experiment, options, replay->arms.items[0].variant.level.fixes,
                          &rivals, error);
    ARRAY_EACH(const Variant, rival, rivals)
        ARRAY_PUSH(replay->arms, (ReplayArm){*rival, .label = mem_string(rival->name)});
    ARRAY_FREE(rivals);
    return ok;
}

// A lone cut keeps the name that scripts know.
static char *name_edits(const Edits *edits)
{
    const Edit *first = edits->items;
    if (edits->count == 1 && first->kind == EDIT_CUT && !first->both_ways)
        return mem_format("cut link %u > %u", first->id, first->other);
    Text name = {0};
    ARRAY_EACH(const Edit, edit, *edits) {
        text_add(&name, edit == first ? "" : "; ");
        edit_write(edit, &name);
    }
    return text_take(&name);
}

// The search of `snag fix` at this one spot, without the price over the whole map.
static void add_searched_arm(Replay *replay, unsigned jobs)
{
    const Experiment *experiment = &replay->experiment;
    Patch original = patch_original(experiment, replay->arms.items[0].variant.level.fixes);
    Reach reach = reach_measure(experiment, NULL);
    LocalSearch search =
        local_search_run((LocalSetup){experiment, replay->focus, .patch = &original,
                                      .reach = &reach, .seed = experiment->seed, .jobs = jobs});
    Entrant *best = local_search_next(&search);
    if (best) {
        replay->cut = best->patch.edited;
        best->patch.edited = (EditedLevel){0};
        add_edited_arm(replay, name_edits(&best->patch.edits), &replay->cut);
        replay->cut_edits = best->patch.edits;
        best->patch.edits = (Edits){0};
    }
    local_search_free(&search);
    reach_free(&reach);
}

bool replay_run(Replay *replay, const ReplayOptions *options, const MeshFile *other_mesh,
                Error *error)
{
    Experiment *experiment = &replay->experiment;
    if (!experiment_check_floor(experiment, error))
        return false;
    experiment->seed = options->seed;
    if (options->repeats)
        experiment->script.repeats = options->repeats;
    if (options->seconds > 0)
        experiment->script.seconds = options->seconds;
    if (!add_fix_arms(replay, options, error) ||
        (other_mesh && !add_mesh_arm(replay, other_mesh, error)) ||
        (options->edits.count && !add_given_edits(replay, options, error)) ||
        !experiment_prepare(experiment, error) ||
        !add_recast_arms(replay, &options->followers, error))
        return false;

    if (!replay_arm_run(replay->arms.items, experiment, &replay->focus, options->jobs, error))
        return false;
    replay_judge(replay);
    if (options->try_fixes && replay->verdict == REPRODUCED)
        add_searched_arm(replay, options->jobs);
    // With nothing to cure, there is nothing to try.
    while (options->try_fixes && replay->verdict != REPRODUCED && replay->arms.count > 1)
        replay_arm_free(&replay->arms.items[--replay->arms.count]);

    for (size_t i = 1; i < replay->arms.count; i++) {
        ReplayArm *arm = &replay->arms.items[i];
        if (!replay_arm_run(arm, experiment, &replay->focus, options->jobs, error))
            return false;
        replay_arm_compare(arm, replay->arms.items);
        // Walking through walls is no cure.
        if (ignores_the_world(experiment_of(experiment, &arm->variant)) &&
            !ignores_the_world(experiment) && arm->effect < EFFECT_UNCLEAR)
            arm->effect = EFFECT_UNCLEAR;
        for (uint32_t fix = 0; fix < NAV_MOST_FIXES; fix++)
            if (arm->fixes[fix].acts)
                replay->idle &= ~(1U << fix);
    }
    if (options->try_fixes)
        replay_conclude(replay);
    return true;
}

bool replay_arm_is_idle(const Replay *replay, const ReplayArm *arm)
{
    NavFixSet added = arm->variant.level.fixes, removed = replay->tried & ~added;
    bool repeats_another = (added && !(added & ~replay->idle) && arm->effect == EFFECT_SAME) ||
                           (removed && !(removed & ~replay->idle) && !fix_set_is_single(added));
    return arm != replay->arms.items && arm->variant.level.mesh == replay->experiment.origin.mesh &&
           !arm->variant.level.cut_link_count && !arm->variant.recast && repeats_another;
}

const ReplayArm *replay_best_other_arm(const Replay *replay)
{
    const ReplayArm *best = NULL;
    for (const ReplayArm *arm = replay->arms.items + 1; arm <= &ARRAY_LAST(replay->arms); arm++)
        if (!best || (arm->effect == EFFECT_CURES) > (best->effect == EFFECT_CURES) ||
            (best->effect != EFFECT_CURES && arm->troubled < best->troubled))
            best = arm;
    return best;
}

void replay_free(Replay *replay)
{
    ARRAY_EACH(ReplayArm, arm, replay->arms)
        replay_arm_free(arm);
    ARRAY_FREE(replay->arms);
    experiment_free(&replay->experiment);
    trails_free(&replay->logged.trails);
    free(replay->title);
    starts_origin_free(&replay->origin);
    edited_level_free(&replay->edited);
    edited_level_free(&replay->cut);
    ARRAY_FREE(replay->cut_edits);
    free(replay->reason);
    free(replay->conclusion);
    *replay = (Replay){0};
}
