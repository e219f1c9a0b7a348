#include "study/level/world_fit.h"

// With this share of the areas in solid or over nothing, the world is not the mesh's.
static const double MOST_MISPLACED = 0.25;

char *world_misfit(const NavMesh *mesh, const NavWorld *world, const NavAgent *agent)
{
    size_t misplaced = 0;
    for (uint32_t i = 0; !world->approximated && i < mesh->area_count; i++) {
        NavVec feet = mesh->areas[i].center;
        NavTrace trace = nav_world_trace(world, (NavBox){0}, nav_raised(feet, agent->height / 2),
                                         nav_raised(feet, -agent->height), NAV_BLOCKS_BODY);
        misplaced += trace.all_solid || (trace.fraction == 1 && mesh->kind->has_surface);
    }
    if ((double)misplaced <= MOST_MISPLACED * mesh->area_count)
        return NULL;
    bool is_baked = mesh->kind->has_surface && !mesh->kind->has_sides;
    return mem_format(
        "%zu of the mesh's %u areas are not on the world's floor. Check that both are "
        "of the same version of the same map%s",
        misplaced, mesh->area_count,
        is_baked ? ". An OBJ with another up axis or unit than the mesh's needs a "
                   "first line such as '# up=z' or '# units=cm'"
                 : "");
}

void warn_of_world_misfit(const MeshFile *mesh, const NavWorld *world, const NavAgent *agent,
                          Warnings *warnings)
{
    char *misfit = world ? world_misfit(mesh->mesh, world, agent) : NULL;
    if (misfit)
        warn(warnings, "world_mismatch", "%s: results against the world mean little, since %s.",
             mesh->path, misfit);
    free(misfit);
}
