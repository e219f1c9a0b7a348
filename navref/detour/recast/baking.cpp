// Triangles to layers, and a layer to a tile.
#include "navref/detour/recast/parts.h"

#include <cstddef>
#include <cstdlib>
#include <utility>

#include <DetourNavMeshBuilder.h>
#include <DetourTileCacheBuilder.h>
#include <Recast.h>

namespace
{

template <typename Type> using Owned = std::unique_ptr<Type, void (*)(Type *)>;

const NavProblem TOO_INTRICATE = {
    "a tile holds more separate floors or regions than Recast can number",
    "use a smaller tile size, or larger cells"};

// Where surfaces coincide Recast keeps the higher number, and 0 is "too steep". So while baking,
// the plain floor is 1 and a hole is the highest.
uint8_t rank_of(uint8_t type)
{
    if (type == NAV_AREA_TYPE_HOLE)
        return RC_WALKABLE_AREA;
    return type == NAV_AREA_TYPE_WALKABLE ? 1 : static_cast<uint8_t>(type + 1);
}

uint8_t type_of(uint8_t rank)
{
    if (rank == RC_NULL_AREA)
        return NAV_AREA_TYPE_HOLE;
    return static_cast<uint8_t>(rank == 1 ? NAV_AREA_TYPE_WALKABLE : rank - 1);
}

struct Body {
    int height, climb, radius; // cells

    explicit Body(const NavVoxels &voxels)
        : height(static_cast<int>(std::ceil(voxels.agent_height / voxels.cell_height))),
          climb(static_cast<int>(std::floor(voxels.agent_climb / voxels.cell_height))),
          radius(static_cast<int>(std::ceil(voxels.agent_radius / voxels.cell_size)))
    {
    }
};

bool rasterise(rcContext &context, const NavBake &bake, const NavColumn &column,
               rcHeightfield &field)
{
    const Body body(bake.voxels);
    const int side = bake.voxels.tile_cells + 2 * column.border_cells, order[] = {0, 1, 2};
    if (!rcCreateHeightfield(&context, field, side, side, floats(column.bounds.min),
                             floats(column.bounds.max), bake.voxels.cell_size,
                             bake.voxels.cell_height))
        return false;
    for (uint32_t i = 0; i < column.triangle_count; i++) {
        const NavBakeTriangle &triangle = bake.triangles[column.triangles[i]];
        const NavVec *corners = triangle.corners;
        uint8_t level = RC_NULL_AREA;
        rcMarkWalkableTriangles(&context, bake.slope_degrees, floats(corners[0]), 3, order, 1,
                                &level);
        if (!rcRasterizeTriangle(&context, floats(corners[0]), floats(corners[1]),
                                 floats(corners[2]), level ? rank_of(triangle.area_type) : level,
                                 field, body.climb))
            return false;
    }
    rcFilterLowHangingWalkableObstacles(&context, body.climb, field);
    rcFilterLedgeSpans(&context, body.height, body.climb, field);
    rcFilterWalkableLowHeightSpans(&context, body.height, field);
    return true;
}

void mark_volumes(rcContext &context, const NavBake &bake, bool holes, rcCompactHeightfield &floors)
{
    for (uint32_t i = 0; i < bake.volume_count; i++) {
        const NavBakeVolume &volume = bake.volumes[i];
        if ((volume.area_type == NAV_AREA_TYPE_HOLE) == holes)
            rcMarkConvexPolyArea(&context, floats(volume.corners[0]),
                                 static_cast<int>(volume.corner_count), volume.low, volume.high,
                                 rank_of(volume.area_type), floors);
    }
}

// Holes are cut before the floor is worn back by the agent's radius, so that they keep it clear
// too.
bool shape_floors(rcContext &context, const NavBake &bake, int border, rcCompactHeightfield &floors)
{
    mark_volumes(context, bake, true, floors);
    for (int i = 0; i < floors.spanCount; i++)
        if (floors.areas[i] == rank_of(NAV_AREA_TYPE_HOLE))
            floors.areas[i] = RC_NULL_AREA;
    if (!rcErodeWalkableArea(&context, Body(bake.voxels).radius, floors))
        return false;
    const float cell_area = bake.voxels.cell_size * bake.voxels.cell_size;
    const int least_cells = static_cast<int>(
        std::fmin(bake.least_region / cell_area, static_cast<float>(floors.width * floors.height)));
    if (least_cells > 0 && !rcBuildLayerRegions(&context, floors, border, least_cells))
        return false;
    for (int i = 0; least_cells > 0 && i < floors.spanCount; i++)
        if (!floors.spans[i].reg)
            floors.areas[i] = RC_NULL_AREA;
    mark_volumes(context, bake, false, floors);
    return true;
}

bool copy_layer(const rcHeightfieldLayer &source, size_t grid_bytes, NavLayer &layer)
{
    layer.bounds = {point_at(source.bmin), point_at(source.bmax)};
    layer.lowest = static_cast<uint16_t>(source.hmin);
    layer.highest = static_cast<uint16_t>(source.hmax);
    layer.min_x = static_cast<uint8_t>(source.minx);
    layer.max_x = static_cast<uint8_t>(source.maxx);
    layer.min_z = static_cast<uint8_t>(source.miny);
    layer.max_z = static_cast<uint8_t>(source.maxy);
    layer.cells = static_cast<uint8_t *>(malloc(NAV_LAYER_GRIDS * grid_bytes));
    for (size_t i = 0; layer.cells && i < grid_bytes; i++) {
        layer.cells[i] = source.heights[i];
        layer.cells[grid_bytes + i] = type_of(source.areas[i]);
        layer.cells[2 * grid_bytes + i] = source.cons[i];
    }
    return layer.cells != nullptr;
}

const NavProblem *voxelise(const NavBake *bake, const NavColumn *column, NavLayer *layers,
                           uint32_t *count)
{
    rcContext context(false);
    const Body body(bake->voxels);
    const Owned<rcHeightfield> field(rcAllocHeightfield(), rcFreeHeightField);
    const Owned<rcCompactHeightfield> floors(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    const Owned<rcHeightfieldLayerSet> set(rcAllocHeightfieldLayerSet(), rcFreeHeightfieldLayerSet);
    if (!field || !floors || !set || !rasterise(context, *bake, *column, *field))
        return &NAV_NO_MEMORY;
    if (!rcGetHeightFieldSpanCount(&context, *field))
        return nullptr;
    if (!rcBuildCompactHeightfield(&context, body.height, body.climb, *field, *floors))
        return &NAV_NO_MEMORY;
    if (!shape_floors(context, *bake, column->border_cells, *floors) ||
        !rcBuildHeightfieldLayers(&context, *floors, column->border_cells, body.height, *set))
        return &TOO_INTRICATE;
    if (set->nlayers > NAV_MOST_LAYERS)
        return &NAV_TOO_MANY_LAYERS;
    for (int i = 0; i < set->nlayers; i++) {
        NavLayer &layer = layers[(*count)++];
        layer.x = column->x;
        layer.z = column->z;
        layer.layer = i;
        if (!copy_layer(set->layers[i], nav_layer_grid_bytes(&bake->voxels), layer))
            return &NAV_NO_MEMORY;
    }
    return nullptr;
}

// Hands out zeroed blocks, padded because removing a vertex reads one beyond the last, and frees
// them all at its end.
struct Scratch : dtTileCacheAlloc {
    static constexpr size_t PADDING = 64;
    struct alignas(std::max_align_t) Block {
        Block *earlier;
    };
    Block *latest = nullptr;
    bool failed = false;

    void *alloc(const size_t size) override
    {
        auto *block = static_cast<Block *>(std::calloc(1, sizeof(Block) + size + PADDING));
        failed |= !block;
        if (!block)
            return nullptr;
        block->earlier = latest;
        latest = block;
        return block + 1;
    }

    template <typename Type> Type *array(size_t count)
    {
        return static_cast<Type *>(alloc(count * sizeof(Type)));
    }

    void free(void * /*block*/) override
    {
    }

    ~Scratch() override
    {
        while (latest)
            std::free(std::exchange(latest, latest->earlier));
    }
};

// Gives Detour the set's links as parallel arrays. Each one's id is its index.
bool add_links(const NavTileSet &set, Scratch &scratch, dtNavMeshCreateParams &params)
{
    const size_t count = set.link_count;
    auto *ends = scratch.array<NavVec>(2 * count);
    auto *radii = scratch.array<float>(count);
    auto *flags = scratch.array<uint16_t>(count);
    auto *types = scratch.array<uint8_t>(count);
    auto *ways = scratch.array<uint8_t>(count);
    auto *ids = scratch.array<unsigned>(count);
    if (!ends || !radii || !flags || !types || !ways || !ids)
        return false;
    for (size_t i = 0; i < count; i++) {
        const NavOffLink &link = set.links[i];
        ends[2 * i] = link.start;
        ends[2 * i + 1] = link.end;
        radii[i] = link.radius;
        flags[i] = 1;
        types[i] = link.area_type;
        ways[i] = link.two_way;
        ids[i] = static_cast<unsigned>(i);
    }
    params.offMeshConVerts = floats(*ends);
    params.offMeshConRad = radii;
    params.offMeshConFlags = flags;
    params.offMeshConAreas = types;
    params.offMeshConDir = ways;
    params.offMeshConUserID = ids;
    params.offMeshConCount = static_cast<int>(count);
    return true;
}

dtNavMeshCreateParams describe_tile(const NavVoxels &voxels, const NavLayer &layer,
                                    const dtTileCachePolyMesh &polygons)
{
    dtNavMeshCreateParams params{};
    params.verts = polygons.verts;
    params.vertCount = polygons.nverts;
    params.polys = polygons.polys;
    params.polyAreas = polygons.areas;
    params.polyFlags = polygons.flags;
    params.polyCount = polygons.npolys;
    params.nvp = DT_VERTS_PER_POLYGON;
    params.walkableHeight = voxels.agent_height;
    params.walkableRadius = voxels.agent_radius;
    params.walkableClimb = voxels.agent_climb;
    params.cs = voxels.cell_size;
    params.ch = voxels.cell_height;
    params.tileX = layer.x;
    params.tileY = layer.z;
    params.tileLayer = layer.layer;
    std::memcpy(params.bmin, &layer.bounds.min, sizeof params.bmin);
    std::memcpy(params.bmax, &layer.bounds.max, sizeof params.bmax);
    return params;
}

const NavProblem *contour(const NavTileSet *set, const NavLayer *layer, int32_t spare_slots,
                          NavTile *tile)
{
    const size_t grid_bytes = nav_layer_grid_bytes(&set->voxels);
    const int climb = Body(set->voxels).climb;
    Scratch scratch;
    auto *regions = scratch.array<uint8_t>(grid_bytes);
    if (!regions)
        return &NAV_NO_MEMORY;
    dtTileCacheLayerHeader header{};
    header.width = header.height = static_cast<uint8_t>(set->voxels.tile_cells);
    uint8_t *cells = layer->cells;
    dtTileCacheLayer grids{&header, 0, cells, cells + grid_bytes, cells + 2 * grid_bytes, regions};
    dtTileCacheContourSet contours{};
    dtTileCachePolyMesh polygons{};
    if (dtStatusFailed(dtBuildTileCacheRegions(&scratch, grids, climb)) ||
        dtStatusFailed(
            dtBuildTileCacheContours(&scratch, grids, climb, set->voxels.edge_error, contours)) ||
        dtStatusFailed(dtBuildTileCachePolyMesh(&scratch, contours, polygons)))
        return scratch.failed ? &NAV_NO_MEMORY : &TOO_INTRICATE;
    if (!polygons.npolys)
        return nullptr;
    for (int i = 0; i < polygons.npolys; i++)
        polygons.flags[i] = 1; // with none, no query would find it

    dtNavMeshCreateParams params = describe_tile(set->voxels, *layer, polygons);
    if (!add_links(*set, scratch, params))
        return &NAV_NO_MEMORY;
    uint8_t *bytes = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&params, &bytes, &size))
        return &TOO_INTRICATE;
    *tile = nav_tile_copy(bytes, NAV_TILE_SLOT_BYTES, spare_slots);
    dtFree(bytes);
    return tile->header ? nullptr : &NAV_NO_MEMORY;
}

} // namespace

void nav_bridge_add_baking(NavBridge &bridge)
{
    bridge.voxelise = voxelise;
    bridge.contour = contour;
}
