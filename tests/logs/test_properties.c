// Seeded random logs, and what must never change a result.
#include "navref/trial/random.h"
#include "tests/support/census.h"
#include "tests/support/program.h"

static NavRandom source;

static unsigned random_below(unsigned bound)
{
    return nav_random_below(&source, bound);
}

typedef enum { PLAIN_CSV, QUOTED_CSV, JSON_LINES, SLOW_CSV } Style;

enum { COLUMNS = 7, ROWS = 30000 };

static void add_row(Text *log, Style style, char cells[COLUMNS][32], size_t count)
{
    static const char *const keys[COLUMNS] = {"t", "bot", "x", "y", "z", "event", "team"};
    for (size_t i = 0; i < count; i++) {
        const char *quote = style == PLAIN_CSV ? "" : "\"";
        if (style == SLOW_CSV) // a blank before a quote keeps a row off the fast path
            text_add(log, i ? ", " : " ");
        else
            text_add(log, i ? "," : style == JSON_LINES ? "{" : "");
        if (style == JSON_LINES)
            text_format(log, "\"%s\":", keys[i]);
        text_format(log, "%s%s%s", quote, cells[i], quote);
    }
    text_add(log, style == JSON_LINES ? "}\n" : "\n");
}

// Several blocks long, with late rows, absent bots, placeholders and a restart.
static const char *write_random_log(unsigned seed, Style style)
{
    static const char *const bots[] = {
        "A",     "Abe",         "Axe",         "bot_1",
        "bot_2", "long name 1", "long name 2", "a much longer name than that"};
    static const char *const events[] = {"stuck", "death", "jump"};
    source = (NavRandom){seed};
    size_t count = COLUMNS - seed % 2;
    Text log = {0};
    text_add(&log, "# map=yard\n");
    if (style != JSON_LINES)
        text_add(&log, count == COLUMNS ? "t,bot,x,y,z,event,team\n" : "t,bot,x,y,z,event\n");
    for (unsigned row = 0; row < ROWS; row++) {
        char cells[COLUMNS][32];
        unsigned tick =
            row % (ROWS * 2 / 3) / COUNT_OF(bots) + 20 - (random_below(200) ? 0 : random_below(20));
        unsigned oddity = random_below(300);
        snprintf(cells[0], sizeof cells[0], "%.3f", tick * 0.015);
        snprintf(cells[1], sizeof cells[1], "%s",
                 bots[random_below(100) ? row % COUNT_OF(bots) : random_below(COUNT_OF(bots))]);
        for (size_t axis = 2; axis < 5; axis++)
            snprintf(cells[axis], sizeof cells[axis],
                     oddity == 0   ? "0"
                     : oddity == 1 ? "nan"
                                   : "%.2f",
                     random_below(400000) / 100.0 - 2000);
        snprintf(cells[5], sizeof cells[5], "%s",
                 random_below(50) ? "" : events[random_below(COUNT_OF(events))]);
        snprintf(cells[6], sizeof cells[6], "%s", random_below(2) ? "red" : "blue");
        add_row(&log, style, cells, count);
    }
    const char *path = scratch_file(formatted("log%d", style), log.bytes);
    text_free(&log);
    return path;
}

static uint64_t hash_of(const char *path, unsigned jobs)
{
    Census census = {0};
    Sink sink = census_sink(&census);
    Error error;
    assert_ok(log_read(path, &(LogOptions){.jobs = jobs}, &sink, &error), error);
    assert_int_equal(census.records, ROWS);
    assert_int_equal(census.matches, 2);
    return census.hash;
}

TEST(jobs_quoting_packing_and_json_change_nothing)
{
    uint64_t previous = 0;
    for (unsigned seed = 0; seed < 4; seed++) {
        const char *plain = write_random_log(seed, PLAIN_CSV);
        uint64_t hash = hash_of(plain, 1);
        assert_int_not_equal(hash, previous);
        assert_int_equal(hash, hash_of(plain, 2 + 2 * seed));
        assert_int_equal(hash, hash_of(write_random_log(seed, QUOTED_CSV), 2));
        assert_int_equal(hash, hash_of(write_random_log(seed, JSON_LINES), 1 + seed));
        assert_int_equal(hash, hash_of(write_random_log(seed, SLOW_CSV), 1));
        shell_output("sed 's/$/\\r/' log0 | %s > packed", seed % 2 ? "gzip -1" : "zstd -q");
        assert_int_equal(hash, hash_of(scratch_path("packed"), 3));
        previous = hash;
    }
}

TEST(a_header_may_change_in_any_block)
{
    Text log = {0};
    for (unsigned part = 0; part < 6; part++) {
        text_add(&log, part % 2 ? "# part=1\nz;y;x;bot;t\n" : "# part=1\nt,bot,x,y,z\n");
        for (unsigned row = 0; row < 20000; row++)
            text_format(&log, part % 2 ? "3;2;1;Ada;%u.5\n" : "%u.5,Ada,1,2,3\n", row);
    }
    Census whole = {0}, first = {0};
    Sink sink = census_sink(&whole), first_sink = census_sink(&first);
    Error error;
    assert_ok(log_read(scratch_file("parts", log.bytes), &(LogOptions){.jobs = 4, .strict = true},
                       &sink, &error),
              error);
    *strstr(log.bytes + 1, "#") = '\0';
    assert_ok(log_read(scratch_file("part", log.bytes), &(LogOptions){0}, &first_sink, &error),
              error);
    assert_int_equal(whole.hash, 6 * first.hash);
    text_free(&log);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jobs_quoting_packing_and_json_change_nothing),
        cmocka_unit_test(a_header_may_change_in_any_block),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
