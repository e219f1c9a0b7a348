// Each trial has a surface and a crowd of its own, over the level's shared tiles.
#include "navref/detour/running_crowd.h"

#include "navref/detour/scenery.h"
#include "navref/trial/running.h"

#include <stdlib.h>

static const float SLOWEST_TURNING = 2; // u/s; below it an agent keeps facing as it did

typedef struct {
    bool in_crowd;
    NavCrowdState state;
    double planned_at; // s
} Traveller;

typedef struct {
    NavTrial *trial;
    NavSurface *surface;
    NavCrowd *crowd;
    NavScenery scenery;
    Traveller travellers[]; // by bot
} Run;

static float base_offset(const NavBot *bot)
{
    return ((const NavDetourAgent *)bot->setup->agent)->base_offset;
}

static float largest_radius(const Run *run)
{
    float largest = run->scenery.largest_post;
    for (uint32_t i = 0; i < run->trial->bot_count; i++) {
        NavCrowdParams params;
        char fault[NAV_REFUSAL_BYTES];
        nav_detour_params(run->trial->level, run->trial->bots[i].setup->agent, &params, fault);
        largest = nav_max(largest, params.radius);
    }
    return largest;
}

void *nav_detour_begin(NavTrial *trial)
{
    Run *run = calloc(1, sizeof *run + trial->bot_count * sizeof *run->travellers);
    if (!run)
        return NULL;
    run->trial = trial;
    run->surface = nav_detour_surface(trial->level);
    if (run->surface && nav_scenery_open(&run->scenery, run->surface, trial->setup->changes,
                                         trial->setup->change_count))
        run->crowd = nav_crowd_new(run->surface, trial->bot_count + run->scenery.post_count,
                                   largest_radius(run));
    if (!run->crowd) {
        nav_detour_end(run);
        return NULL;
    }
    run->scenery.crowd = run->crowd;
    run->scenery.first_post = trial->bot_count;
    return run;
}

void nav_detour_end(void *state)
{
    Run *run = state;
    nav_scenery_close(&run->scenery);
    nav_crowd_free(run->crowd);
    nav_surface_free(run->surface);
    free(run);
}

static void show_body(const Run *run, NavBot *bot, const NavCrowdView *view)
{
    NavBody *body = &bot->body;
    NavVec feet = nav_from_tiles(view->position);
    body->position = nav_raised(feet, base_offset(bot));
    body->velocity = nav_from_tiles(view->velocity);
    body->move = view->state == NAV_CROWD_ON_LINK ? NAV_MOVE_AIR : NAV_MOVE_WALK;
    body->area = nav_mesh_nearest_area(run->trial->level->mesh, feet, INFINITY).index;
    if (nav_length_across(body->velocity) > SLOWEST_TURNING)
        body->yaw = nav_atan2(body->velocity.y, body->velocity.x) * NAV_DEGREES_PER_RADIAN;
}

static void lose_route(NavTrial *trial, NavBot *bot, const char *why)
{
    nav_trial_narrate(trial, bot, NULL, "%s", why);
    bot->lacks_route = true;
    if (nav_bot_has_goal(bot))
        nav_trial_report_failure(trial, bot, NAV_FAILURE_NO_PATH);
}

// These fixes are settings, so one acts when the agent did not have it already.
static void report_fixes(NavTrial *trial, NavBot *bot, const NavCrowdParams *params)
{
    NavCrowdParams stock;
    char fault[NAV_REFUSAL_BYTES];
    nav_detour_params(&(NavLevel){.mesh = trial->level->mesh}, bot->setup->agent, &stock, fault);
    if (params->avoidance != stock.avoidance)
        nav_trial_report_fix(trial, bot, NAV_FIX_BEST_AVOIDANCE);
    if (params->separation != stock.separation)
        nav_trial_report_fix(trial, bot, NAV_FIX_KEEP_APART);
}

void nav_detour_place(void *state, uint32_t index)
{
    Run *run = state;
    NavBot *bot = &run->trial->bots[index];
    NavCrowdParams params;
    char fault[NAV_REFUSAL_BYTES];
    if (!nav_detour_params(run->trial->level, bot->setup->agent, &params, fault)) {
        nav_trial_cannot_simulate(run->trial, bot, "an area type that this mesh lacks");
        return;
    }
    NavVec feet = nav_to_tiles(nav_raised(bot->body.position, -base_offset(bot)));
    nav_crowd_remove(run->crowd, index);
    const NavProblem *problem =
        nav_crowd_place(run->crowd, index, &params, feet, nav_to_tiles(bot->body.velocity));
    run->travellers[index] = (Traveller){.in_crowd = !problem};
    NavCrowdView view = nav_crowd_view(run->crowd, index);
    if (problem)
        lose_route(run->trial, bot, problem->what);
    else
        show_body(run, bot, &view);
    report_fixes(run->trial, bot, &params);
}

static void give_orders(Run *run, uint32_t index)
{
    NavBot *bot = &run->trial->bots[index];
    Traveller *traveller = &run->travellers[index];
    if (!bot->present) {
        nav_crowd_remove(run->crowd, index);
        traveller->in_crowd = false;
        return;
    }
    if (nav_length(bot->shove) > 0)
        nav_crowd_move(run->crowd, index, nav_to_tiles(bot->shove));
    bot->shove = (NavVec){0, 0, 0};
    float period = bot->setup->replan_seconds;
    bool due =
        bot->must_replan || (period > 0 && run->trial->seconds - traveller->planned_at >= period);
    if (!due || bot->frozen || !nav_bot_has_goal(bot))
        return;
    if (bot->must_replan)
        nav_trial_narrate(run->trial, bot, &bot->body.goal, "asks for a path to");
    nav_crowd_send(run->crowd, index, nav_to_tiles(bot->body.goal));
    traveller->planned_at = run->trial->seconds;
    bot->must_replan = false;
}

static void take_note(Run *run, uint32_t index)
{
    NavTrial *trial = run->trial;
    NavBot *bot = &trial->bots[index];
    NavCrowdView view = nav_crowd_view(run->crowd, index);
    bool is_new = view.state != run->travellers[index].state;
    run->travellers[index].state = view.state;
    show_body(run, bot, &view);
    bot->arrived = view.state == NAV_CROWD_ARRIVED && !bot->must_replan;
    if (is_new && view.state == NAV_CROWD_ON_LINK)
        nav_trial_narrate(trial, bot, NULL, "slides along a link; no jump is simulated");
    if (view.state == NAV_CROWD_PLANNING)
        return;
    if (view.lacks_path && !bot->lacks_route)
        lose_route(trial, bot,
                   view.state == NAV_CROWD_OFF_MESH ? "has no mesh under it any more"
                                                    : "has no path to its goal");
    bot->lacks_route = view.lacks_path;
}

static void give_up_trial(NavTrial *trial, const char *lacking)
{
    for (NavBot *bot = trial->bots; bot < trial->bots + trial->bot_count; bot++)
        if (bot->present)
            nav_trial_cannot_simulate(trial, bot, lacking);
}

void nav_detour_tick(void *state)
{
    Run *run = state;
    NavTrial *trial = run->trial;
    if (nav_scenery_advance(&run->scenery, trial->seconds)) {
        give_up_trial(trial, trial->level->mesh->tiles->layer_count
                                 ? "a change that this mesh cannot take"
                                 : "a change to a mesh that is not a tile cache");
        return;
    }
    for (uint32_t i = 0; i < trial->bot_count; i++)
        if (run->travellers[i].in_crowd)
            give_orders(run, i);
    nav_crowd_step(run->crowd, trial->setup->follower->tick_seconds);
    for (uint32_t i = 0; i < trial->bot_count; i++)
        if (run->travellers[i].in_crowd)
            take_note(run, i);
}

NavSurface *nav_detour_surface(const NavLevel *level)
{
    const NavMesh *mesh = level->mesh;
    NavSurface *surface;
    if (nav_surface_new(mesh->tiles, &surface) || !level->cut_link_count)
        return surface;
    NavQuery *query = nav_query_new(surface);
    if (!query) {
        nav_surface_free(surface);
        return NULL;
    }
    for (uint32_t i = 0; i < level->cut_link_count; i++) {
        const NavLink *link = &mesh->links[level->cut_links[i]];
        nav_query_sever(query, nav_to_tiles(mesh->areas[link->from].center),
                        nav_to_tiles(mesh->areas[link->to].center));
    }
    nav_query_free(query);
    return surface;
}
