#include "ingest/maps/scene/sections.h"

#include "core/number.h"
#include "ingest/maps/source/attributes.h"
#include "navref/mesh/rectangle.h"

void scene_add_values(Text *text, const char *key, const float *values, int count, bool ranges)
{
    text_format(text, "%s = ", key);
    for (int i = 0; i < count; i++) {
        text_add(text, !i ? "" : ranges && i % 2 ? ".." : ", ");
        number_write(values[i], text);
    }
    text_add_char(text, '\n');
}

void scene_add_point(Text *text, const char *key, const Frame *frame, NavVec inner)
{
    NavVec game = frame_out(frame, inner);
    scene_add_values(text, key, (float[]){game.x, game.y, game.z}, 3, false);
}

void scene_add_box(Text *text, const char *key, NavBox box, int axes)
{
    const float values[] = {box.min.x, box.max.x, box.min.y, box.max.y, box.min.z, box.max.z};
    scene_add_values(text, key, values, 2 * axes, true);
}

void scene_add_shape(Text *text, const NavMesh *mesh, uint32_t area)
{
    NavBox bounds = mesh->areas[area].bounds;
    const NavVec *corners = mesh->corners + mesh->areas[area].first_corner;
    scene_add_box(text, "span", bounds, 2);
    scene_add_values(text, "z", (float[]){corners[0].z, corners[1].z, corners[2].z, corners[3].z},
                     bounds.min.z == bounds.max.z ? 1 : NAV_RECTANGLE_CORNERS, false);
}

void scene_add_flags(Text *text, uint32_t attributes)
{
    if (!(attributes & NAMED_ATTRIBUTE_BITS))
        return;
    text_add(text, "flags = ");
    attributes_write(attributes & NAMED_ATTRIBUTE_BITS, text);
    text_add_char(text, '\n');
}

static const char *name_of(const char *const *names, uint32_t area)
{
    return area == NAV_NONE ? NULL : names[area];
}

void scene_add_link(Text *text, const NavLink *link, const char *const *names)
{
    const char *from = name_of(names, link->from), *to = name_of(names, link->to);
    if (from && to)
        text_format(text, "link = %s > %s, %s\n", from, to, SCENE_SIDES[link->side].word);
}

static void add_listing(Text *text, const NavMesh *mesh, uint32_t ladder, bool up,
                        const char *const *names)
{
    text_add(text, up ? "up_from =" : "down_from =");
    const char *separator = " ";
    for (uint32_t index = 0; index < mesh->area_count; index++) {
        const NavArea *area = &mesh->areas[index];
        for (uint32_t i = 0; names[index] && i < area->ladders_up + area->ladders_down; i++) {
            if (mesh->ladder_lists[area->first_ladder + i] == ladder &&
                (i < area->ladders_up) == up) {
                text_format(text, "%s%s", separator, names[index]);
                separator = ", ";
            }
        }
    }
    text_add_char(text, '\n');
}

static void add_slot(Text *text, const char *key, const char *name)
{
    if (name)
        text_format(text, "%s = %s\n", key, name);
}

void scene_add_ladder_areas(Text *text, const NavMesh *mesh, uint32_t ladder,
                            const char *const *names)
{
    add_slot(text, "foot", name_of(names, mesh->ladders[ladder].bottom_area));
    for (NavTop top = 0; top < NAV_TOP_COUNT; top++)
        add_slot(text, SCENE_TOP_KEYS[top], name_of(names, mesh->ladders[ladder].top_areas[top]));
    add_listing(text, mesh, ladder, true, names);
    add_listing(text, mesh, ladder, false, names);
}
