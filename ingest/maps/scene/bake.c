// A scene's [bake], [volume] and [link] sections.
#include "ingest/maps/scene/bake.h"

#include "core/suggest.h"
#include "ingest/maps/scene/geometry.h"
#include "navref/box_tree.h"

#include <stdio.h>

static const float LEAST_CROSSING_GAP = 0.1f; // m between those of a wide link

enum { MOST_CROSSINGS = 64 };

static bool read_metres(const SceneBake *bake, const IniSection *section, const char *key,
                        float *metres)
{
    float length = NAN;
    if (!scene_number(section, key, 0, NAV_FARTHEST_METRES, &length, bake->error))
        return false;
    if (!isnan(length))
        *metres = frame_to_metres(&bake->scene->frame, length);
    return true;
}

static bool read_bounds(const SceneBake *bake, const IniSection *section)
{
    NavBox box;
    if (!ini_find(section, "bounds"))
        return true;
    if (!scene_box(&bake->scene->frame, section, "bounds", &box, bake->error))
        return false;
    bake->job->has_bounds = true;
    bake->job->settings.bounds =
        nav_box_around((NavVec[]){scene_to_tiles(box.min), scene_to_tiles(box.max)}, 2);
    return true;
}

static bool read_settings(SceneBake *bake, const IniSection *section)
{
    static const char *const KEYS[] = {"radius",     "height",      "slope",     "climb",
                                       "cell_size",  "cell_height", "tile_size", "edge_error",
                                       "min_region", "bounds",      "area",      NULL};
    NavBake *settings = &bake->job->settings;
    NavVoxels *voxels = &settings->voxels;
    float tile_cells = (float)voxels->tile_cells, region = 0;
    Error *error = bake->error;
    if (!ini_check_keys(section, KEYS, error) ||
        !read_metres(bake, section, "radius", &voxels->agent_radius) ||
        !read_metres(bake, section, "height", &voxels->agent_height) ||
        !read_metres(bake, section, "climb", &voxels->agent_climb) ||
        !read_metres(bake, section, "cell_size", &voxels->cell_size) ||
        !read_metres(bake, section, "cell_height", &voxels->cell_height) ||
        !scene_number(section, "slope", 1, 89, &settings->slope_degrees, error) ||
        !scene_number(section, "tile_size", NAV_SMALLEST_TILE_CELLS, NAV_LARGEST_TILE_CELLS,
                      &tile_cells, error) ||
        !scene_number(section, "edge_error", 0, 100, &voxels->edge_error, error) ||
        !scene_number(section, "min_region", 0, FARTHEST_COORDINATE, &region, error))
        return false;
    float metre = frame_to_metres(&bake->scene->frame, 1);
    voxels->tile_cells = (int32_t)lroundf(tile_cells);
    settings->least_region = region * metre * metre;
    return read_bounds(bake, section) && scene_bake_type(bake, section, &bake->usual_type);
}

static bool read_volume(const SceneBake *bake, const IniSection *section)
{
    static const char *const KEYS[] = {"box", "turn", "pivot", "area", "agents", NULL};
    const Frame *frame = &bake->scene->frame;
    NavBakeVolume volume = {.corner_count = 4};
    NavBox box;
    SceneTurn turn;
    bool applies;
    if (!ini_check_keys(section, KEYS, bake->error) ||
        !scene_box(frame, section, "box", &box, bake->error) ||
        !scene_turn(frame, section, &turn, bake->error) ||
        !ini_need(section, "area", "not_walkable", bake->error) ||
        !scene_bake_type(bake, section, &volume.area_type) ||
        !scene_bake_applies(bake, section, &applies))
        return false;
    for (uint32_t i = 0; i < volume.corner_count; i++) {
        NavVec corner = {i == 1 || i == 2 ? box.max.x : box.min.x, i >= 2 ? box.max.y : box.min.y,
                         0};
        volume.corners[i] = scene_to_tiles(scene_turned_point(&turn, corner));
    }
    volume.low = scene_to_tiles(box.min).y;
    volume.high = scene_to_tiles(box.max).y;
    if (applies)
        ARRAY_PUSH(bake->job->volumes, volume);
    return true;
}

// A wide link is a row of crossings, an agent's width apart.
static void add_crossings(BakeJob *job, NavOffLink link, float width)
{
    float gap = nav_max(2 * job->settings.voxels.agent_radius, LEAST_CROSSING_GAP);
    int count = (int)nav_min(1 + floorf(width / gap), MOST_CROSSINGS);
    NavVec start = link.start, end = link.end;
    NavVec across = nav_unit((NavVec){start.z - end.z, 0, end.x - start.x});
    for (int i = 0; i < count; i++) {
        float offset = count > 1 ? width * ((float)i / (float)(count - 1) - 0.5f) : 0;
        link.start = nav_along(start, across, offset);
        link.end = nav_along(end, across, offset);
        ARRAY_PUSH(job->links, link);
    }
}

static bool read_link(const SceneBake *bake, const IniSection *section)
{
    static const char *const KEYS[] = {"from", "to",      "width",  "radius", "two_way",
                                       "area", "enabled", "agents", NULL};
    const Frame *frame = &bake->scene->frame;
    NavOffLink link = {.radius = bake->job->settings.voxels.agent_radius,
                       .area_type = NAV_AREA_TYPE_WALKABLE,
                       .two_way = true};
    float width = 0;
    bool enabled = true, applies;
    if (!scene_name_fits(section->name))
        return scene_refuse_name(section, bake->error);
    if (!ini_check_keys(section, KEYS, bake->error) ||
        !scene_position(frame, section, "from", &link.start, bake->error) ||
        !scene_position(frame, section, "to", &link.end, bake->error) ||
        !read_metres(bake, section, "width", &width) ||
        !read_metres(bake, section, "radius", &link.radius) ||
        !ini_switch(section, "two_way", &link.two_way, bake->error) ||
        !ini_switch(section, "enabled", &enabled, bake->error) ||
        !scene_bake_type(bake, section, &link.area_type) ||
        !scene_bake_applies(bake, section, &applies))
        return false;
    snprintf(link.name, sizeof link.name, "%s", section->name);
    link.start = scene_to_tiles(link.start);
    link.end = scene_to_tiles(link.end);
    link.off = !enabled;
    if (applies)
        add_crossings(bake->job, link, width);
    return true;
}

static bool refuse_agent(const Ini *ini, const char *agent, Error *error)
{
    Suggestion suggestion = {.typed = agent};
    ARRAY_EACH(const IniSection, section, ini->sections)
        if (section_is(section, "bake") && *section->name)
            suggest_offer(&suggestion, section->name);
    error_set(error, "%s: there is no [bake %.60s]" HINT "%s", ini->path, agent,
              scene_find_bake(ini, NULL) && *scene_find_bake(ini, NULL)->name
                  ? suggest_advice(&suggestion)
                  : "add that section");
    suggest_free(&suggestion);
    return false;
}

bool scene_fill_bake_job(const Scene *scene, const char *agent, BakeJob *job, Error *error)
{
    const IniSection *settings = scene_find_bake(&scene->ini, agent);
    if (agent && !settings)
        return refuse_agent(&scene->ini, agent, error);
    SceneBake bake = {scene, settings ? settings->name : "", NAV_AREA_TYPE_WALKABLE, job, error};
    job->frame = scene->frame;
    bool ok = scene_read_area_types(&scene->ini, true, job->area_types, error) &&
              (!settings || read_settings(&bake, settings)) && scene_bake_geometry(&bake);
    ARRAY_EACH(const IniSection, section, scene->ini.sections) {
        if (ok && section_is(section, "bake") &&
            scene_find_bake(&scene->ini, section->name) != section)
            ok = scene_refuse_name(section, error);
        if (ok && section_is(section, "volume"))
            ok = read_volume(&bake, section);
        if (ok && section_is(section, "link"))
            ok = read_link(&bake, section);
    }
    return ok;
}
