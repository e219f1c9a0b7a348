#include "navref/trial/follower.h"

#include <string.h>

// A bake rounds the floor up to whole cells. Godot's usually lies 0.5 m above it.
static const float BAKED_MESH_FLOAT = NAV_METRES(0.9);

NavFit nav_agent_rest(const NavAgent *agent, const NavLevel *level, NavVec point)
{
    NavFit fit = nav_agent_fit(agent, level->world, point, agent->width / 2);
    if (!fit.found || !level->mesh->kind->has_surface)
        return fit;
    float depth = nav_max(agent->step_height, level->mesh->kind->has_sides ? 0 : BAKED_MESH_FLOAT);
    NavTrace down = nav_level_trace(level, nav_agent_hull(agent, fit.crouched), fit.position,
                                    nav_raised(point, -depth));
    fit.position = down.end;
    fit.found = down.fraction < 1 && down.normal.z >= NAV_GROUND_NORMAL_Z;
    return fit;
}

const NavAgent *nav_preset_named(const NavFollower *follower, const char *name)
{
    for (uint32_t i = 0; i < follower->preset_count; i++)
        if (strcmp(follower->presets[i]->name, name) == 0)
            return follower->presets[i];
    return NULL;
}

bool nav_fixes_add_named(const NavFollower *follower, const char *name, NavFixSet *fixes)
{
    bool all = strcmp(name, "all") == 0, known = all || strcmp(name, "none") == 0;
    for (uint32_t i = 0; i < follower->fix_count; i++) {
        const NavFix *fix = &follower->fixes[i];
        if (all || strcmp(name, fix->name) == 0 || (fix->set && strcmp(name, fix->set) == 0)) {
            *fixes |= 1U << i;
            known = true;
        }
    }
    return known;
}
