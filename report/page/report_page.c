#include "report/page/report_page.h"

#include "report/compare/comparison.h"
#include "report/page/clips.h"
#include "report/page/scenery.h"
#include "report/render/numbers.h"
#include "report/replay/replay.h"
#include "report/replay/tables.h"
#include "report/spots/spots.h"
#include "report/spots/waits.h"

static json_t *ratios_json(const Comparison *comparison)
{
    json_t *ratios = json_array();
    ARRAY_EACH(const Row, row, comparison->rows) {
        const Interval *interval = &row->interval;
        if (!row_has_ratio(row))
            continue;
        json_t *ratio = json_object();
        json_put(ratio, "label", json_text(row->metric->label));
        json_put(ratio, "estimate", json_finite(interval->estimate));
        json_put(ratio, "low", json_finite(interval->low));
        json_put(ratio, "high", json_finite(interval->high));
        json_put(ratio, "verdict", json_text(VERDICT_NAMES[interval->verdict]));
        json_add(ratios, ratio);
    }
    return ratios;
}

static json_t *mean_json(const json_t *spot, const char *arm)
{
    Text text = {0};
    write_mean(&text, json_number_value(json_object_get(spot, arm)));
    return json_taken(&text);
}

static json_t *fixes_json(const Replay *replay)
{
    const NavFollower *follower = replay->experiment.follower;
    json_t *fixes = json_array();
    for (uint32_t i = 0; i < follower->fix_count; i++) {
        if ((replay->tried & ~replay->idle) >> i & 1)
            json_add(fixes, json_pack("{ssss}", "name", follower->fixes[i].name, "text",
                                      follower->fixes[i].summary));
    }
    return fixes;
}

static json_t *arm_json(const Replay *replay, const ReplayArm *arm)
{
    Text effect = {0};
    write_effect(&effect, arm, replay->arms.items);
    return json_pack("{sososososo}", "name", json_text(arm->label), "trials",
                     json_count(arm->attempts.count), "troubled", json_count(arm->troubled),
                     "reached", json_count(arm->outcomes[NAV_REACHED]), "effect",
                     json_taken(&effect));
}

// The page's maps, spots and replays are copies of the report's, with what only it needs added.
static json_t *replay_json(json_t *reported, const Replay *replay)
{
    json_t *object = json_copy(reported), *arms = json_array(), *clips = json_array();
    ARRAY_EACH(const ReplayArm, arm, replay->arms) {
        if (!replay_arm_is_idle(replay, arm))
            json_add(arms, arm_json(replay, arm));
    }
    const ReplayArm *shown[] = {replay->arms.items,
                                replay->arms.count ? replay_best_other_arm(replay) : NULL};
    for (size_t i = 0; i < COUNT_OF(shown) && shown[i]; i++) {
        json_t *clip = trial_clip_json(replay, shown[i]);
        if (!json_is_null(clip))
            json_add(clips, clip);
    }
    json_put(object, "arms", arms);
    json_put(object, "clips", clips);
    json_put(object, "fixes", fixes_json(replay));
    return object;
}

typedef struct {
    const Bundle *bundle;
    json_t *report;
    SpotClips clips;
} Sources;

static void put_replay(json_t *object, const Spot *spot, const MapSpots *map,
                       const Sources *sources)
{
    const Replays *replays = sources->bundle->replays;
    const Replay *replay = NULL;
    for (size_t i = 0; i < replays->count; i++) {
        if (replays->items[i].logged.spot != spot)
            continue;
        replay = &replays->items[i];
        json_put(
            object, "replay",
            replay_json(json_array_get(json_object_get(sources->report, "replays"), i), replay));
    }
    char *command = map->mesh ? replay_command(sources->bundle->commands, spot, replay) : NULL;
    json_put(object, "replayCommand", json_text(command));
    free(command);
}

static json_t *spot_json(json_t *reported, const Spot *spot, const MapSpots *map,
                         const Sources *sources)
{
    const Dataset *dataset = sources->bundle->comparison->dataset;
    bool two_arms = map->arms.arm_count == ARM_COUNT;
    json_t *object = json_copy(reported);
    Text place = {0};
    write_place(&place, map, spot);
    json_put(object, "place", json_taken(&place));
    if (!spot_silence_is_known(spot))
        json_put(object, "silent", json_null());
    if (two_arms)
        json_put(object, "means",
                 json_pack("[oo]", mean_json(reported, "base"), mean_json(reported, "change")));
    ARRAY_EACH(const SpotClip, clip, sources->clips) {
        if (clip->spot == spot)
            json_put(object, "clip",
                     logged_clip_json(clip, two_arms ? dataset->labels[clip->episode->arm] : NULL));
    }
    put_replay(object, spot, map, sources);
    return object;
}

static bool add_map(Page *page, size_t index, const Sources *sources, Error *error)
{
    const Bundle *bundle = sources->bundle;
    const MapSpots *map = &bundle->hotspots->maps.items[index];
    const WorldFile *world;
    if (!map_cache_world(bundle->map_cache, map->map, &map->frame, &world, error))
        return false;
    json_t *object = json_copy(json_array_get(json_object_get(sources->report, "maps"), index));
    json_t *spots = json_array(), *reported;
    size_t i;
    json_array_foreach(json_object_get(object, "spots"), i, reported)
        json_add(spots, spot_json(reported, map->shown.items[i], map, sources));
    Text summary = {0};
    write_map_summary(&summary, map);
    Document waits = {0};
    waits_add_table(&waits, bundle->comparison->dataset, map->map);
    json_put(object, "summary", json_taken(&summary));
    json_put(object, "spots", spots);
    json_put(
        object, "scenery",
        scenery_json(&(Scenery){&map->frame, map->mesh ? map->mesh->mesh : NULL,
                                world ? world->world : NULL, map->visits, map->arms.arm_count}));
    page_add_map(page, object, &map->frame, &waits);
    document_free(&waits);
    return true;
}

bool report_page_fill(Page *page, const Bundle *bundle, json_t *report, Error *error)
{
    const Dataset *dataset = bundle->comparison->dataset;
    for (size_t arm = 0; arm < dataset->arms.arm_count; arm++)
        json_add(json_object_get(page->data, "arms"), json_text(dataset->labels[arm]));
    json_put(page->data, "ratios", ratios_json(bundle->comparison));
    if (!bundle_has_places(bundle))
        return true;
    spots_add_method(&page->method, bundle->hotspots, dataset);
    Sources sources = {bundle, .report = report};
    bool ok = spot_clips_read(&sources.clips, bundle->hotspots, bundle->logs, error);
    for (size_t i = 0; ok && i < bundle->hotspots->maps.count; i++)
        ok = add_map(page, i, &sources, error);
    spot_clips_free(&sources.clips);
    return ok;
}
