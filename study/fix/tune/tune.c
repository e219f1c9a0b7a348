#include "study/fix/tune/tune.h"

#include "study/fix/reseat.h"
#include "study/fix/tune/tuning.h"

enum { SEED_OLD_GRAPH, SEED_NEW_GRAPH };
enum { MOST_ROUNDS = 12, NEW_GRAPH_ROUNDS = 2 }; // the second, before it meets the small edits

// In simulated seconds. Rounds differ much in cost, and a clock would not give the same graph
// twice.
static const double MOST_WORK = 850000;

static const double SMALL_EDITS_MAY_LEAVE = 0.5; // of the trouble, after one round
static const double NEW_GRAPH_MUST_LEAVE = 0.85; // of the trouble that small edits leave
static const double FAIR_GAIN_LEAVES = 0.75;     // of the trouble
static const double NEW_GRAPH_MUST_FACE = 5;     // s of trouble a match
static const double LISTED_SHARE = 0.04; // of the time stuck, for a spot to be worth listing
static const double LISTED_SECONDS = 1;  // a match, likewise
static const double WORST_SHARE =
    0.15; // of the time stuck, for a spot with edits to be listed anyway
static const double GONE_SHARE = 0.2;    // of its own time, under which a spot is gone
static const double IN_PART_SHARE = 0.5; // likewise, over which edits have not cured it
static const double AT_GOAL_SHARE = 0.6; // of a spot's time
static const float STRAIGHT_RANGE =
    300; // u across, within which a bot may head straight for a goal

bool is_tuned(const Experiment *experiment)
{
    const NavFollower *follower = experiment->follower;
    return experiment->mesh_file->writer && follower->chooses_goals &&
           follower->chooses_goals(&experiment->origin);
}

// Stops before a round that would take it past MOST_WORK, if that cost what the last did.
static bool advance(Tuning *tuning, Error *error)
{
    bool ok = true;
    for (int i = 0; ok && i < MOST_ROUNDS && !tuning->is_settled &&
                    tuning->laps.work + tuning->round_work <= MOST_WORK;
         i++)
        ok = tuning_advance(tuning, error);
    return ok;
}

// `whole` gets the spots of `small`, and a generated graph in place of the old, for the worst.
static bool seat_again(Repairs *whole, const Repairs *small, const FixContext *context)
{
    Patch original = patch_original(context->experiment, context->options->fixes);
    Edits edits = reseat_whole(&context->reach, &original);
    bool seated =
        edits.count && patch_extend(&whole->patch, context->experiment, &original, &edits);
    ARRAY_EACH(const FixSpot, spot, small->spots)
        ARRAY_PUSH(whole->spots,
                   (FixSpot){mem_string(spot->id), spot->at, spot->replay, .share = spot->share});
    ARRAY_PUSH(whole->repairs,
               (Repair){0, edits.count, .whole_graph = true, .at = small->spots.items->at});
    ARRAY_FREE(edits);
    return seated;
}

// A new graph is a large change, so it must be well ahead of the small edits. A fault that it still
// has is worth more rounds only when they have little to show.
static bool is_better(const Tuning *rival, const Tuning *small)
{
    double left = price_trouble(small->played);
    bool is_ahead = price_trouble(rival->played) < NEW_GRAPH_MUST_LEAVE * left;
    bool small_is_sound = small->objection == FIX_EDITED;
    if (rival->objection == FIX_EDITED)
        return is_ahead || !small_is_sound;
    return is_ahead &&
           !(small_is_sound && left < FAIR_GAIN_LEAVES * price_trouble(&small->context->original));
}

// The better of the two takes the place of `tuning`, and the work on both counts.
static bool try_new_graph(Tuning *tuning, uint64_t seed, Error *error)
{
    Repairs *small = tuning->repairs, whole = {0};
    Tuning rival = {0};
    bool seated = seat_again(&whole, small, tuning->context);
    bool ok = !seated || tuning_begin(&rival, &whole, tuning->context, seed, error);
    for (int i = 0; ok && seated && i < NEW_GRAPH_ROUNDS && !rival.is_settled; i++)
        ok = tuning_advance(&rival, error);
    ok = ok && (!seated || (tuning_rate(&rival, error) && tuning_rate(tuning, error)));
    rival.laps.work = tuning->laps.work += rival.laps.work;
    if (ok && seated && is_better(&rival, tuning)) {
        tuning_free(tuning);
        repairs_free(small);
        *small = whole;
        *tuning = rival;
        tuning->repairs = small;
        return true;
    }
    tuning_free(&rival);
    repairs_free(&whole);
    return ok;
}

static bool wants_new_graph(const Tuning *tuning)
{
    const FixContext *context = tuning->context;
    return context->generated && tuning->repairs->spots.count &&
           price_trouble(tuning->played) > NEW_GRAPH_MUST_FACE &&
           price_trouble(tuning->played) >
               SMALL_EDITS_MAY_LEAVE * price_trouble(&context->original);
}

typedef struct {
    double all, at_goal; // shares of the time stuck on the whole map
} Share;

static bool is_worth_listing(const RoamingPrice *played, Share share)
{
    return share.all > LISTED_SHARE &&
           share.all * price_value(played, PRICE_SECONDS_STUCK) > LISTED_SECONDS;
}

static Share share_at(const RoamingPrice *played, NavVec place)
{
    Share share = {0};
    ARRAY_EACH(const RoamingEpisode, episode, played->episodes) {
        if (episode->seconds == 0 || !focus_holds(&(Focus){true, place}, episode->at))
            continue;
        double own = episode->seconds / played->total.seconds_stuck;
        share.all += own;
        share.at_goal += nav_distance_across(episode->at, episode->goal) < STRAIGHT_RANGE ? own : 0;
    }
    return share;
}

// False for a place that only lone bots had trouble at, or hardly any.
static bool judge_spot(FixSpot *spot, const RoamingPrice *before, const RoamingPrice *after)
{
    Share then = share_at(before, spot->at), now = share_at(after, spot->at);
    double left =
        now.all * after->total.seconds_stuck / fmax(then.all * before->total.seconds_stuck, 1);
    if (spot->outcome == FIX_EDITED)
        spot->outcome = now.all > (left > IN_PART_SHARE ? LISTED_SHARE : WORST_SHARE) ? FIX_IN_PART
                                                                                      : FIX_EDITED;
    else if (then.all > LISTED_SHARE && left < GONE_SHARE)
        spot->outcome = FIX_GONE;
    else if (now.at_goal > AT_GOAL_SHARE * now.all && spot->outcome <= FIX_UNCONFIRMED)
        spot->outcome = FIX_AT_GOAL;
    return spot->replay || spot->outcome == FIX_GONE || is_worth_listing(after, now);
}

// Leaves the spots that the user needs to hear of: those of edits, of logs, and of the last
// matches.
static void settle_spots(Repairs *repairs, const FixContext *context, const RoamingPrice *played)
{
    ARRAY_EACH(const RoamingEpisode, episode, played->episodes)
        if (is_worth_listing(played, share_at(played, episode->at)))
            repairs_spot_at(repairs, context->experiment, episode->at);
    size_t kept = 0;
    for (size_t i = 0; i < repairs->spots.count; i++) {
        FixSpot *spot = &repairs->spots.items[i];
        bool stays = judge_spot(spot, &context->original, played);
        ARRAY_EACH(Repair, repair, repairs->repairs) {
            stays |= repair->spot == i;
            repair->spot = repair->spot == i ? kept : repair->spot;
        }
        if (stays)
            repairs->spots.items[kept++] = *spot;
        else
            free(spot->id);
    }
    repairs->spots.count = kept;
}

bool tune_graph(Repairs *repairs, const FixContext *context, uint64_t seed, Error *error)
{
    Tuning tuning;
    bool ok = tuning_begin(&tuning, repairs, context, seed_for(seed, SEED_OLD_GRAPH), error);
    ok = ok && tuning_advance(&tuning, error);
    if (ok && wants_new_graph(&tuning))
        ok = try_new_graph(&tuning, seed_for(seed, SEED_NEW_GRAPH), error);
    ok = ok && advance(&tuning, error) && tuning_end(&tuning, error);
    if (ok)
        settle_spots(repairs, context, tuning.played);
    tuning_free(&tuning);
    return ok;
}

double tuned_slowdown(const FixContext *context, const Patch *patch, const RoamingPrice *roamed,
                      uint64_t seed)
{
    Laps laps = {.jobs = context->options->jobs};
    Patch original = patch_original(context->experiment, context->options->fixes);
    laps_add_trips(&laps, roamed->trips.items, roamed->trips.count);
    laps_run(&laps, &original, patch, seed);
    double slowdown = laps_slowdown(&laps);
    laps_free(&laps);
    return slowdown;
}
