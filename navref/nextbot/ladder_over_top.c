// A descent that begins behind the ladder. Stock walks off forward, away from the face, and
// nothing catches it. With these fixes the bot turns round, backs off the top, and catches the
// face.
#include "navref/nextbot/ladder.h"

static const double OVER_TOP_SECONDS = 5;
static const double CATCH_SECONDS = 0.5; // after each update
static const double HELD_SECONDS = 0.6;
static const float HELD_RADIUS = 2;       // u
static const float LOOK_DISTANCE = 1000;  // u
static const float LOOK_DIP = 52;         // u at that distance, which is 3 degrees
static const float TURNING_DEPTH = 40;    // u behind the face, by when it must have turned round
static const float COAST_SECONDS = 0.25f; // of its speed, that friction lets it slide on
static const float BARRIER_NOTICE = 4;    // u
static const float STANDSTILL_SPEED = 10; // u/s
static const float STRIDE = 32;           // u toward the face that it aims for

static bool is_behind_a_barrier(const Nextbot *bot)
{
    return bot->action.way.ladder->top.z - bot->player.position.z > bot->agent->base.step_height;
}

static void note_progress(Nextbot *bot)
{
    bot->action.approach.moved = nextbot_now(bot);
    bot->action.approach.moved_at = bot->player.position;
}

void nav_nextbot_choose_way_over_top(Nextbot *bot)
{
    LadderAction *action = &bot->action;
    NavNextbotFix fix =
        is_behind_a_barrier(bot) ? NAV_FIX_MOUNT_OVER_BARRIER : NAV_FIX_MOUNT_OVER_LEVEL_TOP;
    action->approach.over_top_fix = fix;
    action->approach.over_top = !action->way.up && nextbot_has_fix(bot, fix) &&
                                ladder_depth(action->way.ladder, bot->player.position) < 0;
    if (action->approach.over_top)
        action->ends = nextbot_now(bot) + OVER_TOP_SECONDS;
    note_progress(bot);
}

static bool holds_the_face(const Nextbot *bot)
{
    return nextbot_is_on_ladder(bot) &&
           nav_dot(bot->player.ladder_normal, bot->action.way.ladder->normal) > 0;
}

// Something that is no barrier, such as a wall behind a hatch, is in the way.
static bool is_held_behind_the_face(Nextbot *bot)
{
    const ApproachAction *approach = &bot->action.approach;
    if (nav_distance(bot->player.position, approach->moved_at) > HELD_RADIUS)
        note_progress(bot);
    return approach->over_top_fix == NAV_FIX_MOUNT_OVER_LEVEL_TOP &&
           nextbot_now(bot) - approach->moved >= HELD_SECONDS;
}

// A hop from a standstill comes down on the barrier; one from a run would clear it.
static bool hops_onto_barrier(Nextbot *bot)
{
    if (!nextbot_is_grounded(bot) || !is_behind_a_barrier(bot))
        return false;
    NavVec feet = bot->player.position;
    NavBox probe = nav_nextbot_probe_box(bot->agent, bot->agent->base.width);
    NavVec back = nav_along(feet, bot->action.way.ladder->normal, BARRIER_NOTICE);
    if (nextbot_sweep(&bot->senses, probe, feet, back).fraction == 1)
        return false;
    if (nav_length_across(bot->player.velocity) < STANDSTILL_SPEED &&
        !nav_nextbot_is_jumping(bot)) {
        NEXTBOT_NARRATE(bot, NULL, "hops onto the barrier behind it");
        nav_nextbot_jump(bot);
    }
    return true;
}

static void back_toward_the_face(Nextbot *bot)
{
    const NavLadder *ladder = bot->action.way.ladder;
    NavVec feet = bot->player.position;
    float depth = ladder_depth(ladder, feet);
    NavVec in_line = nav_along(ladder_beside(ladder, feet), ladder->normal, depth);
    float coast = nav_dot(bot->player.velocity, ladder->normal) * COAST_SECONDS;
    bool has_turned = -nav_dot(bot->view.axes.ahead, ladder->normal) > LADDER_LINED_UP_COSINE;
    if (nextbot_is_grounded(bot) && nav_distance_across(feet, in_line) > ladder->width / 2) {
        nav_nextbot_approach(bot, in_line);
    } else if (!has_turned && depth + coast > -TURNING_DEPTH) {
        note_progress(bot);
    } else if (!hops_onto_barrier(bot)) {
        nav_nextbot_approach(bot, nav_along(in_line, ladder->normal, STRIDE));
        if (!is_behind_a_barrier(bot) && depth > -TURNING_DEPTH)
            bot->keys |= KEY_DUCK;
    }
}

void nav_nextbot_back_over_top(Nextbot *bot)
{
    ApproachAction *approach = &bot->action.approach;
    nav_trial_report_fix(bot->trial, bot->shared, approach->over_top_fix);
    if (holds_the_face(bot)) {
        nav_nextbot_mount(bot);
    } else if (is_held_behind_the_face(bot)) {
        NEXTBOT_NARRATE(bot, NULL, "cannot back over the top, and tries the ordinary approach");
        approach->over_top = false;
    } else {
        NavVec ahead = nav_along(nextbot_eye(bot), bot->action.way.ladder->normal, -LOOK_DISTANCE);
        nextbot_ladder_look(bot, nav_raised(ahead, -LOOK_DIP));
        approach->catch_ends = nextbot_now(bot) + CATCH_SECONDS;
        back_toward_the_face(bot);
    }
}

// Updates come too seldom for the 2 u reach of a grab.
uint32_t nav_nextbot_catch_ladder(Nextbot *bot)
{
    const LadderAction *action = &bot->action;
    if (action->kind != ACTION_APPROACH || nextbot_now(bot) >= action->approach.catch_ends)
        return bot->keys;
    if (holds_the_face(bot))
        return bot->keys & KEY_DUCK;
    // A ladder's solid often stands above the mesh's idea of its top.
    const NavLadder *ladder = action->way.ladder;
    bool level = action->approach.over_top_fix == NAV_FIX_MOUNT_OVER_LEVEL_TOP;
    float top = ladder->top.z + (level ? bot->agent->base.step_height : 0);
    NavVec feet = bot->player.position;
    if (bot->player.move != NAV_MOVE_AIR || feet.z >= top || ladder_depth(ladder, feet) <= 0)
        return bot->keys;
    return (bot->keys & KEY_DUCK) | KEY_FORWARD | KEY_DOWN;
}
