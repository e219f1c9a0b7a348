#include "ingest/logs/csv/ragged_rows.h"

#include "core/scan.h"
#include "ingest/logs/dialects.h"

enum { SURVEYED_LINES = 200 };

static const double RAGGED_SHARE = 0.25; // of the rows: more short ones than this are not torn

// How many cells reach the last of time, bot and position.
static size_t fewest_cells(const Layout *layout)
{
    size_t count = 0;
    for (Role role = ROLE_TIME; role <= ROLE_POSITION; role++) {
        if (layout_has(layout, role) && layout->at[role] >= count)
            count = layout->at[role] + 1;
    }
    return count;
}

// Splits at the delimiters outside brackets. The cells then lie in `text`.
static void split_outside_brackets(RaggedRows *fit, Slice text)
{
    int depth = 0;
    fit->cells.count = 0;
    for (size_t start = 0, i = 0; i <= text.length; i++) {
        if (i == text.length || (text.start[i] == fit->delimiter && depth <= 0)) {
            ARRAY_PUSH(fit->cells, slice_trim((Slice){text.start + start, i - start}));
            start = i + 1;
            depth = 0;
        } else {
            depth += bracket_step(text.start[i]);
        }
    }
}

// Whether the row's cells are now those of `fit`.
static bool join_brackets(RaggedRows *fit, const Layout *layout, Slice text, const Slice *cells,
                          size_t count)
{
    size_t position = layout->at[ROLE_POSITION];
    bool is_split = count > layout->columns.count ||
                    (position < count && scan_leaves_bracket_open(cells[position]));
    if (!is_split || scan_holds(text, "\"") || scan_leaves_bracket_open(text))
        return false;
    split_outside_brackets(fit, text);
    return true;
}

static bool holds_numbers(const Column *column)
{
    return column->role <= ROLE_Z ? column->role != ROLE_BOT
                                  : column->known && scan_is_one_of(slice_of(column->name),
                                                                    "goal_x goal_y goal_z yaw");
}

void ragged_rows_survey(RaggedRows *fit, Rows *rows, Cells *splitter, Slice text)
{
    Layout *layout = &rows->layout;
    size_t whole_rows = 0, short_rows = 0;
    fit->delimiter = splitter->delimiter;
    for (size_t lines = 0; text.length && lines < SURVEYED_LINES; lines++) {
        Slice line = slice_cut_line(&text);
        if (cells_split(splitter, line) != CELLS_SPLIT)
            continue;
        const Slice *cells = splitter->cells.items;
        size_t count = splitter->cells.count;
        if (join_brackets(fit, layout, line, cells, count)) {
            cells = fit->cells.items;
            count = fit->cells.count;
        }
        if (!count || count < fewest_cells(layout))
            continue;
        whole_rows++;
        bool is_row = !scan_begins(line, "#") && layout_cell(layout, cells, ROLE_BOT).length;
        short_rows += count < layout->columns.count && text.length;
        for (size_t i = 0; i < count && i < layout->columns.count; i++) {
            if (holds_numbers(&layout->columns.items[i]))
                notation_observe(&rows->notation, cells[i]);
        }
        for (size_t i = 0; i < count && i < layout->columns.count && is_row; i++)
            layout_observe_cell(layout, i, cells[i], rows->feed->options->dialects);
    }
    fit->ragged = (double)short_rows > RAGGED_SHARE * (double)whole_rows;
}

// A torn line's last word would otherwise count as a new kind of event.
static bool begins_longer_event(const Feed *feed, Slice cell)
{
    if (!feed->in_match || !cell.length || names_find(&feed->match.events, cell) != NO_NAME)
        return false;
    ARRAY_EACH(const Slice, event, feed->match.events.texts) {
        if (event->length > cell.length && memcmp(event->start, cell.start, cell.length) == 0)
            return true;
    }
    return false;
}

// Events are rare, and often printed by other code than the samples, so the survey may miss them.
static bool may_be_short(const RaggedRows *fit, const Rows *rows, const Slice *cells, size_t count)
{
    Slice last = cells[count - 1];
    if (fit->ragged && count >= fewest_cells(&rows->layout))
        return true;
    return rows->layout.at[ROLE_EVENT] == count - 1 && last.length && is_letter(last.start[0]) &&
           !rows->feed->line_unended && !begins_longer_event(rows->feed, last);
}

// Whether the cells too many are parts of a last `detail`. Two lines glued together leave more.
static bool overflows_detail(const RaggedRows *fit, const Rows *rows)
{
    const Layout *layout = &rows->layout;
    size_t wanted = layout->columns.count, event = layout->at[ROLE_EVENT];
    if (fit->cells.count <= wanted || event == NO_COLUMN || event + 2 != wanted ||
        layout_find(layout, "detail") != wanted - 1 || !ARRAY_LAST(fit->cells).length)
        return false;
    KnownEvent known = dialects_known_event(rows->feed->options->dialects, fit->cells.items[event]);
    size_t whole_row = fit->ragged ? fewest_cells(layout) : wanted;
    return known != EVENT_NONE && known != KNOWN_EVENT_COUNT &&
           fit->cells.count + 1 < wanted + whole_row;
}

const Slice *ragged_rows_fit(RaggedRows *fit, const Rows *rows, Slice text, const Slice *cells,
                             size_t count)
{
    size_t wanted = rows->layout.columns.count;
    if (join_brackets(fit, &rows->layout, text, cells, count)) {
        if (overflows_detail(fit, rows)) {
            Slice *detail = &fit->cells.items[wanted - 1];
            *detail = slice_trim(scan_after(text, (size_t)(detail->start - text.start)));
            fit->cells.count = wanted;
        }
        cells = fit->cells.items;
        count = fit->cells.count;
    }
    while (count > wanted && !cells[count - 1].length)
        count--;
    if (count > wanted || (count < wanted && !may_be_short(fit, rows, cells, count))) {
        feed_skip_cells(rows->feed, count, wanted);
        return NULL;
    }
    if (rows->feed->line_unended && rows->layout.at[ROLE_EVENT] == count - 1 &&
        begins_longer_event(rows->feed, cells[count - 1])) {
        feed_skip(rows->feed, "the file ends inside the name of its event");
        return NULL;
    }
    if (count == wanted)
        return cells;
    if (cells != fit->cells.items) {
        fit->cells.count = 0;
        for (size_t i = 0; i < count; i++)
            ARRAY_PUSH(fit->cells, cells[i]);
    }
    while (fit->cells.count < wanted)
        ARRAY_PUSH(fit->cells, (Slice){0});
    return fit->cells.items;
}

void ragged_rows_free(RaggedRows *fit)
{
    ARRAY_FREE(fit->cells);
}
