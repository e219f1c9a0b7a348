#include "ingest/logs/rows/survey.h"

#include "core/scan.h"

enum { MOST_ROWS = 10000, MOST_UNNAMED_ROWS = 400, MOST_SUSPECT_COLUMNS = 32 };
enum { FEWEST_STEPS = 3, FEWEST_SPEEDS = 10, ENOUGH_SPEEDS = 100 };

static const float STRAIGHT = 0.8f;      // of two steps' length, gained by a bot that travels
static const float STEADY = 4;           // times as long as the other, for either of those steps
static const double SLOWEST_TRAVEL = 12; // u/s
static const double LEAST_STEP_MS = 5;   // no game logs more often
static const double RARE_STEP = 10;      // s; a bot sampled so rarely is more likely sampled in ms
static const double LEAST_STEP = 2e-4;   // s; on average, below which the clock is not the game's
static const double LONGEST_CLIP = 1800; // s; a longer log of bots that creep counts frames
// Per ms. Where the unit is unknown, speeds between the two ranges may be metres a frame.
static const double USUAL_SPEEDS[] = {0.03, 0.6}, USUAL_IF_U[] = {0.1, 0.6},
                    USUAL_IF_M[] = {0.0005, 0.012};

static const Column *time_column(const Rows *rows)
{
    return &rows->layout.columns.items[rows->layout.at[ROLE_TIME]];
}

// It may as well be the time since the machine started, in a fine unit.
static bool may_be_date(const Survey *survey)
{
    return survey->first_time >= LEAST_CALENDAR_SECONDS;
}

static bool clock_is_in_doubt(const Rows *rows, bool is_clock)
{
    const Survey *survey = &rows->survey;
    double step = survey->least_step / calendar_scale(survey->first_time);
    return rows->time_role == ROLE_TIME && !is_clock && time_column(rows)->rank != CHOSEN_RANK &&
           !time_column(rows)->says_seconds &&
           !(survey->steps && step < (may_be_date(survey) ? RARE_STEP : 1));
}

// Such steps suit seconds and milliseconds alike, and in milliseconds the log would be a moment.
static bool is_too_short_to_tell(const Survey *survey)
{
    return survey->least_step >= LEAST_STEP_MS && survey->least_step <= RARE_STEP &&
           survey->last_time - survey->first_time <= LONGEST_CLIP && survey->rows < MOST_ROWS;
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
    if (STEADY * moved > before && STEADY * before > moved &&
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
    survey->first_time = survey->rows ? survey->first_time : record->time;
    survey->last_time = fmax(survey->last_time, record->time);
    survey->doubts_clock = clock_is_in_doubt(rows, is_clock);
    bool knows_speed = survey->speeds.count >= ENOUGH_SPEEDS && !is_too_short_to_tell(survey);
    if (++survey->rows == MOST_ROWS || !layout_is_placed(layout) ||
        (!is_unnamed && (!survey->doubts_clock || knows_speed)))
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

static double given_rate(const Rows *rows)
{
    const LogDialects *dialects = rows->feed->options->dialects;
    return dialects ? dialects->rate : 0;
}

// `speed` is in u for each count.
static bool suits_milliseconds(const Survey *survey, double speed)
{
    return survey->least_step >= LEAST_STEP_MS && !is_too_short_to_tell(survey) &&
           survey->least_step <= RARE_STEP * MILLISECONDS_PER_SECOND &&
           calendar_scale(survey->first_time) == 1 &&
           (survey->knows_unit ? is_within(speed, USUAL_SPEEDS)
                               : is_within(speed, USUAL_IF_U) || is_within(speed, USUAL_IF_M));
}

static void judge_clock(Rows *rows)
{
    Survey *survey = &rows->survey;
    if (!survey->doubts_clock || survey->speeds.count < FEWEST_SPEEDS ||
        2 * survey->speeds.count < survey->moves)
        return;
    ARRAY_SORT(survey->speeds, by_value);
    double speed = survey->speeds.items[survey->speeds.count / 2] * UNITS[survey->unit].size;
    double per_second = speed * calendar_scale(survey->first_time);
    bool may_be_metres = may_be_date(survey) && !survey->knows_unit;
    if (suits_milliseconds(survey, speed)) {
        rows->counts_per_second = MILLISECONDS_PER_SECOND;
    } else if (per_second * (may_be_metres ? NAV_UNITS_PER_METRE : 1) < SLOWEST_TRAVEL) {
        if (given_rate(rows) > 0)
            rows->counts_per_second = given_rate(rows);
        else
            survey->speed = per_second;
    }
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
        mem_format("if it counts frames or microseconds, add --rate HZ, its counts a second; if "
                   "milliseconds, --column t_ms=%.60s; if seconds, --column t=%.60s%s",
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

// A spreadsheet counts days, and a simulation may run far ahead of the clock on the wall.
static bool is_too_dense(const Rows *rows)
{
    const Tracker *tracker = &rows->tracker;
    ARRAY_EACH(const TrackState, track, tracker->tracks) {
        if (track->advances >= ENOUGH_SPEEDS &&
            tracker->latest_time - tracker->first_time < LEAST_STEP * (double)track->advances)
            return true;
    }
    return false;
}

void survey_tell(Rows *rows)
{
    const Survey *survey = &rows->survey;
    Feed *feed = rows->feed;
    if (!feed->in_match || rows->time_role != ROLE_TIME || !rows_have_clock(rows))
        return;
    const char *heading = time_column(rows)->heading;
    bool is_unjudged = survey->doubts_clock && rows->counts_per_second == 1 &&
                       survey->steps >= FEWEST_STEPS && !may_be_date(survey);
    if (is_too_dense(rows))
        warn(&feed->warnings, "time_unit",
             "%s: column '%.*s' puts a bot's samples under %g s apart, so durations mean nothing; "
             "log the game's own seconds, or in a spreadsheet save the column as hh:mm:ss.000.",
             feed->file.path, QUOTED_BYTES, heading, LEAST_STEP);
    else if (rows->counts_per_second == MILLISECONDS_PER_SECOND)
        warn(&feed->warnings, "time_unit",
             "Column '%.*s' was read as milliseconds, going by the bots' speeds. Say so with "
             "--column t_ms=%.*s, or if it counts seconds, --column t=%.*s.",
             QUOTED_BYTES, heading, QUOTED_BYTES, heading, QUOTED_BYTES, heading);
    else if (survey->speed > 0)
        tell_of_creeping(rows);
    else if (is_unjudged && survey->least_step >= RARE_STEP)
        warn(&feed->warnings, "time_unit",
             "%s: column '%.*s' was read as seconds, which puts a bot's samples %g s or more "
             "apart; if it counts milliseconds, add --column t_ms=%.*s to the command.",
             feed->file.path, QUOTED_BYTES, heading, RARE_STEP, QUOTED_BYTES, heading);
    else if (is_unjudged && given_rate(rows) > 0 && given_rate(rows) != 1)
        warn(&feed->warnings, "time_unit",
             "Column '%.*s' was read as seconds, so --rate was not used. If it counts frames, add "
             "--column tick=%.*s.",
             QUOTED_BYTES, heading, QUOTED_BYTES, heading);
}
