#include "study/replay/crowd_starts.h"

static const float NEARBY = NAV_METRES(8); // from the spot, at some time in the incident
static const float AROUND = NAV_METRES(10);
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
    StartsOrigin origin;
    size_t on_mesh, failed; // failed passes whose bot could start, and those that had a goal too
    size_t neighbours, guessed_goals, retargets, changes, unread_changes, left_out;
} CrowdStarts;

static bool is_within(const IncidentSample *sample, NavVec center, float range)
{
    return nav_distance_across(sample->position, center) <= range &&
           fabsf(sample->position.z - center.z) <= NEARBY_HEIGHT;
}

// Crowds are slow to simulate, so a neighbour takes part only while it is around the spot: its last
// goal becomes the place where it left. Empty when it never came near. The caller frees the
// samples.
static IncidentBot part_played(const IncidentBot *bot, NavVec center)
{
    const IncidentSample *first = NULL, *last = NULL;
    bool came_near = false;
    ARRAY_EACH(const IncidentSample, sample, bot->samples) {
        came_near |= is_within(sample, center, NEARBY);
        if (is_within(sample, center, AROUND)) {
            first = first ? first : sample;
            last = sample;
        }
    }
    IncidentBot part = {bot->name, .class_name = bot->class_name};
    for (const IncidentSample *sample = first; came_near && sample <= last; sample++) {
        ARRAY_PUSH(part.samples, *sample);
        if (last != &ARRAY_LAST(bot->samples) &&
            nav_distance(sample->goal, last->goal) <= OTHER_GOAL)
            ARRAY_LAST(part.samples).goal = last->position;
    }
    return part;
}

static bool is_at_goal(const IncidentSample *sample, NavVec goal)
{
    return is_within(sample, goal, AT_ITS_GOAL);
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

// NULL when it is off the mesh.
static Start *add_bot(CrowdStarts *crowd, const Incident *incident, const IncidentBot *bot,
                      size_t group, bool is_passer)
{
    Error unknown_class;
    const NavAgent *agent = crowd->classes && bot->class_name
                                ? agents_find(crowd->classes, bot->class_name, &unknown_class)
                                : NULL;
    const IncidentSample *first = bot->samples.items;
    const IncidentSample *resting = is_passer ? NULL : resting_place(bot, incident->trouble);
    NavBotSetup setup = {agent, (resting ? resting : first)->position,
                         .enter_seconds = first->seconds > ALREADY_THERE ? first->seconds : 0};
    Start *start = add_possible_start(crowd->experiment, bot->name, group, setup);
    if (!start)
        return NULL;
    start->jitter = JITTER;
    if (resting)
        return start;
    set_moving(start, bot);
    if (is_passer && crowd->given_goal)
        ARRAY_PUSH(start->goals, (NavGoal){*crowd->given_goal, false});
    else if (ARRAY_LAST(bot->samples).has_goal)
        follow_logged_goals(crowd, bot, start);
    else
        guess_goal(crowd, bot, start);
    return start;
}

// Takes back what was added for a bot that had nowhere to go.
static void drop_last_start(Script *script)
{
    Start *start = &script->starts.items[--script->starts.count];
    script->group_count = start->group;
    free(start->name);
    free(start->origin);
}

static float length_to_last_goal(const Experiment *experiment, const Start *start)
{
    const NavAgent *agent = start->bot.agent ? start->bot.agent : experiment->agents.items[0];
    return planned_length(experiment->follower, &experiment->origin, agent, start->bot.position,
                          ARRAY_LAST(start->goals).position);
}

// The bot whose pass it is comes first in its group.
static void add_incident(CrowdStarts *crowd, size_t index)
{
    Script *script = &crowd->experiment->script;
    const Pass *pass = site_pass(crowd->site, index);
    const Incident *incident = &crowd->site->incidents.items[index];
    size_t group = script->group_count, bots = 1, guessed = crowd->guessed_goals,
           changes = script->changes.count;
    if (pass->track >= incident->bots.count || !incident->bots.items[pass->track].samples.count)
        return;
    const IncidentBot *passer = &incident->bots.items[pass->track];
    ARRAY_EACH(const ScriptedChange, scripted, incident->changes)
        ARRAY_PUSH(script->changes, (ScriptedChange){scripted->change, group});
    const Start *start = add_bot(crowd, incident, passer, group, true);
    crowd->on_mesh += start && pass->trouble;
    if (!start || !start->goals.count) {
        if (start)
            drop_last_start(script);
        script->changes.count = changes;
        return;
    }
    ARRAY_PUSH(crowd->origin.sources,
               (StartSource){pass->trouble ? FROM_FAILED_PASS : FROM_CLEAN_PASS, index,
                             .goal_is_guessed = crowd->guessed_goals > guessed});
    // One that ran out of time sooner would vanish from the way.
    float seconds = start->bot.frozen_seconds + 1 +
                    nav_seconds_allowed(length_to_last_goal(crowd->experiment, start));
    ARRAY_EACH(const IncidentBot, bot, incident->bots) {
        IncidentBot part =
            bot == passer ? (IncidentBot){0} : part_played(bot, crowd->site->focus.center);
        if (!part.samples.count)
            continue;
        Start *neighbour = bots < MOST_BOTS ? add_bot(crowd, incident, &part, group, false) : NULL;
        if (neighbour)
            neighbour->bot.limit_seconds = seconds;
        bots += neighbour != NULL;
        crowd->left_out += !neighbour;
        ARRAY_FREE(part.samples);
    }
    crowd->failed += pass->trouble != 0;
    crowd->neighbours += bots - 1;
    crowd->changes += incident->changes.count;
    crowd->unread_changes += incident->unread_changes;
}

static char *describe(const CrowdStarts *crowd)
{
    Text text = {0};
    text_format(&text,
                "Each trial is an incident around one of %zu failed and %zu clean passes, with %zu "
                "other bot%s that came near, "
                "%zu retarget%s and %zu change%s to the level.",
                crowd->failed, crowd->origin.sources.count - crowd->failed, crowd->neighbours,
                plural(crowd->neighbours), crowd->retargets, plural(crowd->retargets),
                crowd->changes, plural(crowd->changes));
    if (crowd->given_goal)
        text_add(&text, " The passing bot's goal is the one given.");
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

static const char *why_nothing_runs(const CrowdStarts *crowd)
{
    if (!crowd->site->failed.count)
        return UNREADABLE_LOGS;
    if (!crowd->on_mesh)
        return "the stuck bots were off the mesh: check that it is the one the logs were made "
               "with, and the agent's base_offset";
    return "there is no goal: no stuck bot was moving or had a distant one in goal_x, goal_y and "
           "goal_z; log those columns, or give one with --to X,Y,Z";
}

StartsOrigin add_crowd_starts(const Site *site, const NavVec *goal, const Agents *classes,
                              Experiment *experiment)
{
    CrowdStarts crowd = {site, goal, classes, .experiment = experiment};
    for (size_t i = 0; i < site->incidents.count; i++)
        add_incident(&crowd, i);
    if (crowd.failed)
        crowd.origin.account = describe(&crowd);
    else
        crowd.origin.obstacle = why_nothing_runs(&crowd);
    return crowd.origin;
}
