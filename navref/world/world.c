#include "navref/world/world.h"

#include "navref/box_tree.h"

#include <stdlib.h>

static const float WAIST_HEIGHT = 24; // u

uint32_t nav_world_liquid_at(const NavWorld *world, NavVec feet)
{
    NavVec waist = nav_raised(feet, WAIST_HEIGHT);
    return (nav_world_contents(world, feet) | nav_world_contents(world, waist)) & NAV_LIQUID;
}

uint32_t nav_world_nearest_part(const NavWorld *world, NavVec point, float range, uint32_t mask)
{
    uint32_t nearest = NAV_NO_PART;
    for (uint32_t i = world->part_count; i--;) {
        const NavPart *part = &world->parts[i];
        if (!(part->contents & mask))
            continue;
        float distance = nav_distance(point, nav_box_closest(&part->bounds, point));
        if (distance <= range) {
            nearest = i;
            range = distance;
        }
    }
    return nearest;
}

const char *nav_contents_name(uint32_t contents)
{
    static const char *const by_bit[] = {"solid",  "terrain",  "clip",    "fixture", "breakable",
                                         "mover",  "door",     "water",   "hurt",    "push",
                                         "prop",   "ladder",   "slime",   "lava",    "translucent",
                                         "locked", "teleport", "scripted"};
    size_t bit = 0;
    contents = contents & NAV_TELEPORT ? NAV_TELEPORT : contents;
    while (bit + 1 < sizeof by_bit / sizeof *by_bit && !(contents >> bit & 1))
        bit++;
    return by_bit[bit];
}

void nav_world_release(NavWorld *world)
{
    for (uint32_t i = 0; i < world->part_count; i++)
        free(world->parts[i].name);
    for (uint32_t i = 0; i < world->spawn_count; i++)
        free(world->spawns[i].name);
    free(world->parts);
    free(world->spawns);
    free(world->devices);
    free(world->special_parts);
    if (world->shapes)
        world->collider->free_shapes(world->shapes);
}

void nav_world_free(NavWorld *world)
{
    if (world)
        nav_world_release(world);
    free(world);
}
