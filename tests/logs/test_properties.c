// Seeded random logs: the fast path against libcsv, and what must never change a result.
#include "ingest/logs/csv/cells.h"
#include "ingest/logs/csv/fast_cells.h"
#include "tests/support/census.h"
#include "tests/support/program.h"

static uint64_t random_state;

static unsigned random_below(unsigned bound)
{
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)(random_state >> 33) % bound;
}

static void add_digits(Text *text, unsigned count)
{
    while (count--)
        text_add_char(text, (char)('0' + random_below(10)));
}

static void add_random_cell(Text *text)
{
    static const char odd_bytes[] = "-.+e \t\r\"/:,;\n#x\xae\0";
    size_t start = text->length;
    text_add(text, random_below(3) ? "" : "-");
    add_digits(text, random_below(10) ? 1 + random_below(5) : random_below(18));
    if (random_below(4)) {
        text_add_char(text, '.');
        add_digits(text, random_below(10) ? random_below(4) : random_below(18));
    }
    if (text->length > start && !random_below(12))
        text->bytes[start + random_below((unsigned)(text->length - start))] =
            odd_bytes[random_below(sizeof odd_bytes - 1)];
}

// Gives whether the row was plain.
static bool check_row(const FastRows *plain, const FastRow *row, const FastShape *shape,
                      Cells *cells)
{
    if (isnan(row->time))
        return false;
    Slice text = fast_row_text(plain, row);
    require(cells_split(cells, slice_cut_line(&text)) == CELLS_SPLIT &&
            cells->cells.count == shape->cell_count);
    for (size_t i = 0; i < shape->cell_count; i++)
        require(slice_equal(cells->cells.items[i], fast_row_cell(plain, row, i)));
    const double found[] = {row->position.x, row->position.y, row->position.z, row->time};
    for (size_t i = 0; i < COUNT_OF(found); i++) {
        Slice cell = cells->cells.items[shape->number_cells[i]];
        char *copy = mem_substring(cell.start, cell.length), *end;
        double expected = strtod(copy, &end);
        expected = i < 3 ? (float)expected : expected;
        if (!cell.length || end != copy + cell.length || expected != found[i] ||
            !signbit(expected) != !signbit(found[i]))
            fail_test("'%s' was read as %.17g", copy, found[i]);
        free(copy);
    }
    return true;
}

TEST(fast_rows_equal_libcsv_and_strtod)
{
    for (unsigned seed = 0; seed < 12; seed++) {
        random_state = seed;
        FastShape shape = {5 + seed % 3, {4, 0, 2, 1}, (unsigned char)",;\t|"[seed % 4]};
        Text text = {0};
        while (text.length < LINE_BLOCK_BYTES / 2) {
            for (unsigned cell = 0; cell < shape.cell_count; cell++) {
                add_random_cell(&text);
                text_add_char(&text, (char)(cell + 1 < shape.cell_count ? shape.delimiter : '\n'));
            }
            text_add(&text, random_below(500) ? "" : "\n\n\n\n\n,,,,,,,,,,,,,,,,,,,,\n");
        }
        Slice bytes = {text.bytes, text.length - seed};
        LineReader lines = {.source = byte_source_of_slice(&bytes)};
        LineBlock block = {0};
        Error error;
        require(line_reader_next(&lines, &block, &error) == LINES_READ);

        FastRows fast = {0}, portable = {0};
        fast_rows_parse(&fast, block.text, shape, true);
        fast_rows_parse(&portable, block.text, shape, false);
        require(fast.rows.count == portable.rows.count);
        Cells cells = {.delimiter = (char)shape.delimiter};
        size_t plain_count = 0;
        for (size_t i = 0; i + 1 < fast.rows.count; i++) {
            bool is_plain = check_row(&fast, &fast.rows.items[i], &shape, &cells);
            require(is_plain == check_row(&portable, &portable.rows.items[i], &shape, &cells));
            plain_count += is_plain;
        }
        assert_in_range(plain_count, fast.rows.count / 3, fast.rows.count - 100);
        cells_free(&cells);
        fast_rows_free(&fast);
        fast_rows_free(&portable);
        line_block_free(&block);
        line_reader_free(&lines);
        text_free(&text);
    }
}

typedef enum { PLAIN_CSV, QUOTED_CSV, JSON_LINES } Style;

enum { COLUMNS = 7, ROWS = 30000 };

static void add_row(Text *log, Style style, char cells[COLUMNS][32], size_t count)
{
    static const char *const keys[COLUMNS] = {"t", "bot", "x", "y", "z", "event", "team"};
    for (size_t i = 0; i < count; i++) {
        const char *quote = style == PLAIN_CSV ? "" : "\"";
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
    random_state = seed;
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
        assert_int_equal(hash, hash_of(write_random_log(seed, JSON_LINES), 1));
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
        cmocka_unit_test(fast_rows_equal_libcsv_and_strtod),
        cmocka_unit_test(jobs_quoting_packing_and_json_change_nothing),
        cmocka_unit_test(a_header_may_change_in_any_block),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
