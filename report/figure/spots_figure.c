#include "report/figure/spots_figure.h"

#include "core/files.h"
#include "ingest/maps/game_traits.h"
#include "report/figure/map_figure.h"
#include "report/spots/changes.h"
#include "report/spots/spots.h"

static const char *colour_of(const Spot *spot)
{
    if (spot->change == SPOT_STILL_THERE || spot->change == SPOT_TOO_RARE ||
        spot->change == SPOT_WITHHELD || spot->change == SPOT_LESS_TRAFFIC)
        return COLOUR_PLAIN;
    return spot->change == SPOT_GONE || spot->change == SPOT_BETTER ||
                   spot->change == SPOT_LEAD_DOWN
               ? COLOUR_GOOD
               : COLOUR_BAD;
}

static char *note_of(const MapSpots *map, const Spot *spot)
{
    if (map->arms.arm_count == ARM_COUNT)
        return mem_format("%zu \xe2\x86\x92 %zu episodes, %s%s", spot->episodes_in[ARM_BASE],
                          spot->episodes_in[ARM_CHANGE], spot_change_words(spot),
                          spot->unvisited ? ", unvisited" : "");
    Text note = {0};
    text_format(&note, "%zu episode%s in %zu match%s", spot->episodes, plural(spot->episodes),
                spot->matches, spot->matches == 1 ? "" : "es");
    if (spot->silent)
        text_format(&note, ", %zu silent", spot->silent);
    return text_take(&note);
}

static MapMark mark_of(const MapSpots *map, const Spot *spot)
{
    char *title = place_coordinates(spot->position, &map->frame, " "), *note = note_of(map, spot);
    size_t most = 1;
    ARRAY_EACH(const Spot *const, shown, map->shown)
        most = (*shown)->episodes > most ? (*shown)->episodes : most;
    return (MapMark){spot->inner,     spot->rank, (double)spot->episodes / (double)most,
                     colour_of(spot), title,      note};
}

static void write_subtitle(Text *out, const MapSpots *map, const Dataset *dataset,
                           const WorldFile *world)
{
    if (map->arms.arm_count == ARM_COUNT)
        text_format(out, "%s \xe2\x86\x92 %s. ", dataset->labels[ARM_BASE],
                    dataset->labels[ARM_CHANGE]);
    text_add(out, "Colour is height, and a spot's size its episodes.");
    if (map->mesh)
        text_format(out, " Mesh: %s%s.", path_name(map->mesh->path),
                    map->mesh->mesh->ladder_count ? "; triangles are ladders" : "");
    if (world)
        text_format(out, " Pale floors%s: %s%s.",
                    map->mesh && map->mesh->mesh->kind->has_surface ? " and dark walls" : "",
                    path_name(world->path),
                    game_traits(world->game)->has_liquids ? "; lava is pink, water blue" : "");
    else if (!map->mesh || !map->mesh->mesh->kind->has_surface)
        text_add(out, " Pale squares: where bots went.");
}

bool spots_figure(const MapSpots *map, const Dataset *dataset, MapCache *map_cache, Figure *figure,
                  Error *error)
{
    const WorldFile *world;
    if (!map_cache_world(map_cache, map->map, &map->frame, &world, error))
        return false;
    MapMarks marks = {0};
    ARRAY_EACH(const Spot *const, spot, map->shown)
        ARRAY_PUSH(marks, mark_of(map, *spot));
    VisitCounter visits = {0};
    visit_counter_merge(&visits, &map->visits[ARM_BASE]);
    visit_counter_merge(&visits, &map->visits[ARM_CHANGE]);
    Text title = {0}, subtitle = {0};
    text_add(&title, dataset->simulated ? "Simulated " : "");
    write_map_summary(&title, map);
    write_subtitle(&subtitle, map, dataset, world);

    *figure = map_figure(&(MapPicture){title.bytes, subtitle.bytes, map->frame,
                                       map->mesh ? map->mesh->mesh : NULL,
                                       world ? world->world : NULL, &visits, .marks = marks});
    text_free(&title);
    text_free(&subtitle);
    visit_counter_free(&visits);
    map_marks_free(&marks);
    return true;
}

Strings spots_figure_stems(const Hotspots *hotspots)
{
    Strings names = {0};
    ARRAY_EACH(const MapSpots, map, hotspots->maps)
        strings_add(&names, map->map);
    Strings stems = figure_file_stems(&names);
    strings_free(&names);
    return stems;
}
