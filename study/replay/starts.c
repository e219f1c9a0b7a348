#include "study/replay/starts.h"
#include "study/trials/experiment.h"

static const float RUN_UP = 160;               // u before the trouble that a run-up starts
static const float UNDERFOOT = 20;             // u from the area that a bot stands on
static const float TRACE_BACK = 8;             // u between the places tried for the last area
static const float HELD_JITTER = 0.3f;         // u
static const float GOAL_SNAP_RANGE = 256;      // u
static const float SAME_NODE = 2;              // u
static const double GRACE_SECONDS = 0.5;       // for a simulated bot to plan and get going
static const double LONGEST_SAMPLE_GAP = 1.01; // s; beyond it two samples give no velocity

static uint32_t area_at(const NavMesh *mesh, NavVec position)
{
    return nav_mesh_nearest_area(mesh, position, mesh->kind->has_surface ? UNDERFOOT : INFINITY)
        .index;
}

// The last step on the mesh that is a run-up away from the pass's moment, else the first on the
// mesh. It is not from before the bot took up its goal, or the trial would go another way.
static const TrackSample *find_entry(const Pass *pass, const NavMesh *mesh)
{
    const TrackSample *last = &ARRAY_LAST(pass->steps), *entry = NULL;
    for (const TrackSample *step = last + 1; step-- > pass->steps.items;) {
        if (step->time > pass->moment || area_at(mesh, step->position) == NAV_NONE)
            continue;
        entry = step;
        if (nav_distance(step->position, last->position) >= RUN_UP ||
            step->time <= pass->intent.since)
            break;
    }
    return entry;
}

// A bot that is off the mesh still believes in the last area that it was on.
static uint32_t last_area_before(const Pass *pass, const NavMesh *mesh)
{
    const TrackSample *steps = pass->steps.items;
    for (size_t i = pass->steps.count - 1; i > 0; i--) {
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

// Where it went next, or else the bot that came by most nearly the same way.
static bool guess_goal(const Site *site, const Pass *pass, const NavMesh *mesh, NavVec *goal)
{
    float best = INFINITY;
    for (size_t i = 0; i < site_pass_count(site); i++) {
        const Pass *other = site_pass(site, i);
        float distance = other == pass ? -1 : nav_distance(other->from, pass->from);
        if (!other->got_by || distance >= best || (!pass->trouble && other != pass))
            continue;
        NavNearest end = nav_mesh_nearest_area(mesh, other->to, GOAL_SNAP_RANGE);
        if (end.index != NAV_NONE) {
            best = distance;
            *goal = end.point;
        }
    }
    return best < INFINITY;
}

static bool read_logged_goal(const Pass *pass, const Experiment *experiment, NavGoal *goal)
{
    const NavFollower *follower = experiment->follower;
    const Intent *intent = &pass->intent;
    *goal = (NavGoal){intent->goal, intent->seeks_cover};
    return (follower->logged_goal &&
            follower->logged_goal(&experiment->origin, pass->goal_name,
                                  ARRAY_LAST(pass->steps).position,
                                  intent->has_goal ? &intent->goal : NULL, &goal->position)) ||
           intent->has_goal;
}

const char *start_kind_name(StartKind kind)
{
    return kind == FROM_FAILED_PASS  ? "failed pass"
           : kind == FROM_WHERE_HELD ? "where it was stuck"
                                     : "clean pass";
}

Start *add_possible_start(Experiment *experiment, const char *name, size_t group, NavBotSetup bot)
{
    char why[NAV_REFUSAL_BYTES];
    for (size_t i = 0; i < (bot.agent ? 1 : experiment->agents.count); i++)
        if (!start_is_possible(experiment, &(Start){.group = group, .bot = bot},
                               bot.agent ? bot.agent : experiment->agents.items[i], why))
            return NULL;
    Start *start = script_add_start(&experiment->script, name, "the log", bot.position);
    start->bot = bot;
    start->bot.last_area = NAV_NONE;
    start->group = group;
    experiment->script.group_count = group + 1;
    return start;
}

// What the starts of one pass share.
typedef struct {
    Experiment *experiment;
    StartsOrigin *origin;
    const NavAgent *agent; // NULL for each of the experiment's
    NavGoal goal;
    StartSource source;
} StartTemplate;

static Start *add_start(StartTemplate shared, StartKind kind, NavVec position)
{
    Start *start =
        add_possible_start(shared.experiment, start_kind_name(kind), shared.origin->sources.count,
                           (NavBotSetup){shared.agent, .position = position});
    if (start) {
        ARRAY_PUSH(start->goals, shared.goal);
        shared.source.kind = kind;
        ARRAY_PUSH(shared.origin->sources, shared.source);
    }
    return start;
}

// NAV_NONE unless the log names a waypoint of this graph.
static uint32_t route_start(const Pass *pass, const NavMesh *mesh)
{
    return pass->intent.has_route
               ? nav_mesh_nearest_area(mesh, pass->intent.route_start, SAME_NODE).index
               : NAV_NONE;
}

static void add_run_up(StartTemplate shared, const Pass *pass)
{
    const TrackSample *entry = find_entry(pass, shared.experiment->origin.mesh);
    if (entry && !pass->trouble)
        shared.source.cut_off_seconds = (float)(pass->kept_until - entry->time + GRACE_SECONDS);
    Start *start = entry ? add_start(shared, pass->trouble ? FROM_FAILED_PASS : FROM_CLEAN_PASS,
                                     entry->position)
                         : NULL;
    if (!start)
        return;
    start->bot.last_area = route_start(pass, shared.experiment->origin.mesh);
    if (entry == &ARRAY_LAST(pass->steps))
        return;
    NavVec travel = nav_at_height(nav_sub(entry[1].position, entry->position), 0);
    double seconds = entry[1].time - entry->time;
    if (seconds > 0 && seconds <= LONGEST_SAMPLE_GAP && nav_length(travel) > 0) {
        start->bot.velocity = nav_scale(travel, (float)(1 / seconds));
        start->bot.yaw = nav_atan2(travel.y, travel.x) * NAV_DEGREES_PER_RADIAN;
        start->has_yaw = true;
    }
}

static void add_held(StartTemplate shared, const Pass *pass, const Focus *focus)
{
    const NavMesh *mesh = shared.experiment->origin.mesh;
    NavVec held = ARRAY_LAST(pass->steps).position;
    Start *start = focus_holds(focus, held) ? add_start(shared, FROM_WHERE_HELD, held) : NULL;
    if (!start)
        return;
    start->jitter = HELD_JITTER;
    start->bot.last_area = route_start(pass, mesh);
    if (start->bot.last_area == NAV_NONE && area_at(mesh, held) == NAV_NONE)
        start->bot.last_area = last_area_before(pass, mesh);
}

static void explain(StartsOrigin *origin, const Site *site, const NavWorld *world, bool had_a_goal,
                    bool goal_given)
{
    size_t by_kind[FROM_CLEAN_PASS + 1] = {0}, guessed = 0;
    ARRAY_EACH(const StartSource, source, origin->sources) {
        by_kind[source->kind]++;
        guessed += source->goal_is_guessed;
    }
    if (!site->failed.count)
        origin->obstacle = UNREADABLE_LOGS;
    else if (!had_a_goal)
        origin->obstacle =
            "there is no goal: the logs have no goal_x, goal_y and goal_z, and no bot got "
            "past the spot; log those columns, or give one with --to X,Y,Z";
    else if (!by_kind[FROM_FAILED_PASS] && !by_kind[FROM_WHERE_HELD])
        origin->obstacle =
            world->approximated
                ? "without a world the mesh is the floor, and every logged position there is "
                  "under it or outside it: give the map with --world or --maps"
                : "every logged position there is inside a solid or outside the map: check that "
                  "the world is the one the logs were made on, and that --agent is the right size";
    if (origin->obstacle)
        return;
    Text account = {0};
    text_format(&account,
                "Starts: %zu on the way in to a failed pass, %zu where a bot was stuck, and %zu on "
                "the way in to a clean pass. ",
                by_kind[FROM_FAILED_PASS], by_kind[FROM_WHERE_HELD], by_kind[FROM_CLEAN_PASS]);
    if (goal_given)
        text_add(&account, "The goal is the one given.");
    else if (!guessed)
        text_add(&account, "Goals are the logged ones.");
    else if (guessed == origin->sources.count)
        text_add(&account,
                 "The logs have no goals, so each is where a bot that got past went next.");
    else
        text_format(&account,
                    "%zu goals are logged, and %zu are where bots that got past went next.",
                    origin->sources.count - guessed, guessed);
    origin->account = text_take(&account);
}

StartsOrigin add_logged_starts(const Site *site, const NavVec *goal, const Agents *classes,
                               Experiment *experiment)
{
    const NavFollower *follower = experiment->follower;
    StartsOrigin origin = {0};
    bool had_a_goal = false;
    for (size_t i = 0; i < site_pass_count(site); i++) {
        const Pass *pass = site_pass(site, i);
        StartTemplate shared = {experiment, &origin, .source.pass = i};
        if (goal)
            shared.goal.position = *goal;
        else
            shared.source.goal_is_guessed = !read_logged_goal(pass, experiment, &shared.goal);
        if (shared.source.goal_is_guessed &&
            !guess_goal(site, pass, experiment->origin.mesh, &shared.goal.position))
            continue;
        had_a_goal |= pass->trouble != 0;
        Error unknown_class;
        if (classes && pass->class_name)
            shared.agent = agents_find(classes, pass->class_name, &unknown_class);
        else if (classes && follower->agent_for_sample_gap)
            shared.agent = follower->agent_for_sample_gap(pass->match->sample_gap);
        add_run_up(shared, pass);
        if (pass->trouble)
            add_held(shared, pass, &site->focus);
    }
    explain(&origin, site, experiment->origin.world, had_a_goal, goal != NULL);
    return origin;
}

void starts_origin_free(StartsOrigin *origin)
{
    ARRAY_FREE(origin->sources);
    free(origin->account);
}
