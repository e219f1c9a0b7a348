#include "tests/support/scripted.h"

#include "core/number.h"
#include "core/sort.h"
#include "navref/vec.h"
#include "tests/support/testing.h"

static const double PERIOD = 0.5;                               // s
static const float STRIDE = 100, PACE = 40, ROAM_START = 20000; // u

enum { MOST_COLUMNS = 8 };

typedef struct {
    const char *bot, *state[MOST_COLUMNS];
    Strings columns;
    double time;
    NavVec at;
    Strings rows;
    ARRAY(Keyed) order;
} Script;

// `start` is the row up to its detail.
static void add_row(Script *script, double time, char *start, bool has_state)
{
    Text row = {0};
    text_add(&row, start);
    for (size_t i = 0; i < script->columns.count; i++)
        text_format(&row, ",%s", has_state && script->state[i] ? script->state[i] : "");
    text_add(&row, "\n");
    ARRAY_PUSH(script->order, (Keyed){(uint64_t)(time * 1000), script->rows.count});
    ARRAY_PUSH(script->rows, text_take(&row));
    free(start);
}

static void sample(Script *script, NavVec at)
{
    script->time += PERIOD;
    script->at = at;
    add_row(script, script->time,
            mem_format("%g,%s,%g,%g,%g,,", script->time, script->bot, at.x, at.y, at.z), true);
}

static double number(const Strings *words, size_t index)
{
    double value = 0;
    require(index < words->count && number_parse(slice_of(words->items[index]), &value));
    return value;
}

static void stay(Script *script, const char *manner, double seconds)
{
    NavVec start = script->at;
    for (long i = 1; i <= lround(seconds / PERIOD); i++) {
        if (strcmp(manner, "roam") == 0)
            sample(script, (NavVec){ROAM_START + STRIDE * (float)(script->time / PERIOD), 0, 0});
        else
            sample(script, (NavVec){start.x + (strcmp(manner, "pace") == 0 && i % 2 ? PACE : 0),
                                    start.y, start.z});
    }
}

static void log_events(Script *script, const Strings *words)
{
    double times = 1;
    size_t detail = words->count > 1 && number_parse(slice_of(words->items[1]), &times) ? 2 : 1;
    for (long i = 0; i < (detail == 2 ? lround(times) : 1); i++) {
        stay(script, "stand", i > 0);
        add_row(script, script->time,
                mem_format("%g,%s,,,,%s,%s", script->time, script->bot, words->items[0],
                           detail < words->count ? words->items[detail] : ""),
                false);
    }
}

static void take_step(Script *script, const Strings *words)
{
    const char *verb = words->items[0];
    if (strcmp(verb, "bot") == 0) {
        script->bot = formatted("%s", words->items[1]);
        memset(script->state, 0, sizeof script->state);
        script->time = -PERIOD;
        sample(script, (NavVec){1000, 1000, 0});
    } else if (strcmp(verb, "go") == 0 || strcmp(verb, "put") == 0) {
        NavVec to = {(float)number(words, 1), (float)number(words, 2), (float)number(words, 3)};
        while (verb[0] == 'g' && nav_distance(script->at, to) > STRIDE)
            sample(script, nav_between(script->at, to, STRIDE / nav_distance(script->at, to)));
        sample(script, to);
    } else if (strcmp(verb, "stand") == 0 || strcmp(verb, "pace") == 0 ||
               strcmp(verb, "roam") == 0) {
        stay(script, verb, number(words, 1));
    } else if (strcmp(verb, "skip") == 0) {
        script->time += number(words, 1);
    } else if (strcmp(verb, "set") == 0) {
        script->state[strings_find(&script->columns, words->items[1])] =
            strcmp(words->items[2], "-") == 0 ? "" : formatted("%s", words->items[2]);
    } else if (strcmp(verb, "match") == 0) {
        add_row(script, number(words, 1),
                mem_format("%s,,,,,%s,", words->items[1], words->items[2]), false);
    } else {
        log_events(script, words);
    }
}

static Strings list_steps(const char *script)
{
    Strings parts = {0}, steps = {0};
    strings_split(&parts, script, ';');
    ARRAY_EACH(char *const, part, parts) {
        char *rest;
        long times = strtol(*part, &rest, 10);
        if (times <= 0)
            strings_add(&steps, *part);
        for (; times > 0; times--)
            strings_split(&steps, rest + strlen(" x "), ',');
    }
    strings_free(&parts);
    return steps;
}

static Strings list_columns(const Strings *steps)
{
    Strings columns = {0}, words = {0};
    strings_split(&columns, "behavior move alive", ' ');
    ARRAY_EACH(char *const, step, *steps) {
        strings_split(&words, *step, ' ');
        if (strcmp(words.items[0], "set") == 0 &&
            strings_find(&columns, words.items[1]) == columns.count)
            strings_add(&columns, words.items[1]);
        strings_free(&words);
    }
    require(columns.count <= MOST_COLUMNS);
    return columns;
}

const char *scripted_log(const char *name, const char *facts, const char *script)
{
    Strings steps = list_steps(script), words = {0};
    Script running = {.bot = "", .columns = list_columns(&steps)};
    ARRAY_EACH(char *const, step, steps) {
        strings_split(&words, *step, ' ');
        take_step(&running, &words);
        strings_free(&words);
    }
    Text log = {0};
    text_format(&log, "# made_up=%s\n", name);
    strings_split(&words, facts, ' ');
    ARRAY_EACH(char *const, fact, words)
        text_format(&log, "# %s\n", *fact);
    text_add(&log, "t,bot,x,y,z,event,detail");
    ARRAY_EACH(char *const, column, running.columns)
        text_format(&log, ",%s", *column);
    text_add(&log, "\n");
    sort_by_key(running.order.items, running.order.count);
    ARRAY_EACH(const Keyed, row, running.order)
        text_add(&log, running.rows.items[row->value]);
    const char *path = scratch_file(name, log.bytes);
    text_free(&log);
    strings_free(&words);
    strings_free(&steps);
    strings_free(&running.rows);
    strings_free(&running.columns);
    ARRAY_FREE(running.order);
    return path;
}
