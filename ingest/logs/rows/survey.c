#include "ingest/logs/rows/survey.h"

#include "ingest/logs/scan.h"

enum { MOST_ROWS = 10000, MOST_UNNAMED_ROWS = 400, MOST_SUSPECT_COLUMNS = 32 };
enum { FEWEST_STEPS = 3, FEWEST_SPEEDS = 10, ENOUGH_SPEEDS = 100 };

static const float STRAIGHT = 0.8f;      // of two steps' length, gained by a bot that travels
static const double SLOWEST_TRAVEL = 12; // u/s
static const double LEAST_STEP_MS = 5;   // no game logs more often
static const double RARE_STEP = 10;      // s; a bot sampled so rarely is more likely sampled in ms
static const double LONGEST_CLIP = 1800; // s; a longer log of bots that creep counts frames
// Per ms. Where the unit is unknown, speeds between the two ranges may be metres a frame.
static const double USUAL_SPEEDS[] = {0.03, 0.6}, USUAL_IF_U[] = {0.1, 0.6},
                    USUAL_IF_M[] = {0.0005, 0.012};

static const Column *time_column(const Rows *rows)
{
    return &rows->layout.columns.items[rows->layout.at[ROLE_TIME]];
}

static bool clock_is_in_doubt(const Rows *rows, const Record *record, bool is_clock)
{
    return rows->time_role == ROLE_TIME && !is_clock && record->time < LEAST_CALENDAR_SECONDS &&
           time_column(rows)->rank != CHOSEN_RANK && !time_column(rows)->says_seconds &&
           !(rows->survey.steps && rows->survey.least_step < 1);
}

static void note_unit(Rows *rows, const Slice *cells)
{
    Survey *survey = &rows->survey;
    const char *fresh = facts_get(&rows->fresh, "units"),
               *stated = facts_get(&rows->stated, "units");
    size_t column = layout_find(&rows->layout, "units");
    Slice text = column != NO_COLUMN ? cells[column]
                                     : slice_of(fresh    ? fresh
                                                : stated ? stated
                                                         : "");
    survey->unit = rows->layout.unit ? rows->layout.unit : survey->unit;
    survey->knows_unit |= unit_parse(text, &survey->unit) || survey->unit;
}

static void note_step(Survey *survey, Slice name, const Record *record)
{
    uint32_t id = names_intern(&survey->bots, name);
    if (id == survey->movers.count)
        ARRAY_PUSH(survey->movers, (Mover){record->time, record->position, record->position});
    Mover *mover = &survey->movers.items[id];
    double step = record->time - mover->time;
    if (step <= 0)
        return;
    survey->least_step = survey->steps++ ? fmin(survey->least_step, step) : step;
    float moved = nav_distance(mover->last, record->position);
    float before = nav_distance(mover->earlier, mover->last);
    survey->moves += moved > 0 && before > 0;
    if (moved > 0 && before > 0 &&
        nav_distance(mover->earlier, record->position) > STRAIGHT * (moved + before))
        ARRAY_PUSH(survey->speeds, moved / step);
    *mover = (Mover){record->time, record->position, mover->last};
}

static void note_unnamed_row(Rows *rows, const Slice *cells, NavVec position)
{
    Survey *survey = &rows->survey;
    ARRAY_PUSH(survey->places, position);
    for (size_t i = 0; i < MOST_SUSPECT_COLUMNS; i++)
        ARRAY_PUSH(survey->hashes, i < rows->layout.columns.count ? hash_bytes(cells[i]) : 0);
}

// Whether rows are mostly much nearer to the last with their value than to the row just before.
static bool names_bots(const Survey *survey, size_t column)
{
    const uint64_t *hashes = survey->hashes.items + column;
    const NavVec *places = survey->places.items;
    size_t returns = 0, near = 0;
    for (size_t row = 2; row < survey->places.count; row++) {
        size_t after = row;
        while (after &&
               hashes[(after - 1) * MOST_SUSPECT_COLUMNS] != hashes[row * MOST_SUSPECT_COLUMNS])
            after--;
        returns += after > 0;
        near += after && 2 * nav_distance(places[row], places[after - 1]) <
                             nav_distance(places[row], places[row - 1]);
    }
    return near > 1 && 4 * near > survey->places.count && 3 * near > 2 * returns;
}

static void look_for_names(Rows *rows)
{
    for (size_t i = 0; i < rows->layout.columns.count && i < MOST_SUSPECT_COLUMNS; i++) {
        const Column *column = &rows->layout.columns.items[i];
        if (rows->survey.places.count && column_is_leftover(column) && names_bots(&rows->survey, i))
            feed_fail(rows->feed,
                      "the log has no column 'bot', but its rows jump between places as '%.*s' "
                      "changes" HINT "if that names the bots, add --column bot=%s",
                      QUOTED_BYTES, column->heading, column->name);
    }
}

bool survey_add(Rows *rows, const Slice *cells, const Record *record, bool is_clock)
{
    Survey *survey = &rows->survey;
    const Layout *layout = &rows->layout;
    Slice event = layout_cell(layout, cells, ROLE_EVENT);
    bool is_placed = record->flags && rows->queue.latest == rows->queue.current;
    note_unit(rows, cells);
    if (is_placed && dialects_known_event(rows->feed->options->dialects, event) == EVENT_NONE)
        note_step(survey, layout_cell(layout, cells, ROLE_BOT), record);
    bool is_unnamed = !layout_has(layout, ROLE_BOT) && survey->places.count < MOST_UNNAMED_ROWS;
    if (is_placed && is_unnamed)
        note_unnamed_row(rows, cells, record->position);
    survey->doubts_clock = clock_is_in_doubt(rows, record, is_clock);
    if (++survey->rows == MOST_ROWS || !layout_is_placed(layout) ||
        (!is_unnamed && (!survey->doubts_clock || survey->speeds.count >= ENOUGH_SPEEDS)))
        survey_end(rows);
    return survey->doubts_clock && !survey->ended;
}

static int by_value(const void *first, const void *second)
{
    return COMPARE(*(const double *)first, *(const double *)second);
}

static bool is_within(double value, const double range[2])
{
    return value >= range[0] && value <= range[1];
}

static void judge_clock(Rows *rows)
{
    Survey *survey = &rows->survey;
    if (!survey->doubts_clock || survey->speeds.count < FEWEST_SPEEDS ||
        2 * survey->speeds.count < survey->moves)
        return;
    ARRAY_SORT(survey->speeds, by_value);
    double speed = survey->speeds.items[survey->speeds.count / 2] * UNITS[survey->unit].size;
    const LogDialects *dialects = rows->feed->options->dialects;
    if (speed >= SLOWEST_TRAVEL)
        return;
    survey->speed = speed;
    if (survey->least_step >= LEAST_STEP_MS &&
        (survey->knows_unit ? is_within(speed, USUAL_SPEEDS)
                            : is_within(speed, USUAL_IF_U) || is_within(speed, USUAL_IF_M)))
        rows->counts_per_second = MILLISECONDS_PER_SECOND;
    if (dialects && dialects->rate > 0)
        rows->counts_per_second = survey->least_step < LEAST_STEP_MS || rows->counts_per_second == 1
                                      ? dialects->rate
                                      : rows->counts_per_second;
}

void survey_end(Rows *rows)
{
    Survey *survey = &rows->survey;
    if (survey->ended)
        return;
    survey->ended = true;
    look_for_names(rows);
    judge_clock(rows);
    names_free(&survey->bots);
    ARRAY_FREE(survey->movers);
    ARRAY_FREE(survey->speeds);
    ARRAY_FREE(survey->places);
    ARRAY_FREE(survey->hashes);
}

static void tell_of_creeping(Rows *rows)
{
    const Survey *survey = &rows->survey;
    Feed *feed = rows->feed;
    bool is_long = rows->tracker.latest_time - rows->tracker.first_time > LONGEST_CLIP;
    bool may_be_metres =
        !survey->knows_unit && survey->speed * NAV_UNITS_PER_METRE >= SLOWEST_TRAVEL;
    bool mesh_may_say_so = may_be_metres && feed->options->has_meshes;
    Text name = {0};
    column_add_name(&name, slice_of(time_column(rows)->heading));
    char *doubt =
        mem_format("if column '%.60s' counts seconds, the bots travel only %.2g %s a second",
                   time_column(rows)->heading, survey->speed / UNITS[survey->unit].size,
                   UNITS[survey->unit].symbol);
    char *hint =
        mem_format("if it counts frames, add --rate HZ; if milliseconds, --column t_ms=%.60s; "
                   "if seconds, --column t=%.60s%s",
                   text_string(&name), text_string(&name),
                   may_be_metres ? ", and for metres put 'units = m' under [log] in snag.ini" : "");
    feed->line = feed->match.line;
    if (is_long && !mesh_may_say_so)
        feed_fail(feed, "%s" HINT "%s", doubt, hint);
    else if (is_long || !mesh_may_say_so)
        warn(&feed->warnings, "time_unit", "%s: %s: %s.", feed->file.path, doubt, hint);
    free(doubt);
    free(hint);
    text_free(&name);
}

void survey_tell(Rows *rows)
{
    const Survey *survey = &rows->survey;
    if (!rows->feed->in_match || !survey->doubts_clock || !layout_has(&rows->layout, ROLE_TIME))
        return;
    const char *heading = time_column(rows)->heading;
    if (rows->counts_per_second == MILLISECONDS_PER_SECOND)
        warn(&rows->feed->warnings, "time_unit",
             "Column '%.*s' was read as milliseconds, going by the bots' speeds. Say so with "
             "--column t_ms=%.*s, or if it counts seconds, --column t=%.*s.",
             QUOTED_BYTES, heading, QUOTED_BYTES, heading, QUOTED_BYTES, heading);
    else if (rows->counts_per_second == 1 && survey->speed > 0)
        tell_of_creeping(rows);
    else if (rows->counts_per_second == 1 && survey->steps >= FEWEST_STEPS &&
             survey->least_step >= RARE_STEP)
        warn(&rows->feed->warnings, "time_unit",
             "%s: column '%.*s' was read as seconds, which puts a bot's samples %g s or more "
             "apart; if "
             "it counts milliseconds, add --column t_ms=%.*s to the command.",
             rows->feed->file.path, QUOTED_BYTES, heading, RARE_STEP, QUOTED_BYTES, heading);
}
