#include "study/spots/passes.h"

#include "stats/passes.h"

static const double SAME_PASS = 5; // s between two episodes: too short to have left and come back

// `*next` is the spot's first episode that is not yet counted. They come by match, bot and time.
static void add_match(Spot *spot, size_t *next, MatchPasses counted)
{
    size_t bots = 0;
    const Episode *last = NULL;
    for (; *next < spot->episodes && spot->members[*next].match_number == counted.match_number;
         ++*next) {
        const Episode *episode = spot->members[*next].episode;
        bool same_bot = last && last->track == episode->track;
        bots += !same_bot;
        counted.failed += !same_bot || episode->start - last->end >= SAME_PASS;
        last = episode;
    }
    // A bot can circle a spot, or be stuck at its rim, without ever entering its cells.
    counted.passes = counted.passes > bots ? counted.passes : bots;
    counted.failed = counted.failed < counted.passes ? counted.failed : counted.passes;
    if (counted.passes)
        ARRAY_PUSH(spot->passes_by_match, counted);
    spot->passes_in[counted.arm] += counted.passes;
    spot->failed_in[counted.arm] += counted.failed;
}

static void count_matches(MapSpots *map, size_t number)
{
    size_t count = map->spots.count;
    NavVec *places = mem_zeroed(count, sizeof *places);
    size_t *passes = mem_zeroed(count, sizeof *passes), *next = mem_zeroed(count, sizeof *next);
    for (size_t i = 0; i < count; i++)
        places[i] = map->spots.items[i].inner;
    PassIndex index = pass_index_make(places, count);
    for (Arm arm = 0; arm < ARM_COUNT; arm++) {
        ARRAY_EACH(const Match *const, match, map->arms.matches[arm]) {
            pass_index_count(&index, (*match)->passes, passes);
            for (size_t i = 0; i < count; i++) {
                add_match(&map->spots.items[i], &next[i], (MatchPasses){number, arm, passes[i], 0});
                passes[i] = 0;
            }
            number++;
        }
    }
    ARRAY_FREE(index);
    free(next);
    free(passes);
    free(places);
}

void spots_count_passes(MapSpots *map, size_t first_match, double confidence)
{
    map->has_passes = true;
    ARMS_EACH(match, map->arms)
        map->has_passes = map->has_passes && (*match)->passes;
    if (map->has_passes)
        count_matches(map, first_match);
    ARRAY_EACH(Spot, spot, map->spots)
        spot->rate = spot_passes(spot) ? wilson_bounds((double)spot_failed_passes(spot),
                                                       (double)spot_passes(spot), confidence)
                                       : (Bounds){NAN, NAN};
}
