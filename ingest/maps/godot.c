// Godot 3 and 4: a NavigationMesh resource, or a scene's regions and links where its nodes put
// them.
#include "core/files.h"
#include "core/names.h"
#include "core/number.h"
#include "ingest/maps/godot_text.h"
#include "ingest/maps/polygon_mesh.h"

#include <stdio.h>

static const float LINK_RADIUS = 1; // m, Godot's default

enum { MOST_FOLDERS_UP = 16, MOST_CORNERS = 1 << 24, TRANSFORM_NUMBERS = 12 };

typedef struct {
    NavVec rows[3], origin;
} Transform;

static const Transform UNMOVED = {.rows = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

typedef struct {
    const MapInput *input;
    GodotSections sections;
    PolygonMesh *polygons;
    GodotNumbers numbers;
    Names node_paths;
    ARRAY(Transform) placements; // by the index of the node's path
} Reader;

static NavVec moved(const Transform *by, NavVec point)
{
    return nav_add(by->origin, (NavVec){nav_dot(by->rows[0], point), nav_dot(by->rows[1], point),
                                        nav_dot(by->rows[2], point)});
}

static Transform combined(const Transform *parent, const Transform *child)
{
    Transform both = {.origin = moved(parent, child->origin)};
    for (int i = 0; i < 3; i++) {
        NavVec row = parent->rows[i];
        both.rows[i] = nav_along(nav_along(nav_scale(child->rows[0], row.x), child->rows[1], row.y),
                                 child->rows[2], row.z);
    }
    return both;
}

static bool refuse(const Reader *reader, const GodotProperty *property, const char *fault)
{
    return FAIL_AT(reader->input->error, reader->input->path, property->line,
                   "'%.*s' %s" MEND "bake the region again in Godot, and save it",
                   (int)property->name.length, property->name.start, fault);
}

// `count` numbers, or with 0 any number of triples.
static bool read_numbers(Reader *reader, const GodotProperty *property, size_t count)
{
    Slice rest = property->value;
    bool ok = godot_take_numbers(&rest, &reader->numbers) &&
              (count ? reader->numbers.count == count : reader->numbers.count % 3 == 0);
    ARRAY_EACH(const double, number, reader->numbers)
        ok &= coordinate_fits(*number);
    return ok || refuse(reader, property, "does not hold the numbers that it should");
}

static NavVec triple(const Reader *reader, size_t index)
{
    const double *at = reader->numbers.items + 3 * index;
    return (NavVec){(float)at[0], (float)at[1], (float)at[2]};
}

static bool read_polygons(Reader *reader, const GodotProperty *list, const NavVec *vertices,
                          size_t vertex_count)
{
    ARRAY(NavVec) corners = {0};
    const char *fault = NULL;
    for (Slice rest = list->value; !fault && godot_has_numbers(rest);) {
        corners.count = 0;
        if (!godot_take_numbers(&rest, &reader->numbers) || reader->numbers.count < 3)
            fault = "has an entry that is not three or more vertex numbers";
        ARRAY_EACH(const double, index, reader->numbers) {
            if (*index < 0 || *index >= (double)vertex_count || *index != floor(*index))
                fault = "names a vertex that is not there";
            else
                ARRAY_PUSH(corners, vertices[(size_t)*index]);
        }
        if (!fault && !polygon_mesh_add(reader->polygons, corners.items, corners.count))
            fault = "has a polygon that is not convex";
        if (reader->polygons->corners.count > MOST_CORNERS)
            fault = "brings the mesh to over 16,777,216 corners";
    }
    ARRAY_FREE(corners);
    return !fault || refuse(reader, list, fault);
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

static bool read_mesh(Reader *reader, const GodotSection *mesh, const Transform *placement)
{
    const GodotProperty *points = godot_property(mesh, "vertices");
    const GodotProperty *list = godot_property(mesh, "polygons");
    if (!points || !list)
        return true;
    if (!read_numbers(reader, points, 0))
        return false;
    reader->polygons->agent_radius = read_length(mesh, "agent_radius", "agent/radius", 0.5f);
    reader->polygons->agent_height = read_length(mesh, "agent_height", "agent/height", 1.5f);
    size_t count = reader->numbers.count / 3;
    NavVec *vertices = mem_zeroed(count, sizeof *vertices);
    bool ok = true;
    for (size_t i = 0; i < count; i++) {
        vertices[i] = moved(placement, triple(reader, i));
        ok &= nav_tile_point_fits(vertices[i]);
    }
    ok = ok ? read_polygons(reader, list, vertices, count)
            : refuse(reader, points, "has a vertex over 25,400 m from the origin");
    free(vertices);
    return ok;
}

static bool read_resource(Reader *reader, const Transform *placement)
{
    ARRAY_EACH(const GodotSection, section, reader->sections)
        if (slice_is(section->kind, "resource"))
            return read_mesh(reader, section, placement);
    return true;
}

static void reader_free(Reader *reader)
{
    godot_sections_free(&reader->sections);
    ARRAY_FREE(reader->numbers);
    ARRAY_FREE(reader->placements);
    names_free(&reader->node_paths);
}

static bool is_binary(Slice head)
{
    return slice_skip(&head, "RSRC") || slice_skip(&head, "RSCC");
}

static bool refuse_binary(const MapInput *input)
{
    return FAIL(input->error,
                "%s: this is a binary Godot resource, which snag does not read" MEND
                "in Godot, save the NavigationMesh as .tres, or its scene as .tscn",
                input->path);
}

// A res:// path starts at the project's folder, which is the scene's own or one above it.
static char *find_in_project(const char *scene_path, Slice resource)
{
    Text folder = {0};
    char *found = NULL;
    text_add_slice(&folder, (Slice){scene_path, (size_t)(path_name(scene_path) - scene_path)});
    slice_skip(&resource, "res://");
    for (int up = 0; !found && up < MOST_FOLDERS_UP; up++) {
        found = mem_format("%s%.*s", text_string(&folder), (int)resource.length, resource.start);
        if (!path_is_regular(found)) {
            free(found);
            found = NULL;
        }
        text_add(&folder, "../");
    }
    text_free(&folder);
    return found;
}

static bool read_external(const Reader *reader, const GodotSection *reference,
                          const Transform *placement)
{
    Slice resource = godot_attribute(reference, "path");
    MapInput input = *reader->input;
    char *path = find_in_project(input.path, resource);
    if (!path)
        return FAIL_AT(input.error, input.path, reference->line,
                       "the region's mesh, %.*s, is not there" MEND
                       "read the scene inside its project, or give that file itself",
                       (int)resource.length, resource.start);
    Text contents = {0};
    Reader other = {.input = &input, .polygons = reader->polygons};
    bool ok = map_load(path, &contents, input.error);
    input.path = path;
    input.bytes = (Slice){contents.bytes, contents.length};
    ok = ok && (!is_binary(input.bytes) || refuse_binary(&input)) &&
         godot_sections_read(&input, &other.sections) && read_resource(&other, placement);
    reader_free(&other);
    text_free(&contents);
    free(path);
    return ok;
}

static bool read_region(Reader *reader, const GodotProperty *mesh, const Transform *placement)
{
    Slice rest = mesh->value;
    bool external = slice_is(slice_cut(&rest, '('), "ExtResource");
    Slice id = godot_unquoted(slice_cut(&rest, ')'));
    ARRAY_EACH(const GodotSection, section, reader->sections) {
        if (slice_is(section->kind, external ? "ext_resource" : "sub_resource") &&
            slice_equal(godot_attribute(section, "id"), id))
            return external ? read_external(reader, section, placement)
                            : read_mesh(reader, section, placement);
    }
    return slice_is(mesh->value, "null") || refuse(reader, mesh, "names a mesh that is not there");
}

static bool is_off(const GodotSection *node, const char *name)
{
    const GodotProperty *property = godot_property(node, name);
    return property && slice_is(property->value, "false");
}

static bool read_link_end(Reader *reader, const GodotProperty *property, const Transform *placement,
                          NavVec *end)
{
    if (property && !read_numbers(reader, property, 3))
        return false;
    *end = moved(placement, property ? triple(reader, 0) : (NavVec){0});
    return true;
}

static bool read_link(Reader *reader, const GodotSection *node, const Transform *placement)
{
    NavOffLink link = {.radius = LINK_RADIUS,
                       .area_type = NAV_AREA_TYPE_WALKABLE,
                       .two_way = !is_off(node, "bidirectional")};
    Slice name = godot_attribute(node, "name");
    snprintf(link.name, sizeof link.name, "%.*s", (int)name.length, name.start);
    if (!read_link_end(reader, godot_property(node, "start_position"), placement, &link.start) ||
        !read_link_end(reader, godot_property(node, "end_position"), placement, &link.end))
        return false;
    if (!nav_tile_point_fits(link.start) || !nav_tile_point_fits(link.end))
        return FAIL_AT(reader->input->error, reader->input->path, node->line,
                       "this link is over 25,400 m from the origin" MEND "move it in Godot");
    ARRAY_PUSH(reader->polygons->links, link);
    return true;
}

// A node inside an instanced scene is not listed, so the nearest listed ancestor stands for it.
static Transform placement_of(const Reader *reader, Slice path)
{
    for (; path.length; path.length--) {
        uint32_t index = names_find(&reader->node_paths, path);
        if (index < reader->placements.count)
            return reader->placements.items[index];
        while (path.length > 1 && path.start[path.length - 1] != '/')
            path.length--;
    }
    return reader->placements.count ? reader->placements.items[0] : UNMOVED;
}

static bool place_node(Reader *reader, const GodotSection *node, Transform *placement)
{
    Slice parent = godot_attribute(node, "parent");
    const GodotProperty *own = godot_property(node, "transform");
    *placement = godot_property(node, "top_level") ? UNMOVED : placement_of(reader, parent);
    Slice value = own ? own->value : slice_of("");
    if (own && !slice_skip(&value, "Transform2D")) {
        if (!read_numbers(reader, own, TRANSFORM_NUMBERS))
            return false;
        Transform local = {{triple(reader, 0), triple(reader, 1), triple(reader, 2)},
                           triple(reader, 3)};
        *placement = combined(placement, &local);
    }
    Text path = {0};
    if (parent.length && !slice_is(parent, "."))
        text_format(&path, "%.*s/", (int)parent.length, parent.start);
    text_add_slice(&path, parent.length ? godot_attribute(node, "name") : slice_of("."));
    if (names_intern(&reader->node_paths, slice_of(text_string(&path))) == reader->placements.count)
        ARRAY_PUSH(reader->placements, *placement);
    text_free(&path);
    return true;
}

static bool read_node(Reader *reader, const GodotSection *node)
{
    Transform placement;
    if (!place_node(reader, node, &placement))
        return false;
    const GodotProperty *mesh = godot_property(node, "navigation_mesh");
    if (!mesh)
        mesh = godot_property(node, "navmesh");
    if (is_off(node, "enabled"))
        return true;
    if (slice_is(godot_attribute(node, "type"), "NavigationLink3D"))
        return read_link(reader, node, &placement);
    return !mesh || read_region(reader, mesh, &placement);
}

static bool mentions(Slice text, const char *word)
{
    for (; text.length; text = (Slice){text.start + 1, text.length - 1})
        if (slice_skip(&text, word))
            return true;
    return false;
}

// A long scene may name its mesh beyond the part that is looked at.
bool godot_recognise(Slice head)
{
    Slice start = head;
    slice_skip(&start, BYTE_ORDER_MARK);
    if (slice_skip(&start, "[gd_scene"))
        return head.length >= SNIFFED_BYTES || mentions(head, "Navigation");
    if (slice_skip(&start, "RSCC"))
        return true;
    return (is_binary(head) || slice_skip(&start, "[gd_resource")) &&
           mentions(head, "NavigationMesh");
}

bool godot_read(const MapInput *input, NavMeshBuilder *builder, MeshFile *file)
{
    if (is_binary(input->bytes))
        return refuse_binary(input);
    PolygonMesh polygons = {0};
    Reader reader = {.input = input, .polygons = &polygons};
    bool ok = godot_sections_read(input, &reader.sections) && read_resource(&reader, &UNMOVED);
    ARRAY_EACH(const GodotSection, section, reader.sections)
        if (ok && slice_is(section->kind, "node"))
            ok = read_node(&reader, section);
    if (ok && !polygons.sizes.count)
        ok = FAIL(input->error,
                  "%s: this Godot file holds no baked 3D navigation polygons" MEND
                  "select the region, press Bake NavigationMesh and save; for a region in an "
                  "instanced scene, give that scene",
                  input->path);
    if (ok) {
        polygon_mesh_build(&polygons, builder);
        bool old = slice_is(godot_attribute(&reader.sections.items[0], "format"), "2");
        file->format = "godot";
        file->variant = mem_string(old ? "Godot 3" : "Godot 4");
        file->frame = TILE_FRAME;
    }
    reader_free(&reader);
    polygon_mesh_free(&polygons);
    return ok;
}
