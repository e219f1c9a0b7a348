#include "study/spots/loops.h"

#include "stats/peaks.h"

enum { LEAST_EPISODES = 3 }; // fewer do not show where the fault is

static const float WIDEST_REACH = 480; // u from a loop's centre

typedef struct {
    NavVec position; // of the episode nearest the peak
    size_t episodes;
} Anchor;

typedef ARRAY(Anchor) Anchors;

// The peaks of the episodes that are no loops, densest first.
static Anchors find_anchors(const MapSpots *map)
{
    ARRAY(NavVec) points = {0};
    ARRAY_EACH(const SpotEpisode, member, map->episodes) {
        if (member->episode->width == 0)
            ARRAY_PUSH(points, member->position);
    }
    uint32_t *labels = mem_zeroed(points.count, sizeof *labels);
    Peaks peaks = peaks_find(points.items, points.count, labels);
    Anchors anchors = {mem_zeroed(peaks.count, sizeof(Anchor)), 0, peaks.count};
    for (size_t i = 0; i < points.count; i++) {
        Anchor *anchor = &anchors.items[labels[i]];
        NavVec peak = peaks.items[labels[i]];
        if (!anchor->episodes++ ||
            nav_distance(points.items[i], peak) < nav_distance(anchor->position, peak))
            anchor->position = points.items[i];
    }
    for (size_t i = 0; i < peaks.count; i++) {
        if (anchors.items[i].episodes >= LEAST_EPISODES)
            anchors.items[anchors.count++] = anchors.items[i];
    }
    ARRAY_FREE(peaks);
    ARRAY_FREE(points);
    free(labels);
    return anchors;
}

static void join_anchor(SpotEpisode *loop, const Anchors *anchors)
{
    float reach = nav_min(loop->episode->width / 2 + PEAK_RADIUS, WIDEST_REACH);
    ARRAY_EACH(const Anchor, anchor, *anchors) {
        if (nav_distance_across(anchor->position, loop->position) <= reach &&
            fabsf(anchor->position.z - loop->position.z) <= PEAK_HALF_HEIGHT) {
            loop->position = anchor->position;
            return;
        }
    }
}

void spots_place_loops(MapSpots *map)
{
    bool has_loops = false;
    ARRAY_EACH(const SpotEpisode, member, map->episodes)
        has_loops |= member->episode->width > 0;
    if (!has_loops)
        return;
    Anchors anchors = find_anchors(map);
    ARRAY_EACH(SpotEpisode, member, map->episodes) {
        if (member->episode->width > 0 && !member->episode->may_patrol)
            join_anchor(member, &anchors);
    }
    ARRAY_FREE(anchors);
}
