// The Climb action: from holding a ladder to having left it.
#include "navref/nextbot/ladder.h"

static const float CLIMB_SPEED = 200; // u/s
static const double SPARE_SECONDS = 3;
static const double DISMOUNT_SECONDS = 3;
static const float LOOK_DEPTH = 50;  // u behind the ladder
static const float LOST_RANGE = 100; // u across
static const double CHECK_SECONDS = 0.4;
static const float LEAST_PROGRESS = 2;    // u of height between checks
static const float NEARLY_THERE = 36;     // u from the end
static const float SAFE_DROP = 200;       // u
static const float KICK_SPEED = 150;      // u/s, both across and up
static const float THROUGH_COSINE = 0.5f; // 60 degrees from straight through the ladder
static const double TEAMMATE_CHECK_SECONDS = 2;
static const float LINE_OF_FIRE = 1000; // u
static const uint32_t SHIMMY_KEYS[] = {KEY_RIGHT, KEY_LEFT, KEY_RIGHT};

enum { MOST_SHIMMIES = sizeof SHIMMY_KEYS / sizeof *SHIMMY_KEYS };

static void restart_progress_check(Nextbot *bot)
{
    bot->action.climb.checked_height = bot->player.position.z;
    bot->action.climb.next_check = nextbot_now(bot) + CHECK_SECONDS;
}

static void claim(Nextbot *bot)
{
    if (nextbot_uses_fix(bot, NAV_FIX_CLAIM_LADDER))
        nav_nextbot_claim_ladder(bot, bot->action.way, ladder_exit_area(bot->action.way));
}

void nav_nextbot_begin_climb(Nextbot *bot, LadderWay way)
{
    double now = nextbot_now(bot);
    bot->action = (LadderAction){
        .kind = ACTION_CLIMB,
        .way = way,
        .ends = now + fabsf(way.ladder->length) / CLIMB_SPEED + SPARE_SECONDS,
        .climb = {.exit = nav_nextbot_exit_from_path(bot, way),
                  .next_teammate_check = now + TEAMMATE_CHECK_SECONDS},
    };
    NEXTBOT_NARRATE(bot, NULL, "starts to climb %s ladder %u", way.up ? "up" : "down",
                    way.ladder->id);
    if (way.up)
        nav_nextbot_teleport_if_blocked(bot, way.ladder);
    restart_progress_check(bot);
    claim(bot);
}

static void end_climb(Nextbot *bot, const char *why)
{
    NEXTBOT_NARRATE(bot, NULL, "ends its climb: %s", why);
    bot->action.kind = ACTION_NONE;
}

// Up there, but standing on the ladder's own top or on the landing's very edge.
static bool is_short_of_the_landing(const Nextbot *bot)
{
    const LadderExit *exit = &bot->action.climb.exit;
    NavVec feet = bot->player.position;
    return bot->action.climb.dismounting && exit->must_land &&
           feet.z > exit->aim.z - bot->agent->base.step_height &&
           !nav_rectangle_covers(bot->trial->level->mesh, exit->area, feet);
}

// A landing may lie more than a step under the ladder's top, where the follower would not see that
// the ladder is behind it.
static void end_on_the_ground(Nextbot *bot)
{
    const LadderExit *exit = &bot->action.climb.exit;
    bot->shared->must_replan |= exit->must_land && bot->area == exit->area;
    end_climb(bot, "it is on the ground");
}

static void begin_dismount(Nextbot *bot)
{
    ClimbAction *climb = &bot->action.climb;
    climb->dismounting = true;
    climb->dismount_ends = nextbot_now(bot) + DISMOUNT_SECONDS;
    climb->exit = nav_nextbot_exit_from_path(bot, bot->action.way);
    bot->player.velocity = (NavVec){0, 0, 0};
    // A kick from a ladder that is still held would push the bot off backward.
    if (bot->action.way.up && nextbot_has_fix(bot, NAV_FIX_CLAIM_LADDER))
        bot->locomotor.claim = (LadderClaim){.state = CLAIM_NONE};
    NEXTBOT_NARRATE(bot, &climb->exit.aim, "starts to dismount, toward");
}

static bool is_time_to_dismount(Nextbot *bot)
{
    LadderWay way = bot->action.way;
    NavVec aim = bot->action.climb.exit.aim;
    float z = bot->player.position.z;
    if (way.up ? z >= way.ladder->top.z || (z >= aim.z && ladder_depth(way.ladder, aim) > 0)
               : z <= nav_max(way.ladder->bottom.z, aim.z))
        return true;
    if (z <= aim.z || z - aim.z > SAFE_DROP)
        return false;
    bool near_the_top = z > way.ladder->top.z - bot->agent->base.height;
    return way.up || !near_the_top || !nextbot_uses_fix(bot, NAV_FIX_LATE_JUMP_OFF);
}

// False when a stall has ended the climbing.
static bool check_progress(Nextbot *bot)
{
    ClimbAction *climb = &bot->action.climb;
    if (nextbot_now(bot) < climb->next_check)
        return true;
    float z = bot->player.position.z;
    bool stalled = fabsf(z - climb->checked_height) < LEAST_PROGRESS;
    restart_progress_check(bot);
    climb->shimmy_key = 0;
    if (!stalled)
        return true;
    if (fabsf(ladder_exit(bot->action.way).z - z) < NEARLY_THERE) {
        begin_dismount(bot);
        return false;
    }
    if (climb->shimmies < MOST_SHIMMIES && nextbot_uses_fix(bot, NAV_FIX_SHIMMY)) {
        climb->shimmy_key = SHIMMY_KEYS[climb->shimmies++];
        NEXTBOT_NARRATE(bot, NULL, "is caught on something, and shimmies %s",
                        climb->shimmy_key == KEY_LEFT ? "left" : "right");
        return true;
    }
    nav_trial_report_event(bot->trial, bot->shared, NAV_EVENT_LADDER_ABANDONED);
    bot->keys |= KEY_JUMP | KEY_BACK;
    end_climb(bot, "it is caught on something, and jumps off");
    return false;
}

static void climb_on(Nextbot *bot)
{
    LadderWay way = bot->action.way;
    ClimbAction *climb = &bot->action.climb;
    if (bot->locomotor.claim.state == CLAIM_NONE)
        claim(bot);
    bool locomotor_looks = !way.up && bot->locomotor.claim.state == CLAIM_CLIMBING &&
                           nextbot_has_fix(bot, NAV_FIX_LOOK_BEFORE_DESCENDING);
    NavVec get_off = ladder_beside(way.ladder, climb->exit.aim);
    if (!locomotor_looks)
        nextbot_ladder_look(bot, nav_along(get_off, way.ladder->normal, -LOOK_DEPTH));

    if (!way.up && nav_nextbot_waits_to_look_down(bot))
        restart_progress_check(bot);
    else if (check_progress(bot))
        bot->keys |= KEY_FORWARD | climb->shimmy_key;
}

static void kick_toward(Nextbot *bot, NavVec heading)
{
    NEXTBOT_NARRATE(bot, &bot->action.climb.exit.aim, "kicks off the ladder, toward");
    bot->action.climb.kicked = true;
    bot->keys |= KEY_JUMP;
    bot->player.velocity =
        nav_at_height(nav_along(bot->player.velocity, heading, KICK_SPEED), KICK_SPEED);
    nav_nextbot_reset_locomotor(bot);
}

static void dismount(Nextbot *bot)
{
    const ClimbAction *climb = &bot->action.climb;
    NavVec feet = bot->player.position, aim = climb->exit.aim, heading = nav_heading(feet, aim);
    // The last known area changes early, so stock often finishes in mid-air.
    if (bot->area == climb->exit.area && !climb->exit.must_land) {
        end_climb(bot, "it takes itself to be on the exit");
        return;
    }
    nextbot_ladder_look(bot, aim);
    bool on_ladder = nextbot_is_on_ladder(bot);
    bool aside = -nav_dot(heading, bot->action.way.ladder->normal) < THROUGH_COSINE;
    if (!climb->kicked && (feet.z >= aim.z || !on_ladder || aside))
        kick_toward(bot, heading);
    else if (!climb->kicked || !on_ladder)
        bot->keys |= KEY_FORWARD;
}

// A bot that has a teammate in its line of fire plans afresh, ladder or no ladder.
static void check_for_a_teammate(Nextbot *bot)
{
    ClimbAction *climb = &bot->action.climb;
    if (nextbot_now(bot) < climb->next_teammate_check)
        return;
    climb->next_teammate_check = nextbot_now(bot) + TEAMMATE_CHECK_SECONDS;
    NavVec eye = nextbot_eye(bot), far = nav_along(eye, bot->view.axes.forward, LINE_OF_FIRE);
    NavTrace sight = nav_level_trace(bot->trial->level, (NavBox){0}, eye, far);
    nav_nextbot_meet_bodies(bot, (NavBox){0}, eye, far, &sight);
    bot->shared->must_replan |= sight.fraction < 1 && sight.part == NAV_NO_PART;
}

void nav_nextbot_run_climb(Nextbot *bot)
{
    const LadderAction *action = &bot->action;
    NavVec feet = bot->player.position;
    double now = nextbot_now(bot);
    check_for_a_teammate(bot);
    if (bot->player.move == NAV_MOVE_WALK && !is_short_of_the_landing(bot))
        end_on_the_ground(bot);
    else if (now >= action->ends ||
             (action->climb.dismounting && now >= action->climb.dismount_ends))
        end_climb(bot, "its time is up");
    else if (action->climb.dismounting)
        dismount(bot);
    else if (!nextbot_is_on_ladder(bot) &&
             nav_distance_across(feet, ladder_beside(action->way.ladder, feet)) > LOST_RANGE)
        end_climb(bot, "it has lost the ladder");
    else if (is_time_to_dismount(bot))
        begin_dismount(bot);
    else
        climb_on(bot);
}
