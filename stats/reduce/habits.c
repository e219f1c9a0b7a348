#include "stats/reduce/habits.h"

#include "stats/derived.h"
#include "stats/infer/distribution.h"
#include "stats/peaks.h"

static const double WHOLE_LIFE = 0.98, MOST_OF_LIFE = 0.5; // of its time in the match
static const double LEAST_LIFE = 0.5;                      // of the match, for one that never moves
static const double FIRST_MOMENT = 0.25;                   // s
static const double FIRST_STRIDE = 2, WHOLE_PATROL = 0.9;  // s; of its time in the match
static const double LONG_PATROL = 60;                      // s
static const float SAME_PLACE = 64;                        // u
static const double USUAL_STOPS = 2.5; // times its median stop: a longer one is something else

enum { MANY_PLACES = 4 };

typedef struct {
    bool states_intent, seen, moved;
    double start, seconds;       // of its track
    double frozen, frozen_until; // s, excluded or not
    NavVec place;                // where it first froze
} Life;

static void add_frozen_run(Life *life, const Event *run, NavVec at)
{
    if (life->frozen == 0) {
        life->place = at;
        life->frozen_until = run->time;
        life->moved = run->time > life->start + FIRST_MOMENT;
    }
    life->moved |= nav_distance(at, life->place) > SAME_PLACE;
    life->frozen += fmax(0, event_end(run) - fmax(run->time, life->frozen_until));
    life->frozen_until = fmax(life->frozen_until, event_end(run));
}

static Life *find_lives(const Timeline *timeline)
{
    const Events *events = timeline->events;
    uint32_t stretch = names_find(&events->names, slice_of(DERIVED_TRACK)),
             intent = names_find(&events->names, slice_of(DERIVED_INTENT)),
             frozen = names_find(&events->names, slice_of(DERIVED_FROZEN));
    Life *lives = mem_zeroed(names_count(&timeline->match->tracks), sizeof *lives);
    ARRAY_EACH(const Event, event, events->list) {
        if (event->track == NO_TRACK)
            continue;
        Life *life = &lives[event->track];
        if (!life->seen && (event->name == stretch || event->name == frozen)) {
            life->seen = true;
            life->start = event->time;
        }
        life->states_intent |= event->name == intent;
        if (event->name == stretch)
            life->seconds += event->seconds;
        else if (event->name == frozen)
            add_frozen_run(life, event, frame_in(&timeline->match->frame, event->position));
    }
    return lives;
}

static bool never_moves(const Life *life)
{
    return life->frozen > 0 && !life->moved && life->frozen >= WHOLE_LIFE * life->seconds;
}

static size_t count_moving(const Life *lives, size_t count)
{
    size_t moving = 0;
    for (size_t i = 0; i < count; i++)
        moving += lives[i].frozen < WHOLE_LIFE * lives[i].seconds;
    return moving;
}

static bool is_stop(const Episode *episode)
{
    return !episode->events && episode->stillness == STILL_FROZEN;
}

static size_t count_places(const Frame *frame, const Episode *first, const Episode *end)
{
    NavVec places[MANY_PLACES];
    size_t count = 0;
    for (const Episode *episode = first; episode < end && count < MANY_PLACES; episode++) {
        NavVec at = frame_in(frame, episode->position);
        size_t known = 0;
        while (known < count && nav_distance(at, places[known]) > 2 * PEAK_RADIUS)
            known++;
        if (known == count && is_stop(episode))
            places[count++] = at;
    }
    return count;
}

// The longest stop that belongs to a habit of standing for most of its life; 0 when it has none.
// A bot that is caught a few times and then for good has no such habit.
static double longest_usual_stop(const Frame *frame, const Life *life, const Episode *first,
                                 const Episode *end)
{
    ARRAY(double) stops = {0};
    for (const Episode *episode = first; episode < end; episode++) {
        if (is_stop(episode))
            ARRAY_PUSH(stops, episode_seconds(episode));
    }
    double longest = USUAL_STOPS * quantile_of(stops.items, stops.count, 0.5), standing = 0;
    ARRAY_EACH(const double, seconds, stops)
        standing += *seconds <= longest ? *seconds : 0;
    ARRAY_FREE(stops);
    return standing >= MOST_OF_LIFE * life->seconds &&
                   count_places(frame, first, end) == MANY_PLACES
               ? longest
               : 0;
}

static void mark_bot(const Match *match, const Life *life, bool others_move, Episode *first,
                     const Episode *end)
{
    double longest = longest_usual_stop(&match->frame, life, first, end);
    // Where no bot moves, the game is broken.
    bool posted = others_move && life->seconds >= LEAST_LIFE * match->seconds;
    for (Episode *episode = first; episode < end; episode++) {
        if (!is_stop(episode))
            continue;
        if (never_moves(life))
            episode->wait = posted ? WAIT_NEVER_MOVES : WAIT_NONE;
        else
            episode->wait =
                episode_seconds(episode) <= longest ? WAIT_STANDS_OFTEN : WAIT_SHORT_STOPS;
    }
}

static bool is_aimless_loop(const Life *lives, const Episode *episode)
{
    return !episode->events && episode->track != NO_TRACK && !lives[episode->track].states_intent &&
           (episode->stillness == STILL_CIRCLING || episode->stillness == STILL_SHUTTLING);
}

static bool is_patrol(const Match *match, const Life *lives, const Episode *episode)
{
    if (!is_aimless_loop(lives, episode))
        return false;
    const Life *life = &lives[episode->track];
    return life->seconds >= LEAST_LIFE * match->seconds &&
           episode->start <= life->start + FIRST_STRIDE &&
           episode_seconds(episode) >= WHOLE_PATROL * life->seconds;
}

// The game is broken where every bot that moves goes round and round.
static void mark_patrols(const Match *match, const Life *lives, size_t moving, Episodes *episodes)
{
    size_t patrols = 0;
    ARRAY_EACH(const Episode, episode, *episodes)
        patrols += is_patrol(match, lives, episode);
    ARRAY_EACH(Episode, episode, *episodes) {
        if (patrols < moving && is_patrol(match, lives, episode))
            episode->wait = WAIT_PATROLS;
        episode->may_patrol =
            is_aimless_loop(lives, episode) &&
            (episode->wait == WAIT_PATROLS || episode_seconds(episode) >= LONG_PATROL);
    }
}

void habits_mark(const Timeline *timeline, Episodes *episodes)
{
    if (!timeline->match->has_tracks || !episodes->count)
        return;
    Life *lives = find_lives(timeline);
    size_t moving = count_moving(lives, names_count(&timeline->match->tracks));
    mark_patrols(timeline->match, lives, moving, episodes);
    const Episode *last = &ARRAY_LAST(*episodes);
    for (Episode *first = episodes->items, *end = first; first <= last; first = end) {
        while (end <= last && end->track == first->track)
            end++;
        if (first->track != NO_TRACK && !lives[first->track].states_intent)
            mark_bot(timeline->match, &lives[first->track], moving > 0, first, end);
    }
    free(lives);
}
