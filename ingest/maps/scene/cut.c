// Writes the part of a mesh and a world around one place as a scene.
#include "ingest/maps/detour/tile_frame.h"
#include "ingest/maps/map_input.h"
#include "ingest/maps/scene/sections.h"
#include "navref/mesh/area_types.h"
#include "navref/mesh/rectangle.h"

#include <stdio.h>

// Bodies stray off their areas, jump above them and fall below.
static const float WORLD_MARGIN = 192; // u

typedef struct {
    const NavMesh *mesh;
    Text *text;
    Names names;        // of the kept areas
    const char **named; // by area; NULL when it is left out
} Cut;

static void add_position(Text *text, const char *key, NavVec position)
{
    scene_add_values(text, key, (float[]){position.x, position.y, position.z}, 3, false);
}

static void add_header(Text *text, const char *kind, const char *name)
{
    text_format(text, "\n[%s ", kind);
    size_t start = text->length;
    text_add_printable(text, slice_of(name));
    for (char *bracket; (bracket = strchr(text->bytes + start, ']'));)
        *bracket = ')';
    text_add(text, "]\n");
}

// The id, unless a damaged mesh repeats it.
static const char *name_by_id(Names *names, uint32_t id)
{
    char name[32];
    snprintf(name, sizeof name, "%u", id);
    if (names_find(names, slice_of(name)) != NO_NAME)
        snprintf(name, sizeof name, "%u_%u", id, names_count(names));
    return names_text(names, names_intern(names, slice_of(name)));
}

static void write_facing(Text *text, const NavLadder *ladder)
{
    for (const SceneWord *side = SCENE_SIDES; side->word; side++) {
        if (nav_distance(nav_side_direction(side->value), ladder->normal) == 0) {
            text_format(text, "normal = %s\n", side->word);
            return;
        }
    }
    float degrees = (float)(nav_atan2(ladder->normal.y, ladder->normal.x) / RADIANS_PER_DEGREE);
    text_add(text, "normal = +x\n");
    scene_add_values(text, "turn", &degrees, 1, false);
    scene_add_values(text, "pivot", (float[]){ladder->bottom.x, ladder->bottom.y}, 2, false);
}

static void write_ladder(const Cut *cut, uint32_t index, const char *name)
{
    const NavLadder *ladder = &cut->mesh->ladders[index];
    add_header(cut->text, "ladder", name);
    add_position(cut->text, "bottom", ladder->bottom);
    add_position(cut->text, "top", ladder->top);
    write_facing(cut->text, ladder);
    scene_add_values(cut->text, "width", &ladder->width, 1, false);
    scene_add_ladder_areas(cut->text, cut->mesh, index, cut->named);
}

// Returns the box around the region and the areas written.
static NavBox write_mesh(Cut *cut, NavBox region)
{
    const NavMesh *mesh = cut->mesh;
    NavBox covered = region;
    for (uint32_t i = 0; i < mesh->area_count; i++) {
        if (!nav_boxes_overlap(mesh->areas[i].bounds, region))
            continue;
        cut->named[i] = name_by_id(&cut->names, mesh->areas[i].id);
        covered = nav_box_union(covered, mesh->areas[i].bounds);
        add_header(cut->text, "area", cut->named[i]);
        scene_add_shape(cut->text, mesh, i);
        scene_add_flags(cut->text, mesh->areas[i].attributes);
    }
    text_add(cut->text, "\n[links]\n");
    for (uint32_t i = 0; i < mesh->link_count; i++)
        scene_add_link(cut->text, &mesh->links[i], cut->named);
    Names ladders = {0};
    for (uint32_t i = 0; i < mesh->ladder_count; i++) {
        const NavLadder *ladder = &mesh->ladders[i];
        if (!nav_boxes_overlap(nav_box_around((NavVec[]){ladder->bottom, ladder->top}, 2), covered))
            continue;
        write_ladder(cut, i, name_by_id(&ladders, ladder->id));
    }
    names_free(&ladders);
    return covered;
}

static void write_door(Text *text, const NavDevice *door)
{
    add_position(text, "slide", door->open.offset);
    if (door->open.degrees != 0) {
        scene_add_values(text, "swing", &door->open.degrees, 1, false);
        add_position(text, "hinge", door->open.hinge);
    }
    scene_add_values(text, "seconds", &door->move_seconds, 1, false);
    scene_add_values(text, "wait", &door->wait_seconds, 1, false);
    if (door->flags & NAV_DEVICE_TRIGGERED)
        scene_add_box(text, "trigger", door->trigger, 3);
}

static void write_device(Text *text, uint32_t contents, const NavDevice *device)
{
    Text flags = {0};
    for (const SceneWord *flag = SCENE_DEVICE_FLAGS; flag->word; flag++)
        if (device->flags & flag->value)
            text_add_item(&flags, ", ", flag->word);
    if (flags.length)
        text_format(text, "flags = %s\n", text_string(&flags));
    text_free(&flags);
    if (contents & NAV_DOOR)
        write_door(text, device);
    else if (contents & NAV_BREAKABLE)
        scene_add_values(text, "health", &device->health, 1, false);
    else if (contents & NAV_TELEPORT)
        add_position(text, "to", device->destination);
    else
        add_position(text, "velocity", device->velocity);
    if (device->flags & NAV_DEVICE_TURNS_VIEW)
        scene_add_values(text, "yaw", &device->yaw, 1, false);
}

// Only NextBots work devices, and their frame is the inner one.
static void begin_solid(Text *text, const NavWorld *world, const NavPart *part, const Frame *frame)
{
    add_header(text, "solid", part->name);
    Text kinds = {0};
    for (uint32_t bit = 1; bit <= part->contents; bit <<= 1)
        if (part->contents & bit)
            text_add_item(&kinds, ", ", nav_contents_name(bit));
    if (part->contents != NAV_SOLID)
        text_format(text, "kind = %s\n", text_string(&kinds));
    text_free(&kinds);
    if (part->device && frame_is_inner(frame))
        write_device(text, part->contents, nav_part_device(world, part));
}

static void write_box(Text *text, NavBox box, const Frame *frame)
{
    NavVec corners[] = {frame_out(frame, box.min), frame_out(frame, box.max)};
    scene_add_box(text, "box", nav_box_around(corners, 2), 3);
}

static void write_shape(Text *text, const NavShapes *shapes, const NavShape *shape,
                        const Frame *frame)
{
    if (shape->is_triangle) {
        NavVec at[3];
        for (int i = 0; i < 3; i++)
            at[i] = frame_out(frame, shapes->triangles[shape->triangle].corners[i]);
        const float values[] = {at[0].x, at[0].y, at[0].z, at[1].x, at[1].y,
                                at[1].z, at[2].x, at[2].y, at[2].z};
        scene_add_values(text, "triangle", values, COUNT_OF(values), false);
        return;
    }
    write_box(text, shape->bounds, frame);
    for (uint32_t i = 0; i < shape->face_count; i++) {
        NavPlane face = shapes->planes[shape->first + i];
        NavVec normal = frame_direction_out(frame, face.normal);
        const float values[] = {normal.x, normal.y, normal.z,
                                (float)frame_length_out(frame, face.distance)};
        scene_add_values(text, "cut", values, COUNT_OF(values), false);
    }
}

static void write_world(Text *text, const NavWorld *world, const NavShapes *shapes, NavBox region,
                        const Frame *frame)
{
    const NavShape *last = NULL;
    for (uint32_t i = 0; i < shapes->count; i++) {
        const NavShape *shape = &shapes->items[i];
        if (!nav_boxes_overlap(shape->bounds, region))
            continue;
        if (!last || last->part != shape->part || !last->is_triangle || !shape->is_triangle)
            begin_solid(text, world, &world->parts[shape->part], frame);
        write_shape(text, shapes, shape, frame);
        last = shape;
    }
    for (uint32_t i = 0; i < world->part_count; i++) {
        const NavPart *part = &world->parts[i];
        if ((part->contents & NAV_PROP) && nav_boxes_overlap(part->bounds, region)) {
            begin_solid(text, world, part, frame);
            write_box(text, part->bounds, frame);
        }
    }
}

bool scene_cut(const NavMesh *mesh, const NavWorld *world, NavBox region, Text *text, Error *error)
{
    const NavShapes *shapes = nav_world_shapes(world);
    if (!mesh->kind->has_sides || !shapes)
        return FAIL(error, "a scene holds only rectangular areas, convex solids and triangles" HINT
                           "attach the mesh and map files to the report instead");
    text_format(text, "[scene]\nversion = %d\n%s", SCENE_VERSION,
                world->approximated ? "approximated = yes\n" : "");
    Cut cut = {mesh, text, .named = mem_zeroed(mesh->area_count, sizeof *cut.named)};
    write_world(text, world, shapes, nav_box_grown(write_mesh(&cut, region), WORLD_MARGIN),
                &(Frame){0});
    bool has_areas = names_count(&cut.names) > 0;
    names_free(&cut.names);
    free(cut.named);
    return has_areas || FAIL(error, "the mesh has no area near this place" HINT
                                    "check the coordinates, and that the mesh is this map's");
}

void scene_cut_beside(const char *mesh_name, const NavTileSet *set, const NavWorld *world,
                      NavBox region, Text *text)
{
    text_format(text, "[scene]\nversion = %d\nmesh = %s\n", SCENE_VERSION, mesh_name);
    for (int id = 0; id < NAV_AREA_TYPE_COUNT; id++) {
        const NavAreaType *type = &set->area_types[id];
        if (!*type->name && type->cost <= 1)
            continue;
        const char *name = nav_area_type_name(set->area_types, id);
        if (*name)
            text_format(text, "\n[area_type %s]\n", name);
        else
            text_format(text, "\n[area_type type_%d]\n", id);
        text_format(text, "id = %d\ncost = %.9g\n", id,
                    nav_clamp(type->cost, 1, FARTHEST_COORDINATE));
    }
    if (world && nav_world_shapes(world))
        write_world(text, world, nav_world_shapes(world), nav_box_grown(region, WORLD_MARGIN),
                    &TILE_FRAME);
}
