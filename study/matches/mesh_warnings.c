#include "study/matches/mesh_warnings.h"

#include "core/files.h"

double share_on_mesh(const Arms *arms)
{
    double probes = 0, on_mesh = 0;
    ARMS_EACH(match, *arms) {
        probes += (*match)->probes;
        on_mesh += (*match)->probes_on_mesh;
    }
    return probes > 0 ? on_mesh / probes : NAN;
}

static void check_map(Dataset *dataset, const Arms *on_map, const char *map)
{
    size_t matches = 0, strangers = 0, turned = 0;
    Axes axes = {0};
    ARMS_EACH(match, *on_map) {
        matches++;
        strangers += match_used_other_mesh(*match);
        axes = axes.of[0] ? axes : (*match)->fitting_axes;
        turned += (*match)->fitting_axes.of[0] != 0;
    }
    const char *mesh = path_name(arms_usual_mesh(on_map)->path);
    if (share_on_mesh(on_map) < LEAST_ON_MESH && 2 * turned > matches)
        warn(
            &dataset->loaded.warnings, "mesh_mismatch",
            "%s: only %.0f %% of the logged positions are on the mesh %s, but they fit it with the "
            "axes turned. Add --axes %s; until then, ignore the areas named.",
            map, 100 * share_on_mesh(on_map), mesh, axes_name(axes).text);
    else if (share_on_mesh(on_map) < LEAST_ON_MESH)
        warn(&dataset->loaded.warnings, "mesh_mismatch",
             "%s: only %.0f %% of the logged positions are on the mesh %s. Check that it is this "
             "map's, and the log's up and units; until then, ignore the areas named.",
             map, 100 * share_on_mesh(on_map), mesh);
    else if (strangers)
        warn(&dataset->loaded.warnings, "mesh_mismatch",
             "%s: %zu of %zu logs used a graph that snag was not given, going by their node and "
             "link counts; spots are drawn on %s. Add the others to --maps as %s-NAME.json.",
             map, strangers, matches, mesh, map);
}

static void check_height(Dataset *dataset, const Arms *on_map, const char *map)
{
    static const float OFF_THE_GROUND = 10; // u; feet are on a mesh, or under one that was baked
    size_t matches = 0, raised = 0;
    double heights = 0;
    ARMS_EACH(match, *on_map) {
        matches++;
        if ((*match)->over_mesh < OFF_THE_GROUND)
            continue;
        raised++;
        heights += frame_length_out(&(*match)->frame, (*match)->over_mesh);
    }
    const Frame *frame = &on_map->matches[ARM_BASE].items[0]->frame;
    if (2 * raised > matches && share_on_mesh(on_map) >= LEAST_ON_MESH)
        warn(&dataset->loaded.warnings, "above_mesh",
             "%s: the logged positions are about %.*f %s above the mesh, and snag takes them for "
             "the feet. If they are a body's centre, put '" ORIGIN_HEIGHT_FACT
             " = H' under [log] in snag.ini, where H is half the body's height.",
             map, frame_decimals(frame), heights / (double)raised, frame_unit(frame));
}

void warn_about_meshes(Dataset *dataset, bool looked)
{
    Strings maps = arms_fact_values(&dataset->arms, "map");
    Listing bare = {0};
    ARRAY_EACH(char *const, map, maps) {
        Arms on_map = arms_with_fact(&dataset->arms, "map", *map);
        check_height(dataset, &on_map, *map);
        if (arms_usual_mesh(&on_map))
            check_map(dataset, &on_map, *map);
        else if (looked && !on_map.matches[ARM_BASE].items[0]->is_table_row)
            listing_add(&bare, "%s", *map);
        arms_free(&on_map);
    }
    if (bare.count)
        warn(&dataset->loaded.warnings, "no_mesh",
             "No mesh for %s, so spots there name no areas. Put a mesh named after the map in a "
             "folder, and run this command again with --maps FOLDER.",
             listing_text(&bare));
    listing_free(&bare);
    strings_free(&maps);
}
