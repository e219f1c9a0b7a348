#include "study/spots/hotspots.h"

#include "stats/peaks.h"
#include "study/spots/changes.h"
#include "study/spots/loops.h"
#include "study/spots/passes.h"

enum { USUAL_TOP = 10, MOST_PLACE_POINTS = 256 };

static const float VISIT_HALF_HEIGHT = 80; // u: a cube's centre may be half a cube from the floor

HotspotOptions hotspot_defaults(void)
{
    return (HotspotOptions){USUAL_TOP, true, 1 - interval_defaults().confidence,
                            interval_defaults().seed, .ranking = RANK_EPISODES};
}

static bool all_have_tracks(const MatchList *matches)
{
    ARRAY_EACH(const Match *const, match, *matches) {
        if (!(*match)->has_tracks)
            return false;
    }
    return matches->count;
}

static void gather_episodes(MapSpots *map, size_t first_match)
{
    // A silent episode that only some logs could show would pass for a change.
    bool uses_silent =
        map->arms.arm_count == 1 || (all_have_tracks(&map->arms.matches[ARM_BASE]) &&
                                     all_have_tracks(&map->arms.matches[ARM_CHANGE]));
    size_t number = first_match;
    for (Arm arm = 0; arm < ARM_COUNT; arm++) {
        ARRAY_EACH(const Match *const, each, map->arms.matches[arm]) {
            const Match *match = *each;
            ARRAY_EACH(const Episode, episode, match->episodes) {
                map->unplaced += !episode->placed;
                if (episode->placed && (episode->events || uses_silent))
                    ARRAY_PUSH(map->episodes,
                               (SpotEpisode){match, episode,
                                             frame_in(&match->frame, episode->position), arm,
                                             number});
            }
            number++;
        }
    }
}

// A spot sits where a bot really stood, so that going there does not end inside a wall.
static Spot make_spot(const MapSpots *map, const SpotEpisode *members, size_t count, NavVec peak)
{
    Spot spot = {.members = members, .episodes = count, .may_patrol = true, .p = NAN};
    const SpotEpisode *central = members;
    float least = INFINITY;
    for (const SpotEpisode *member = members; member < members + count; member++) {
        const Episode *episode = member->episode;
        spot.silent += !episode->events;
        spot.events += episode->events;
        spot.may_patrol &= episode->may_patrol;
        spot.matches += member == members || member->match_number != member[-1].match_number;
        spot.episodes_in[member->arm]++;
        spot.seconds_in[member->arm] += episode_seconds(episode);
        float distance = nav_distance(member->position, peak);
        if (distance < least ||
            (distance == least && compare_positions(member->position, central->position) < 0)) {
            least = distance;
            central = member;
        }
    }
    spot.seconds = spot.seconds_in[ARM_BASE] + spot.seconds_in[ARM_CHANGE];
    spot.inner = central->position;
    spot.position = frame_out(&map->frame, spot.inner);
    return spot;
}

static int by_episodes(const void *a, const void *b)
{
    const Spot *first = a, *second = b;
    if (first->episodes != second->episodes)
        return COMPARE(second->episodes, first->episodes);
    if (first->events != second->events)
        return COMPARE(second->events, first->events);
    return first->seconds != second->seconds ? COMPARE(second->seconds, first->seconds)
                                             : compare_positions(first->inner, second->inner);
}

static int by_seconds(const void *a, const void *b)
{
    const Spot *first = a, *second = b;
    return first->seconds != second->seconds ? COMPARE(second->seconds, first->seconds)
                                             : by_episodes(a, b);
}

// By the rate that a spot has at least, so that 1 of 1 does not come before 9 of 11.
static int by_rate(const void *a, const void *b)
{
    double first = ((const Spot *)a)->rate.low, second = ((const Spot *)b)->rate.low;
    return first > second ? -1 : first < second ? 1 : by_episodes(a, b);
}

static int (*const RANKINGS[RANKING_COUNT])(const void *, const void *) = {
    [RANK_EPISODES] = by_episodes, [RANK_SECONDS] = by_seconds, [RANK_RATE] = by_rate};

// A patrol that passes a spot is no part of it, so patrols have peaks of their own.
static Peaks find_peaks(const MapSpots *map, uint32_t *labels)
{
    size_t count = map->episodes.count;
    NavVec *points = mem_zeroed(count, sizeof *points);
    uint32_t *own_labels = mem_zeroed(count, sizeof *own_labels);
    Peaks all = {0};
    for (int patrols = 0; patrols <= 1; patrols++) {
        size_t taken = 0;
        for (size_t i = 0; i < count; i++) {
            if (map->episodes.items[i].episode->may_patrol == patrols)
                points[taken++] = map->episodes.items[i].position;
        }
        Peaks peaks = peaks_find(points, taken, own_labels);
        for (size_t i = 0, next = 0; i < count; i++) {
            if (map->episodes.items[i].episode->may_patrol == patrols)
                labels[i] = (uint32_t)all.count + own_labels[next++];
        }
        ARRAY_EACH(const NavVec, peak, peaks)
            ARRAY_PUSH(all, *peak);
        ARRAY_FREE(peaks);
    }
    free(points);
    free(own_labels);
    return all;
}

static void cluster(MapSpots *map, const WatchedSpots *watched)
{
    size_t count = map->episodes.count;
    NavVec *points = mem_zeroed(count, sizeof *points);
    uint32_t *labels = mem_zeroed(count, sizeof *labels);
    for (size_t i = 0; i < count; i++)
        points[i] = map->episodes.items[i].position;
    Peaks peaks = find_peaks(map, labels);
    size_t first_watched = peaks.count;
    watched_claim(watched, map->map, &map->frame, points, count, labels, &peaks);

    sort_by_peak(map->episodes.items, count, sizeof *map->episodes.items, labels);
    for (size_t first = 0, end = 0; first < count; first = end) {
        uint32_t peak = labels[first];
        while (end < count && labels[end] == peak)
            end++;
        ARRAY_PUSH(map->spots,
                   make_spot(map, map->episodes.items + first, end - first, peaks.items[peak]));
        if (peak >= first_watched)
            ARRAY_LAST(map->spots).watched = watched->items[peak - first_watched];
    }
    free(points);
    free(labels);
    ARRAY_FREE(peaks);
}

Hotspots hotspots_find(const Arms *arms, const HotspotOptions *options)
{
    Hotspots hotspots = {.arm_count = arms->arm_count, .options = *options};
    hotspots.options.alpha = arms_alpha(arms, options->alpha);
    Strings names = arms_fact_values(arms, "map");
    size_t matches = 0;
    ARRAY_EACH(char *const, name, names) {
        MapSpots map = {.arms = arms_with_fact(arms, "map", *name)};
        const Match *first = map.arms.matches[ARM_BASE].items[0];
        map.map = first->map;
        map.frame = first->frame;
        map.mesh = arms_usual_mesh(&map.arms);
        gather_episodes(&map, matches);
        spots_place_loops(&map);
        cluster(&map, &options->watched);
        spots_count_passes(&map, matches, 1 - options->alpha);
        ARRAY_SORT(map.spots, RANKINGS[options->ranking]);
        matches += map.arms.matches[ARM_BASE].count + map.arms.matches[ARM_CHANGE].count;
        ARRAY_PUSH(hotspots.maps, map);
    }
    if (arms->arm_count == ARM_COUNT)
        spot_changes_judge(&hotspots, arms);
    strings_free(&names);
    return hotspots;
}

static size_t episodes_on(const Spot *spot, const MeshFile *mesh)
{
    size_t count = 0;
    for (const SpotEpisode *member = spot->members; member < spot->members + spot->episodes;
         member++)
        count += member->match->mesh == mesh && !match_used_other_mesh(member->match);
    return count;
}

// The map's usual mesh, unless another has over twice as many of the spot's episodes.
static const MeshFile *mesh_of(const MapSpots *map, const Spot *spot)
{
    const MeshFile *best = map->mesh, *last = map->mesh;
    size_t most = 2 * episodes_on(spot, best);
    for (const SpotEpisode *member = spot->members; member < spot->members + spot->episodes;
         member++) {
        const MeshFile *mesh = member->match->mesh;
        if (!mesh || mesh == last || mesh == best)
            continue;
        last = mesh;
        size_t count = episodes_on(spot, mesh);
        if (count > most) {
            most = count;
            best = mesh;
        }
    }
    return best;
}

static void describe(const MapSpots *map, Spot *spot)
{
    char *coordinates = place_coordinates(
        spot_is_watched(spot) ? spot->watched.position : spot->position, &map->frame, ",");
    spot->id = mem_format("%s@%s", map->map, coordinates);
    free(coordinates);

    NavVec points[MOST_PLACE_POINTS];
    size_t count = spot->episodes < MOST_PLACE_POINTS ? spot->episodes : MOST_PLACE_POINTS;
    for (size_t i = 0; i < count; i++)
        points[i] = spot->members[i * spot->episodes / count].position;
    spot->mesh = mesh_of(map, spot);
    spot->place = place_describe(spot->mesh ? spot->mesh->mesh : NULL, spot->inner, points, count);

    double nearby[ARM_COUNT];
    for (Arm arm = 0; arm < ARM_COUNT; arm++) {
        double matches =
            all_have_tracks(&map->arms.matches[arm]) ? (double)map->arms.matches[arm].count : NAN;
        nearby[arm] =
            visits_seconds_near(&map->visits[arm], spot->inner, PEAK_RADIUS, VISIT_HALF_HEIGHT);
        spot->visit_seconds[arm] = fmax(0, nearby[arm] - spot->seconds_in[arm]) / matches;
    }
    spot_change_note_visits(spot);
}

static void choose_shown(MapSpots *map, const HotspotOptions *options)
{
    for (Arm arm = 0; arm < ARM_COUNT; arm++) {
        ARRAY_EACH(const Match *const, match, map->arms.matches[arm]) {
            if ((*match)->visits)
                visits_unpack((*match)->visits, &map->visits[arm]);
        }
    }
    for (size_t i = 0; i < map->spots.count; i++) {
        Spot *spot = &map->spots.items[i];
        bool has_room = map->shown.count < 2 * options->top;
        bool changed = spot_has_changed(spot) || (spot_is_lead(spot) && has_room);
        if (options->top && i >= options->top && !spot_is_watched(spot) &&
            !(options->adds_changed && changed))
            continue;
        spot->rank = i + 1;
        describe(map, spot);
        ARRAY_PUSH(map->shown, spot);
    }
}

void hotspots_describe(Hotspots *hotspots, Warnings *warnings)
{
    size_t unplaced = 0;
    ARRAY_EACH(MapSpots, map, hotspots->maps) {
        choose_shown(map, &hotspots->options);
        unplaced += map->unplaced;
    }
    if (unplaced)
        warn(warnings, "no_position",
             "The logs give no position for %zu episode%s, which no spot can hold. Log the bot's "
             "position with each event.",
             unplaced, plural(unplaced));
    spot_changes_warn(hotspots, warnings);
}

const CheckResult *map_spots_checked(const MapSpots *map, const MeshFile *mesh)
{
    ARRAY_EACH(CheckResult *const, checked, map->checked) {
        if ((*checked)->mesh == mesh)
            return *checked;
    }
    return NULL;
}

void hotspots_free(Hotspots *hotspots)
{
    ARRAY_EACH(MapSpots, map, hotspots->maps) {
        ARRAY_EACH(Spot, spot, map->spots) {
            free(spot->id);
            ARRAY_FREE(spot->passes_by_match);
            place_free(&spot->place);
        }
        ARRAY_EACH(CheckResult *, checked, map->checked) {
            check_result_free(*checked);
            free(*checked);
        }
        ARRAY_FREE(map->checked);
        ARRAY_FREE(map->spots);
        ARRAY_FREE(map->shown);
        ARRAY_FREE(map->episodes);
        arms_free(&map->arms);
        visit_counter_free(&map->visits[ARM_BASE]);
        visit_counter_free(&map->visits[ARM_CHANGE]);
    }
    ARRAY_FREE(hotspots->maps);
}
