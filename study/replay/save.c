// Cuts a replay out of its map, as a scene that replays alone.
#include "study/replay/replay.h"

static const float MARGIN = 128; // u around where bots went or meant to go

enum { TRAILS_PER_ARM = 64 };

static void include(NavBox *region, NavVec point)
{
    *region = nav_box_union(*region, (NavBox){point, point});
}

// Frees the trails.
static void include_trails(NavBox *region, Trails trails)
{
    ARRAY_EACH(const Trail, trail, trails)
        ARRAY_EACH(const NavVec, point, trail->points)
            include(region, *point);
    trails_free(&trails);
}

static NavBox region_of(const Replay *replay)
{
    const Experiment *experiment = &replay->experiment;
    NavVec first = experiment->script.starts.items[0].bot.position;
    NavBox region = {first, first};
    ARRAY_EACH(const Start, start, experiment->script.starts) {
        include(&region, start->bot.position);
        if (start->bot.last_area != NAV_NONE)
            include(&region, experiment->origin.mesh->areas[start->bot.last_area].center);
        ARRAY_EACH(const NavGoal, goal, start->goals)
            include(&region, goal->position);
    }
    include_trails(&region, trails_planned(experiment));
    ARRAY_EACH(const ReplayArm, arm, replay->arms)
        include_trails(&region, trails_of_arm(experiment, arm, TRAILS_PER_ARM));
    return nav_box_grown(region, MARGIN);
}

bool replay_save(const Replay *replay, Text *scene, Error *error)
{
    const Experiment *experiment = &replay->experiment;
    text_add(scene, "# Cut out by snag replay, from ");
    text_add_printable(scene, slice_of(replay->title));
    text_add_char(scene, '\n');
    if (!scene_cut(experiment->origin.mesh, experiment->origin.world, region_of(replay), scene,
                   error))
        return false;
    ARRAY_EACH(NavAgent *const, agent, experiment->known_agents.defined)
        agents_write(&experiment->known_agents, *agent, &experiment->frame, scene);
    script_write(&experiment->script, experiment->origin.mesh, &experiment->frame, scene);
    return true;
}
