// Detour's mesh, and the questions that it answers.
#include "navref/detour/recast/parts.h"

#include <cfloat>

namespace
{

dtNavMesh *mesh_new(const NavTileSet *set, uint32_t most_tiles, uint32_t most_polygons)
{
    const dtNavMeshParams params{{set->origin.x, set->origin.y, set->origin.z},
                                 set->tile_width,
                                 set->tile_depth,
                                 static_cast<int>(most_tiles),
                                 static_cast<int>(most_polygons)};
    dtNavMesh *mesh = dtAllocNavMesh();
    if (mesh && dtStatusSucceed(mesh->init(&params)))
        return mesh;
    dtFreeNavMesh(mesh);
    return nullptr;
}

bool mesh_add(dtNavMesh *mesh, const NavTile *tile)
{
    return dtStatusSucceed(mesh->addTile(reinterpret_cast<uint8_t *>(tile->header),
                                         static_cast<int>(tile->size), 0, 0, nullptr));
}

void mesh_remove(dtNavMesh *mesh, const NavTile *tile)
{
    const NavTileHeader &header = *tile->header;
    mesh->removeTile(mesh->getTileRefAt(header.x, header.z, header.layer), nullptr, nullptr);
}

bool leads_to(const dtNavMesh &mesh, dtPolyRef from, dtPolyRef to)
{
    const dtMeshTile *tile = nullptr;
    const dtPoly *polygon = nullptr;
    mesh.getTileAndPolyByRefUnsafe(from, &tile, &polygon);
    for (unsigned i = polygon->firstLink; i != DT_NULL_LINK; i = tile->links[i].next)
        if (tile->links[i].ref == to)
            return true;
    return false;
}

// Removes the ways from one polygon to the other: over their edge, and over off-mesh links.
void mesh_sever(dtNavMesh *mesh, uint32_t from, uint32_t to)
{
    const dtMeshTile *tile = nullptr;
    const dtPoly *found = nullptr;
    mesh->getTileAndPolyByRefUnsafe(from, &tile, &found);
    dtPoly &polygon = tile->polys[found - tile->polys];
    for (unsigned *next = &polygon.firstLink; *next != DT_NULL_LINK;) {
        dtLink &link = tile->links[*next];
        if (link.ref != to &&
            !(mesh->getOffMeshConnectionByRef(link.ref) && leads_to(*mesh, link.ref, to))) {
            next = &link.next;
            continue;
        }
        if (link.edge < polygon.vertCount && !(polygon.neis[link.edge] & DT_EXT_LINK))
            polygon.neis[link.edge] = 0;
        *next = link.next;
    }
}

// The link must reach a polygon at each end, and be reachable from each end that it starts at.
bool mesh_joins(const dtNavMesh *mesh, const NavTile *stored, int32_t index)
{
    const NavTileLink &link = stored->links[index];
    const dtMeshTile *tile =
        mesh->getTileAt(stored->header->x, stored->header->z, stored->header->layer);
    const dtPolyRef own = mesh->getPolyRefBase(tile) | link.polygon;
    bool joined[2] = {false, false};
    for (unsigned i = tile->polys[link.polygon].firstLink; i != DT_NULL_LINK;
         i = tile->links[i].next) {
        const bool at_end = tile->links[i].edge != 0;
        joined[at_end] |=
            (at_end && !(link.two_way & 1)) || leads_to(*mesh, tile->links[i].ref, own);
    }
    return joined[0] && joined[1];
}

dtNavMeshQuery *query_new(const dtNavMesh *mesh)
{
    dtNavMeshQuery *query = dtAllocNavMeshQuery();
    if (query && dtStatusSucceed(query->init(mesh, NAV_MOST_SEARCHED)))
        return query;
    dtFreeNavMeshQuery(query);
    return nullptr;
}

NavFoothold nearest(const dtNavMeshQuery *query, const NavPass *pass, NavVec point, NavVec reach)
{
    const dtQueryFilter filter = filter_for(*pass);
    NavFoothold found{};
    query->findNearestPoly(floats(point), floats(reach), &filter, &found.polygon,
                           floats(found.point));
    return found;
}

NavPath path(const dtNavMeshQuery *query, const NavPass *pass, NavFoothold from, NavFoothold to,
             const NavPathScratch *scratch)
{
    const dtQueryFilter filter = filter_for(*pass);
    int polygons = 0, corners = 0;
    const dtStatus status =
        query->findPath(from.polygon, to.polygon, floats(from.point), floats(to.point), &filter,
                        scratch->polygons, &polygons, NAV_MOST_SEARCHED);
    NavPath result{};
    result.status = NAV_PATH_PARTIAL;
    result.corners = scratch->corners;
    if (!polygons)
        return result;
    // Detour calls a path to the nearest reachable polygon a success too.
    NavVec end = to.point;
    if (scratch->polygons[polygons - 1] == to.polygon)
        result.status = NAV_PATH_COMPLETE;
    else
        query->closestPointOnPoly(scratch->polygons[polygons - 1], floats(to.point), floats(end),
                                  nullptr);
    result.search_cut_short =
        result.status == NAV_PATH_PARTIAL && dtStatusDetail(status, DT_OUT_OF_NODES);
    query->findStraightPath(floats(from.point), floats(end), scratch->polygons, polygons,
                            floats(*scratch->points), scratch->flags, nullptr, &corners,
                            NAV_MOST_SEARCHED);
    for (int i = 0; i < corners; i++)
        scratch->corners[i] = {scratch->points[i],
                               (scratch->flags[i] & DT_STRAIGHTPATH_OFFMESH_CONNECTION) != 0};
    result.corner_count = static_cast<uint32_t>(corners);
    return result;
}

NavEdgeHit raycast(const dtNavMeshQuery *query, const NavPass *pass, NavFoothold from, NavVec to,
                   const NavPathScratch *scratch)
{
    const dtQueryFilter filter = filter_for(*pass);
    NavEdgeHit hit{};
    float fraction = 0;
    int crossed = 0;
    query->raycast(from.polygon, floats(from.point), floats(to), &filter, &fraction,
                   floats(hit.normal), scratch->polygons, &crossed, NAV_MOST_SEARCHED);
    hit.on_mesh = true;
    hit.hit = fraction <= 1;
    const NavVec end = nav_between(from.point, to, nav_min(fraction, 1));
    query->closestPointOnPoly(crossed ? scratch->polygons[crossed - 1] : from.polygon, floats(end),
                              floats(hit.point), nullptr);
    hit.distance = nav_distance(from.point, hit.point);
    return hit;
}

NavEdgeHit edge(const dtNavMeshQuery *query, const NavPass *pass, NavFoothold from)
{
    const dtQueryFilter filter = filter_for(*pass);
    NavEdgeHit hit{};
    NavVec normal{};
    float across = FLT_MAX;
    query->findDistanceToWall(from.polygon, floats(from.point), NAV_FARTHEST_METRES, &filter,
                              &across, floats(hit.point), floats(normal));
    hit.on_mesh = true;
    hit.hit = across < NAV_FARTHEST_METRES;
    // The library's normal is not level, and is not a number for a point on the edge.
    hit.normal = nav_unit({from.point.x - hit.point.x, 0, from.point.z - hit.point.z});
    hit.distance = across;
    return hit;
}

} // namespace

void nav_bridge_add_queries(NavBridge &bridge)
{
    bridge.mesh_new = mesh_new;
    bridge.mesh_free = dtFreeNavMesh;
    bridge.mesh_add = mesh_add;
    bridge.mesh_remove = mesh_remove;
    bridge.mesh_sever = mesh_sever;
    bridge.mesh_joins = mesh_joins;
    bridge.query_new = query_new;
    bridge.query_free = dtFreeNavMeshQuery;
    bridge.nearest = nearest;
    bridge.path = path;
    bridge.raycast = raycast;
    bridge.edge = edge;
}
