#include "ingest/logs/fast/samples.h"

static inline bool is_named(const TrackState *track, const Slice *name, Slice cell)
{
    if (cell.length != track->name_length ||
        (word_at(cell.start) & track->name_mask) != track->name_word)
        return false;
    for (size_t done = sizeof(uint64_t); done < cell.length; done += sizeof(uint64_t)) {
        size_t at = done + sizeof(uint64_t) < cell.length ? done : cell.length - sizeof(uint64_t);
        if (word_at(cell.start + at) != word_at(name->start + at))
            return false;
    }
    return true;
}

static bool facts_are_unchanged(const Rows *rows, const FastBlock *block, const FastRow *row)
{
    ARRAY_EACH(const RowsColumn, fact, rows->fact_columns) {
        Slice cell = fast_cell(block, row, fact->column);
        if (cell.length && !slice_equal(cell, (Slice){fact->value.bytes, fact->value.length}))
            return false;
    }
    return true;
}

// The first `count`, after which the sink looks at none.
static void add_fields(Rows *rows, const FastBlock *block, const FastRow *row, size_t count,
                       Record *record)
{
    Slice *fields = arena_take(&rows->feed->scratch, count * sizeof *fields);
    for (size_t i = 0; i < count; i++) {
        const RowsColumn *field = &rows->fields.items[i];
        fields[i] = field->is_read ? fast_cell(block, row, field->column) : (Slice){0};
    }
    record->fields = fields;
    record->field_count = (uint16_t)count;
}

static FastValue place_of(const FastBlock *block, size_t column)
{
    return column == NO_COLUMN      ? (FastValue){.cell = NO_CELL}
           : block->shape.key_count ? block->shape.by_key[column]
                                    : (FastValue){.cell = (uint32_t)column};
}

// Inlined twice, so that the loop for the barest logs has no call in it.
__attribute__((always_inline)) static inline const FastRow *
add_rows(Rows *rows, const FastBlock *block, const FastRow *row, size_t field_count, bool is_bare)
{
    const FastRow *end = &ARRAY_LAST(block->rows);
    // Copies, which no store below can change.
    const char *text = block->text;
    const uint32_t *all_starts = block->starts.items;
    const FastValue bot = place_of(block, rows->layout.at[ROLE_BOT]),
                    event = place_of(block, rows->layout.at[ROLE_EVENT]);
    const bool is_csv = !block->shape.key_count;
    const double time_scale = rows_time_scale(rows);
    const Slice *names = rows->feed->match.tracks.texts.items;
    TrackState *tracks = rows->tracker.tracks.items, *last = &tracks[rows->tracker.last_track];
    double latest_time = rows->tracker.latest_time;
    Record *record = rows->feed->waiting.items + rows->feed->waiting.count;
    for (; row < end && last->successor != NO_TRACK; row++, record++) {
        uint32_t id = last->successor;
        TrackState *track = &tracks[id];
        double time = is_bare ? row->time : row->time / time_scale;
        const uint32_t *starts = all_starts + row->first_cell;
        // A placeholder has three equal coordinates.
        if (!(time > track->time && time < LEAST_CALENDAR_SECONDS) ||
            row->position.y == row->position.z || track->began_at_origin ||
            !is_named(track, &names[id],
                      is_csv ? fast_csv_cell(text, starts, bot.cell)
                             : fast_value(text, starts, bot)) ||
            (event.cell != NO_CELL && fast_value(text, starts, event).length &&
             (!is_csv || fast_csv_cell(text, starts, event.cell).length)))
            break;
        *record = (Record){.time = time,
                           .position = row->position,
                           .track = id,
                           .flags = RECORD_PLACED | RECORD_SAMPLE};
        if (!is_bare &&
            (fast_cell(block, row, 0).start[0] == '#' || !facts_are_unchanged(rows, block, row)))
            break;
        if (!is_bare && field_count)
            add_fields(rows, block, row, field_count, record);
        track->time = track->sample_time = time;
        track->position = row->position;
        track->advances++;
        latest_time = latest_time > time ? latest_time : time;
        last = track;
    }
    rows->feed->waiting.count = (size_t)(record - rows->feed->waiting.items);
    rows->tracker.last_track = (uint32_t)(last - tracks);
    rows->tracker.latest_time = latest_time;
    return row;
}

// After a change of header, a match may have fields that its rows no longer give.
static bool fields_are_in_order(const Rows *rows)
{
    for (size_t i = 0; i < rows->fields.count; i++) {
        if (rows->fields.items[i].field != i)
            return false;
    }
    return true;
}

const FastRow *fast_samples_add(Rows *rows, const FastBlock *block, const FastRow *first)
{
    const Layout *layout = &rows->layout;
    if (rows->tracker.last_track == NO_TRACK || layout_has(layout, ROLE_HUMAN) ||
        layout_has(layout, ROLE_IS_BOT) || !fields_are_in_order(rows))
        return first;
    ARRAY_RESERVE(rows->feed->waiting, (size_t)(&ARRAY_LAST(block->rows) - first));
    size_t field_count = rows->fields.count;
    while (field_count && !rows->fields.items[field_count - 1].is_read)
        field_count--;
    // A row of CSV that begins with its time is no comment.
    bool is_json = block->shape.key_count;
    bool is_bare =
        !field_count && rows_time_scale(rows) == 1 && (is_json || layout->at[rows->time_role] == 0);
    ARRAY_EACH(const RowsColumn, fact, rows->fact_columns)
        is_bare &= is_json && block->shape.by_key[fact->column].cell == NO_CELL;
    const FastRow *next = is_bare ? add_rows(rows, block, first, 0, true)
                                  : add_rows(rows, block, first, field_count, false);
    rows->feed->line += (size_t)(next - first);
    return next;
}
