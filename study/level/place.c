#include "study/level/place.h"

static const float TELLING_FEATURE_RANGE =
    160; // u; a ladder or special link this near is named first
static const float FEATURE_RANGE = 512, LADDER_BENEFIT = 48; // u

enum { MOST_AREAS = 8 };

typedef struct {
    uint32_t id;
    size_t uses;
} AreaUse;

static int by_uses(const void *a, const void *b)
{
    const AreaUse *first = a, *second = b;
    return first->uses != second->uses ? COMPARE(second->uses, first->uses)
                                       : COMPARE(first->id, second->id);
}

static void list_areas(Place *place, const NavMesh *mesh, const NavVec *points, size_t count)
{
    ARRAY(AreaUse) uses = {0};
    for (const NavVec *point = points; point < points + count; point++) {
        NavNearest area = nav_mesh_area_at(mesh, *point);
        if (area.index == NAV_NONE)
            continue;
        size_t i = 0;
        while (i < uses.count && uses.items[i].id != mesh->areas[area.index].id)
            i++;
        if (i == uses.count)
            ARRAY_PUSH(uses, (AreaUse){mesh->areas[area.index].id, 0});
        uses.items[i].uses++;
    }
    ARRAY_SORT(uses, by_uses);
    for (size_t i = 0; i < uses.count && i < MOST_AREAS; i++)
        ARRAY_PUSH(place->areas, uses.items[i].id);
    ARRAY_FREE(uses);
}

static void name_feature(Place *place, const NavMesh *mesh, NavVec center)
{
    NavNearest ladder = nav_mesh_nearest_ladder(mesh, center, TELLING_FEATURE_RANGE);
    NavNearest link =
        nav_mesh_nearest_link(mesh, center, TELLING_FEATURE_RANGE, ~(1U << NAV_LINK_WALK));
    // Meshes link a ladder's two ends by a drop as well, so the ladder gets the benefit of a body's
    // width.
    if (ladder.index != NAV_NONE &&
        (link.index == NAV_NONE || ladder.distance <= link.distance + LADDER_BENEFIT)) {
        place->feature = "ladder";
        place->feature_ids[0] = mesh->ladders[ladder.index].id;
        place->feature_distance = ladder.distance;
        return;
    }
    if (link.index == NAV_NONE)
        link = nav_mesh_nearest_link(mesh, center, FEATURE_RANGE, UINT32_MAX);
    if (link.index == NAV_NONE || mesh->links[link.index].to == NAV_NONE)
        return;
    const NavLink *found = &mesh->links[link.index];
    place->feature = nav_link_kind_name(found->kind);
    place->feature_ids[0] = mesh->areas[found->from].id;
    place->feature_ids[1] = mesh->areas[found->to].id;
    place->feature_distance = link.distance;
}

Place place_describe(const NavMesh *mesh, NavVec center, const NavVec *points, size_t count)
{
    NavNearest area =
        mesh ? nav_mesh_nearest_area(mesh, center, INFINITY) : (NavNearest){.index = NAV_NONE};
    if (area.index == NAV_NONE)
        return (Place){0};
    Place place = {true, nav_mesh_area_at(mesh, center).index == NAV_NONE, area.distance,
                   .nearest_area = mesh->areas[area.index].id};
    list_areas(&place, mesh, points, count);
    name_feature(&place, mesh, center);
    return place;
}

void place_free(Place *place)
{
    ARRAY_FREE(place->areas);
}

char *place_coordinates(NavVec game, const Frame *frame, const char *separator)
{
    int decimals = frame_decimals(frame);
    double steps = pow(10, decimals);
    // Adding 0 turns -0 into 0.
    return mem_format("%.*f%s%.*f%s%.*f", decimals, round(game.x * steps) / steps + 0.0, separator,
                      decimals, round(game.y * steps) / steps + 0.0, separator, decimals,
                      round(game.z * steps) / steps + 0.0);
}

char *place_text(const Frame *frame, NavVec inner)
{
    return place_coordinates(frame_out(frame, inner), frame, ",");
}

char *place_go_line(NavVec game, const Frame *frame)
{
    bool has_console = !frame->y_up && frame->unit == UNIT_SOURCE;
    if (has_console) // rounding down would put the feet in the floor
        game.z = ceilf(game.z);
    char *coordinates = place_coordinates(game, frame, has_console ? " " : ", ");
    char *line =
        has_console ? mem_format("setpos %s", coordinates) : mem_format("Vector3(%s)", coordinates);
    free(coordinates);
    return line;
}
