// Writes the part of a mesh and a world around one place as a scene.
#include "core/number.h"
#include "ingest/maps/map_input.h"
#include "ingest/maps/scene/parts.h"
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

// With the fewest digits that read back as the same float.
static void add_number(Text *text, float value)
{
    char digits[32];
    double read = 0;
    for (int precision = 7; precision <= 9; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, value == 0 ? 0 : value);
        if (number_parse(slice_of(digits), &read) && (float)read == value)
            break;
    }
    text_add(text, digits);
}

// Each pair of a list of ranges is joined by "..".
static void add_values(Text *text, const char *key, const float *values, int count, bool ranges)
{
    text_format(text, "%s = ", key);
    for (int i = 0; i < count; i++) {
        text_add(text, !i ? "" : ranges && i % 2 ? ".." : ", ");
        add_number(text, values[i]);
    }
    text_add_char(text, '\n');
}

static void add_position(Text *text, const char *key, NavVec position)
{
    add_values(text, key, (float[]){position.x, position.y, position.z}, 3, false);
}

static void add_box(Text *text, const char *key, NavBox box, int axes)
{
    const float values[] = {box.min.x, box.max.x, box.min.y, box.max.y, box.min.z, box.max.z};
    add_values(text, key, values, 2 * axes, true);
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

// NULL when the area is left out.
static const char *area_name(const Cut *cut, uint32_t area)
{
    return area == NAV_NONE ? NULL : cut->named[area];
}

static void write_area(const Cut *cut, uint32_t index)
{
    const NavArea *area = &cut->mesh->areas[index];
    const NavVec *corners = cut->mesh->corners + area->first_corner;
    add_header(cut->text, "area", area_name(cut, index));
    add_box(cut->text, "span", area->bounds, 2);
    add_values(cut->text, "z", (float[]){corners[0].z, corners[1].z, corners[2].z, corners[3].z},
               area->bounds.min.z == area->bounds.max.z ? 1 : NAV_RECTANGLE_CORNERS, false);
    Text flags = {0};
    for (const SceneWord *flag = SCENE_AREA_FLAGS; flag->word; flag++) {
        if (area->attributes & flag->value)
            text_add_item(&flags, ", ", flag->word);
    }
    if (flags.length)
        text_format(cut->text, "flags = %s\n", text_string(&flags));
    text_free(&flags);
}

static void write_links(const Cut *cut)
{
    text_add(cut->text, "\n[links]\n");
    for (uint32_t i = 0; i < cut->mesh->link_count; i++) {
        const NavLink *link = &cut->mesh->links[i];
        const char *from = area_name(cut, link->from), *to = area_name(cut, link->to);
        if (from && to)
            text_format(cut->text, "link = %s > %s, %s\n", from, to, SCENE_SIDES[link->side].word);
    }
}

static Text listing_areas(const Cut *cut, uint32_t ladder, bool up)
{
    Text names = {0};
    for (uint32_t index = 0; index < cut->mesh->area_count; index++) {
        const NavArea *area = &cut->mesh->areas[index];
        for (uint32_t i = 0; i < area->ladders_up + area->ladders_down; i++) {
            if (cut->mesh->ladder_lists[area->first_ladder + i] == ladder &&
                (i < area->ladders_up) == up && area_name(cut, index))
                text_add_item(&names, ", ", area_name(cut, index));
        }
    }
    return names;
}

static void write_slot(const Cut *cut, const char *key, uint32_t area)
{
    if (area_name(cut, area))
        text_format(cut->text, "%s = %s\n", key, area_name(cut, area));
}

static void write_facing(Text *text, const NavLadder *ladder)
{
    for (const SceneWord *side = SCENE_SIDES; side->word; side++) {
        if (nav_distance(nav_side_direction(side->value), ladder->normal) == 0) {
            text_format(text, "normal = %s\n", side->word);
            return;
        }
    }
    float degrees = (float)(atan2f(ladder->normal.y, ladder->normal.x) / RADIANS_PER_DEGREE);
    text_add(text, "normal = +x\n");
    add_values(text, "turn", &degrees, 1, false);
    add_values(text, "pivot", (float[]){ladder->bottom.x, ladder->bottom.y}, 2, false);
}

static void write_ladder(const Cut *cut, uint32_t index, const char *name)
{
    const NavLadder *ladder = &cut->mesh->ladders[index];
    add_header(cut->text, "ladder", name);
    add_position(cut->text, "bottom", ladder->bottom);
    add_position(cut->text, "top", ladder->top);
    write_facing(cut->text, ladder);
    add_values(cut->text, "width", &ladder->width, 1, false);
    write_slot(cut, "foot", ladder->bottom_area);
    for (NavTop top = 0; top < NAV_TOP_COUNT; top++)
        write_slot(cut, SCENE_TOP_KEYS[top], ladder->top_areas[top]);
    for (int up = 1; up >= 0; up--) {
        Text names = listing_areas(cut, index, up);
        text_format(cut->text, "%s =%s%s\n", up ? "up_from" : "down_from", names.length ? " " : "",
                    text_string(&names));
        text_free(&names);
    }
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
        write_area(cut, i);
    }
    write_links(cut);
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

static void begin_solid(Text *text, const NavPart *part)
{
    add_header(text, "solid", part->name);
    if (part->contents != NAV_SOLID)
        text_format(text, "kind = %s%s\n", nav_contents_name(part->contents),
                    part->contents & NAV_LADDER ? ", ladder" : "");
}

static void write_shape(Text *text, const NavShapes *shapes, const NavShape *shape)
{
    if (shape->is_triangle) {
        const NavVec *at = shapes->triangles[shape->first].corners;
        const float values[] = {at[0].x, at[0].y, at[0].z, at[1].x, at[1].y,
                                at[1].z, at[2].x, at[2].y, at[2].z};
        add_values(text, "triangle", values, COUNT_OF(values), false);
        return;
    }
    add_box(text, "box", shape->bounds, 3);
    for (uint32_t i = 0; i < shape->face_count; i++) {
        NavPlane face = shapes->planes[shape->first + i];
        add_values(text, "cut",
                   (float[]){face.normal.x, face.normal.y, face.normal.z, face.distance}, 4, false);
    }
}

static void write_world(Text *text, const NavWorld *world, const NavShapes *shapes, NavBox region)
{
    const NavShape *last = NULL;
    for (uint32_t i = 0; i < shapes->count; i++) {
        const NavShape *shape = &shapes->items[i];
        if (!nav_boxes_overlap(shape->bounds, region))
            continue;
        if (!last || last->part != shape->part || !last->is_triangle || !shape->is_triangle)
            begin_solid(text, &world->parts[shape->part]);
        write_shape(text, shapes, shape);
        last = shape;
    }
    for (uint32_t i = 0; i < world->part_count; i++) {
        const NavPart *part = &world->parts[i];
        if ((part->contents & NAV_PROP) && nav_boxes_overlap(part->bounds, region)) {
            begin_solid(text, part);
            add_box(text, "box", part->bounds, 3);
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
    write_world(text, world, shapes, nav_box_grown(write_mesh(&cut, region), WORLD_MARGIN));
    bool has_areas = names_count(&cut.names) > 0;
    names_free(&cut.names);
    free(cut.named);
    return has_areas || FAIL(error, "the mesh has no area near this place" HINT
                                    "check the coordinates, and that the mesh is this map's");
}
