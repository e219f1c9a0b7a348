#include "study/fix/prune.h"

#include "study/fix/diff_gates.h"

// s of loss that an edit must save on the average trip. That is about one stop in 1,500 trips.
static const double EDIT_WORTH = 0.004;

typedef struct {
    Repairs *repairs;
    const FixContext *context;
    Traffic traffic;
} Pruning;

// False when the other edits need these, or reach does.
static bool patch_without(const Pruning *pruning, size_t first, size_t count, Patch *patch)
{
    const Patch *whole = &pruning->repairs->patch;
    const Experiment *experiment = pruning->context->experiment;
    Edits rest = {0};
    for (size_t i = 0; i < whole->edits.count; i++)
        if (i < first || i >= first + count)
            ARRAY_PUSH(rest, whole->edits.items[i]);
    Patch original = patch_original(experiment, whole->edited.level.fixes);
    bool ok = patch_extend(patch, experiment, &original, &rest) &&
              !reach_lost(&pruning->context->reach, &patch->edited).any;
    ARRAY_FREE(rest);
    return ok;
}

static bool misses_them(const Pruning *pruning, const TrafficChange *change, size_t count)
{
    const TripTotals *with = &change->before, *without = &change->after;
    double worth = EDIT_WORTH * (double)pruning->traffic.tickets.count * sqrt((double)count);
    return without->loss > with->loss + worth || without->arrived < with->arrived ||
           (change->slowdown > 0 && pruning->repairs->slowdown + change->slowdown > SLOWDOWN_AIM);
}

// Drops some of the repair's edits, if the traffic does as well without them.
static bool try_without(Pruning *pruning, Repair *repair, size_t first, size_t count)
{
    Repairs *repairs = pruning->repairs;
    Patch patch;
    TrafficChange change = {0};
    bool drops = patch_without(pruning, first, count, &patch);
    if (drops)
        change = traffic_try(&pruning->traffic, &patch.edited.level, repair->at,
                             edits_act_off_route(pruning->context->experiment,
                                                 repairs->patch.edits.items + first, count));
    for (bool more = drops; more;) {
        more = traffic_run_more(&pruning->traffic, &patch.edited.level, &change);
        drops = !misses_them(pruning, &change, count);
        more &= drops;
    }
    drops = drops && patch_passes_diff(&patch, pruning->context->experiment);
    if (drops) {
        traffic_adopt(&pruning->traffic, &change);
        repairs->slowdown += change.slowdown;
        repair->count -= count;
        for (Repair *later = repair + 1; later <= &ARRAY_LAST(repairs->repairs); later++)
            later->first -= count;
    }
    patch_free(drops ? &repairs->patch : &patch);
    if (drops)
        repairs->patch = patch;
    traffic_change_free(&change);
    return drops;
}

// Makes one line of a cut or a link, and an earlier one for the way back.
static bool try_joining(Pruning *pruning, Repair *repair, size_t index)
{
    Edit *edits = pruning->repairs->patch.edits.items, *edit = &edits[index];
    bool has_way = edit->kind == EDIT_CUT || edit->kind == EDIT_LINK;
    for (Edit *back = edits; has_way && back < edit; back++) {
        if (back->kind != edit->kind || back->both_ways || back->id != edit->other ||
            back->other != edit->id)
            continue;
        Edit one_way = *back;
        *back = edit->id < back->id ? *edit : *back;
        back->both_ways = true;
        if (try_without(pruning, repair, index, 1))
            return true;
        *back = one_way;
    }
    return false;
}

static void prune_repair(Pruning *pruning, Repair *repair)
{
    if (pruning->repairs->spots.items[repair->spot].replay ||
        try_without(pruning, repair, repair->first, repair->count))
        return;
    for (size_t left = repair->count; left; left--)
        if (!try_joining(pruning, repair, repair->first + left - 1) && repair->count > 1)
            try_without(pruning, repair, repair->first + left - 1, 1);
}

static double troubled_share(const Traffic *traffic, NavVec at)
{
    size_t count = 0;
    ARRAY_EACH(const TripResult, result, traffic->results)
        count +=
            result->attempt.troubled && focus_holds(&(Focus){true, at}, result->attempt.trouble_at);
    return (double)count / fmax(1, (double)traffic->results.count);
}

static void drop_empty(Repairs *repairs, const Traffic *traffic)
{
    size_t kept = 0;
    ARRAY_EACH(const Repair, repair, repairs->repairs) {
        if (repair->count)
            repairs->repairs.items[kept++] = *repair;
        else
            repairs->spots.items[repair->spot].outcome =
                troubled_share(traffic, repair->at) > 0 ? FIX_MOVES_TROUBLE : FIX_GONE;
    }
    repairs->repairs.count = kept;
    ARRAY_EACH(const Repair, repair, repairs->repairs)
        repairs->spots.items[repair->spot].outcome =
            troubled_share(traffic, repairs->spots.items[repair->spot].at) >= BUSY_SHARE
                ? FIX_IN_PART
                : FIX_EDITED;
}

void repairs_prune(Repairs *repairs, const FixContext *context, const RoamingPrice *roamed,
                   uint64_t seed)
{
    Pruning pruning = {repairs, .context = context};
    round_open_traffic(&pruning.traffic, repairs, context, roamed, seed);
    for (size_t left = repairs->repairs.count; left; left--)
        prune_repair(&pruning, &repairs->repairs.items[left - 1]);
    drop_empty(repairs, &pruning.traffic);
    traffic_free(&pruning.traffic);
}
