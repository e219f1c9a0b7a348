// Godot 3 and 4: a NavigationMesh or NavigationPolygon resource, or a scene's regions and links
// where its nodes put them.
#include "core/number.h"
#include "ingest/maps/godot/area_types.h"
#include "ingest/maps/godot/joins.h"
#include "ingest/maps/godot/placement.h"

#include <stdio.h>

// What differs between 3D and 2D. Lengths are Godot's defaults, in the frame's unit.
typedef struct {
    Frame frame;
    const char *name, *resource, *mesh_key, *old_mesh_key, *link_type;
    GodotMapSettings map;
    float agent_radius, agent_height;
} Space;

static const Space SPACES[] = {
    {.frame = {.y_up = true, .unit = UNIT_METRE},
     .name = "3d",
     .resource = "NavigationMesh",
     .mesh_key = "navigation_mesh",
     .old_mesh_key = "navmesh",
     .link_type = "NavigationLink3D",
     .map = {.cell_size = 0.25f,
             .cell_height = 0.25f,
             .edge_margin = 0.25f,
             .link_radius = 1,
             .connects_edges = true},
     .agent_radius = 0.5f,
     .agent_height = 1.5f},
    {.frame = {.unit = UNIT_PIXEL},
     .name = "2d",
     .resource = "NavigationPolygon",
     .mesh_key = "navigation_polygon",
     .old_mesh_key = "navpoly",
     .link_type = "NavigationLink2D",
     .map = {.cell_size = 1,
             .cell_height = 1,
             .edge_margin = 1,
             .link_radius = 4,
             .connects_edges = true},
     .agent_radius = 10,
     .agent_height = 60},
};

enum { MOST_CORNERS = 1 << 24 };

typedef struct {
    GodotProject project;
    GodotTree tree;
    PolygonMesh polygons;
    const Space *space;
    GodotMapSettings map;
    GodotAreaTypes types;
} Reader;

static bool refuse(const GodotFile *file, const GodotProperty *property, const char *fault)
{
    return FAIL_AT(file->input.error, file->input.path, property->line,
                   "'%.*s' %s" HINT "bake the region again in Godot, and save it",
                   (int)property->name.length, property->name.start, fault);
}

// NULL when all is well.
static const char *add_polygons(PolygonMesh *polygons, Slice list, const GodotVectors *vertices)
{
    GodotNumbers indices = {0};
    GodotVectors corners = {0};
    const char *fault = NULL;
    while (!fault && godot_has_numbers(list)) {
        corners.count = 0;
        if (!godot_take_numbers(&list, &indices))
            fault = "has an entry that is not a list of vertex numbers";
        ARRAY_EACH(const double, index, indices) {
            if (*index < 0 || *index >= (double)vertices->count || *index != floor(*index))
                fault = "names a vertex that is not there";
            else
                ARRAY_PUSH(corners, vertices->items[(size_t)*index]);
        }
        if (!fault && corners.count >= 3) // Godot passes over the others
            polygon_mesh_add(polygons, corners.items, corners.count);
        if (polygons->corners.count > MOST_CORNERS)
            fault = "brings the mesh to over 16,777,216 corners";
    }
    ARRAY_FREE(indices);
    ARRAY_FREE(corners);
    return fault;
}

// Likewise.
static const char *place_vertices(Slice list, const Space *space, const GodotTransform *placement,
                                  GodotVectors *vertices)
{
    if (!godot_parse_vectors(list, vertices))
        return "does not hold the numbers that it should";
    ARRAY_EACH(NavVec, vertex, *vertices) {
        *vertex = frame_to_tiles(&space->frame, godot_moved(placement, *vertex));
        if (!nav_tile_point_fits(*vertex))
            return "has a vertex over 25,400 m from the origin";
    }
    return NULL;
}

// Godot leaves out a setting that has its default.
static float read_length(const GodotSection *mesh, const char *name, const char *old_name,
                         float usual)
{
    const GodotProperty *property = godot_property(mesh, name);
    double value;
    if (!property)
        property = godot_property(mesh, old_name);
    return property && number_parse(property->value, &value) && value > 0 &&
                   value < NAV_FARTHEST_METRES
               ? (float)value
               : usual;
}

static bool read_mesh(Reader *reader, const GodotFile *file, const GodotSection *mesh,
                      const GodotTransform *placement)
{
    const GodotProperty *points = godot_property(mesh, "vertices");
    const GodotProperty *list = godot_property(mesh, "polygons");
    if (!points || !list)
        return true;
    const Space *space = reader->space;
    PolygonMesh *polygons = &reader->polygons;
    polygons->agent_radius = frame_to_metres(
        &space->frame, read_length(mesh, "agent_radius", "agent/radius", space->agent_radius));
    polygons->agent_height = frame_to_metres(
        &space->frame, read_length(mesh, "agent_height", "agent/height", space->agent_height));

    GodotVectors vertices = {0};
    const char *vertex_fault = place_vertices(points->value, space, placement, &vertices);
    const char *fault =
        vertex_fault ? vertex_fault : add_polygons(polygons, list->value, &vertices);
    ARRAY_FREE(vertices);
    return !fault || refuse(file, vertex_fault ? points : list, fault);
}

static bool read_resource(Reader *reader, const GodotFile *file, const GodotTransform *placement)
{
    ARRAY_EACH(const GodotSection, section, file->sections)
        if (slice_is(section->kind, "resource"))
            return read_mesh(reader, file, section, placement);
    return true;
}

static bool read_region(Reader *reader, GodotSetting mesh, const GodotTransform *placement)
{
    const GodotSection *resource = godot_resource(mesh.file, mesh.property->value);
    if (!resource)
        return refuse(mesh.file, mesh.property, "names a mesh that is not there");
    if (slice_is(resource->kind, "sub_resource"))
        return read_mesh(reader, mesh.file, resource, placement);

    GodotFile *external;
    if (!godot_open_external(&reader->project, mesh.file, resource, &external))
        return false;
    if (external)
        return read_resource(reader, external, placement);
    Slice name = godot_attribute(resource, "path");
    return FAIL_AT(mesh.file->input.error, mesh.file->input.path, resource->line,
                   "the region's mesh, %.*s, is not there" HINT
                   "read the scene inside its project, or give that file itself",
                   (int)name.length, name.start);
}

static bool read_link(Reader *reader, const GodotNode *node, const GodotTransform *placement)
{
    const Frame *frame = &reader->space->frame;
    NavOffLink link = {.radius = frame_to_metres(frame, reader->map.link_radius),
                       .area_type = reader->polygons.next.area_type,
                       .two_way = !godot_setting_is(node, "bidirectional", "false")};
    GodotSource source = ARRAY_LAST(node->sources);
    Slice name = godot_attribute(source.section, "name");
    snprintf(link.name, sizeof link.name, "%.*s", (int)name.length, name.start);
    if (!godot_read_vectors(godot_setting(node, "start_position"), &link.start, 1) ||
        !godot_read_vectors(godot_setting(node, "end_position"), &link.end, 1))
        return false;
    link.start = frame_to_tiles(frame, godot_moved(placement, link.start));
    link.end = frame_to_tiles(frame, godot_moved(placement, link.end));
    if (!nav_tile_point_fits(link.start) || !nav_tile_point_fits(link.end))
        return FAIL_AT(source.file->input.error, source.file->input.path, source.section->line,
                       "this link is over 25,400 m from the origin" HINT "move it in Godot");
    ARRAY_PUSH(reader->polygons.links, link);
    return true;
}

static bool read_node(Reader *reader, uint32_t index)
{
    const GodotNode *node = &reader->tree.nodes.items[index];
    GodotSetting mesh = godot_setting(node, reader->space->mesh_key);
    if (!mesh.property)
        mesh = godot_setting(node, reader->space->old_mesh_key);
    bool is_region = mesh.property && !slice_is(mesh.property->value, "null");
    if ((!is_region && !godot_type_is(node, reader->space->link_type)) ||
        godot_setting_is(node, "enabled", "false"))
        return true;

    GodotTransform placement;
    if (!godot_place(&reader->tree, node, !reader->space->frame.y_up, &placement) ||
        !godot_area_type(&reader->types, node, &reader->polygons.next.area_type))
        return false;
    if (!is_region)
        return read_link(reader, node, &placement);
    reader->polygons.next.region = index;
    reader->polygons.next.keeps_apart = godot_setting_is(node, "use_edge_connections", "false");
    return read_region(reader, mesh, &placement);
}

bool godot_is_scene(Slice head)
{
    slice_skip(&head, BYTE_ORDER_MARK);
    return skip_token(&head, "[gd_scene");
}

// A long scene may name its mesh beyond the part that is looked at.
bool godot_recognise(Slice head)
{
    if (godot_is_scene(head))
        return head.length >= SNIFFED_BYTES || scan_holds(head, "Navigation");
    Slice start = head;
    slice_skip(&start, BYTE_ORDER_MARK);
    if (slice_skip(&start, "RSCC"))
        return true;
    return (godot_is_binary(head) || skip_token(&start, "[gd_resource")) &&
           (scan_holds(head, SPACES[0].resource) || scan_holds(head, SPACES[1].resource));
}

static bool read_space(Reader *reader, const GodotFile *first, const Space *space)
{
    reader->space = space;
    reader->map = space->map;
    reader->types.count = reader->polygons.links.count = 0;
    bool is_flat_resource =
        slice_is(godot_attribute(first->sections.items, "type"), SPACES[1].resource);
    bool ok =
        godot_read_settings(&reader->project, first, space->name, &reader->map) &&
        (is_flat_resource == space->frame.y_up || read_resource(reader, first, &GODOT_UNMOVED));
    for (uint32_t i = 0; ok && i < reader->tree.nodes.count; i++)
        ok = read_node(reader, i);
    return ok;
}

// A scene with both kinds is 3D.
static bool read_polygons(Reader *reader, GodotFile *first)
{
    bool ok = godot_tree_read(&reader->tree, &reader->project, first);
    for (size_t i = 0; ok && i < COUNT_OF(SPACES) && !reader->polygons.polygons.count; i++)
        ok = read_space(reader, first, &SPACES[i]);
    return ok && (reader->polygons.polygons.count ||
                  FAIL(first->input.error,
                       "%s: this Godot file holds no baked navigation polygons" HINT
                       "select the region, press Bake and save; keep a scene that "
                       "instances its regions inside its project",
                       first->input.path));
}

bool godot_read(const MapInput *input, NavMeshBuilder *builder, MeshFile *file)
{
    Reader reader = {.polygons = polygon_mesh_new()};
    GodotFile *first = godot_open_first(&reader.project, input);
    bool ok = first && read_polygons(&reader, first);
    if (ok) {
        const Frame *frame = &reader.space->frame;
        godot_join(&reader.polygons, &reader.map, frame);
        polygon_mesh_build(&reader.polygons, builder);
        builder->mesh.tiles->merge_cell = frame_to_metres(frame, reader.map.cell_size);
        godot_describe_area_types(&reader.types, frame, input, builder->mesh.tiles);
        file->format = "godot";
        file->usual_agent = frame->y_up ? "character" : NULL;
        file->variant =
            mem_format("Godot %d%s", godot_is_version_3(first) ? 3 : 4, frame->y_up ? "" : ", 2D");
        file->frame = reader.space->frame;
    }
    polygon_mesh_free(&reader.polygons);
    godot_tree_free(&reader.tree);
    godot_project_free(&reader.project);
    return ok;
}
