#include "study/fix/tune/tune.h"

#include "study/fix/reseat.h"
#include "study/fix/tune/tuning.h"

enum { SEED_OLD_GRAPH, SEED_NEW_GRAPH };
enum { MOST_ROUNDS = 12 };

// In simulated seconds. Rounds differ much in cost, and a clock would not give the same graph
// twice.
static const double MOST_WORK = 880000;

static const double SMALL_EDITS_MAY_LEAVE = 0.5; // of the trouble, after one round
static const double NEW_GRAPH_MUST_LEAVE = 0.85; // of the trouble that small edits leave
static const double NEW_GRAPH_MUST_FACE = 5;     // s of trouble a match
static const double LISTED_SHARE = 0.04; // of the time stuck, for a spot to be worth listing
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

// Stops before a round that would take it past `most_work`, if that cost what the last did.
static bool advance(Tuning *tuning, double most_work, Error *error)
{
    bool ok = true;
    for (int i = 0; ok && i < MOST_ROUNDS && !tuning->is_settled &&
                    tuning->laps.work + tuning->round_work <= most_work;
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

// It is given up when one round leaves it both faulty and with more trouble than the original.
static bool tune_new_graph(Tuning *rival, Repairs *whole, const Tuning *small, uint64_t seed,
                           Error *error)
{
    if (!tuning_begin(rival, whole, small->context, seed, error) || !tuning_advance(rival, error))
        return false;
    if (rival->objection != FIX_EDITED &&
        price_trouble(rival->played) > price_trouble(&small->context->original))
        return true;
    return advance(rival, MOST_WORK - small->laps.work, error) && tuning_end(rival, error);
}

// A new graph is a large change, so it must end well ahead of the small edits. Then it takes the
// place of `tuning`. The work on both counts.
static bool try_new_graph(Tuning *tuning, uint64_t seed, Error *error)
{
    Repairs *small = tuning->repairs, whole = {0};
    Tuning rival = {0};
    bool seated = seat_again(&whole, small, tuning->context);
    bool ok = !seated || tune_new_graph(&rival, &whole, tuning, seed, error);
    rival.laps.work = tuning->laps.work += rival.laps.work;
    if (ok && seated && rival.objection == FIX_EDITED &&
        (tuning->objection != FIX_EDITED ||
         price_trouble(rival.played) < NEW_GRAPH_MUST_LEAVE * price_trouble(tuning->played))) {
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
        spot->outcome = now.all > LISTED_SHARE && left > IN_PART_SHARE ? FIX_IN_PART : FIX_EDITED;
    else if (then.all > LISTED_SHARE && left < GONE_SHARE)
        spot->outcome = FIX_GONE;
    else if (now.at_goal > AT_GOAL_SHARE * now.all && spot->outcome <= FIX_UNCONFIRMED)
        spot->outcome = FIX_AT_GOAL;
    return spot->replay || spot->outcome == FIX_GONE || now.all > LISTED_SHARE;
}

// Leaves the spots that the user needs to hear of: those of edits, of logs, and of the last
// matches.
static void settle_spots(Repairs *repairs, const FixContext *context, const RoamingPrice *played)
{
    ARRAY_EACH(const RoamingEpisode, episode, played->episodes)
        if (share_at(played, episode->at).all > LISTED_SHARE)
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
    ok = ok && advance(&tuning, MOST_WORK, error) && tuning_end(&tuning, error);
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
