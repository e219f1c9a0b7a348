// Whether the follower or the mesh can cure the trouble, in words.
#include "study/replay/verdict.h"

bool fix_set_is_single(NavFixSet fixes)
{
    return fixes && !(fixes & (fixes - 1));
}

static bool varies_fixes(const Replay *replay, const ReplayArm *arm)
{
    const NavLevel *level = &arm->variant.level;
    return level->mesh == replay->experiment.origin.mesh && !level->cut_link_count &&
           !arm->variant.recast;
}

static bool may_cure(const ReplayArm *arm)
{
    return arm->effect == EFFECT_UNCLEAR && !arm->troubled &&
           arm->outcomes[NAV_REACHED] == arm->attempts.count;
}

static bool helps(const Replay *replay, const ReplayArm *arm)
{
    return arm->effect == EFFECT_HELPS && arm->troubled < replay->arms.items[0].troubled;
}

static bool more_give_up(const Replay *replay, const ReplayArm *arm)
{
    return arm->outcomes[NAV_GAVE_UP] > replay->arms.items[0].outcomes[NAV_GAVE_UP];
}

// Ends the sentence.
static void describe_effect(const Replay *replay, const ReplayArm *arm, Text *text)
{
    const ReplayArm *base = replay->arms.items;
    text_format(text, " (trials with trouble %zu -> %zu, arrived %zu -> %zu of %zu", base->troubled,
                arm->troubled, base->outcomes[NAV_REACHED], arm->outcomes[NAV_REACHED],
                arm->attempts.count);
    if (arm->extra_seconds >= LEAST_DELAY)
        text_format(text, ", %.1f s later", arm->extra_seconds);
    Text losses = {0};
    replay_arm_write_losses(&losses, arm, base);
    if (losses.length)
        text_format(text, "; but%s", losses.bytes + strlen(","));
    text_free(&losses);
    text_add(text, ").");
}

static void describe_no_cure(const Replay *replay, Text *text)
{
    const ReplayArm *best = NULL;
    ARRAY_EACH(const ReplayArm, arm, replay->arms) {
        if (helps(replay, arm) && varies_fixes(replay, arm) &&
            (!best || arm->troubled < best->troubled))
            best = arm;
    }
    text_add(text, "No fix to the follower cures it.");
    if (best) {
        text_format(text, " The arm '%s' helps", best->label);
        describe_effect(replay, best, text);
    }
}

// The fixes that every curing arm has.
static void describe_joint_cure(const Replay *replay, Text *text)
{
    const NavFollower *follower = replay->experiment.follower;
    NavFixSet needed = ~0U;
    const ReplayArm *cure = NULL;
    bool undecided = false;
    ARRAY_EACH(const ReplayArm, arm, replay->arms) {
        if (arm->effect == EFFECT_CURES && varies_fixes(replay, arm)) {
            needed &= arm->variant.level.fixes;
            cure = cure ? cure : arm;
        }
        undecided |= may_cure(arm) && varies_fixes(replay, arm);
    }
    if (!cure) {
        if (undecided)
            text_add(text, "Too few trials fail to tell which fix cures it: raise --repeats.");
        else
            describe_no_cure(replay, text);
        return;
    }
    text_add(text, "No single fix to the follower cures it, but they do together");
    const char *joint = "; it needs ";
    for (uint32_t fix = 0; fix < follower->fix_count; fix++) {
        if (needed >> fix & 1) {
            text_format(text, "%s%s", joint, follower->fixes[fix].name);
            joint = " and ";
        }
    }
    describe_effect(replay, cure, text);
}

static void describe_edit(const Replay *replay, Text *text)
{
    const ReplayArm *base = replay->arms.items, *cut = &ARRAY_LAST(replay->arms);
    if (!replay->cut.level.mesh) {
        text_add(text, " No small mesh edit helps.");
        return;
    }
    const char *finding = cut->effect == EFFECT_CURES ? "A mesh edit cures it"
                          : may_cure(cut)             ? "A mesh edit may cure it"
                          : helps(replay, cut)        ? "A mesh edit helps"
                          : cut->outcomes[NAV_NO_PATH] > base->outcomes[NAV_NO_PATH]
                              ? "The best mesh edit leaves bots with no path to the goal"
                          : cut->outcomes[NAV_NOT_SIMULATED] > base->outcomes[NAV_NOT_SIMULATED]
                              ? "With the best mesh edit, their way needs what is not simulated"
                          : cut->effect == EFFECT_MOVES
                              ? "The best mesh edit only moves the trouble"
                              : "The best mesh edit does not cure it";
    text_format(text, " %s: %s", finding, cut->variant.name);
    describe_effect(replay, cut, text);
}

void replay_conclude(Replay *replay)
{
    if (replay->verdict != REPRODUCED)
        return;
    Text singles = {0}, text = {0};
    ARRAY_EACH(const ReplayArm, arm, replay->arms) {
        if (arm->effect != EFFECT_CURES || !varies_fixes(replay, arm) ||
            !fix_set_is_single(arm->variant.level.fixes))
            continue;
        text_add_item(&singles, ", or ", arm->variant.name);
        if (more_give_up(replay, arm))
            text_format(&singles, " (but %zu of %zu give up)", arm->outcomes[NAV_GAVE_UP],
                        arm->attempts.count);
        else if (arm->lost_arrivals)
            text_format(&singles, " (but %zu fewer arrive)", arm->lost_arrivals);
    }
    if (singles.length)
        text_format(&text, "One fix to the follower cures it: %s.", text_string(&singles));
    else
        describe_joint_cure(replay, &text);
    describe_edit(replay, &text);
    text_free(&singles);
    replay->conclusion = text_take(&text);
}
