// Bake a navigation mesh, ask it for paths, change it while the game runs, and move crowds over it.
// Recast and Detour do the work. For C99 and C++; link navref::detour.
//
// All is y up and in metres, at most 25,400 m from 0. Floors wind anticlockwise from above.
// Zero a struct, or start from its defaults, before filling it in.
#ifndef NAVREF_DETOUR_H
#define NAVREF_DETOUR_H

#include "navref.h"

#ifdef __cplusplus
extern "C" {
#endif

#define NAVREF_DETOUR_VERSION 1

// A function that can fail returns one of these, which lasts for ever, or NULL when all went well.
typedef struct {
    const char *what, *hint;
} NavrefError;

// Area types are yours to name: 0 is the plain floor, and 1 to 31 might be mud, water or a jump.
enum { NAVREF_AREA_TYPES = 32, NAVREF_AREA_HOLE = 255 };

// ---- Baking ----

typedef struct {
    float agent_radius, agent_height, agent_climb; // 0.6, 2 and 0.9
    float agent_slope;                             // 45 degrees
    float cell_size, cell_height;                  // 0.3 and 0.2
    int tile_cells;                                // 48 along a side; from 8 to 255
    float edge_error;                              // 1.3 cells by which an edge may stray
    float least_island;                            // 0 square metres; smaller ones are dropped
    NavrefBox bounds; // all that the level may grow to; when empty, the geometry's
} NavrefBakeSettings;

NavrefBakeSettings navref_bake_defaults(void);

// Gives its area type to the floor within an upright convex prism.
typedef struct {
    const NavrefPoint *corners; // 3 to 12; their y is not used
    size_t corner_count;
    float low, high;
    uint8_t area_type;
} NavrefVolume;

typedef struct {
    const NavrefPoint *vertices;
    size_t vertex_count;
    const uint32_t *indices;   // three for each triangle
    const uint8_t *area_types; // one for each triangle, or NULL
    size_t triangle_count;
    const NavrefVolume *volumes;
    size_t volume_count;
} NavrefGeometry;

// A way between two places that cannot be walked between, in one tile or two neighbours.
typedef struct {
    NavrefPoint from, to;
    int one_way;
    uint8_t area_type;
} NavrefOffMeshLink;

// Any number of threads may query and change one at once. A change is whole when it returns; one
// that fails may leave the tiles that it touched old or empty, until it is tried again.
typedef struct NavrefMesh NavrefMesh;

// Keeps none of its arguments. On failure `*mesh` is NULL. Free a mesh after its queries and
// crowds; each of the three free functions accepts NULL.
const NavrefError *navref_mesh_bake(const NavrefBakeSettings *settings,
                                    const NavrefGeometry *geometry, const NavrefOffMeshLink *links,
                                    size_t link_count, NavrefMesh **mesh);
void navref_mesh_free(NavrefMesh *mesh);

// ---- Changes ----

// Bakes again the tiles that touch `changed`, from the level as it is now; obstacles stay.
// `tile_count`, unless NULL, gets how many that was.
const NavrefError *navref_mesh_rebuild(NavrefMesh *mesh, const NavrefGeometry *geometry,
                                       NavrefBox changed, size_t *tile_count);

// An upright box, or a cylinder as wide as its size's x.
typedef struct {
    NavrefPoint base; // the middle of its underside
    NavrefPoint size;
    float yaw; // degrees, anticlockwise from above
    int cylinder;
} NavrefObstacle;

// Cuts a hole, wider than the obstacle by the agent's radius, in place of any other with this `id`.
// With no obstacle, it closes that hole.
const NavrefError *navref_mesh_carve(NavrefMesh *mesh, uint32_t id, const NavrefObstacle *obstacle);

// `link` is an index into those that were baked, which all begin switched on.
const NavrefError *navref_mesh_switch_link(NavrefMesh *mesh, size_t link, int on);

// ---- Queries ----

typedef struct {
    uint32_t excluded;              // bit n forbids area type n
    float costs[NAVREF_AREA_TYPES]; // of a metre: 1 or more, and 0 stands for 1
} NavrefFilter;

// One thread's scratch memory. Each query takes a filter, which may be NULL. A point is on the mesh
// when a polygon is within 2 m across and 4 m in height; one that is not gives a zeroed answer.
typedef struct NavrefQuery NavrefQuery;

const NavrefError *navref_query_new(NavrefMesh *mesh, NavrefQuery **query);
void navref_query_free(NavrefQuery *query);

typedef struct {
    NavrefPoint position;
    int takes_link; // the way to the next corner is an off-mesh link
} NavrefCorner;

// Writes the path's first `capacity` corners. With 0, `corners` may be NULL.
const NavrefError *navref_query_path(NavrefQuery *query, const NavrefFilter *filter,
                                     NavrefPoint from, NavrefPoint to, NavrefCorner *corners,
                                     size_t capacity, NavrefPath *path);

typedef struct {
    int on_mesh; // the point that was asked about
    int hit;
    NavrefPoint point;  // where a ray ends, if it hits nothing
    NavrefPoint normal; // of an edge: level, and into the mesh
    float distance;
} NavrefHit;

// The nearest point of the mesh within `reach`, which takes the place of the usual 2 m and 4 m.
const NavrefError *navref_query_nearest(NavrefQuery *query, const NavrefFilter *filter,
                                        NavrefPoint point, float reach, NavrefHit *hit);

// Walks straight along the mesh toward `to`, until an edge stops it.
const NavrefError *navref_query_raycast(NavrefQuery *query, const NavrefFilter *filter,
                                        NavrefPoint from, NavrefPoint to, NavrefHit *hit);

const NavrefError *navref_query_closest_edge(NavrefQuery *query, const NavrefFilter *filter,
                                             NavrefPoint point, NavrefHit *hit);

// Writes the first `capacity` of the mesh's triangles, as for drawing it, and gives their number.
const NavrefError *navref_query_triangles(NavrefQuery *query, const NavrefFilter *filter,
                                          NavrefTriangle *triangles, size_t capacity,
                                          size_t *count);

// ---- Crowds ----

typedef struct {
    float radius, height;      // 0.6 and 2
    float speed, acceleration; // 3.5 and 8
    float stopping_distance;   // 0
    int avoidance;             // 4, the best; 0 is none
    float separation;          // 0; how hard it keeps away from others, such as 2
    int auto_braking;          // 1
    int auto_repath;           // 1; without it, it stops when a change breaks its path
    NavrefFilter filter;       // a crowd may have 16 different ones
} NavrefAgentSettings;

NavrefAgentSettings navref_agent_defaults(void);

typedef enum {
    NAVREF_AGENT_ABSENT, // no agent has that number
    NAVREF_AGENT_IDLE,
    NAVREF_AGENT_PLANNING,
    NAVREF_AGENT_WALKING,
    NAVREF_AGENT_ON_LINK,
    NAVREF_AGENT_ARRIVED,
    NAVREF_AGENT_OFF_MESH // it goes on when the mesh is back under it
} NavrefAgentState;

typedef struct {
    NavrefAgentState state;
    int lacks_path; // to its goal; it may be walking a part of the way
    NavrefPoint position, velocity;
} NavrefAgent;

// For one thread at a time, while others may query and change its mesh.
typedef struct NavrefCrowd NavrefCrowd;

// For up to `capacity` agents and posts, at most 65,535, none wider than `largest_radius`.
const NavrefError *navref_crowd_new(NavrefMesh *mesh, size_t capacity, float largest_radius,
                                    NavrefCrowd **crowd);
void navref_crowd_free(NavrefCrowd *crowd);

// Both give a number, which is used again after its removal. A post is an obstacle that leaves the
// mesh alone: agents steer around it, and cannot push it.
const NavrefError *navref_crowd_add(NavrefCrowd *crowd, const NavrefAgentSettings *settings,
                                    NavrefPoint position, size_t *agent);
const NavrefError *navref_crowd_add_post(NavrefCrowd *crowd, NavrefPoint base, float radius,
                                         float height, size_t *post);
void navref_crowd_remove(NavrefCrowd *crowd, size_t agent);

const NavrefError *navref_crowd_set_goal(NavrefCrowd *crowd, size_t agent, NavrefPoint goal);

// Puts the agent there, at rest and with no goal. On failure it is as it was.
const NavrefError *navref_crowd_warp(NavrefCrowd *crowd, size_t agent, NavrefPoint position);

// Slides the agent along the mesh, as far as that allows.
const NavrefError *navref_crowd_move(NavrefCrowd *crowd, size_t agent, NavrefPoint offset);

// By up to 1 s; 0 does nothing.
const NavrefError *navref_crowd_step(NavrefCrowd *crowd, float seconds);

NavrefAgent navref_crowd_agent(const NavrefCrowd *crowd, size_t agent);

#ifdef __cplusplus
}
#endif

#endif
