#include "study/replay/blocker.h"

#include "study/level/place.h"
#include "study/trials/start_room.h"
#include "study/trials/trial_bots.h"

static const float AT_THE_TROUBLE = 24;  // u
static const float BESIDE = 160;         // u between bots that may be in each other's way
static const float OBSTACLE_RANGE = 80;  // u from its side
static const float PROBE_LENGTH = 24;    // u ahead of the body
static const float LADDER_RANGE = 64;    // u
static const float OVER_THE_EDGE = 2;    // u
static const float HIGHEST_SILL = 0.45f; // of the body's height, as bakes usually allow
static const double LATELY = 1;          // s since a sample, for a bot to be still in the trial

enum { MOST_NAMED = 4 }; // agents

// The trial as it was when the bot was last at its trouble.
typedef struct {
    const Experiment *experiment;
    const NavLevel *level;
    const Attempt *attempt;
    TrialBots bots;
    NavMoment *latest; // by bot
    NavVec *positions; // likewise
    bool *beside;      // likewise
    NavBody body;
    double seconds;
    float distance;            // of the body from the trouble
    size_t samples, on_ladder; // of the body there
} Snapshot;

static void watch(void *context, NavMoment moment)
{
    Snapshot *snapshot = context;
    snapshot->latest[moment.bot] = moment;
    snapshot->positions[moment.bot] = moment.body->position;
    float distance = nav_distance(moment.body->position, snapshot->attempt->trouble_at);
    if (moment.bot != snapshot->attempt->bot ||
        distance > nav_max(snapshot->distance, AT_THE_TROUBLE))
        return;
    snapshot->distance = distance;
    snapshot->samples += distance <= AT_THE_TROUBLE;
    snapshot->on_ladder += distance <= AT_THE_TROUBLE && moment.body->move == NAV_MOVE_LADDER;
    snapshot->body = *moment.body;
    snapshot->seconds = moment.seconds;
    for (uint32_t bot = 0; bot < snapshot->bots.bots.count; bot++)
        snapshot->beside[bot] =
            bot != moment.bot && snapshot->latest[bot].body &&
            moment.seconds - snapshot->latest[bot].seconds < LATELY &&
            nav_distance(snapshot->positions[bot], moment.body->position) <= BESIDE;
}

static bool blame_agents(const Snapshot *snapshot, const Focus *focus, Text *text)
{
    const Attempt *attempt = snapshot->attempt;
    size_t count = 0, named = 0;
    for (size_t bot = 0; bot < snapshot->bots.bots.count; bot++)
        count += snapshot->beside[bot];
    if (!count)
        return false;
    Attempt without =
        attempt_without(snapshot->experiment, snapshot->level, focus, attempt, snapshot->beside);
    if (without.troubled)
        return false;
    text_format(text, "; the agent%s", plural(count));
    for (size_t bot = 0; bot < snapshot->bots.bots.count && named < MOST_NAMED; bot++) {
        if (!snapshot->beside[bot])
            continue;
        named++;
        text_format(text, "%s '%s'",
                    named == 1       ? ""
                    : named == count ? " and"
                                     : ",",
                    snapshot->bots.starts.items[bot]->name);
    }
    if (count > named)
        text_format(text, " and %zu more", count - named);
    text_format(text, " block%s it, and it %s without %s", count == 1 ? "s" : "",
                without.outcome == NAV_REACHED ? "arrives" : "gets by",
                count == 1 ? "that one" : "them");
    return true;
}

static bool blame_obstacle(const Snapshot *snapshot, Text *text)
{
    const NavTrialSetup *setup = &snapshot->bots.setup;
    const NavChange *change = obstacle_near(setup->changes, setup->change_count, snapshot->seconds,
                                            snapshot->body.position, OBSTACLE_RANGE);
    if (change)
        text_format(text, "; it is stopped by the obstacle '%s'", change->name);
    return change;
}

static void describe_goal_off_mesh(const Snapshot *snapshot, Text *text)
{
    char *goal = place_text(&snapshot->experiment->frame, snapshot->body.goal);
    text_format(text, "; its goal at %s is off the mesh", goal);
    free(goal);
}

static void describe_lack_of_path(const Snapshot *snapshot, Text *text)
{
    const NavMesh *mesh = snapshot->level->mesh;
    NavNearest from = nav_mesh_area_at(mesh, snapshot->body.position);
    NavNearest to = nav_mesh_area_at(mesh, snapshot->body.goal);
    if (from.index == NAV_NONE) {
        text_add(text, "; it is off the mesh");
    } else if (to.index == NAV_NONE) {
        describe_goal_off_mesh(snapshot, text);
    } else if (from.index != to.index) {
        char *goal = place_text(&snapshot->experiment->frame, snapshot->body.goal);
        text_format(text,
                    "; no route leads from the island of area %u to its goal in area %u, at %s",
                    mesh->areas[from.index].id, mesh->areas[to.index].id, goal);
        free(goal);
    }
}

static NavVec next_waypoint(const Snapshot *snapshot)
{
    const NavBody *body = &snapshot->body;
    NavRoute route = route_planned(snapshot->experiment->follower, snapshot->level,
                                   snapshot->attempt->agent, body->position, body->goal);
    NavVec next = body->goal;
    for (uint32_t i = route.count; i-- > 1;)
        if (nav_distance_across(route.points[i].position, body->position) > PROBE_LENGTH)
            next = route.points[i].position;
    free(route.points);
    return next;
}

static bool name_part(const NavWorld *world, uint32_t index, const char *clause, Text *text)
{
    if (index == NAV_NO_PART)
        return false;
    const NavPart *part = &world->parts[index];
    const char *kind = nav_contents_name(part->contents);
    if (strcmp(part->name, NAV_MAP_ITSELF) == 0)
        text_format(text, "; %s %s", clause, part->name);
    else if (strcmp(part->name, kind) == 0)
        text_format(text, "; %s an unnamed %s", clause, kind);
    else if (part->contents & NAV_TERRAIN) // any triangles, be they a hill or a crate
        text_format(text, "; %s '%s'", clause, part->name);
    else
        text_format(text, "; %s the %s '%s'", clause, kind, part->name);
    return true;
}

// A goal that no body can stand at explains any failure near it.
static bool blame_goal(const Snapshot *snapshot, Text *text)
{
    const NavLevel *level = snapshot->level;
    NavVec goal = snapshot->body.goal;
    if (!level->mesh->kind->has_surface)
        return false;
    NavFit fit = start_fit(snapshot->attempt->agent, level, goal);
    if (!fit.found)
        return name_part(level->world, fit.part, "its goal is inside", text);
    if (nav_distance_across(goal, snapshot->body.position) > BESIDE ||
        nav_mesh_area_at(level->mesh, goal).index != NAV_NONE)
        return false;
    describe_goal_off_mesh(snapshot, text);
    return true;
}

// The ladder that a climber holds is not what stops it.
static uint32_t part_over_climber(const Snapshot *snapshot)
{
    const NavBody *body = &snapshot->body;
    float rise = body->goal.z > body->position.z ? PROBE_LENGTH : -PROBE_LENGTH;
    NavTrace trace =
        nav_level_trace(snapshot->level, nav_agent_hull(snapshot->attempt->agent, body->crouched),
                        body->position, nav_raised(body->position, rise));
    return rise < 0 && nav_mesh_area_at(snapshot->level->mesh, trace.end).index != NAV_NONE
               ? NAV_NO_PART
               : trace.part;
}

static NavTrace trace_ahead(const Snapshot *snapshot)
{
    const NavAgent *agent = snapshot->attempt->agent;
    const NavBody *body = &snapshot->body;
    NavBox above_a_step = nav_agent_hull(agent, body->crouched);
    above_a_step.min.z = agent->step_height;
    NavVec ahead = nav_along(body->position, nav_heading(body->position, next_waypoint(snapshot)),
                             PROBE_LENGTH);
    return nav_level_trace(snapshot->level, above_a_step, body->position, ahead);
}

static uint32_t part_ahead(const Snapshot *snapshot)
{
    NavTrace trace = trace_ahead(snapshot);
    return trace.contents & NAV_LADDER ? NAV_NO_PART : trace.part;
}

// Bodies on a mesh of polygons never jump, so a low ledge is a wall to them.
static bool advise_on_sill(const Snapshot *snapshot, NavTrace ahead, Text *text)
{
    const NavAgent *agent = snapshot->attempt->agent;
    NavVec past = nav_along(ahead.end, nav_at_height(ahead.normal, 0), -OVER_THE_EDGE);
    NavTrace top = nav_level_trace(snapshot->level, nav_agent_hull(agent, false),
                                   nav_raised(past, HIGHEST_SILL * agent->height), past);
    float rise = top.end.z - snapshot->body.position.z;
    if (top.start_solid || top.normal.z < NAV_GROUND_NORMAL_Z || rise <= agent->step_height)
        return false;
    const Frame *frame = &snapshot->experiment->frame;
    text_format(
        text,
        ". The step there is %.*f %s high, and this agent's step_height is %.*f %s: lower "
        "the step, give it a ramp, or bake the mesh with a max climb of no more than step_height",
        frame_decimals(frame), frame_length_out(frame, rise), frame_unit(frame),
        frame_decimals(frame), frame_length_out(frame, agent->step_height), frame_unit(frame));
    return true;
}

static void advise_on_bake(const Snapshot *snapshot, Text *text)
{
    const NavMesh *mesh = snapshot->level->mesh;
    NavTrace ahead = trace_ahead(snapshot);
    if (!mesh->kind->has_surface || mesh->kind->has_sides || ahead.fraction == 1 ||
        advise_on_sill(snapshot, ahead, text))
        return;
    NavVec inside = nav_along(ahead.end, nav_at_height(ahead.normal, 0),
                              -snapshot->attempt->agent->width / 2 - OVER_THE_EDGE);
    NavNearest area = nav_mesh_area_at(mesh, inside);
    if (area.index != NAV_NONE && nav_distance_across(area.point, inside) < NAV_TRACE_GAP)
        text_add(text, ". The mesh runs through that solid: bake it again with the solid included");
}

static void blame_solid(const Snapshot *snapshot, Text *text)
{
    const NavLevel *level = snapshot->level;
    const NavAgent *agent = snapshot->attempt->agent;
    const NavBody *body = &snapshot->body;
    bool climbs = body->move == NAV_MOVE_LADDER;
    NavTrace down =
        nav_level_trace(level, nav_agent_hull(agent, body->crouched), nav_raised(body->position, 1),
                        nav_raised(body->position, -agent->step_height));
    if (!climbs && nav_mesh_area_at(level->mesh, body->position).index == NAV_NONE &&
        name_part(level->world, down.part, "it is off the mesh, on", text))
        return;
    uint32_t part = climbs ? part_over_climber(snapshot) : NAV_NO_PART;
    name_part(level->world, part != NAV_NO_PART ? part : part_ahead(snapshot), "it is up against",
              text);
}

static bool blame_hurt(const Snapshot *snapshot, Text *text)
{
    const NavWorld *world = snapshot->level->world;
    NavVec end = snapshot->attempt->end;
    NavTrace trace =
        nav_world_trace(world, nav_agent_hull(snapshot->attempt->agent, true), end, end, NAV_HURT);
    if (snapshot->attempt->outcome != NAV_DIED || !trace.start_solid || trace.part == NAV_NO_PART)
        return false;
    text_format(text, "; it is in '%s', which hurts", world->parts[trace.part].name);
    return true;
}

// A follower's link stays the one by which it came in, all the way across the next area.
static bool is_past_link(const Snapshot *snapshot, const NavLink *link)
{
    const NavMesh *mesh = snapshot->level->mesh;
    NavVec feet = snapshot->body.position;
    return mesh->kind->has_surface && nav_mesh_area_at(mesh, feet).index == link->to &&
           nav_distance(feet, nav_mesh_closest_on_area(mesh, link->from, feet)) >
               snapshot->attempt->agent->width;
}

static void blame_link(const Snapshot *snapshot, Text *text)
{
    const NavMesh *mesh = snapshot->level->mesh;
    uint32_t ladder = nav_mesh_nearest_ladder(mesh, snapshot->body.position, LADDER_RANGE).index;
    if (ladder != NAV_NONE) {
        text_format(text, "; it is at ladder %u", mesh->ladders[ladder].id);
    } else if (2 * snapshot->on_ladder > snapshot->samples) {
        text_add(text, "; it is on a ladder of the map that the mesh lacks");
    } else if (snapshot->attempt->link != NAV_NONE) {
        const NavLink *link = &mesh->links[snapshot->attempt->link];
        text_format(text, "; it %s the %s link %u > %u",
                    is_past_link(snapshot, link) ? "came by" : "is crossing",
                    nav_link_kind_name(link->kind), mesh->areas[link->from].id,
                    mesh->areas[link->to].id);
    }
}

void blocker_describe(const Experiment *experiment, const NavLevel *level, const Focus *focus,
                      const Attempt *attempt, Text *text)
{
    Snapshot snapshot = {experiment, level, attempt,
                         trial_bots_make(experiment, level, attempt->trial), .distance = INFINITY};
    size_t count = snapshot.bots.bots.count;
    snapshot.latest = mem_zeroed(count, sizeof *snapshot.latest);
    snapshot.positions = mem_zeroed(count, sizeof *snapshot.positions);
    snapshot.beside = mem_zeroed(count, sizeof *snapshot.beside);
    trial_bots_run(&snapshot.bots, (NavObserver){.context = &snapshot, .sample = watch});
    if (isinf(snapshot.distance)) {
        text_add(text, "; other bots leave it no room to enter");
    } else if (attempt->outcome == NAV_NO_PATH && attempt->kinds & TROUBLE_NO_PATH) {
        describe_lack_of_path(&snapshot, text);
    } else if (!blame_hurt(&snapshot, text) && !blame_agents(&snapshot, focus, text) &&
               !blame_obstacle(&snapshot, text)) {
        bool may_touch = !experiment->follower->keeps_to_mesh && !level->world->approximated &&
                         !blame_goal(&snapshot, text);
        if (may_touch)
            blame_solid(&snapshot, text);
        blame_link(&snapshot, text);
        if (may_touch)
            advise_on_bake(&snapshot, text);
    }
    free(snapshot.latest);
    free(snapshot.positions);
    free(snapshot.beside);
    trial_bots_free(&snapshot.bots);
}
