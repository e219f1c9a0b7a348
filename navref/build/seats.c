// Thins the samples to seats. Each seat owns the samples around it that it has a straight walk
// to, and the next seat goes on the most open floor that has no owner yet.
#include "navref/build/draft.h"

#include <stdlib.h>

static const float SEAT_RANGE = 144;    // u to the farthest sample that a seat owns
static const float LANDMARK_RANGE = 64; // u from a spawn or an item to its seat

enum { MOST_CLEARANCE = 3 }; // samples from the nearest edge, beyond which all floor is as good

static void claim_around(Draft *draft, uint32_t seat, uint32_t *queue)
{
    if (seat == NAV_NONE)
        return;
    const Samples *samples = &draft->samples;
    NavVec centre = draft_feet(draft, seat);
    queue[0] = draft->seats[seat].sample;
    draft->owner_of[queue[0]] = seat;
    for (uint32_t next = 0, queued = 1; next < queued; next++) {
        for (int direction = 0; direction < SAMPLE_DIRECTIONS; direction++) {
            uint32_t sample = nav_sample_beside(samples, queue[next], direction);
            if (sample == NAV_NONE || draft->owner_of[sample] != NAV_NONE)
                continue;
            NavVec feet = samples->feet[sample];
            if (nav_distance(centre, feet) > SEAT_RANGE ||
                !nav_draft_crosses(&draft->open, centre, feet, draft->walk) ||
                !nav_draft_crosses(&draft->open, feet, centre, draft->walk))
                continue;
            draft->owner_of[sample] = seat;
            queue[queued++] = sample;
        }
    }
}

// How many samples lie between each one and the edge of its floor.
static void measure_clearance(const Samples *samples, uint8_t *clearance)
{
    for (int ring = 0; ring < MOST_CLEARANCE; ring++) {
        for (uint32_t sample = 0; sample < samples->count; sample++) {
            bool surrounded = clearance[sample] == ring;
            for (int direction = 0; surrounded && direction < SAMPLE_DIRECTIONS; direction++) {
                uint32_t other = nav_sample_beside(samples, sample, direction);
                surrounded = other != NAV_NONE && clearance[other] >= ring;
            }
            if (surrounded)
                clearance[sample]++;
        }
    }
}

static bool is_clear_of_portals(void *draft, NavVec feet)
{
    return !nav_quake_portal_at(((const Draft *)draft)->open.world, feet);
}

static void seat_landmark(Draft *draft, NavVec place)
{
    nav_draft_seat(draft, nav_sample_nearest(&draft->samples, place, LANDMARK_RANGE,
                                             is_clear_of_portals, draft));
}

static void seat_landmarks(Draft *draft)
{
    const NavWorld *world = draft->open.world;
    for (uint32_t i = 0; i < world->spawn_count; i++)
        seat_landmark(draft, world->spawns[i].position);
    for (uint32_t i = 0; i < draft->map->entity_count; i++)
        if (draft->map->entities[i].kind == NAV_QUAKE_ITEM)
            seat_landmark(draft, draft->map->entities[i].bounds.min);
}

void nav_draft_spread_seats(Draft *draft)
{
    const Samples *samples = &draft->samples;
    uint32_t *queue = calloc(samples->count, sizeof *queue);
    uint8_t *clearance = calloc(samples->count, sizeof *clearance);
    draft->failed |= !queue || !clearance;
    if (queue && clearance) {
        measure_clearance(samples, clearance);
        seat_landmarks(draft);
        for (uint32_t seat = 0; seat < draft->seat_count; seat++) {
            draft->owner_of[draft->seats[seat].sample] = seat;
            draft->seats[seat].landmark = true;
        }
        for (uint32_t seat = 0; seat < draft->seat_count; seat++)
            claim_around(draft, seat, queue);
        for (int least = MOST_CLEARANCE; least >= 0; least--)
            for (uint32_t sample = 0; sample < samples->count; sample++)
                if (clearance[sample] >= least && draft->owner_of[sample] == NAV_NONE &&
                    is_clear_of_portals(draft, samples->feet[sample]) &&
                    !draft_is_under_water(draft, samples->feet[sample]))
                    claim_around(draft, nav_draft_seat(draft, sample), queue);
    }
    free(queue);
    free(clearance);
}
