// The locomotor's ladder states. It lets go of any ladder that has not been claimed.
#include "navref/nextbot/ladder.h"

static const float LOOK_DEPTH = 100;        // u from the face
static const float LOOK_HEIGHT = 200;       // u from the feet
static const float EDGE_OFFSET = 8;         // u in front of the top
static const float KEEP_HEADING_RANGE = 10; // u across from there
static const float EXIT_RANGE = 10;         // u across
static const double LEAVING_SECONDS = 2;
static const float LEAST_DESCENT = 0.1f; // of the ladder speed
static const double UNWANTED_SECONDS = 0.5;
static const double CONTACT_BREAK_SECONDS = 1;
static const float DRIFT_SLACK = 5;     // u beyond a quarter of the hull
static const float ADOPTION_RANGE = 64; // u across

void nav_nextbot_claim_ladder(Nextbot *bot, LadderWay way, uint32_t exit_area)
{
    bot->locomotor.claim =
        (LadderClaim){CLAIM_APPROACHING, way, .exit = nav_nextbot_exit_onto(bot, way, exit_area)};
}

bool nav_nextbot_waits_to_look_down(Nextbot *bot)
{
    NavVec face = bot->player.ladder_normal;
    return nextbot_is_on_ladder(bot) && face.z < NAV_GROUND_NORMAL_Z &&
           nav_player_along_ladder(bot->view.axes.forward, face).z > -LEAST_DESCENT &&
           nextbot_uses_fix(bot, NAV_FIX_LOOK_BEFORE_DESCENDING);
}

static ClaimState begin_leaving_top(Nextbot *bot)
{
    bot->locomotor.claim.leaving_ends = nextbot_now(bot) + LEAVING_SECONDS;
    return CLAIM_LEAVING_TOP;
}

static void walk_to(Nextbot *bot, NavVec target)
{
    nav_nextbot_face(bot, target);
    nav_nextbot_approach(bot, target);
}

static ClaimState approach_up(Nextbot *bot, const NavLadder *ladder)
{
    float z = bot->player.position.z;
    if (z >= ladder->top.z - bot->agent->base.step_height)
        return begin_leaving_top(bot);
    if (z <= ladder->bottom.z - bot->agent->max_jump)
        return CLAIM_NONE;
    walk_to(bot, ladder->bottom);
    return nextbot_is_on_ladder(bot) ? CLAIM_CLIMBING : CLAIM_APPROACHING;
}

static ClaimState approach_down(Nextbot *bot, const NavLadder *ladder)
{
    NavVec feet = bot->player.position;
    if (feet.z <= ladder->bottom.z + bot->agent->max_jump)
        return CLAIM_LEAVING_FOOT;
    if (nav_nextbot_waits_to_look_down(bot))
        return CLAIM_CLIMBING;
    NavVec edge = nav_along(ladder->top, ladder->normal, EDGE_OFFSET);
    if (nav_distance_across(feet, edge) < KEEP_HEADING_RANGE)
        walk_to(bot, nav_along(feet, bot->locomotor.heading, LOOK_DEPTH));
    else if (nav_dot(nav_sub(edge, feet), ladder->normal) > 0)
        walk_to(bot, nav_along(ladder->top, ladder->normal, LOOK_DEPTH));
    else
        walk_to(bot, nav_along(ladder->top, ladder->normal, -LOOK_DEPTH));
    return nextbot_is_on_ladder(bot) ? CLAIM_CLIMBING : CLAIM_APPROACHING;
}

static void look_steeply(Nextbot *bot, NavVec normal, float outward, float height)
{
    nextbot_ladder_look(bot, nav_raised(nav_along(bot->player.position, normal, outward), height));
}

// The game corrects a drift to one side only.
void nav_nextbot_press_along_ladder(Nextbot *bot)
{
    const NavLadder *ladder = bot->locomotor.claim.way.ladder;
    NavVec feet = bot->player.position, rightward = nav_cross((NavVec){0, 0, 1}, ladder->normal);
    float drift = nav_dot(nav_sub(feet, ladder_beside(ladder, feet)), rightward);
    bool strays = drift > bot->agent->base.width / 4 + DRIFT_SLACK;
    bot->keys |= KEY_FORWARD | (strays ? KEY_LEFT : 0);
}

static ClaimState ascend(Nextbot *bot, const NavLadder *ladder)
{
    if (!nextbot_is_on_ladder(bot))
        return CLAIM_NONE;
    if (bot->player.position.z >= ladder->top.z)
        return begin_leaving_top(bot);
    look_steeply(bot, ladder->normal, -LOOK_DEPTH, LOOK_HEIGHT);
    nav_nextbot_approach(bot, ladder->top);
    return CLAIM_CLIMBING;
}

static ClaimState descend(Nextbot *bot, const NavLadder *ladder)
{
    if (!nextbot_is_on_ladder(bot))
        return CLAIM_NONE;
    if (bot->player.position.z <= ladder->bottom.z + bot->agent->base.step_height)
        return CLAIM_LEAVING_FOOT;
    NavVec held = bot->player.ladder_normal;
    if (nextbot_has_fix(bot, NAV_FIX_LOOK_BEFORE_DESCENDING))
        look_steeply(bot, held.z < NAV_GROUND_NORMAL_Z ? held : ladder->normal, -LOOK_DEPTH,
                     -LOOK_HEIGHT);
    else
        look_steeply(bot, ladder->normal, LOOK_DEPTH, -LOOK_HEIGHT);
    if (nav_nextbot_waits_to_look_down(bot))
        bot->keys &= KEY_JUMP;
    else
        nav_nextbot_approach(bot, ladder->bottom);
    return CLAIM_CLIMBING;
}

static ClaimState leave_top(Nextbot *bot)
{
    const LadderClaim *claim = &bot->locomotor.claim;
    NavVec feet = bot->player.position, aim = claim->exit.aim;
    if (nextbot_now(bot) >= claim->leaving_ends ||
        (bot->area == claim->exit.area && nav_distance_across(feet, aim) < EXIT_RANGE))
        return CLAIM_NONE;
    NavVec ahead = nav_along(nextbot_eye(bot), nav_heading(feet, aim), LOOK_DEPTH);
    nextbot_ladder_look(bot, nav_raised(ahead, LOOK_DEPTH));
    nav_nextbot_approach(bot, aim);
    return CLAIM_LEAVING_TOP;
}

// The nearest of the mesh's ladders that the body is level with, or NULL.
static const NavLadder *ladder_to_adopt(const Nextbot *bot)
{
    const NavMesh *mesh = bot->trial->level->mesh;
    NavVec feet = bot->player.position;
    const NavLadder *nearest = NULL;
    float range = ADOPTION_RANGE;
    for (const NavLadder *ladder = bot->ladders; ladder < bot->ladders + mesh->ladder_count;
         ladder++) {
        float distance = nav_distance_across(feet, ladder_beside(ladder, feet));
        if (distance < range && feet.z + bot->agent->base.height > ladder->bottom.z &&
            feet.z < ladder->top.z + bot->agent->base.step_height) {
            nearest = ladder;
            range = distance;
        }
    }
    return nearest;
}

static bool adopts_ladder(Nextbot *bot)
{
    LadderClaim *claim = &bot->locomotor.claim;
    double now = nextbot_now(bot);
    if (now >= claim->contact_lapses)
        claim->contact_began = now;
    claim->contact_lapses = now + CONTACT_BREAK_SECONDS;
    if (now - claim->contact_began < UNWANTED_SECONDS)
        return false;
    const NavLadder *ladder = ladder_to_adopt(bot);
    if (!ladder || !nextbot_uses_fix(bot, NAV_FIX_RIDE_UNWANTED_LADDER))
        return false;
    LadderWay way = {ladder, bot->player.position.z > (ladder->top.z + ladder->bottom.z) / 2};
    NEXTBOT_NARRATE(bot, NULL, "did not ask for ladder %u, and rides it %s to the nearer end",
                    ladder->id, way.up ? "up" : "down");
    nav_nextbot_claim_ladder(bot, way, ladder_exit_area(way));
    claim->adopted = true;
    return true;
}

// The keys may grab it again within the tick.
static ClaimState let_go(Nextbot *bot)
{
    if (!nextbot_is_on_ladder(bot))
        return CLAIM_NONE;
    if (adopts_ladder(bot))
        return CLAIM_CLIMBING;
    nav_player_let_go(&bot->player);
    return CLAIM_NONE;
}

void nav_nextbot_run_ladder_state(Nextbot *bot)
{
    LadderClaim *claim = &bot->locomotor.claim;
    const NavLadder *ladder = claim->way.ladder;
    switch (claim->state) {
    case CLAIM_NONE:
        claim->state = let_go(bot);
        break;
    case CLAIM_APPROACHING:
        claim->state = claim->way.up ? approach_up(bot, ladder) : approach_down(bot, ladder);
        break;
    case CLAIM_CLIMBING:
        claim->state = claim->way.up ? ascend(bot, ladder) : descend(bot, ladder);
        break;
    case CLAIM_LEAVING_TOP:
        claim->state = leave_top(bot);
        break;
    case CLAIM_LEAVING_FOOT:
        nav_player_let_go(&bot->player);
        claim->state = CLAIM_NONE;
        break;
    }
}
