#include "study/replay/starts.h"

static const float RUN_UP = 160;               // u before the trouble that an approach starts
static const float UNDERFOOT = 20;             // u from the area that a bot stands on
static const float TRACE_BACK = 8;             // u between the places tried for the last area
static const float HELD_JITTER = 0.3f;         // u
static const float GOAL_SNAP_RANGE = 256;      // u
static const double LONGEST_SAMPLE_GAP = 1.01; // s; beyond it two samples give no velocity

static uint32_t area_at(const NavMesh *mesh, NavVec position)
{
    return nav_mesh_nearest_area(mesh, position, mesh->kind->has_surface ? UNDERFOOT : INFINITY)
        .index;
}

// The last step on the mesh that is a run-up away from the trouble, else the first on the mesh.
static const TrackSample *find_entry(const Approach *approach, const NavMesh *mesh)
{
    const TrackSample *held = &ARRAY_LAST(approach->steps), *entry = NULL;
    for (const TrackSample *step = held; step-- > approach->steps.items;) {
        if (step->time > approach->episode->start || area_at(mesh, step->position) == NAV_NONE)
            continue;
        entry = step;
        if (nav_distance(step->position, held->position) >= RUN_UP)
            break;
    }
    return entry;
}

// A bot that is off the mesh still believes in the last area that it was on.
static uint32_t last_area_before(const Approach *approach, const NavMesh *mesh)
{
    const TrackSample *steps = approach->steps.items;
    for (size_t i = approach->steps.count - 1; i > 0; i--) {
        NavVec from = steps[i].position, to = steps[i - 1].position;
        int parts = 1 + (int)(nav_min(nav_distance(from, to), GOAL_SNAP_RANGE) / TRACE_BACK);
        for (int part = 1; part <= parts; part++) {
            uint32_t area = area_at(mesh, nav_between(from, to, (float)part / (float)parts));
            if (area != NAV_NONE)
                return area;
        }
    }
    return NAV_NONE;
}

// Where the bot that came by most nearly the same way went next.
static bool borrow_goal(const Site *site, const NavMesh *mesh, NavVec from, NavVec *goal)
{
    float best = INFINITY;
    ARRAY_EACH(const Passage, passage, site->passages) {
        float distance = nav_distance(passage->from, from);
        NavNearest end = nav_mesh_nearest_area(mesh, passage->to, GOAL_SNAP_RANGE);
        if (distance < best && end.index != NAV_NONE) {
            best = distance;
            *goal = end.point;
        }
    }
    return best < INFINITY;
}

typedef struct {
    Experiment *experiment;
    const NavAgent *agent; // NULL for each of the experiment's
    NavGoal goal;
} StartTemplate;

// NULL when some agent has no room there.
static Start *add_start(const StartTemplate *role, const char *name, NavVec position)
{
    Experiment *experiment = role->experiment;
    for (size_t i = 0; i < (role->agent ? 1 : experiment->agents.count); i++) {
        const NavAgent *agent = role->agent ? role->agent : experiment->agents.items[i];
        if (!start_fit(agent, &experiment->origin, position).found)
            return NULL;
    }
    Start *start = script_add_start(&experiment->script, name, "the log", position);
    start->bot.agent = role->agent;
    ARRAY_PUSH(start->goals, role->goal);
    return start;
}

static bool add_run_up(const StartTemplate *role, const TrackSample *entry)
{
    Start *start = entry ? add_start(role, "approach", entry->position) : NULL;
    if (!start)
        return false;
    NavVec travel = nav_at_height(nav_sub(entry[1].position, entry->position), 0);
    double seconds = entry[1].time - entry->time;
    if (seconds <= LONGEST_SAMPLE_GAP && nav_length(travel) > 0) {
        start->bot.velocity = nav_scale(travel, (float)(1 / seconds));
        start->bot.yaw = atan2f(travel.y, travel.x) * NAV_DEGREES_PER_RADIAN;
        start->has_yaw = true;
    }
    return true;
}

static bool add_held(const StartTemplate *role, const Approach *approach, const Focus *focus)
{
    const NavMesh *mesh = role->experiment->origin.mesh;
    NavVec held = ARRAY_LAST(approach->steps).position;
    Start *start = focus_holds(focus, held) ? add_start(role, "held", held) : NULL;
    if (!start)
        return false;
    start->jitter = HELD_JITTER;
    if (area_at(mesh, held) == NAV_NONE)
        start->bot.last_area = last_area_before(approach, mesh);
    return true;
}

typedef struct {
    size_t readable, logged_goals, borrowed_goals, run_ups, held;
} StartCounts;

static StartsOrigin explain(const Site *site, const StartCounts *counts, bool goal_given)
{
    if (!counts->readable)
        return (StartsOrigin){NULL, UNREADABLE_LOGS};
    if (!goal_given && !counts->logged_goals && !counts->borrowed_goals)
        return (StartsOrigin){
            NULL, "there is no goal: the logs have no goal_x, goal_y and goal_z, and no bot got "
                  "past the spot; log those columns, or give one with --to X,Y,Z"};
    if (!counts->run_ups && !counts->held)
        return (StartsOrigin){
            NULL, "every logged position there is inside a solid: check that the world is the "
                  "one the logs were made on, and that --agent is the right size"};
    Text account = {0};
    text_format(&account,
                "Starts come from %zu of the spot's %zu episode%s: %zu on the logged approach, and "
                "%zu where the bot was held. ",
                counts->readable, site->episode_count, plural(site->episode_count), counts->run_ups,
                counts->held);
    if (goal_given)
        text_add(&account, "The goal is the one given.");
    else if (!counts->borrowed_goals)
        text_add(&account, "Goals are the logged ones.");
    else if (!counts->logged_goals)
        text_add(&account,
                 "The logs have no goals, so each is where a bot that got past went next.");
    else
        text_format(&account,
                    "%zu goals are logged, and %zu are where bots that got past went next.",
                    counts->logged_goals, counts->borrowed_goals);
    return (StartsOrigin){text_take(&account), NULL};
}

StartsOrigin add_logged_starts(const Site *site, const NavVec *goal, const Agents *classes,
                               Experiment *experiment)
{
    const NavMesh *mesh = experiment->origin.mesh;
    const NavFollower *follower = experiment->follower;
    StartCounts counts = {0};
    ARRAY_EACH(const Approach, approach, site->approaches) {
        if (!approach->steps.count)
            continue;
        counts.readable++;
        const TrackSample *entry = find_entry(approach, mesh);
        NavVec came_from = (entry ? entry : approach->steps.items)->position;
        StartTemplate role = {experiment, NULL, {approach->goal, approach->seeks_cover}};
        if (goal)
            role.goal = (NavGoal){*goal, false};
        else if (approach->has_goal)
            counts.logged_goals++;
        else if (borrow_goal(site, mesh, came_from, &role.goal.position))
            counts.borrowed_goals++;
        else
            continue;
        Error unknown_class;
        if (classes && approach->class_name)
            role.agent = agents_find(classes, approach->class_name, &unknown_class);
        else if (classes && follower->agent_for_sample_gap)
            role.agent = follower->agent_for_sample_gap(approach->match->sample_gap);
        counts.run_ups += add_run_up(&role, entry);
        counts.held += add_held(&role, approach, &site->focus);
    }
    return explain(site, &counts, goal != NULL);
}
