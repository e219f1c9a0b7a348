// The fast path against libcsv, strtod and jansson, on seeded random rows.
#include "core/number.h"
#include "ingest/logs/csv/cells.h"
#include "ingest/logs/fast/cells.h"
#include "ingest/logs/fast/shape.h"
#include "ingest/logs/formats/json_line.h"
#include "navref/trial/random.h"
#include "tests/support/testing.h"

#include <jansson.h>

static NavRandom source;

// With its newline.
static Slice fast_row_text(const FastBlock *block, const FastRow *row)
{
    uint32_t start = block->starts.items[row->first_cell];
    return (Slice){block->text + start, block->starts.items[row[1].first_cell] - start};
}

static unsigned below(unsigned bound)
{
    return (unsigned)nav_random_below(&source, bound);
}

static void add_digits(Text *text, unsigned count)
{
    while (count--)
        text_add_char(text, (char)('0' + below(10)));
}

// With no leading zero, so that JSON allows it.
static void add_number(Text *text, bool is_long)
{
    text_format(text, "%s%u", below(3) ? "" : "-", below(8) ? 1 + below(9) : 0);
    if (text->bytes[text->length - 1] != '0')
        add_digits(text, below(20) ? below(5) : below(22));
    if (below(4)) {
        text_add_char(text, '.');
        add_digits(text, 1 + (is_long ? 9 + below(6) : below(10) ? below(3) : below(34)));
    }
}

static void damage(Text *text, size_t start)
{
    static const char odd_bytes[] = "-.+e \t\r\"\"\"/:,;\n#x\\}\xae\0";
    text->bytes[start + below((unsigned)(text->length - start))] =
        odd_bytes[below(sizeof odd_bytes - 1)];
}

static void check_number(Slice cell, double found, bool is_float)
{
    char *copy = mem_substring(cell.start, cell.length), *end;
    double expected = strtod(copy, &end);
    expected = is_float ? (float)expected : expected;
    if (!cell.length || end != copy + cell.length || expected != found ||
        !signbit(expected) != !signbit(found))
        fail_test("'%s' was read as %.17g", copy, found);
    free(copy);
}

typedef void RowCheck(const FastBlock *block, const FastRow *row);

// Checks each row that the AVX2 or the portable code finds plain. They must be the same rows.
static void check_block(Text *text, size_t cut, const FastShape *shape, RowCheck *check)
{
    Slice bytes = {text->bytes, text->length - cut};
    LineReader lines = {.source = byte_source_of_slice(&bytes)};
    LineBlock block = {0};
    Error error;
    require(line_reader_next(&lines, &block, &error) == LINES_READ);
    FastBlock fast = {0}, portable = {0};
    fast_block_parse(&fast, block.text, shape, true);
    fast_block_parse(&portable, block.text, shape, false);
    require(fast.rows.count == portable.rows.count);
    size_t plain_count = 0;
    for (size_t i = 0; i + 1 < fast.rows.count; i++) {
        require(!isnan(fast.rows.items[i].time) == !isnan(portable.rows.items[i].time));
        if (isnan(fast.rows.items[i].time))
            continue;
        check(&fast, &fast.rows.items[i]);
        check(&portable, &portable.rows.items[i]);
        plain_count++;
    }
    assert_in_range(plain_count, fast.rows.count / 2, fast.rows.count - 100);
    fast_block_free(&fast);
    fast_block_free(&portable);
    line_block_free(&block);
    line_reader_free(&lines);
    text_free(text);
}

static void check_csv_row(const FastBlock *block, const FastRow *row)
{
    Cells cells = {.delimiter = (char)block->shape.delimiter};
    Slice text = fast_row_text(block, row);
    require(cells_split(&cells, slice_cut_line(&text)) == CELLS_SPLIT &&
            cells.cells.count == block->shape.cell_count);
    for (size_t i = 0; i < cells.cells.count; i++)
        require(slice_equal(cells.cells.items[i], fast_cell(block, row, i)));
    const double found[] = {row->position.x, row->position.y, row->position.z, row->time};
    for (size_t i = 0; i < FAST_NUMBERS; i++)
        check_number(cells.cells.items[block->shape.numbers[i].cell], found[i], i != FAST_TIME);
    cells_free(&cells);
}

TEST(plain_csv_rows_equal_libcsv_and_strtod)
{
    enum { NAME_CELL = 3 };
    for (unsigned seed = 0; seed < 48; seed++) {
        source = (NavRandom){seed};
        FastShape shape = {5 + seed % 3, (unsigned char)",;\t|"[seed % 4],
                           .numbers = {{.cell = 4}, {.cell = 0}, {.cell = 2}, {.cell = 1}}};
        bool is_long = seed & 4, quotes_all = seed & 8, has_returns = seed & 16;
        Text text = {0};
        while (text.length < LINE_BLOCK_BYTES / 2) {
            size_t start = text.length;
            for (unsigned cell = 0; cell < shape.cell_count; cell++) {
                bool quoted = below(50) ? quotes_all || (cell == NAME_CELL && below(2)) : below(2);
                text_format(&text, "%.*s%.*s", cell > 0, (char[]){(char)shape.delimiter}, quoted,
                            "\"");
                add_number(&text, is_long);
                if (quoted && cell == NAME_CELL && below(2))
                    text_format(&text, "%c Jo ", shape.delimiter);
                text_add(&text, quoted ? "\"" : "");
            }
            text_add(&text, has_returns ? "\r\n" : "\n");
            while (!below(5))
                damage(&text, start);
            text_add(&text, below(500) ? "" : "\n\n\n\n\n,,,,,,,,,,,,,,,,,,,,\n");
        }
        check_block(&text, seed, &shape, check_csv_row);
    }
}

static const char *const KEYS[] = {"x", "y", "z", "t", "bot", "a key that is long", "hp", "absent"};
enum { FIRST_TEXT = FAST_NUMBERS, BARE = 6 };

// snag's own splitter accepts more than JSON does: NaN, +1, bytes that are not UTF-8.
static void check_json_row(const FastBlock *block, const FastRow *row)
{
    Slice text = fast_row_text(block, row);
    JsonLine own = {0};
    require(json_line_split(&own, text) == JSON_LINE_SPLIT &&
            own.members.count == COUNT_OF(KEYS) - 1);
    json_t *object = json_loadb(text.start, text.length, JSON_DECODE_INT_AS_REAL, NULL);
    const double found[] = {row->position.x, row->position.y, row->position.z, row->time};
    for (size_t key = 0; key < COUNT_OF(KEYS); key++) {
        Slice cell = fast_cell(block, row, key), expected = {0};
        ARRAY_EACH(const JsonMember, member, own.members)
            expected = slice_is(member->key, KEYS[key]) ? member->value : expected;
        require(slice_equal(cell, expected));
        const json_t *value = json_object_get(object, KEYS[key]);
        if (key < FAST_NUMBERS)
            check_number(cell, found[key], key != FAST_TIME);
        if (key < FAST_NUMBERS && object)
            require(found[key] ==
                    (key == FAST_TIME ? json_real_value(value) : (float)json_real_value(value)));
        if (json_is_string(value))
            require(slice_is(cell, json_string_value(value)));
    }
    json_decref(object);
    json_line_free(&own);
}

static void add_json_row(Text *text, unsigned seed)
{
    const char *blank = seed & 1 ? " " : "";
    for (size_t i = 0; i + 1 < COUNT_OF(KEYS); i++) {
        size_t key = (i + seed) % (COUNT_OF(KEYS) - 1);
        const char *quote = key >= FIRST_TEXT && key != BARE ? "\"" : "";
        text_format(text, "%s%s\"%s\":%s%s", i ? "," : "{", i ? blank : "", KEYS[key], blank,
                    quote);
        if (!*quote || below(4))
            add_number(text, seed & 2);
        text_add(text, quote);
    }
    text_add(text, seed & 4 ? "},\r\n" : "}\n");
}

TEST(plain_json_rows_equal_jansson_and_strtod)
{
    for (unsigned seed = 0; seed < 28; seed++) {
        source = (NavRandom){seed};
        Text text = {0};
        add_json_row(&text, seed);
        Slice line = {text.bytes, text.length - 1}, values[COUNT_OF(KEYS)] = {0};
        JsonLine json = {0};
        require(json_line_split(&json, line) == JSON_LINE_SPLIT);
        for (size_t i = 0; i < json.members.count; i++)
            values[(i + seed) % json.members.count] = json.members.items[i].value;
        FastShape shape;
        require(
            fast_shape_learn_json(&shape, line, values, COUNT_OF(KEYS), (size_t[]){0, 1, 2, 3}));
        json_line_free(&json);
        while (text.length < LINE_BLOCK_BYTES - 1000) {
            size_t start = text.length;
            add_json_row(&text, seed);
            while (!below(4))
                damage(&text, start);
        }
        check_block(&text, seed, &shape, check_json_row);
    }
}

// Halfway between two doubles, and a hair to either side, is where rounding twice goes wrong.
TEST(long_numbers_equal_strtod_near_ties)
{
    source = (NavRandom){1};
    for (unsigned i = 0; i < 300000; i++) {
        double low = ldexp((double)(nav_random_bits(&source) >> 11), -(int)below(56)), found;
        long double tie = ((long double)low + nextafter(low, INFINITY)) / 2;
        char text[64];
        snprintf(text, sizeof text, "%.*Lg", 16 + (int)below(4), tie);
        require(number_parse(slice_of(text), &found));
        check_number(slice_of(text), found, false);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_csv_rows_equal_libcsv_and_strtod),
        cmocka_unit_test(plain_json_rows_equal_jansson_and_strtod),
        cmocka_unit_test(long_numbers_equal_strtod_near_ties),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
