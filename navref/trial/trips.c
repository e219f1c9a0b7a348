// The trips and lives of a bot that roams.
#include "navref/trial/ledger.h"

#include <stdlib.h>

static const double RESPAWN_SECONDS = 1.5, LANDING_SECONDS = 1;
static const float SHORTEST_TRIP = 320; // u; a bot that shuttles less far looks stuck

enum { MOST_GOALS_REFUSED = 48 }; // in a row, before the bot spawns again

static bool chooses_goals(const NavTrial *trial)
{
    const NavFollower *follower = trial->setup->follower;
    return follower->chooses_goals && follower->chooses_goals(trial->level);
}

// By the trip's number and not by what has happened, so that arms stay paired.
static NavVec draw(const NavTrial *trial, NavBot *bot, const NavVec *places, uint32_t count)
{
    uint64_t stream = (uint64_t)(bot - trial->bots + 1) << 32 | bot->trip.number++;
    NavRandom random = nav_random_stream(trial->setup->seed, stream);
    return places[nav_random_below(&random, count)];
}

NavFit nav_trips_find_spawn(NavTrial *trial, NavBot *bot)
{
    const NavRoaming *roaming = trial->setup->roaming;
    const NavAgent *agent = bot->setup->agent;
    if (!roaming->spawn_count)
        return (NavFit){0};
    bot->trip.number += bot->trip.number % 2; // the next trip is to the floor
    NavVec spawn = chooses_goals(trial)
                       ? roaming->spawns[trial->spawns_used++ % roaming->spawn_count]
                       : draw(trial, bot, roaming->spawns, roaming->spawn_count);
    if (trial->setup->follower->keeps_to_mesh)
        return (NavFit){true, .position =
                                  nav_mesh_nearest_area(trial->level->mesh, spawn, INFINITY).point};
    return nav_agent_fit(agent, trial->level->world, spawn, agent->width);
}

void nav_trial_take_goal(NavTrial *trial, NavBot *bot, NavVec goal)
{
    bot->trip.under_way = true;
    bot->judges_arrival = chooses_goals(trial);
    bot->trip.began = trial->seconds;
    bot->trip.deadline = INFINITY;
    bot->trip.distance = nav_distance(bot->body.position, goal);
    bot->body.goal = goal;
    bot->must_replan = true;
    bot->lacks_route = false;
    nav_trial_narrate(trial, bot, &goal, "sets out for");
}

static void end_life(const NavTrial *trial, NavBot *bot)
{
    bot->trip.under_way = false;
    bot->trip.dead = true;
    bot->arrived = false;
    bot->trip.refused = 0;
    bot->trip.respawn_time = trial->seconds + RESPAWN_SECONDS;
}

void nav_trial_kill(NavTrial *trial, NavBot *bot, bool trapped)
{
    bot->result->roamed.trapped += trapped;
    nav_trial_narrate(trial, bot, NULL, trapped ? "is trapped" : "is killed");
    nav_trial_report_event(trial, bot, trapped ? "trapped" : "fragged");
    end_life(trial, bot);
}

// Nothing in these matches would free a bot that has failed, as a fight or a new round does.
void nav_trips_end(NavTrial *trial, NavBot *bot, NavOutcome outcome)
{
    NavRoamed *roamed = &bot->result->roamed;
    roamed->trips[outcome]++;
    bot->trip.ended = trial->seconds;
    bot->arrived = false;
    bot->trip.under_way = false;
    if (outcome == NAV_REACHED) {
        roamed->seconds += (float)(trial->seconds - bot->trip.began);
        roamed->distance += bot->trip.distance;
    } else if (outcome == NAV_DIED || !chooses_goals(trial)) {
        end_life(trial, bot);
    }
}

// Meshes have areas that only mark a way, such as one that slopes up a crate for a jump.
static bool can_stand_at(const NavTrial *trial, const NavBot *bot, NavVec place)
{
    const NavAgent *agent = bot->setup->agent;
    return trial->setup->follower->keeps_to_mesh ||
           nav_agent_rest(agent, trial->level, place).found;
}

// A goal with no route to it is counted but not tried: a game would seldom send a bot there, and
// the end of the partial path would pass for a stuck spot.
static void try_goal(NavTrial *trial, NavBot *bot, NavVec goal)
{
    NavRoute route;
    if (!trial->setup->follower->plan(trial->level, bot->setup->agent, bot->body.position, goal,
                                      &route)) {
        trial->out_of_memory = true;
        return;
    }
    bot->trip.unroutable = route.status != NAV_ROUTE_COMPLETE;
    if (bot->trip.unroutable) {
        bot->result->roamed.trips[NAV_NO_PATH]++;
    } else {
        nav_trial_take_goal(trial, bot, goal);
        bot->trip.deadline = trial->seconds + nav_seconds_allowed(nav_route_length(&route));
        bot->trip.refused = 0;
    }
    free(route.points);
}

void nav_trips_send_on(NavTrial *trial, NavBot *bot)
{
    const NavRoaming *roaming = trial->setup->roaming;
    bool is_landing = bot->body.move != NAV_MOVE_WALK &&
                      trial->seconds - fmax(bot->trip.ended, bot->ledger.entered) < LANDING_SECONDS;
    if (is_landing || chooses_goals(trial))
        return;
    NavVec goal = bot->trip.number % 2 ? draw(trial, bot, roaming->places, roaming->place_count)
                                       : draw(trial, bot, roaming->spawns, roaming->spawn_count);
    goal = nav_mesh_nearest_area(trial->level->mesh, goal, INFINITY).point;
    if (nav_distance(goal, bot->body.position) >= SHORTEST_TRIP && can_stand_at(trial, bot, goal))
        try_goal(trial, bot, goal);
    if (bot->trip.under_way || ++bot->trip.refused < MOST_GOALS_REFUSED)
        return;
    if (bot->trip.unroutable)
        nav_trial_kill(trial, bot, true);
    else
        end_life(trial, bot);
}
