#include "study/compare/claims.h"

#include "study/matches/shortfall.h"

// A report also tests its spots, and the two together should err little more often than one.
static const double ROWS_SHARE_OF_ALPHA = 0.5;

static bool is_gated(const Row *row, const Gates *gates)
{
    for (size_t i = 0; gates && i < gates->count; i++) {
        if (gates->items[i].argument && strcmp(gates->items[i].argument, row->metric->name) == 0)
            return true;
    }
    return false;
}

// Less play gives fewer events, and that is no change in the bots.
void row_allow_for_play(Row *row, const Arms *arms, const char *group, const RowOptions *options)
{
    Verdict verdict = row->interval.verdict;
    if (verdict == VERDICT_UNCLEAR || options->per != PER_MATCH)
        return;
    Play play = play_of(arms);
    if (!(verdict == VERDICT_LOWER ? UNEQUAL_PLAY * play.ratio < 1 : play.ratio > UNEQUAL_PLAY))
        return;
    RowOptions per_time = *options;
    per_time.per = play.of_bots ? PER_BOT_MINUTE : PER_MINUTE;
    Row rate = row_measure(row->metric, arms, group, &per_time);
    row->follows_play = rate.interval.verdict != verdict;
    row_free(&rate);
    if (row->follows_play) {
        row->interval.verdict = VERDICT_UNCLEAR;
        row->claimed = false;
    }
}

void claims_choose(Comparison *comparison, const Gates *gates)
{
    ARRAY(Row *) rows = {0};
    ARRAY_EACH(Row, row, comparison->rows) {
        row_allow_for_play(row, &comparison->dataset->arms, NULL, &comparison->options);
        ARRAY_PUSH(rows, row);
    }
    rows_correct(rows.items, rows.count,
                 ROWS_SHARE_OF_ALPHA * (1 - comparison->options.interval.confidence));
    ARRAY_FREE(rows);
    ARRAY_EACH(Row, row, comparison->rows)
        row->claimed = row->interval.verdict != VERDICT_UNCLEAR &&
                       (row->holds || row->metric->named || is_gated(row, gates));
}
