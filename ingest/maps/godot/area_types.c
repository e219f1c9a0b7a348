#include "ingest/maps/godot/area_types.h"

#include "ingest/maps/detour/tile_frame.h"
#include "ingest/maps/godot/settings.h"

static const GodotTerms USUAL = {.layers = 1, .travel_cost = 1};
static const double LEAST_COST = 0.001, MOST_COST = 1e9;

static bool read_term(const GodotNode *node, const char *name, double most, double *value)
{
    GodotSetting setting = godot_setting(node, name);
    return godot_read_number(setting.file, setting.property, 0, most, value);
}

static bool are_same(GodotTerms a, GodotTerms b)
{
    return a.layers == b.layers && a.travel_cost == b.travel_cost && a.enter_cost == b.enter_cost;
}

bool godot_area_type(GodotAreaTypes *types, const GodotNode *node, uint8_t *type)
{
    GodotTerms terms = USUAL;
    if (!read_term(node, "navigation_layers", UINT32_MAX, &terms.layers) ||
        !read_term(node, "travel_cost", MOST_COST, &terms.travel_cost) ||
        !read_term(node, "enter_cost", MOST_COST, &terms.enter_cost))
        return false;
    *type = NAV_AREA_TYPE_WALKABLE;
    if (are_same(terms, USUAL))
        return true;
    size_t index = 0;
    while (index < types->count && !are_same(types->items[index], terms))
        index++;
    GodotSource source = ARRAY_LAST(node->sources);
    if (index == COUNT_OF(types->items))
        return FAIL_AT(source.file->input.error, source.file->input.path, source.section->line,
                       "the scene has over %zu combinations of layers and costs" HINT
                       "let some regions and links share theirs",
                       index);
    types->items[index] = terms;
    types->count += index == types->count;
    *type = (uint8_t)(index + 1);
    return true;
}

void godot_describe_area_types(const GodotAreaTypes *types, const Frame *frame,
                               const MapInput *input, NavTileSet *set)
{
    // A search needs every cost to be at least 1, and scaling them all changes no path.
    double cheapest = USUAL.travel_cost;
    bool has_enter_cost = false;
    for (size_t i = 0; i < types->count; i++)
        cheapest = fmax(fmin(cheapest, types->items[i].travel_cost), LEAST_COST);
    for (size_t i = 0; i <= types->count; i++) {
        GodotTerms terms = i < types->count ? types->items[i] : USUAL;
        size_t type = i < types->count ? i + 1 : NAV_AREA_TYPE_WALKABLE;
        set->area_types[type].cost = (float)(terms.travel_cost / cheapest);
        set->enter_costs[type] = frame_to_metres(frame, (float)(terms.enter_cost / cheapest));
        set->missing_layers[type] = ~(uint32_t)terms.layers;
        has_enter_cost |= terms.enter_cost > 0;
    }
    if (has_enter_cost)
        warn(input->warnings, "mesh_enter_cost",
             "%s has an enter_cost, which Detour's paths cannot take into account. Paths made with "
             "--follower walker do.",
             input->path);
}
