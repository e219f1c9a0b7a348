// All that C asks of Recast and Detour. Nothing here locks or checks: the callers do.
#pragma once

#include "navref/detour/crowd.h"

enum {
    NAV_MOST_LAYERS = 32, // at one place in the grid; Detour's queries look at no more
    NAV_MOST_SEARCHED = 65535,
    NAV_FILTER_BITS = 16,
};

extern const NavProblem NAV_TOO_MANY_LAYERS;

// The library's own objects.
typedef struct dtNavMesh dtNavMesh;
typedef struct dtNavMeshQuery dtNavMeshQuery;
typedef struct dtCrowd dtCrowd;

// One place in the grid of tiles, with the border that baking it needs.
typedef struct {
    int32_t x, z, border_cells;
    NavBox bounds;
    const uint32_t *triangles; // indices
    uint32_t triangle_count;
} NavColumn;

// A filter as Detour takes it: polygons pass when they have the flag.
typedef struct {
    uint16_t flag;
    float costs[NAV_AREA_TYPE_COUNT];
} NavPass;

typedef struct {
    uint32_t polygon; // 0 for none
    NavVec point;
} NavFoothold;

// Room for NAV_MOST_SEARCHED of each.
typedef struct {
    uint32_t *polygons;
    NavVec *points;
    uint8_t *flags;
    NavPathCorner *corners;
} NavPathScratch;

typedef struct {
    bool valid, on_link, planning, replanning, has_path;
    bool ends_short; // its corridor does not reach the polygon that it was sent to
    bool end_in_sight;
    NavVec position, velocity;
} NavCrowdReading;

typedef struct {
    // The caller frees the cells of `count` layers, even after a problem.
    const NavProblem *(*voxelise)(const NavBake *bake, const NavColumn *column,
                                  NavLayer layers[NAV_MOST_LAYERS], uint32_t *count);
    const NavProblem *(*contour)(const NavTileSet *set, const NavLayer *layer, int32_t spare_slots,
                                 NavTile *tile);

    // A mesh borrows its tiles, and writes into them.
    dtNavMesh *(*mesh_new)(const NavTileSet *set, uint32_t most_tiles, uint32_t most_polygons);
    void (*mesh_free)(dtNavMesh *mesh);
    bool (*mesh_add)(dtNavMesh *mesh, const NavTile *tile);
    void (*mesh_remove)(dtNavMesh *mesh, const NavTile *tile);
    void (*mesh_sever)(dtNavMesh *mesh, uint32_t from_polygon, uint32_t to_polygon);
    bool (*mesh_joins)(const dtNavMesh *mesh, const NavTile *tile, int32_t link);

    dtNavMeshQuery *(*query_new)(const dtNavMesh *mesh);
    void (*query_free)(dtNavMeshQuery *query);
    NavFoothold (*nearest)(const dtNavMeshQuery *query, const NavPass *pass, NavVec point,
                           NavVec reach);
    NavPath (*path)(const dtNavMeshQuery *query, const NavPass *pass, NavFoothold from,
                    NavFoothold to, const NavPathScratch *scratch);
    NavEdgeHit (*raycast)(const dtNavMeshQuery *query, const NavPass *pass, NavFoothold from,
                          NavVec to, const NavPathScratch *scratch);
    NavEdgeHit (*edge)(const dtNavMeshQuery *query, const NavPass *pass, NavFoothold from);

    // Agents go by the index that `crowd_add` gives. With no foothold's polygon, one is a post.
    dtCrowd *(*crowd_new)(dtNavMesh *mesh, uint32_t capacity, float largest_radius);
    void (*crowd_free)(dtCrowd *crowd);
    void (*crowd_set_pass)(dtCrowd *crowd, uint32_t index, const NavPass *pass);
    int (*crowd_add)(dtCrowd *crowd, const NavCrowdParams *params, uint32_t pass, NavFoothold at,
                     NavVec velocity);
    void (*crowd_remove)(dtCrowd *crowd, int agent);
    void (*crowd_send)(dtCrowd *crowd, int agent, NavFoothold goal); // no polygon stops it
    void (*crowd_drive)(dtCrowd *crowd, int agent, NavVec velocity);
    void (*crowd_move)(dtCrowd *crowd, int agent, dtNavMeshQuery *query, NavVec offset);
    void (*crowd_step)(dtCrowd *crowd, float seconds);
    NavCrowdReading (*crowd_read)(dtCrowd *crowd, int agent);
} NavBridge;

// NULL in a build without the library.
const NavBridge *nav_bridge(void);
