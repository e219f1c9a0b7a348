// A scene's [solid] and [spawn] sections.
#include "ingest/maps/scene/parts.h"
#include "navref/mesh/rectangle.h"

static const float ROUNDING = 1e-6f; // in the length of a normal

enum { CONTENTS_BITS = 18 };
_Static_assert(NAV_SCRIPTED == 1 << (CONTENTS_BITS - 1), "that is the last bit");

static const SceneWord SIDES_WHEN_Y_IS_UP[] = {
    {"+z", NAV_NORTH}, {"+x", NAV_EAST}, {"-z", NAV_SOUTH}, {"-x", NAV_WEST}, {0}};

typedef struct {
    NavPlane planes[NAV_MOST_FACES];
    uint32_t count;
} Faces;

// With the kind that a qualifier implies.
static uint32_t implied(uint32_t bit)
{
    return bit | (bit == NAV_LOCKED ? NAV_DOOR : 0) | (bit == NAV_TELEPORT ? NAV_PUSH : 0) |
           (bit == NAV_TRANSLUCENT ? NAV_WATER : 0);
}

static bool read_kind(const IniSection *section, uint32_t *contents, Error *error)
{
    SceneWord words[CONTENTS_BITS + 1] = {0}, *word = words;
    for (uint32_t bit = 1; bit < 1u << CONTENTS_BITS; bit <<= 1)
        if (!(bit & (NAV_SLIME | NAV_LAVA)))
            *word++ = (SceneWord){nav_contents_name(bit), implied(bit)};
    const IniEntry *entry = ini_find(section, "kind");
    *contents = 0;
    if (entry && !scene_flags(section, entry, words, contents, error))
        return false;
    uint32_t kind = *contents & ~(uint32_t)NAV_QUALIFIERS;
    if (entry && (kind & (kind - 1)))
        return FAIL_AT(error, section->path, entry->line,
                       "'%.60s' is more than one kind" HINT
                       "keep one; only 'ladder' and 'scripted' go with any other",
                       entry->value);
    if (!kind)
        *contents |= ini_find(section, "triangle") ? NAV_TERRAIN : NAV_SOLID;
    return true;
}

// The slope from the box's bottom on one side to its top on the side that `rise` names.
static bool read_ramp(const Frame *frame, const IniSection *section, NavBox box, Faces *faces,
                      Error *error)
{
    const IniEntry *entry = ini_find(section, "rise");
    uint32_t side;
    if (!entry)
        return true;
    if (!scene_word(section, entry, slice_of(entry->value),
                    frame->y_up ? SIDES_WHEN_Y_IS_UP : SCENE_SIDES, &side, error))
        return false;
    NavVec uphill = nav_side_direction(side), size = nav_sub(box.max, box.min);
    NavVec normal = nav_unit(nav_raised(nav_scale(uphill, -size.z), fabsf(nav_dot(uphill, size))));
    faces->planes[faces->count++] =
        (NavPlane){normal, nav_dot(normal, nav_between(box.min, box.max, 0.5f))};
    return true;
}

static bool read_cut(const Frame *frame, const IniSection *section, const IniEntry *entry,
                     Faces *faces, Error *error)
{
    float values[4];
    if (!scene_numbers(section, entry, values, 4, error))
        return false;
    NavVec normal =
        frame_in(&(Frame){.y_up = frame->y_up}, (NavVec){values[0], values[1], values[2]});
    NavPlane plane = {normal, frame_length_in(frame, values[3])};
    float length = nav_length(plane.normal);
    if (length < ROUNDING)
        return FAIL_AT(error, section->path, entry->line,
                       "this cut has no direction" HINT
                       "write a, b, c, d to remove all where ax + by + cz > d");
    if (faces->count == NAV_MOST_FACES)
        return FAIL_AT(error, section->path, entry->line,
                       "a solid may have %d faces at most" HINT "split it in two", NAV_MOST_FACES);
    if (fabsf(length - 1) > ROUNDING) // a saved plane must come back to the last bit
        plane = (NavPlane){nav_scale(plane.normal, 1 / length), plane.distance / length};
    faces->planes[faces->count++] = plane;
    return true;
}

static bool read_convex(const Frame *frame, const IniSection *section, NavWorldBuilder *builder,
                        Error *error)
{
    static const char *const keys[] = {
        "kind", "box", "rise", "cut+", "turn", "pivot", SCENE_DEVICE_KEYS, NULL};
    NavBox box;
    SceneTurn turn;
    if (!ini_check_keys(section, keys, error) || !scene_box(frame, section, "box", &box, error) ||
        !scene_turn(frame, section, &turn, error))
        return false;
    Faces faces = {.count = NAV_BOX_FACES};
    nav_box_planes(box, faces.planes);
    if (!read_ramp(frame, section, box, &faces, error))
        return false;
    ARRAY_EACH(const IniEntry, entry, section->entries) {
        if (strcmp(entry->key, "cut") == 0 && !read_cut(frame, section, entry, &faces, error))
            return false;
    }
    for (NavPlane *plane = faces.planes; plane < faces.planes + faces.count; plane++) {
        NavVec turned = scene_turned_direction(&turn, plane->normal);
        plane->distance += nav_dot(nav_sub(turned, plane->normal), turn.pivot);
        plane->normal = turned;
    }
    return nav_world_add_convex(builder, faces.planes, faces.count) ||
           FAIL_AT(error, section->path, section->line,
                   "this solid has no volume" HINT
                   "give its box some size along x, y and z, and check that no cut removes it all");
}

static bool read_triangles(const Frame *frame, const IniSection *section, NavWorldBuilder *builder,
                           Error *error)
{
    if (!ini_check_keys(section,
                        (const char *const[]){"kind", "triangle+", SCENE_DEVICE_KEYS, NULL}, error))
        return false;
    ARRAY_EACH(const IniEntry, entry, section->entries) {
        NavVec corners[3];
        if (strcmp(entry->key, "triangle") != 0)
            continue;
        if (!scene_points(frame, section, entry, corners, 3, error))
            return false;
        if (!nav_world_add_triangle(builder, corners[0], corners[1], corners[2]))
            return FAIL_AT(error, section->path, entry->line,
                           "this triangle has no area" HINT "move a corner off the others' line");
    }
    return true;
}

static bool read_prop(const Frame *frame, const IniSection *section, const char *name,
                      uint32_t contents, NavWorldBuilder *builder, Error *error)
{
    NavBox box;
    if (!ini_check_keys(section, (const char *const[]){"kind", "box", NULL}, error) ||
        !scene_box(frame, section, "box", &box, error))
        return false;
    nav_world_add_marker(builder, name, contents, box);
    return true;
}

static bool is_same_device(const NavDevice *a, const NavDevice *b)
{
    return a->flags == b->flags && a->health == b->health && a->open.degrees == b->open.degrees &&
           nav_distance(a->open.offset, b->open.offset) == 0 &&
           nav_distance(a->open.hinge, b->open.hinge) == 0 &&
           nav_distance(a->velocity, b->velocity) == 0 &&
           nav_distance(a->destination, b->destination) == 0;
}

// The pieces of one door follow each other, with the same name and the same keys.
static void use_device(NavWorldBuilder *builder, const char *name, uint32_t contents,
                       const NavDevice *device)
{
    const NavWorld *world = &builder->world;
    const NavPart *last = world->part_count ? &world->parts[world->part_count - 1] : NULL;
    if (!nav_contents_have_device(contents))
        nav_world_use_device(builder, NULL);
    else if (!last || !last->device || last->contents != contents ||
             strcmp(last->name, name) != 0 || !is_same_device(nav_part_device(world, last), device))
        nav_world_use_device(builder, device);
}

static bool read_solid(const Frame *frame, const IniSection *section, NavWorldBuilder *builder,
                       Error *error)
{
    uint32_t contents;
    NavDevice device;
    if (!read_kind(section, &contents, error) ||
        !scene_read_device(frame, section, &contents, &device, error))
        return false;
    const char *name = *section->name ? section->name : nav_contents_name(contents);
    use_device(builder, name, contents, &device);
    if (contents & NAV_PROP)
        return read_prop(frame, section, name, contents, builder, error);
    nav_world_begin_part(builder, name, contents);
    return ini_find(section, "triangle") ? read_triangles(frame, section, builder, error)
                                         : read_convex(frame, section, builder, error);
}

static bool read_spawn(const Frame *frame, const IniSection *section, NavWorldBuilder *builder,
                       Error *error)
{
    NavVec position;
    if (!ini_check_keys(section, (const char *const[]){"at", NULL}, error) ||
        !scene_position(frame, section, "at", &position, error))
        return false;
    nav_world_add_spawn(builder, section->name, position);
    return true;
}

bool scene_read_world(const Scene *scene, NavWorldBuilder *builder, Error *error)
{
    ARRAY_EACH(const IniSection, section, scene->ini.sections) {
        if ((section_is(section, "solid") && !read_solid(&scene->frame, section, builder, error)) ||
            (section_is(section, "spawn") && !read_spawn(&scene->frame, section, builder, error)))
            return false;
    }
    return true;
}
