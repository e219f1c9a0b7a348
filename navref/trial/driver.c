#include "navref/trial/driver.h"

#include "navref/trial/ledger.h"
#include "navref/world/convex.h"

#include <stdlib.h>
#include <string.h>

static const float FASTEST = NAV_METRES(1000); // per s

enum { LONGEST_EVENT_NAME = 31 };

// The plug-in holds a pointer to the first member, which leads back here.
typedef struct {
    NavrefBot view;
    NavDriver *driver;
    NavBot *bot;
    NavCommand still;       // as this step's command came
    bool stock_has_run;     // in this step
    bool stock_must_replan; // kept for it while the plug-in thinks alone
} Seat;

struct NavDriver {
    NavTrial *trial;
    const NavrefFollower *plugin;
    NavGameFrame frame;
    NavStock stock;
    Seat seats[];
};

static Seat *seat_of(const NavrefBot *view)
{
    return (Seat *)view;
}

static void fault(const Seat *seat, const char *what)
{
    if (!seat->bot->result->fault)
        seat->bot->result->fault = what;
}

static NavrefPoint vector_out(const Seat *seat, NavVec inner, float unit)
{
    const NavGameFrame *frame = &seat->driver->frame;
    return (NavrefPoint){nav_dot(inner, frame->x) / unit, nav_dot(inner, frame->y) / unit,
                         nav_dot(inner, frame->z) / unit};
}

static NavVec vector_in(const Seat *seat, NavrefPoint game)
{
    const NavGameFrame *frame = &seat->driver->frame;
    NavVec turned = nav_along(nav_scale(frame->x, game.x), frame->y, game.y);
    return nav_scale(nav_along(turned, frame->z, game.z), frame->unit);
}

static float unit_of(const Seat *seat)
{
    return seat->driver->frame.unit;
}

static NavrefPoint point_out(const Seat *seat, NavVec inner)
{
    return vector_out(seat, nav_raised(inner, seat->driver->frame.origin_height), unit_of(seat));
}

// A bad point is a fault, and the bot's own place stands in for it.
static NavVec point_in(const Seat *seat, NavrefPoint game)
{
    NavVec inner = nav_raised(vector_in(seat, game), -seat->driver->frame.origin_height);
    if (nav_is_in_reach(inner))
        return inner;
    fault(seat, "gave snag a position that is NaN, infinite or far outside any map");
    return seat->bot->body.position;
}

static NavrefCommand command_out(const Seat *seat, const NavCommand *command)
{
    return (NavrefCommand){vector_out(seat, command->velocity, unit_of(seat)),
                           command->keys,
                           command->yaw,
                           command->pitch,
                           point_out(seat, command->waypoint),
                           seat->bot->arrived,
                           seat->bot->lacks_route};
}

static const char *run_stock(const NavrefBot *view, NavrefCommand *out)
{
    Seat *seat = seat_of(view);
    NavBot *bot = seat->bot;
    const NavStock *stock = &seat->driver->stock;
    if (seat->stock_has_run) {
        fault(seat, "called run_stock twice in one think");
        return NULL;
    }
    seat->stock_has_run = true;
    NavResult before = *bot->result;
    NavCommand command = seat->still;
    bot->must_replan = seat->stock_must_replan;
    if (stock->think)
        stock->think(stock->context, (uint32_t)(seat - seat->driver->seats), &command);
    seat->stock_must_replan = false;
    *out = command_out(seat, &command);
    for (NavFailure failure = 0; failure < NAV_FAILURE_COUNT; failure++)
        if (bot->result->failures[failure] != before.failures[failure])
            return nav_failure_name(failure);
    return NULL;
}

static NavrefTrace trace_out(const Seat *seat, NavTrace trace)
{
    const NavWorld *world = seat->driver->trial->level->world;
    seat->bot->result->traces++;
    return (NavrefTrace){trace.fraction, point_out(seat, trace.end),
                         vector_out(seat, trace.normal, 1), trace.start_solid,
                         trace.part == NAV_NO_PART ? NULL : world->parts[trace.part].name};
}

static NavrefTrace trace_body(const NavrefBot *view, NavrefPoint from, NavrefPoint to)
{
    const Seat *seat = seat_of(view);
    NavBox hull = nav_agent_hull(seat->bot->setup->agent, seat->bot->body.crouched);
    return trace_out(seat, nav_level_trace(seat->driver->trial->level, hull, point_in(seat, from),
                                           point_in(seat, to)));
}

static NavrefTrace trace_line(const NavrefBot *view, NavrefPoint from, NavrefPoint to)
{
    const Seat *seat = seat_of(view);
    // A line has no feet, so its ends are where the game says.
    NavVec origin = {0, 0, seat->driver->frame.origin_height};
    return trace_out(seat,
                     nav_world_trace(seat->driver->trial->level->world, (NavBox){origin, origin},
                                     point_in(seat, from), point_in(seat, to), NAV_BLOCKS_SIGHT));
}

static NavrefNearest nearest(const NavrefBot *view, NavrefPoint point)
{
    const Seat *seat = seat_of(view);
    const NavMesh *mesh = seat->driver->trial->level->mesh;
    NavNearest found = nav_mesh_nearest_area(mesh, point_in(seat, point), INFINITY);
    if (found.index == NAV_NONE)
        return (NavrefNearest){point, NAV_NONE, INFINITY};
    return (NavrefNearest){point_out(seat, found.point), mesh->areas[found.index].id,
                           found.distance / unit_of(seat)};
}

static NavrefPath plan(const NavrefBot *view, NavrefPoint from, NavrefPoint to,
                       NavrefWaypoint *waypoints, size_t capacity)
{
    const Seat *seat = seat_of(view);
    NavTrial *trial = seat->driver->trial;
    NavRoute route;
    if (!trial->setup->follower->plan(trial->level, seat->bot->setup->agent, point_in(seat, from),
                                      point_in(seat, to), &route)) {
        trial->out_of_memory = true;
        return (NavrefPath){0};
    }
    for (size_t i = 0; i < route.count && i < capacity; i++)
        waypoints[i] =
            (NavrefWaypoint){point_out(seat, route.points[i].position), route.points[i].kind};
    NavrefPath path = {route.status == NAV_ROUTE_COMPLETE, route.count,
                       nav_route_length(&route) / unit_of(seat)};
    free(route.points);
    return path;
}

static float setting(const NavrefBot *view, const char *name)
{
    const Seat *seat = seat_of(view);
    const NavFollower *follower = seat->driver->trial->setup->follower;
    for (uint32_t i = 0; name && i < follower->setting_count; i++) {
        const NavSetting *known = &follower->settings[i];
        const void *member = (const char *)seat->bot->setup->agent + known->offset;
        if (known->kind == NAV_SETTING_TEXT || strcmp(known->name, name) != 0)
            continue;
        return known->kind == NAV_SETTING_SWITCH
                   ? (float)*(const bool *)member
                   : (float)(*(const float *)member / nav_setting_scale(known, unit_of(seat)));
    }
    fault(seat, "asked for a setting that is no number or switch of its stock follower's agents");
    return 0;
}

static float draw(const NavrefBot *view)
{
    return nav_random_between(&seat_of(view)->bot->random, 0, 1);
}

static bool is_free_event_name(const char *name)
{
    static const char *const TAKEN[] = {"spawn", "death", "match_end"};
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-_");
    for (size_t i = 0; i < sizeof TAKEN / sizeof *TAKEN; i++)
        if (strcmp(name, TAKEN[i]) == 0)
            return false;
    return length && length <= LONGEST_EVENT_NAME && !name[length];
}

static void event(const NavrefBot *view, const char *name)
{
    const Seat *seat = seat_of(view);
    if (!name || !is_free_event_name(name)) {
        fault(seat, "named an event spawn, death or match_end, or other than with 1 to 31 small "
                    "letters, digits, - and _");
        return;
    }
    for (NavFailure failure = 0; failure < NAV_FAILURE_COUNT; failure++) {
        if (strcmp(name, nav_failure_name(failure)) == 0) {
            nav_trial_report_failure(seat->driver->trial, seat->bot, failure);
            return;
        }
    }
    nav_trial_report_event(seat->driver->trial, seat->bot, name);
}

static void narrate(const NavrefBot *view, const char *text, const NavrefPoint *place)
{
    const Seat *seat = seat_of(view);
    NavVec inner = place ? point_in(seat, *place) : seat->bot->body.position;
    nav_trial_narrate(seat->driver->trial, seat->bot, place ? &inner : NULL, "%s",
                      text ? text : "");
}

static const NavrefHost HOST = {run_stock, trace_body, trace_line, nearest, plan,
                                setting,   draw,       event,      narrate};

NavDriver *nav_driver_new(NavTrial *trial, const NavrefFollower *plugin, NavGameFrame frame,
                          NavStock stock)
{
    NavDriver *driver = calloc(1, sizeof *driver + trial->bot_count * sizeof *driver->seats);
    if (!driver)
        return NULL;
    *driver = (NavDriver){trial, plugin, frame, stock};
    for (uint32_t i = 0; i < trial->bot_count; i++) {
        driver->seats[i] = (Seat){.view.memory = malloc(plugin->memory_bytes + 1),
                                  .driver = driver,
                                  .bot = &trial->bots[i]};
        if (!driver->seats[i].view.memory) {
            nav_driver_free(driver);
            return NULL;
        }
    }
    return driver;
}

void nav_driver_free(NavDriver *driver)
{
    for (uint32_t i = 0; driver && i < driver->trial->bot_count; i++)
        free(driver->seats[i].view.memory);
    free(driver);
}

void nav_driver_place(NavDriver *driver, uint32_t bot)
{
    memset(driver->seats[bot].view.memory, 0, driver->plugin->memory_bytes);
}

static void refresh_view(Seat *seat)
{
    const NavBody *body = &seat->bot->body;
    const NavAgent *agent = seat->bot->setup->agent;
    float unit = unit_of(seat);
    seat->view = (NavrefBot){
        .memory = seat->view.memory,
        .seconds = seat->driver->trial->seconds,
        .step_seconds = seat->driver->stock.step_seconds,
        .position = point_out(seat, body->position),
        .velocity = vector_out(seat, body->velocity, unit),
        .up = vector_out(seat, (NavVec){0, 0, 1}, 1),
        .goal = point_out(seat, body->goal),
        .must_replan = seat->bot->must_replan,
        .on_ground = body->move == NAV_MOVE_WALK,
        .on_ladder = body->move == NAV_MOVE_LADDER,
        .crouched = body->crouched,
        .width = agent->width / unit,
        .height = (body->crouched ? agent->crouch_height : agent->height) / unit,
        .step_height = agent->step_height / unit,
    };
}

static void obey(const Seat *seat, const NavrefCommand *given, NavCommand *command)
{
    NavBot *bot = seat->bot;
    NavVec velocity = vector_in(seat, given->velocity);
    if (!(nav_length(velocity) <= FASTEST))
        fault(seat, "returned a velocity that is NaN, infinite or over 1000 m/s");
    if (!isfinite(given->yaw) || !isfinite(given->pitch))
        fault(seat, "returned a yaw or a pitch that is NaN or infinite");
    NavVec waypoint = point_in(seat, given->waypoint);
    if (bot->result->fault) {
        nav_ledger_close(seat->driver->trial, bot, NAV_NOT_SIMULATED);
        return;
    }
    *command = (NavCommand){velocity, waypoint, given->keys, given->yaw, given->pitch};
    bot->lacks_route = given->no_route;
    bot->arrived =
        given->arrived && nav_distance(bot->body.position, bot->body.goal) <= NAV_FARTHEST_ARRIVAL;
}

void nav_driver_think(NavDriver *driver, uint32_t bot, NavCommand *command)
{
    Seat *seat = &driver->seats[bot];
    refresh_view(seat);
    seat->still = *command;
    seat->stock_has_run = false;
    seat->stock_must_replan |= seat->bot->must_replan;
    seat->bot->must_replan = seat->bot->arrived = false;
    NavrefCommand given = command_out(seat, command);
    driver->plugin->think(&HOST, &seat->view, &given);
    obey(seat, &given, command);
}
