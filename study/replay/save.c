// Cuts a replay out of its map, as a scene that replays alone.
#include "study/replay/replay.h"

#include "core/files.h"
#include "ingest/maps/detour/tile_frame.h"
#include "ingest/maps/detour/write.h"
#include "ingest/trials/followers.h"
#include "navref/mesh/filter.h"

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

#define ATTACH_INSTEAD HINT "attach the mesh, the world and any logs to the report instead"

static bool save_polygons(const Replay *replay, const char *path, SavedReplay *saved, Error *error)
{
    const Experiment *experiment = &replay->experiment;
    const NavTileSet *set = experiment->origin.mesh->tiles;
    for (int type = 0; type < NAV_AREA_TYPE_COUNT; type++)
        if (set->enter_costs[type] > 0 || set->missing_layers[type] & NAV_USUAL_LAYERS)
            return FAIL(error,
                        "--save: a scene cannot hold Godot's layers or enter costs" ATTACH_INSTEAD);
    if (!set->tile_count || !(set->layer_count ? tset_write : mset_write)(set, &saved->mesh))
        return FAIL(error, "--save: this mesh is too large for a Detour file" ATTACH_INSTEAD);
    saved->mesh_path = mem_format("%s.%s", path, set->layer_count ? "tset" : "mset");
    scene_cut_beside(path_name(saved->mesh_path), set, experiment->given_world, region_of(replay),
                     &saved->scene);
    return changes_write(&experiment->script.changes, experiment->script.group_count, &TILE_FRAME,
                         &saved->scene) ||
           FAIL(error, "--save: each pass has obstacles or switches of its own, and a scene has "
                       "one set" ATTACH_INSTEAD);
}

bool replay_save(const Replay *replay, const char *path, SavedReplay *saved, Error *error)
{
    const Experiment *experiment = &replay->experiment;
    const NavLevel *level = &experiment->origin;
    const Frame *frame = level->mesh->tiles ? &TILE_FRAME : &experiment->frame;
    Text *scene = &saved->scene;
    text_add(scene, "# Cut out by snag replay, from ");
    text_add_printable(scene, slice_of(replay->title));
    if (experiment->follower != follower_for_mesh(level->mesh)) {
        text_add(scene, "\n# Replay it with --follower ");
        text_add_printable(scene, slice_of(follower_label(experiment->follower)));
    }
    text_add_char(scene, '\n');
    if (level->mesh->tiles ? !save_polygons(replay, path, saved, error)
                           : !scene_cut(level->mesh, level->world, region_of(replay), scene, error))
        return false;
    ARRAY_EACH(NavAgent *const, agent, experiment->known_agents.defined)
        agents_write(&experiment->known_agents, *agent, frame, scene);
    script_write(&experiment->script, level->mesh, frame, scene);
    return true;
}
