#include "ingest/logs/rows/time_and_position.h"

#include "core/scan.h"

// Skips the row or fails the file, for a cell that is not `wanted`.
static bool reject_cell(Rows *rows, const Slice *cells, Role role, ValueStatus status,
                        const char *wanted)
{
    const char *heading = rows->layout.columns.items[rows->layout.at[role]].heading;
    Slice cell = layout_cell(&rows->layout, cells, role);
    if (status == VALUE_AMBIGUOUS)
        feed_fail(rows->feed, "column '%.*s' holds '%.*s', " AMBIGUOUS_NUMBER_ADVICE, QUOTED_BYTES,
                  heading, QUOTED(cell));
    else
        feed_skip(rows->feed, "column '%.*s' holds '%.*s', which is not %s", QUOTED_BYTES, heading,
                  QUOTED(cell), wanted);
    rows->rejected++;
    return false;
}

// "12.5s" or "12500 ms".
static bool read_duration(Slice cell, const Notation *notation, double *seconds)
{
    bool in_ms = scan_drop_suffix(&cell, "ms");
    if ((!in_ms && !scan_drop_suffix(&cell, "s")) ||
        value_number(cell, notation, seconds) != VALUE_READ)
        return false;
    *seconds /= in_ms ? MILLISECONDS_PER_SECOND : 1;
    return fabs(*seconds) < LEAST_CALENDAR_SECONDS;
}

bool row_read_time(Rows *rows, const Slice *cells, double *time, bool *is_clock)
{
    Slice cell = layout_cell(&rows->layout, cells, rows->time_role);
    ValueStatus status = value_number(cell, &rows->notation, time);
    *is_clock = status == VALUE_BAD && value_clock(cell, time);
    if (*is_clock) {
        if (*time < SECONDS_PER_DAY && rows->last_clock - *time > SECONDS_PER_DAY / 2)
            rows->clock_days++;
        rows->last_clock = *time;
        *time += rows->clock_days * SECONDS_PER_DAY;
        return true;
    }
    *is_clock = status == VALUE_BAD && read_duration(cell, &rows->notation, time);
    return *is_clock || (status == VALUE_READ && *time > -LEAST_CALENDAR_SECONDS) ||
           reject_cell(rows, cells, rows->time_role, status, "a time");
}

bool row_read_position(Rows *rows, const Slice *cells, Record *record)
{
    const Layout *layout = &rows->layout;
    double axes[3] = {0};
    size_t columns = 0, empty = 0;
    bool known = true;
    for (Role role = ROLE_X; role <= ROLE_Z; role++) {
        if (!layout_has(layout, role))
            continue;
        Slice cell = cells[layout->at[role]];
        if (cell.length > 2 && cell.start[1] == '=' &&
            lower_case(cell.start[0]) == "xyz"[role - ROLE_X])
            cell = scan_after(cell, 2);
        ValueStatus status = value_number(cell, &rows->notation, &axes[role - ROLE_X]);
        if (status > VALUE_MISSING)
            return reject_cell(rows, cells, role, status, "a number");
        columns++;
        empty += !cell.length;
        known &= status == VALUE_READ;
    }
    if (empty && empty < columns) {
        feed_skip(rows->feed, "a part of its position is missing");
        return false;
    }
    if (empty == columns) {
        Slice cell = layout_cell(&rows->layout, cells, ROLE_POSITION);
        if (!cell.length)
            return true;
        ValueStatus status = value_vector(cell, &rows->notation, !rows->has_heights, axes);
        if (status > VALUE_MISSING && columns == COUNT_OF(axes))
            return true; // beside x, y and z, a "location" may be a room's name
        if (status > VALUE_MISSING)
            return reject_cell(rows, cells, ROLE_POSITION, status, "three numbers");
        known = status == VALUE_READ;
        rows->has_heights |= known && !isnan(axes[2]);
        axes[2] = isnan(axes[2]) ? 0 : axes[2];
    }
    if (!known || !position_from_axes(axes, &record->position)) {
        feed_count_line(rows->feed, &rows->tracker.placeholders);
        return true;
    }
    record->flags = RECORD_PLACED | RECORD_SAMPLE;
    return true;
}
