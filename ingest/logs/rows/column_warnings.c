// What is wrong with one log's columns is wrong with all of them, so those warnings name no file,
// and are given once.
#include "ingest/logs/rows/column_warnings.h"

#include "core/scan.h"

enum {
    FEWEST_REJECTED_ROWS = 20, // fewer may all be torn
    FEWEST_FLEETING_BOTS = 100,
};

void column_warnings_note_stuck(Rows *rows, const Column *column)
{
    rows->unlogged_events = rows->feed->match.unlogged_events = ALL_KNOWN_EVENTS;
    warn(&rows->feed->warnings, "no_event_column",
         "Column '%.*s' tells of stuck bots, but is not read as events. If it names them, add "
         "--column event=%.*s; if it is a state, measure it in snag.ini with 'count = bouts'.",
         QUOTED_BYTES, column->heading, QUOTED_BYTES, column->heading);
}

void column_warnings_check_layout(Rows *rows)
{
    ARRAY_EACH(const Column, column, rows->layout.columns) {
        if (!layout_has(&rows->layout, ROLE_EVENT) &&
            scan_is_one_of(slice_of(column->name), "stuck is_stuck isstuck"))
            column_warnings_note_stuck(rows, column);
    }
}

static const char *heading_of(const Layout *layout, Role role)
{
    return layout->columns.items[layout->at[role]].heading;
}

static void check_clock(const Rows *rows)
{
    const LogDialects *dialects = rows->feed->options->dialects;
    if (!rows_have_clock(rows) && !(dialects && dialects->rate > 0))
        warn(&rows->feed->warnings, "no_clock",
             "No column was read as a time, so events are taken in line order, a second apart, and "
             "durations mean nothing. If there is one, name it with --column t=NAME.");
}

static void check_guessed_position(const Rows *rows)
{
    const Layout *layout = &rows->layout;
    if (layout_has(layout, ROLE_X) &&
        layout->columns.items[layout->at[ROLE_X]].rank == GUESSED_RANK)
        warn(&rows->feed->warnings, "guessed_position",
             "Column '%.*s' and its like were read as the bot's position. Say so, or name others, "
             "with --column x=NAME.",
             QUOTED_BYTES, heading_of(layout, ROLE_X));
    bool is_flat =
        layout_has(layout, ROLE_X) && layout_has(layout, ROLE_Y) != layout_has(layout, ROLE_Z);
    ARRAY_EACH(const Column, column, layout->columns) {
        if (is_flat &&
            scan_is_one_of(slice_of(column->name), "height h alt altitude elev elevation"))
            warn(
                &rows->feed->warnings, "flat_world",
                "The log was read as a flat world. If '%.*s' is the third coordinate, add --column "
                "%c=%s.",
                QUOTED_BYTES, column->heading, layout_has(layout, ROLE_Y) ? 'z' : 'y',
                column->name);
    }
}

static void check_unread_position(const Rows *rows)
{
    if (layout_has(&rows->layout, ROLE_X) || layout_has(&rows->layout, ROLE_POSITION))
        return;
    ARRAY_EACH(const Column, column, rows->layout.columns) {
        Slice name = slice_of(column->name);
        bool is_axis = scan_drop_suffix(&name, "_x");
        if (!column_is_leftover(column) ||
            !(is_axis || scan_drop_suffix(&name, "_pos") || scan_drop_suffix(&name, "_position")))
            continue;
        warn(&rows->feed->warnings, "no_position_column",
             "No column was read as a position. If '%.*s' is the bot's, add --column %s=%.*s%s.",
             QUOTED_BYTES, column->heading, is_axis ? "x" : "position", QUOTED_BYTES,
             column->heading, is_axis ? ", and likewise y and z" : "");
        return;
    }
}

// An "id" may number the rows.
static void check_fleeting_bots(const Rows *rows)
{
    ARRAY_EACH(const TrackState, track, rows->tracker.tracks) {
        if (track->advances > 1)
            return;
    }
    if (rows->tracker.tracks.count >= FEWEST_FLEETING_BOTS && layout_has(&rows->layout, ROLE_BOT))
        warn(&rows->feed->warnings, "bot_each_row",
             "Column '%.*s' was read as the bot, and gives each row another. Choose the column of "
             "names with --column bot=NAME.",
             QUOTED_BYTES, heading_of(&rows->layout, ROLE_BOT));
}

// What is left of such a log is no fair part of it.
static void check_rejected_rows(const Rows *rows)
{
    Feed *feed = rows->feed;
    if (rows->rejected < FEWEST_REJECTED_ROWS || 2 * rows->rejected <= feed->line)
        return;
    feed->line = feed->file.first_skipped_line;
    feed_fail(feed,
              "most rows of this log cannot be read; here, %s" HINT
              "write times and positions as plain numbers, like -207.5",
              text_string(&feed->first_skip_reason));
}

void column_warnings_tell(Rows *rows)
{
    if (!rows->feed->in_match)
        return;
    check_clock(rows);
    check_guessed_position(rows);
    check_unread_position(rows);
    check_fleeting_bots(rows);
    check_rejected_rows(rows);
    if (rows->reused_names.count)
        warn(&rows->feed->warnings, "match_comes_again",
             "%s: a 'match' comes again after others, first on line %zu, and is counted as another "
             "one; if it is the same, sort the rows by match and then by time.",
             rows->feed->file.path, rows->reused_names.first_line);
    if (rows->varying_facts.count)
        warn(&rows->feed->warnings, "varying_fact",
             "%s: a fact such as spawn, mode or wave changes within a match, first on line %zu, "
             "and its first value was kept; add a 'match' column to split the match, or rename the "
             "column.",
             rows->feed->file.path, rows->varying_facts.first_line);
}
