#include "navref/build/draft.h"
#include "navref/mesh/builder.h"

#include <stdlib.h>

static NavVec floor_at(const Draft *draft, uint32_t seat)
{
    return nav_raised(draft_feet(draft, seat), -NAV_TRACE_GAP);
}

static NavMesh *mesh_of(Draft *draft)
{
    NavMeshBuilder builder = {0};
    for (uint32_t i = 0, count = 0; i < draft->seat_count; i++) {
        if (draft->seats[i].removed)
            continue;
        NavVec floor = floor_at(draft, i);
        draft->seats[i].node = count++;
        nav_mesh_add_area(&builder, draft->seats[i].node, &floor, 1, 0);
    }
    for (uint32_t i = 0; i < draft->seat_count; i++) {
        const Seat *seat = &draft->seats[i];
        for (const DraftLink *link = seat->links; link < seat->links + seat->link_count; link++)
            nav_mesh_add_link(&builder, (NavLink){seat->node, draft->seats[link->to].node,
                                                  link->kind, floor_at(draft, i),
                                                  floor_at(draft, link->to), NAV_NO_SIDE});
    }
    return nav_mesh_finish(&builder);
}

static NavWaypointStatus take_samples(Draft *draft, const NavWorld *world, bool bottom_check)
{
    draft->shifts = calloc(draft->map->solid_count, sizeof *draft->shifts);
    if (!draft->shifts)
        return NAV_WAYPOINTS_NO_MEMORY;
    draft->shut = nav_quake_space(world);
    draft->shut.mask &= ~(uint32_t)NAV_MOVER;
    draft->open = draft->shut;
    draft->open.shifts = draft->shifts;
    nav_draft_open_doors(draft);
    return nav_samples_take(&draft->samples, &draft->open, bottom_check);
}

static NavMesh *build(Draft *draft, uint32_t most_nodes)
{
    draft->seat_of = calloc(draft->samples.count, sizeof *draft->seat_of);
    draft->owner_of = calloc(draft->samples.count, sizeof *draft->owner_of);
    if (!draft->seat_of || !draft->owner_of)
        return NULL;
    for (uint32_t i = 0; i < draft->samples.count; i++)
        draft->seat_of[i] = draft->owner_of[i] = NAV_NONE;
    nav_draft_add_machines(draft);
    nav_draft_spread_seats(draft);
    nav_draft_add_ways(draft);
    if (most_nodes && !draft->failed)
        nav_draft_thin(draft, most_nodes);
    if (!draft->failed)
        nav_draft_leave_stairs(draft);
    return draft->failed ? NULL : mesh_of(draft);
}

NavWaypoints nav_waypoints_generate(const NavWorld *world, NavWaypointOptions options)
{
    Draft draft = {.map = nav_world_quake(world),
                   .walk = options.bottom_check ? NAV_GAIT_FIRM : NAV_GAIT_OVERHANG};
    if (!draft.map)
        return (NavWaypoints){.status = NAV_WAYPOINTS_NOT_QUAKE};
    NavWaypoints made = {.status = take_samples(&draft, world, options.bottom_check)};
    if (made.status == NAV_WAYPOINTS_MADE) {
        made.mesh = build(&draft, options.most_nodes);
        made.thinned = made.mesh ? draft.seat_count - made.mesh->area_count : 0;
        made.status = made.mesh ? NAV_WAYPOINTS_MADE : NAV_WAYPOINTS_NO_MEMORY;
    }
    made.samples = draft.samples.count;
    made.overhangs = draft.samples.overhangs;
    nav_samples_free(&draft.samples);
    free(draft.shifts);
    free(draft.seat_of);
    free(draft.owner_of);
    free(draft.seats);
    return made;
}
