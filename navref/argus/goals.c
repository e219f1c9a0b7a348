// Taking a goal, choosing how to get to it, and noticing that it is not working.
#include "navref/argus/bot.h"

static const float DIRECT_RANGE = 300, CLOSING_RANGE = 200; // u, for a new goal and on a route
static const float DONE_ACROSS = 32, DONE_HEIGHT = 56;      // u from the goal
static const float STALL_DISTANCE = 12;                     // u
static const float LEAST_SPIN = 120, MOST_SPIN = 240;       // degrees
static const float STREAK_RANGE = 220;                      // u between the starts of failed routes
static const float TICK_SECONDS = 0.2f;
static const double STALL_PERIOD = 0.7, WANDER_SECONDS = 1.5, GOAL_SECONDS = 20;
static const double LONG_GONE = 20; // s until an item is back, from which the bot forgets it
static const float LAUNCHER_CHANCE = 0.25f, ABSENCE_CHANCE = 0.3f, LONGEST_ABSENCE = 14; // s

enum { NODES_PER_FRAME = 48, FAILURES_IN_A_TRAP = 4 };

static void go_straight_within(ArgusBot *bot, float range)
{
    NavVec goal = bot->public->body.goal;
    if (nav_distance(bot->body.position, goal) >= range ||
        !nav_argus_sees(&bot->space, bot->body.position, goal) || !nav_argus_way_is_safe(bot, goal))
        return;
    bot->mode = MODE_DIRECT;
    nav_trial_narrate(bot->trial, bot->public, NULL, "heads straight for its goal");
}

void nav_argus_ask_for_route(ArgusBot *bot)
{
    bot->mode = MODE_ASKING;
}

static void forget_goal(ArgusBot *bot)
{
    bot->mode = MODE_IDLE;
    bot->item = NULL;
    bot->has_taken_item = false;
}

static void arrive(ArgusBot *bot)
{
    bot->public->arrived = true;
    forget_goal(bot);
}

// The bot does not notice. It goes on wanting what will be back soon, and circles the empty spot.
void nav_argus_take_item(ArgusBot *bot)
{
    bot->has_taken_item = true;
    if (!bot->server->shops)
        arrive(bot);
}

void nav_argus_spin(ArgusBot *bot)
{
    bot->heading += nav_random_between(&bot->public->random, LEAST_SPIN, MOST_SPIN);
}

void nav_argus_drop_goal(ArgusBot *bot, NavOutcome outcome)
{
    if (bot->has_taken_item) {
        arrive(bot);
        return;
    }
    forget_goal(bot);
    nav_trial_drop_goal(bot->trial, bot->public, outcome);
}

void nav_argus_abandon(ArgusBot *bot, NavOutcome outcome)
{
    argus_log(bot, "abandon");
    nav_argus_shelve(bot, outcome == NAV_STALLED);
    nav_argus_drop_goal(bot, outcome);
}

static Traveller traveller_from(const ArgusBot *bot, NavVec from)
{
    return (Traveller){from, bot->public->body.goal, nav_argus_can_rocket_jump(bot),
                       bot->item != NULL};
}

static void start_search(ArgusBot *bot)
{
    Server *server = bot->server;
    bot->mode = MODE_WAITING;
    bot->has_route = nav_argus_route(&server->router, &bot->space,
                                     traveller_from(bot, bot->body.position), &bot->hops);
    bot->hops_begun = 0;
    bot->route_frame = server->frame + 1 + bot->hops.searched / NODES_PER_FRAME;
    server->router_free_frame = bot->route_frame;
}

static void fail_route(ArgusBot *bot, const NavArea *start)
{
    bool same_place = nav_distance(start->center, bot->failed_from) < STREAK_RANGE;
    bot->failed_routes = same_place ? bot->failed_routes + 1 : 1;
    bot->failed_from = start->center;
    nav_trial_narrate(bot->trial, bot->public, NULL, "has no route from node %u", start->id);
    nav_trial_report_failure(bot->trial, bot->public, NAV_FAILURE_NO_PATH);
    nav_argus_shelve(bot, bot->failed_routes == 1);
    nav_argus_drop_goal(bot, NAV_NO_PATH);
    if (bot->server->shops && bot->failed_routes >= FAILURES_IN_A_TRAP && !bot->enemy) {
        bot->failed_routes = 0;
        nav_argus_kill(bot, true);
    }
}

static void receive_route(ArgusBot *bot)
{
    const NavArea *start = &bot->trial->level->mesh->areas[bot->hops.start];
    if (!bot->has_route) {
        fail_route(bot, start);
        return;
    }
    bot->mode = MODE_FOLLOWING;
    bot->hop = NAV_LINK_WALK;
    bot->failed_routes = 0;
    argus_log(bot, "route");
    nav_trial_narrate(bot->trial, bot->public, &start->center, "gets a route from node %u, at",
                      start->id);
}

// The bot spins at every stall, but goes the way that it faces only when it wanders off.
static void check_for_stall(ArgusBot *bot)
{
    bool still = nav_distance(bot->body.position, bot->last_checked) < STALL_DISTANCE;
    bool stalled = still && !bot->excused && !bot->fights && bot->hop != NAV_LINK_LIFT;
    bool again = stalled && bot->stalled_last_time;
    bot->next_stall_check = bot->now + STALL_PERIOD;
    bot->last_checked = bot->body.position;
    bot->stalled_last_time = stalled ? !again : still && bot->stalled_last_time;
    if (!stalled)
        return;
    nav_trial_narrate(bot->trial, bot->public, NULL, "stalls, so it jumps");
    nav_trial_report_failure(bot->trial, bot->public, NAV_FAILURE_STUCK);
    bot->wants_jump = bot->body.on_ground;
    if (again) {
        nav_argus_spin(bot);
        nav_argus_shelve(bot, false);
        bot->next_tick = bot->now + WANDER_SECONDS;
    }
    if (bot->mode != MODE_IDLE && again)
        nav_argus_drop_goal(bot, NAV_STUCK);
    else if (bot->mode != MODE_IDLE)
        nav_argus_ask_for_route(bot);
}

static void begin_goal(ArgusBot *bot)
{
    bot->public->must_replan = false;
    bot->goal_taken = bot->now;
    nav_argus_ask_for_route(bot);
    go_straight_within(bot, DIRECT_RANGE);
}

// A bot that is sent to an item comes from a log, which says neither what it carried nor whether
// the item was there. Both are drawn, about as often as in real matches.
static void join_match_midway(ArgusBot *bot)
{
    NavRandom *random = &bot->public->random;
    Item *item = nav_argus_item_at(&bot->server->items, bot->public->body.goal);
    bot->item = item;
    bot->public->judges_arrival = item != NULL;
    if (!item)
        return;
    if (nav_random_between(random, 0, 1) < LAUNCHER_CHANCE) {
        bot->inventory.weapons |= 1U << WEAPON_ROCKET_LAUNCHER;
        bot->inventory.ammo[AMMO_ROCKETS] = nav_argus_weapon_type(WEAPON_ROCKET_LAUNCHER)->amount;
    }
    if (!bot->public->setup->has_no_rival && argus_would_wait_for(item) &&
        nav_random_between(random, 0, 1) < ABSENCE_CHANCE)
        item->back_at = bot->now + nav_random_between(random, 0, LONGEST_ABSENCE);
}

// A bot that knows where its route began carries on along it, from the link that it is nearest.
static void rejoin_route(ArgusBot *bot)
{
    const NavMesh *mesh = bot->trial->level->mesh;
    NavVec here = bot->body.position;
    uint32_t start = bot->public->setup->last_area;
    if (start == NAV_NONE || bot->public->body.area != start ||
        !nav_argus_route(&bot->server->router, &bot->space,
                         traveller_from(bot, mesh->areas[start].center), &bot->hops))
        return;
    float nearest = nav_distance(here, mesh->areas[start].center);
    bot->hops_begun = 0;
    for (uint32_t i = 0; i < bot->hops.count; i++) {
        const NavLink *link = &mesh->links[bot->hops.links[i]];
        float distance = nav_distance_to_segment(here, link->start, link->end);
        if (distance < nearest && link->kind != NAV_LINK_TELEPORT) {
            nearest = distance;
            bot->hops_begun = i + 1;
            bot->public->link = bot->hops.links[i];
        }
    }
    bot->mode = MODE_FOLLOWING;
    bot->hop = bot->hops_begun ? argus_link(bot)->kind : NAV_LINK_WALK;
    bot->hop_begun = bot->now;
    nav_trial_narrate(bot->trial, bot->public, &argus_node(bot)->center,
                      "is on its way to node %u, at", argus_node(bot)->id);
}

static void review_item(ArgusBot *bot)
{
    const Item *item = bot->item;
    if (item && (item->back_at - bot->now >= LONG_GONE || bot->now >= item->gone_at))
        nav_argus_drop_goal(bot, NAV_GAVE_UP);
    if (bot->public->arrived) // it chooses as soon as the trial has closed the trip
        bot->next_tick = bot->now;
    if (bot->item || bot->public->arrived || !(bot->item = nav_argus_choose(bot)))
        return;
    nav_trial_take_goal(bot->trial, bot->public, bot->item->place);
    argus_log(bot, bot->item->type->name);
    begin_goal(bot);
}

static void goal_tick(ArgusBot *bot)
{
    bot->next_tick = bot->now + TICK_SECONDS;
    if (bot->mode != MODE_IDLE && bot->now - bot->goal_taken > GOAL_SECONDS)
        nav_argus_abandon(bot, NAV_OUT_OF_TIME);
    if (bot->server->shops) {
        nav_argus_fight(bot, TICK_SECONDS);
        review_item(bot);
    }
    if (bot->mode == MODE_ASKING && bot->server->frame >= bot->server->router_free_frame)
        start_search(bot);
}

static bool is_at_goal(const ArgusBot *bot)
{
    NavVec way = nav_sub(bot->public->body.goal, bot->body.position);
    return bot->mode != MODE_IDLE && nav_length_across(way) < DONE_ACROSS &&
           fabsf(way.z) < DONE_HEIGHT && (!bot->item || argus_item_is_there(bot->item, bot->now));
}

void nav_argus_think(ArgusBot *bot)
{
    NavBot *public = bot->public;
    bool has_goal = nav_bot_has_goal(public);
    bot->wants_jump = false;
    bot->stands = public->frozen || (!has_goal && !bot->trial->setup->roaming);
    bot->excused |= bot->stands;
    if (!has_goal && bot->mode != MODE_IDLE) // the trial has ended its trip
        forget_goal(bot);
    if (bot->now >= bot->next_stall_check)
        check_for_stall(bot);
    if (bot->stands || !argus_is_playing(bot))
        return;
    bot->excused = false;
    if (public->must_replan && nav_bot_has_goal(public)) {
        join_match_midway(bot);
        begin_goal(bot);
        rejoin_route(bot);
    }
    if (bot->now >= bot->next_tick && !public->arrived)
        goal_tick(bot);
    if (bot->mode == MODE_WAITING && bot->server->frame >= bot->route_frame)
        receive_route(bot);
    if (bot->mode == MODE_FOLLOWING)
        go_straight_within(bot, CLOSING_RANGE);
    if (is_at_goal(bot)) {
        nav_argus_shelve(bot, false);
        arrive(bot);
    }
    if (argus_is_playing(bot))
        nav_argus_steer(bot);
}
