// Quake's collision: trees of planes ("hulls"), each the map grown by one size of body, and the
// entities that move or act on a body. A trace uses the hull nearest its size, as the engine does.
#pragma once

#include "navref/world/convex.h"
#include "navref/world/world.h"

#define NAV_QUAKE_ORIGIN_HEIGHT 24.0f // u from a body's soles up to what Quake calls its position

enum { NAV_HULL_POINT, NAV_HULL_PLAYER, NAV_HULL_LARGE, NAV_HULL_COUNT };
enum { NAV_QUAKE_CLASS_BYTES = 32 };
enum { NAV_DEEPEST_HULL = 1024 }; // nodes from a root to a leaf

// A child from 0 up is a node. One below 0 is a leaf, whose contents are ~child.
typedef struct {
    NavPlane plane;
    int32_t front, back; // a point on the plane is in front
} NavHullNode;

typedef enum {
    NAV_QUAKE_WALL, // the world itself, which is entity 0, or a model that never moves
    NAV_QUAKE_DOOR,
    NAV_QUAKE_LIFT,
    NAV_QUAKE_TRAIN,
    NAV_QUAKE_BUTTON,
    NAV_QUAKE_TRIGGER, // fires its target when touched
    NAV_QUAKE_RELAY,   // fires its target when fired
    NAV_QUAKE_TELEPORTER,
    NAV_QUAKE_PUSH,
    NAV_QUAKE_HURT,
    NAV_QUAKE_ITEM,
    NAV_QUAKE_SPAWN, // its `velocity` is the way that it faces
} NavQuakeKind;

typedef struct {
    NavVec shift;
    float wait_seconds; // below 0, the train stops here for good
} NavQuakeStop;

// A shift is a model's displacement from where it was drawn.
typedef struct {
    NavQuakeKind kind;
    uint32_t part; // of the world, or NAV_NO_PART for a trigger, relay, item or spawn
    NavBox bounds; // as drawn; an item's is its position
    int32_t roots[NAV_HULL_COUNT];
    uint32_t name, target; // firing acts on every entity whose name is the target; 0 is none

    NavVec rest, moved; // shifts, as the map starts and once it is set off
    float speed;        // u/s
    float wait_seconds; // before it returns, or can fire again; below 0, never
    bool shot, locked;  // it is set off by damage; it needs a key
    bool secret;        // a door that looks like a wall
    bool toggles;       // a door that stays put until it is fired again
    uint32_t leader;    // the first of the doors that move together with it
    NavBox sensor;      // a body that touches this sets it off, if `senses`
    bool senses;

    uint32_t first_stop, stop_count, loop_stop; // after its last stop a train goes to `loop_stop`
    NavVec exit, velocity; // where a teleporter puts the feet; how it or a push throws a body

    char item_class[NAV_QUAKE_CLASS_BYTES]; // such as "item_health"
    uint32_t item_flags;                    // its spawn flags, which tell its size
} NavQuakeEntity;

typedef struct {
    uint32_t contents;
    uint32_t first_corner, corner_count;
} NavLiquidSurface;

enum { NAV_QUAKE_WHOLE_TREE = INT32_MAX }; // in place of the root of a column that is too intricate

// The world's two smaller hulls again, pruned for each column of a grid. They only save time.
typedef struct {
    NavBox bounds;
    float per_unit; // columns
    uint32_t across, rows;
    int32_t (*roots)[NAV_HULL_LARGE];
    NavHullNode *nodes;
    uint32_t node_count;
} NavQuakeColumns;

// Every array is from malloc. The trees hold no cycle, and none is over NAV_DEEPEST_HULL deep.
typedef struct NavQuakeMap {
    NavHullNode *nodes;
    NavQuakeEntity *entities; // those that are solid come first
    NavQuakeStop *stops;
    NavLiquidSurface *liquids;
    NavVec *liquid_corners;
    uint32_t entity_count, solid_count, liquid_count;
    NavQuakeColumns columns; // may be zeroed
} NavQuakeMap;

// Fills in the columns of a map that has all the rest. False means that memory ran out.
bool nav_quake_cut_columns(NavQuakeMap *map);

extern const NavCollider nav_quake_collider;

// NULL when the world is of another kind.
const NavQuakeMap *nav_world_quake(const NavWorld *world);

// As nav_world_trace, on any world. `shifts` gives one for each solid entity; NULL is all at rest.
NavTrace nav_quake_trace(const NavWorld *world, const NavVec *shifts, NavBox hull, NavVec from,
                         NavVec to, uint32_t mask);

// Against one solid entity alone.
NavTrace nav_quake_trace_entity(const NavWorld *world, uint32_t entity, NavVec shift, NavBox hull,
                                NavVec from, NavVec to);

// As nav_world_contents, but in a Quake map it leaves out the entities, as the engine does.
uint32_t nav_quake_world_contents(const NavWorld *world, NavVec point);

// The contents of the leaf that holds `point`.
uint32_t nav_hull_contents(const NavHullNode *nodes, int32_t root, NavVec point);

void nav_quake_map_free(NavQuakeMap *map);
