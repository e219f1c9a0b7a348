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
static bool follows_from_play(const Row *row, const Comparison *comparison, Play play)
{
    bool explains = row->interval.verdict == VERDICT_LOWER ? UNEQUAL_PLAY * play.ratio < 1
                                                           : play.ratio > UNEQUAL_PLAY;
    if (!explains || comparison->options.per != PER_MATCH)
        return false;
    RowOptions options = comparison->options;
    options.per = play.of_bots ? PER_BOT_MINUTE : PER_MINUTE;
    Row rate = row_measure(row->metric, &comparison->dataset->arms, NULL, &options);
    bool differs = rate.interval.verdict != row->interval.verdict;
    row_free(&rate);
    return differs;
}

void claims_choose(Comparison *comparison, const Gates *gates)
{
    ARRAY(Row *) rows = {0};
    ARRAY_EACH(Row, row, comparison->rows)
        ARRAY_PUSH(rows, row);
    rows_correct(rows.items, rows.count,
                 ROWS_SHARE_OF_ALPHA * (1 - comparison->options.interval.confidence));
    ARRAY_FREE(rows);
    Play play = play_of(&comparison->dataset->arms);
    ARRAY_EACH(Row, row, comparison->rows) {
        row->claimed = row->interval.verdict != VERDICT_UNCLEAR &&
                       (row->holds || row->metric->named || is_gated(row, gates));
        row->follows_play = row->claimed && follows_from_play(row, comparison, play);
        row->claimed &= !row->follows_play;
    }
}
