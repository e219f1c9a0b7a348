#include "study/replay/crowd_starts.h"

static const float NEARBY = NAV_METRES(8); // from the spot, at some time in the incident
static const float NEARBY_HEIGHT = NAV_METRES(3);
static const float AT_ITS_GOAL = NAV_METRES(1);
static const float OTHER_GOAL = NAV_METRES(0.25);
static const float ONWARD = NAV_METRES(8); // past the spot, for a bot whose goal is not logged
static const float JITTER = NAV_METRES(0.02);
static const float LONGEST_SAMPLE_GAP = 1.01f; // s; beyond it two samples give no velocity
static const float ALREADY_THERE = 1.01f;      // s; a bot first seen by then was there at the start

enum { MOST_BOTS = 64 }; // in one trial

typedef struct {
    const Site *site;
    const NavVec *given_goal;
    const Agents *classes;
    Experiment *experiment;
    size_t incidents, neighbours, guessed_goals, retargets, changes, unread_changes, left_out;
} CrowdStarts;

static bool came_near(const IncidentBot *bot, NavVec center)
{
    ARRAY_EACH(const IncidentSample, sample, bot->samples)
        if (nav_distance_across(sample->position, center) <= NEARBY &&
            fabsf(sample->position.z - center.z) <= NEARBY_HEIGHT)
            return true;
    return false;
}

static bool is_at_goal(const IncidentSample *sample, NavVec goal)
{
    return nav_distance_across(sample->position, goal) <= AT_ITS_GOAL &&
           fabsf(sample->position.z - goal.z) <= NEARBY_HEIGHT;
}

// A bot that had stopped for good when the trouble began is only in the way. NULL for any other.
static const IncidentSample *resting_place(const IncidentBot *bot, float trouble)
{
    const IncidentSample *last = &ARRAY_LAST(bot->samples);
    if (!last->has_goal || !is_at_goal(last, last->goal))
        return NULL;
    ARRAY_EACH(const IncidentSample, sample, bot->samples)
        if (sample->seconds >= trouble && !is_at_goal(sample, last->goal))
            return NULL;
    return last;
}

static void add_retarget(CrowdStarts *crowd, const IncidentSample *sample)
{
    Script *script = &crowd->experiment->script;
    script_add_cue(script, (NavCue){sample->seconds, NAV_CUE_RETARGET,
                                    (uint32_t)script->starts.count - 1, sample->goal});
    crowd->retargets++;
}

// A goal taken up on reaching the last is the next of a tour; any other change is a retarget.
static void follow_logged_goals(CrowdStarts *crowd, const IncidentBot *bot, Start *start)
{
    NavVec held = {0};
    ARRAY_EACH(const IncidentSample, sample, bot->samples) {
        bool is_other = !start->goals.count || nav_distance(sample->goal, held) > OTHER_GOAL;
        if (!sample->has_goal || is_at_goal(sample, sample->goal) ||
            (!is_other && !sample->retargeted))
            continue;
        if (!start->goals.count)
            start->bot.frozen_seconds = sample->seconds - bot->samples.items[0].seconds;
        if (!start->goals.count || is_at_goal(sample, held))
            ARRAY_PUSH(start->goals, (NavGoal){sample->goal, false});
        else
            add_retarget(crowd, sample);
        held = sample->goal;
    }
}

// One that was held at the spot goes on the way it was heading; any other, to where it got.
static void guess_goal(CrowdStarts *crowd, const IncidentBot *bot, Start *start)
{
    NavVec from = bot->samples.items[0].position, to = ARRAY_LAST(bot->samples).position;
    if (nav_distance_across(from, to) <= AT_ITS_GOAL)
        return;
    if (focus_holds(&crowd->site->focus, to))
        to = nav_mesh_nearest_area(crowd->experiment->origin.mesh,
                                   nav_along(to, nav_heading(from, to), ONWARD), INFINITY)
                 .point;
    ARRAY_PUSH(start->goals, (NavGoal){to, false});
    crowd->guessed_goals++;
}

static void set_moving(Start *start, const IncidentBot *bot)
{
    const IncidentSample *first = bot->samples.items;
    float gap = bot->samples.count > 1 ? first[1].seconds - first->seconds : 0;
    if (gap > 0 && gap <= LONGEST_SAMPLE_GAP)
        start->bot.velocity =
            nav_scale(nav_at_height(nav_sub(first[1].position, first->position), 0), 1 / gap);
}

static bool may_start(const Experiment *experiment, const NavAgent *agent, NavVec position)
{
    char why[NAV_REFUSAL_BYTES];
    for (size_t i = 0; i < (agent ? 1 : experiment->agents.count); i++)
        if (!experiment->follower->admits(
                &experiment->origin, agent ? agent : experiment->agents.items[i], position, why))
            return false;
    return true;
}

// NULL when it is off the mesh.
static Start *add_bot(CrowdStarts *crowd, const Incident *incident, const IncidentBot *bot,
                      size_t group, bool is_stuck_one)
{
    Script *script = &crowd->experiment->script;
    Error unknown_class;
    const NavAgent *agent = crowd->classes && bot->class_name
                                ? agents_find(crowd->classes, bot->class_name, &unknown_class)
                                : NULL;
    const IncidentSample *first = bot->samples.items;
    const IncidentSample *resting = is_stuck_one ? NULL : resting_place(bot, incident->trouble);
    NavVec position = (resting ? resting : first)->position;
    if (!may_start(crowd->experiment, agent, position))
        return NULL;
    Start *start = script_add_start(script, bot->name, "the log", position);
    start->group = group;
    script->group_count = group + 1;
    start->jitter = JITTER;
    start->bot.agent = agent;
    start->bot.enter_seconds = first->seconds > ALREADY_THERE ? first->seconds : 0;
    if (resting)
        return start;
    set_moving(start, bot);
    if (is_stuck_one && crowd->given_goal)
        ARRAY_PUSH(start->goals, (NavGoal){*crowd->given_goal, false});
    else if (ARRAY_LAST(bot->samples).has_goal)
        follow_logged_goals(crowd, bot, start);
    else
        guess_goal(crowd, bot, start);
    return start;
}

static void add_incident(CrowdStarts *crowd, const Incident *incident)
{
    Script *script = &crowd->experiment->script;
    uint32_t track = incident->episode->track;
    size_t group = script->group_count, bots = 1;
    if (track >= incident->bots.count || !incident->bots.items[track].samples.count ||
        !add_bot(crowd, incident, &incident->bots.items[track], group, true))
        return;
    ARRAY_EACH(const IncidentBot, bot, incident->bots) {
        if (bot == &incident->bots.items[track] || !came_near(bot, crowd->site->focus.center))
            continue;
        if (bots < MOST_BOTS && add_bot(crowd, incident, bot, group, false))
            bots++;
        else
            crowd->left_out++;
    }
    ARRAY_EACH(const ScriptedChange, scripted, incident->changes)
        ARRAY_PUSH(script->changes, (ScriptedChange){scripted->change, group});
    crowd->incidents++;
    crowd->neighbours += bots - 1;
    crowd->changes += incident->changes.count;
    crowd->unread_changes += incident->unread_changes;
}

static char *describe(const CrowdStarts *crowd)
{
    Text text = {0};
    text_format(&text,
                "Starts come from %zu incident%s at the spot, with %zu other bot%s that came near, "
                "%zu retarget%s and %zu change%s to the level.",
                crowd->incidents, plural(crowd->incidents), crowd->neighbours,
                plural(crowd->neighbours), crowd->retargets, plural(crowd->retargets),
                crowd->changes, plural(crowd->changes));
    if (crowd->given_goal)
        text_add(&text, " The stuck bot's goal is the one given.");
    if (crowd->guessed_goals)
        text_format(
            &text,
            " %zu goal%s guessed from the way bots were heading: log goal_x, goal_y and goal_z.",
            crowd->guessed_goals, crowd->guessed_goals == 1 ? " is" : "s are");
    if (crowd->left_out)
        text_format(&text, " Left out, as off the mesh or beyond %d in a trial: %zu.", MOST_BOTS,
                    crowd->left_out);
    if (crowd->unread_changes)
        text_format(&text,
                    " Obstacle or link events that could not be read: %zu. An obstacle needs a "
                    "position, and a detail like 'crate box 2 1 2'.",
                    crowd->unread_changes);

    return text_take(&text);
}

static const char *why_nothing_runs(const CrowdStarts *crowd, const Incidents *incidents)
{
    if (!incidents->count)
        return UNREADABLE_LOGS;
    if (!crowd->incidents)
        return "the stuck bots were off the mesh: check that it is the one the logs were made "
               "with, "
               "and the agent's base_offset";
    ARRAY_EACH(const Start, start, crowd->experiment->script.starts)
        if (start->goals.count)
            return NULL;
    return "there is no goal: no bot there was moving or had a distant one in goal_x, goal_y and "
           "goal_z; log those columns, or give one with --to X,Y,Z";
}

StartsOrigin add_crowd_starts(const Site *site, const NavVec *goal, const Agents *classes,
                              Experiment *experiment)
{
    CrowdStarts crowd = {site, goal, classes, .experiment = experiment};
    ARRAY_EACH(const Incident, incident, site->incidents)
        add_incident(&crowd, incident);
    const char *obstacle = why_nothing_runs(&crowd, &site->incidents);
    return (StartsOrigin){obstacle ? NULL : describe(&crowd), obstacle};
}
