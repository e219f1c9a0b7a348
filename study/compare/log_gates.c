#include "study/compare/log_gates.h"

#include "study/compare/metric_gates.h"
#include "study/matches/shortfall.h"

const char *const LOG_GATE_FUNCTIONS[] = {"ratio()",   "difference()", "total()", "mean()",
                                          "new_spots", "worse_spots",  NULL};

bool log_gates_need_metrics(const Gates *gates)
{
    ARRAY_EACH(const Gate, gate, *gates) {
        if (gate->argument)
            return true;
    }
    return false;
}

// What an arm's logs show of where bots were stuck.
typedef struct {
    size_t placed, unplaced; // episodes
    size_t tracked, trackless, table_rows;
} Sight;

static Sight sight_of(const MatchList *matches)
{
    Sight sight = {0};
    ARRAY_EACH(const Match *const, match, *matches) {
        ++*((*match)->has_tracks ? &sight.tracked : &sight.trackless);
        sight.table_rows += (*match)->is_table_row;
        ARRAY_EACH(const Episode, episode, (*match)->episodes)
            ++*(episode->placed ? &sight.placed : &sight.unplaced);
    }
    return sight;
}

static void check_sight(Gate *gate, const Arms *arms)
{
    Sight base = sight_of(&arms->matches[ARM_BASE]), change = sight_of(&arms->matches[ARM_CHANGE]);
    if (base.table_rows || change.table_rows) {
        gate_judge(gate, NAN, NAN, NAN);
        gate_lack_data(gate, "a per-match table has no places");
    } else if (base.tracked + change.tracked && base.trackless + change.trackless) {
        gate_lack_data(gate, "some logs have no tracks, so silent episodes are not compared");
    } else if (gate->result == GATE_UNDECIDED && change.unplaced &&
               (!change.placed || !base.unplaced)) {
        gate_lack_data(gate, "the change's episodes have no positions");
    }
}

// A spot that cannot be tested or points both ways, or an episode with no position, may yet count.
static void judge_spots(Gate *gate, const Hotspots *hotspots)
{
    double flagged = 0, possible = 0, leads = 0;
    ARRAY_EACH(const MapSpots, map, hotspots->maps) {
        ARRAY_EACH(const Spot, spot, map->spots) {
            if (!spot->episodes_in[ARM_CHANGE] ||
                (gate_is(gate, "new_spots") && spot->episodes_in[ARM_BASE]))
                continue;
            flagged += spot->verdict == VERDICT_HIGHER;
            possible +=
                spot->verdict == VERDICT_UNCLEAR && (!map->testable || spot->change == SPOT_MIXED);
            leads += !map->testable && spot->change == SPOT_LEAD_UP;
        }
        possible += (double)map->unplaced;
    }
    gate_judge(gate, flagged, flagged, flagged + possible);
    if (gate->result == GATE_UNDECIDED && !gate_meets(gate, flagged + leads))
        gate_lack_data(gate,
                       "a map has too few matches for the test, and its leads are past the limit");
    else if (gate->result == GATE_UNDECIDED)
        gate_leave_undecided(
            gate, "a map has too few matches, a mixed spot, or episodes without positions");
}

// Shorter matches have fewer episodes at every spot, so the gate must hold for equal play too.
static void check_play(Gate *gate, const Arms *arms, HotspotOptions options)
{
    Play play = play_of(arms);
    if (gate->result == GATE_FAIL || !(play.is_clearly_less || play.may_be_cut_off))
        return;
    options.missing_play = 1 - play.ratio;
    Hotspots scaled = hotspots_find(arms, &options);
    Gate rate = {.function = gate->function, .relation = gate->relation, .limit = gate->limit};
    judge_spots(&rate, &scaled);
    if (rate.result == GATE_FAIL || play.may_be_cut_off)
        gate_lack_data(gate, "the matches have %.0f %% of the base's play, and %s",
                       100 * play.ratio,
                       rate.result == GATE_FAIL ? "it does not pass for equal play"
                                                : "no match_end says that they were played out");
    free(rate.reason);
    hotspots_free(&scaled);
}

static bool judge_gate(Gate *gate, const Dataset *dataset, const RowOptions *options,
                       const Hotspots *hotspots, const HotspotOptions *spot_options, Error *error)
{
    const Arms *arms = &dataset->arms;
    if (arms->arm_count == 1 && !gate_is_on_amount(gate)) {
        // One snag.ini serves runs with one arm and with two.
        gate_leave_undecided(gate, "there is only one arm");
        return gate->origin[0] != '-' ||
               FAIL(error, "%s: '%s' needs two arms" HINT "give the second arm's logs after --vs",
                    gate->origin, gate->text);
    }
    if (arms->survival != SURVIVAL_EVEN) {
        gate_fail(gate, arms->survival == SURVIVAL_NONE
                            ? "an arm finished no match"
                            : "one arm left clearly more matches unfinished");
        return true;
    }
    if (gate->argument)
        return metric_gate_judge(gate, dataset, options, error);
    judge_spots(gate, hotspots);
    check_sight(gate, arms);
    if (gate_is(gate, "worse_spots") && gate->value == 0 && loses_far_more_time(arms))
        gate_lack_data(gate, "bots lose far more time, at places that are each too rare to test");
    check_play(gate, arms, *spot_options);
    return true;
}

static void check_shortfall(Gate *gate, const Dataset *dataset, const RowOptions *options)
{
    const Metric *metric =
        gate->argument ? metrics_find(&dataset->plan->metrics, gate->argument) : NULL;
    bool by_tracks = !gate->argument || (metric && metric->flags & METRIC_NEEDS_TRACKS);
    char *shortfall = shortfall_find(dataset, options->per == PER_BOT_MINUTE, by_tracks);
    if (shortfall)
        gate_lack_data(gate, "%s", shortfall);
    free(shortfall);
}

bool log_gates_judge(Gates *gates, const Dataset *dataset, const RowOptions *options,
                     const Hotspots *hotspots, const HotspotOptions *spot_options, Error *error)
{
    Hotspots found = {0};
    bool ok = true;
    ARRAY_EACH(Gate, gate, *gates) {
        if (!hotspots && !gate->argument) {
            found = hotspots_find(&dataset->arms, spot_options);
            hotspots = &found;
        }
        ok = ok && judge_gate(gate, dataset, options, hotspots, spot_options, error);
        check_shortfall(gate, dataset, options);
    }
    hotspots_free(&found);
    return ok;
}
