#include "navref/mesh/tile.h"

#include <stdlib.h>
#include <string.h>

static const float SAME_CORNER = 0.01f; // m

enum { SIDE_COUNT = 8, FARTHEST_TILE = 1 << 20 };

_Static_assert(sizeof(NavTileHeader) == 100 && sizeof(NavTilePolygon) == 32 &&
                   sizeof(NavTileDetail) == 12 && sizeof(NavTileNode) == 16 &&
                   sizeof(NavTileLink) == 36,
               "these are the sizes in a file");

enum { VERTICES, POLYGONS, SLOTS, DETAILS, DETAIL_VERTICES, TRIANGLES, NODES, LINKS, END };

// False when a count is negative.
static bool find_sections(const NavTileHeader *header, size_t slot_bytes, size_t starts[END + 1])
{
    const struct {
        int32_t count;
        size_t bytes;
    } sections[END] = {
        [VERTICES] = {header->vertex_count, sizeof(NavVec)},
        [POLYGONS] = {header->polygon_count, sizeof(NavTilePolygon)},
        [SLOTS] = {header->slot_count, slot_bytes},
        [DETAILS] = {header->detail_count, sizeof(NavTileDetail)},
        [DETAIL_VERTICES] = {header->detail_vertex_count, sizeof(NavVec)},
        [TRIANGLES] = {header->triangle_count, sizeof(NavTileTriangle)},
        [NODES] = {header->node_count, sizeof(NavTileNode)},
        [LINKS] = {header->link_count, sizeof(NavTileLink)},
    };
    bool sound = true;
    starts[0] = sizeof *header;
    for (int i = 0; i < END; i++) {
        sound &= sections[i].count >= 0;
        starts[i + 1] = starts[i] + (size_t)sections[i].count * sections[i].bytes;
    }
    return sound;
}

int64_t nav_tile_size(const NavTileHeader *header, size_t slot_bytes)
{
    size_t starts[END + 1];
    return find_sections(header, slot_bytes, starts) ? (int64_t)starts[END] : -1;
}

NavTile nav_tile_new(const NavTileHeader *header)
{
    size_t starts[END + 1];
    char *block =
        find_sections(header, NAV_TILE_SLOT_BYTES, starts) ? calloc(starts[END], 1) : NULL;
    if (!block)
        return (NavTile){0};
    return (NavTile){.header = memcpy(block, header, sizeof *header),
                     .size = starts[END],
                     .vertices = (void *)(block + starts[VERTICES]),
                     .polygons = (void *)(block + starts[POLYGONS]),
                     .details = (void *)(block + starts[DETAILS]),
                     .detail_vertices = (void *)(block + starts[DETAIL_VERTICES]),
                     .triangles = (void *)(block + starts[TRIANGLES]),
                     .nodes = (void *)(block + starts[NODES]),
                     .links = (void *)(block + starts[LINKS])};
}

// The slots are Detour's scratch space, so they are left empty.
NavTile nav_tile_copy(const void *bytes, size_t slot_bytes, int32_t more_slots)
{
    const char *source = bytes;
    NavTileHeader header;
    size_t starts[END + 1];
    memcpy(&header, source, sizeof header);
    find_sections(&header, slot_bytes, starts);
    header.slot_count += more_slots;
    NavTile tile = nav_tile_new(&header);
    if (tile.header) {
        memcpy(tile.vertices, source + starts[VERTICES], starts[SLOTS] - starts[VERTICES]);
        memcpy(tile.details, source + starts[DETAILS], starts[END] - starts[DETAILS]);
    }
    return tile;
}

static bool points_fit(const NavVec *points, int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        if (!nav_tile_point_fits(points[i]))
            return false;
    return true;
}

static bool length_fits(float metres)
{
    return metres >= 0 && metres <= NAV_FARTHEST_METRES;
}

static const char *header_fault(const NavTileHeader *header)
{
    if (header->ground_count < 0 || header->detail_count != header->ground_count ||
        header->polygon_count - header->link_count != header->ground_count ||
        header->polygon_count > NAV_TILE_MOST_POLYGONS || header->slot_count < 1)
        return "its counts disagree";
    if (llabs(header->x) > FARTHEST_TILE || llabs(header->z) > FARTHEST_TILE ||
        !nav_tile_point_fits(header->bounds.min) || !nav_tile_point_fits(header->bounds.max))
        return "its place is out of range";
    if (!length_fits(header->agent_height) || !length_fits(header->agent_radius) ||
        !length_fits(header->agent_climb) || (header->node_count && !isfinite(header->node_scale)))
        return "a size in its header is out of range";
    return NULL;
}

static const char *polygon_fault(const NavTile *tile, int32_t index)
{
    const NavTilePolygon *polygon = &tile->polygons[index];
    bool ground = index < tile->header->ground_count;
    if ((polygon->area & ~NAV_TILE_AREA_BITS) != (ground ? 0 : NAV_TILE_LINK_POLYGON))
        return "a polygon is of the wrong type";
    if (ground ? polygon->vertex_count < 3 || polygon->vertex_count > NAV_TILE_MOST_CORNERS
               : polygon->vertex_count != 2)
        return "a polygon has too few or too many corners";
    for (int i = 0; i < polygon->vertex_count; i++) {
        int neighbour = polygon->neighbours[i];
        if (polygon->vertices[i] >= tile->header->vertex_count)
            return "a polygon names a vertex that is not there";
        if (neighbour > (ground ? tile->header->ground_count : 0) &&
            (!ground || (neighbour ^ NAV_TILE_BORDER) >= SIDE_COUNT))
            return "a polygon names a neighbour that is not there";
    }
    return NULL;
}

static NavVec corner_of(const NavTile *tile, const NavTilePolygon *polygon, int index)
{
    return tile->vertices[polygon->vertices[index % polygon->vertex_count]];
}

static bool has_edge(const NavTile *tile, const NavTilePolygon *polygon, NavVec from, NavVec to)
{
    for (int i = 0; i < polygon->vertex_count; i++)
        if (nav_distance(corner_of(tile, polygon, i), from) <= SAME_CORNER &&
            nav_distance(corner_of(tile, polygon, i + 1), to) <= SAME_CORNER)
            return true;
    return false;
}

// Detour follows a ray from neighbour to neighbour, and would never stop if one led back.
static const char *neighbour_fault(const NavTile *tile, int32_t index)
{
    const NavTilePolygon *polygon = &tile->polygons[index];
    for (int i = 0; i < polygon->vertex_count; i++) {
        int neighbour = polygon->neighbours[i];
        if (neighbour && !(neighbour & NAV_TILE_BORDER) &&
            !has_edge(tile, &tile->polygons[neighbour - 1], corner_of(tile, polygon, i + 1),
                      corner_of(tile, polygon, i)))
            return "a polygon names a neighbour that is not across its edge";
    }
    return NULL;
}

static const char *detail_fault(const NavTile *tile, int32_t index)
{
    const NavTileDetail *detail = &tile->details[index];
    if ((int64_t)detail->first_triangle + detail->triangle_count > tile->header->triangle_count ||
        (detail->vertex_count &&
         (int64_t)detail->first_vertex + detail->vertex_count > tile->header->detail_vertex_count))
        return "a polygon names height detail that is not there";
    int vertex_count = tile->polygons[index].vertex_count + detail->vertex_count, edges = 0;
    for (uint32_t i = 0; i < detail->triangle_count; i++) {
        const NavTileTriangle *triangle = &tile->triangles[detail->first_triangle + i];
        edges |= triangle->edges;
        for (int corner = 0; corner < 3; corner++)
            if (triangle->corners[corner] >= vertex_count)
                return "a triangle names a vertex that is not there";
    }
    return edges & NAV_TILE_OUTER_EDGES ? NULL : "a polygon's height detail has no rim";
}

static const char *node_fault(const NavTile *tile, int32_t index)
{
    int32_t target = tile->nodes[index].index;
    return target >= tile->header->ground_count || target < index - tile->header->node_count
               ? "its search tree points outside itself"
               : NULL;
}

static const char *link_fault(const NavTile *tile, int32_t index)
{
    const NavTileLink *link = &tile->links[index];
    if (link->polygon != tile->header->ground_count + index)
        return "a link names the wrong polygon";
    return nav_tile_point_fits(link->start) && nav_tile_point_fits(link->end) &&
                   length_fits(link->radius)
               ? NULL
               : "a link's place is out of range";
}

const char *nav_tile_fault(const NavTile *tile)
{
    const NavTileHeader *header = tile->header;
    const char *fault = header_fault(header);
    if (!fault && (!points_fit(tile->vertices, header->vertex_count) ||
                   !points_fit(tile->detail_vertices, header->detail_vertex_count)))
        fault = "a vertex is out of range";
    for (int32_t i = 0; !fault && i < header->polygon_count; i++)
        fault = polygon_fault(tile, i);
    for (int32_t i = 0; !fault && i < header->ground_count; i++)
        fault = neighbour_fault(tile, i);
    for (int32_t i = 0; !fault && i < header->detail_count; i++)
        fault = detail_fault(tile, i);
    for (int32_t i = 0; !fault && i < header->node_count; i++)
        fault = node_fault(tile, i);
    for (int32_t i = 0; !fault && i < header->link_count; i++)
        fault = link_fault(tile, i);
    return fault;
}
