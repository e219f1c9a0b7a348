// What bodies collide with: one trace and one contents query, whatever the shapes behind them.
// A finished world is read-only, and any number of threads may query it.
#pragma once

#include "navref/world/device.h"

#include <stddef.h>
#include <stdint.h>

#define NAV_NO_PART UINT32_MAX
#define NAV_MAP_ITSELF "the map's own geometry" // names a part that is all of its walls and floors
#define NAV_TRACE_GAP 0.03125f                  // u that a trace stops short of a surface
#define NAV_GROUND_NORMAL_Z 0.7f // the least rise of a normal that a body can stand on

// What a part of the world is. Each part has one of these bits, and may have qualifiers besides.
enum {
    NAV_SOLID = 1 << 0,
    NAV_TERRAIN = 1 << 1,   // triangles: a surface with nothing behind it
    NAV_CLIP = 1 << 2,      // stops bodies, but not sight
    NAV_FIXTURE = 1 << 3,   // a solid entity that stays where it is
    NAV_BREAKABLE = 1 << 4, // where it stands when the map starts, like the next two
    NAV_MOVER = 1 << 5,
    NAV_DOOR = 1 << 6,
    NAV_WATER = 1 << 7,
    NAV_HURT = 1 << 8,
    NAV_PUSH = 1 << 9,  // a volume that pushes or teleports
    NAV_PROP = 1 << 10, // of unknown shape: no trace hits it, and its bounds may be a point
    NAV_LADDER = 1 << 11,
    NAV_SLIME = 1 << 12, // in Quake maps, where liquids belong to no part
    NAV_LAVA = 1 << 13,
    NAV_TRANSLUCENT = 1 << 14, // water in which the jump key gives no kick
    NAV_LOCKED = 1 << 15,      // a door that bots cannot open
    NAV_TELEPORT = 1 << 16,    // a push that is a teleport
    NAV_SCRIPTED = 1 << 17,    // a door or a push that works in ways that are not known
    NAV_QUALIFIERS = NAV_LADDER | NAV_TRANSLUCENT | NAV_LOCKED | NAV_TELEPORT | NAV_SCRIPTED,

    NAV_LIQUID = NAV_WATER | NAV_SLIME | NAV_LAVA,

    // Other doors open for whoever walks up to them.
    NAV_BLOCKS_SIGHT = NAV_SOLID | NAV_TERRAIN | NAV_FIXTURE | NAV_BREAKABLE | NAV_MOVER,
    NAV_BLOCKS_BODY = NAV_BLOCKS_SIGHT | NAV_CLIP | NAV_LOCKED,

    // What acts on a body in the game in ways that a trace cannot show.
    NAV_UNSIMULATED =
        NAV_BREAKABLE | NAV_MOVER | NAV_DOOR | NAV_WATER | NAV_PUSH | NAV_PROP | NAV_SCRIPTED,
};

// A thing that a trace can name: a brush, an entity, a patch of terrain, a scene's solid.
typedef struct {
    char *name; // such as "brush 12" or "func_door gate"; may hold any bytes from the map
    uint32_t contents;
    NavBox bounds;
    uint32_t device; // its number among the world's, from 1; 0 for none
    uint32_t first_shape, shape_count;
} NavPart;

typedef struct {
    char *name;      // its class, such as "info_player_start"
    NavVec position; // of the feet
} NavSpawn;

typedef struct {
    float fraction; // of the way that the box got; 1 when it hit nothing
    NavVec end;
    NavVec normal;     // of the surface hit; zero when there is none
    uint32_t part;     // what it hit, else what it began in, else NAV_NO_PART
    uint32_t contents; // of that part, or 0
    bool start_solid;  // it began inside a solid, which does not stop it if it gets out
    bool all_solid;    // and it never got out: `fraction` is 0
} NavTrace;

static inline bool nav_trace_is_clear(NavTrace trace)
{
    return trace.fraction == 1 && !trace.start_solid;
}

// A convex polygon, anticlockwise from above, that lasts for the call.
typedef void NavFloorVisit(void *context, const NavVec *corners, uint32_t corner_count);

typedef struct NavWorld NavWorld;

// One kind of shapes. Call these through the functions below.
typedef struct {
    NavTrace (*trace)(const NavWorld *world, const NavBox *hull, NavVec from, NavVec to,
                      uint32_t mask);
    uint32_t (*contents)(const NavWorld *world, NavVec point);
    void (*visit_floors)(const NavWorld *world, NavFloorVisit *visit, void *context);
    void (*visit_liquids)(const NavWorld *world, uint32_t mask, NavFloorVisit *visit,
                          void *context); // may be NULL
    void (*free_shapes)(void *shapes);
} NavCollider;

struct NavWorld {
    const NavCollider *collider;
    void *shapes; // the collider's own
    NavPart *parts;
    NavSpawn *spawns;
    NavDevice *devices;
    uint32_t *special_parts; // those that are ladders or water, or have a device
    uint32_t part_count, spawn_count, device_count, special_count;
    NavBox bounds;     // of the parts
    bool approximated; // made from a mesh alone, so it holds nothing that the mesh does not show
};

// Sweeps `hull`, a box around the moving point, against the parts that have a bit of `mask`.
// A zeroed hull is a ray. Touching a surface is not being inside it, and a box slides along what
// it touches. With `from` equal to `to`, `start_solid` tells whether the box fits there.
static inline NavTrace nav_world_trace(const NavWorld *world, NavBox hull, NavVec from, NavVec to,
                                       uint32_t mask)
{
    return world->collider->trace(world, &hull, from, to, mask);
}

// The same sweep against one part alone, whatever it is, after `pose` has moved it.
NavTrace nav_world_trace_part(const NavWorld *world, uint32_t index, NavPose pose, NavBox hull,
                              NavVec from, NavVec to);

static inline bool nav_contents_have_device(uint32_t contents)
{
    return contents & (NAV_DOOR | NAV_BREAKABLE | NAV_PUSH) &&
           !(contents & (NAV_LOCKED | NAV_SCRIPTED));
}

// NULL when it has none, as in Quake maps, whose entities are in quake.h.
static inline const NavDevice *nav_part_device(const NavWorld *world, const NavPart *part)
{
    return part->device ? &world->devices[part->device - 1] : NULL;
}

// The same sweep against one box, such as another body. `part` is NAV_NO_PART and `contents` 0.
NavTrace nav_trace_box(NavBox obstacle, NavBox hull, NavVec from, NavVec to);

// All that a sweep of the hull passes through is inside this.
static inline NavBox nav_box_swept(NavBox hull, NavVec from, NavVec to)
{
    NavVec low = {nav_min(from.x, to.x), nav_min(from.y, to.y), nav_min(from.z, to.z)};
    NavVec high = {nav_max(from.x, to.x), nav_max(from.y, to.y), nav_max(from.z, to.z)};
    return (NavBox){nav_add(low, hull.min), nav_add(high, hull.max)};
}

// Makes `trace` the answer for its own obstacles and those of `other`, the same sweep, together.
static inline void nav_trace_merge(NavTrace *trace, const NavTrace *other)
{
    bool start_solid = trace->start_solid || other->start_solid;
    if (other->fraction < trace->fraction ||
        (other->start_solid && trace->part == NAV_NO_PART && trace->fraction == 1))
        *trace = *other;
    trace->start_solid = start_solid;
}

// The bits of every part that the point is inside. A point on top of a part is not inside it.
static inline uint32_t nav_world_contents(const NavWorld *world, NavVec point)
{
    return world->collider->contents(world, point);
}

// Each surface level enough to stand on that is not buried in a solid, for figures.
static inline void nav_world_visit_floors(const NavWorld *world, NavFloorVisit *visit,
                                          void *context)
{
    world->collider->visit_floors(world, visit, context);
}

// The top of each liquid that has a bit of `mask`, for figures. Only Quake maps give them.
static inline void nav_world_visit_liquids(const NavWorld *world, uint32_t mask,
                                           NavFloorVisit *visit, void *context)
{
    if (world->collider->visit_liquids)
        world->collider->visit_liquids(world, mask, visit, context);
}

// The NAV_LIQUID bits at a body's soles or its waist, such as where it died.
uint32_t nav_world_liquid_at(const NavWorld *world, NavVec feet);

// The part with a bit of `mask` whose bounds are nearest, within `range`; else NAV_NO_PART.
// Looks at every part.
uint32_t nav_world_nearest_part(const NavWorld *world, NavVec point, float range, uint32_t mask);

// "solid", "door", "water" and so on, for the lowest bit of `contents`, which is not 0.
const char *nav_contents_name(uint32_t contents);

void nav_world_free(NavWorld *world);

// For builders: frees what `world` holds, but not `world`.
void nav_world_release(NavWorld *world);
