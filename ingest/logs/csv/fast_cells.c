#include "ingest/logs/csv/fast_cells.h"

#include "core/number.h"
#include "ingest/record.h"

#ifdef __x86_64__
#include <immintrin.h>
#define AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#endif

enum { NUMBERS = 4, TIME = 3, STRIDE_BYTES = 64, BATCH_ROWS = 64 };

static void find_cells_portably(FastRows *plain, Slice text, char delimiter)
{
    for (uint32_t at = 0; at < text.length; at++) {
        if (text.start[at] == delimiter || text.start[at] == '\n')
            ARRAY_PUSH(plain->starts, at + 1);
        if (text.start[at] == '\n')
            ARRAY_PUSH(plain->rows,
                       (FastRow){.time = NAN, .first_cell = (uint32_t)plain->starts.count - 1});
    }
}

static void read_numbers_portably(const FastRows *plain, FastRow *row, const FastShape *shape)
{
    double values[NUMBERS];
    for (size_t i = 0; i < NUMBERS; i++) {
        if (!number_parse(fast_row_cell(plain, row, shape->number_cells[i]), &values[i]) ||
            (i != TIME && fabs(values[i]) > LARGEST_COORDINATE))
            return;
    }
    row->position = (NavVec){(float)values[0], (float)values[1], (float)values[2]};
    row->time = values[TIME];
}

static inline bool has_shape(const FastRow *row, const FastShape *shape)
{
    return row[1].first_cell - row->first_cell == shape->cell_count;
}

static void read_remaining_rows(FastRows *plain, const FastShape *shape)
{
    for (FastRow *row = plain->rows.items; row < &ARRAY_LAST(plain->rows); row++) {
        if (isnan(row->time) && has_shape(row, shape))
            read_numbers_portably(plain, row, shape);
    }
}

static void parse_portably(FastRows *plain, Slice text, const FastShape *shape)
{
    find_cells_portably(plain, text, (char)shape->delimiter);
    read_remaining_rows(plain, shape);
}

#ifdef AVX2
// A bit for each of 64 bytes that equals `byte`.
AVX2 static inline uint64_t find_byte(const char *bytes, __m256i byte)
{
    __m256i low = _mm256_loadu_si256((const void *)bytes),
            high = _mm256_loadu_si256((const void *)(bytes + 32));
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(low, byte)) |
           (uint64_t)(uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(high, byte)) << 32;
}

// Writes in groups, beyond the last bit too: a loop that ran once a bit would be mispredicted.
// Without `volatile` the compiler gathers the offsets in vectors first, which is slower.
AVX2 static inline void write_offsets(volatile uint32_t *offsets, uint64_t bits, uint32_t base)
{
    enum { GROUP = 6 };
    do {
        for (size_t i = 0; i < GROUP; i++, bits = _blsr_u64(bits))
            *offsets++ = base + (uint32_t)_tzcnt_u64(bits);
    } while (bits);
}

AVX2 static void find_cells_with_avx2(FastRows *plain, Slice text, char delimiter)
{
    enum { SPAN_BYTES = 64 * STRIDE_BYTES };
    const __m256i delimiters = _mm256_set1_epi8(delimiter), newlines = _mm256_set1_epi8('\n');
    for (uint32_t at = 0; at < text.length;) {
        ARRAY_RESERVE(plain->starts, SPAN_BYTES + STRIDE_BYTES);
        ARRAY_RESERVE(plain->rows, SPAN_BYTES + STRIDE_BYTES);
        uint32_t *starts = plain->starts.items, count = (uint32_t)plain->starts.count;
        FastRow *row = plain->rows.items + plain->rows.count;
        for (size_t end = text.length - at < SPAN_BYTES ? text.length : at + SPAN_BYTES; at < end;
             at += STRIDE_BYTES) {
            uint64_t line_ends = find_byte(text.start + at, newlines);
            uint64_t cell_ends = find_byte(text.start + at, delimiters) | line_ends;
            write_offsets(starts + count, cell_ends, at + 1);
            uint64_t last_cells = _pext_u64(line_ends, cell_ends);
            FastRow *next = row + _mm_popcnt_u64(last_cells);
            do {
                for (size_t i = 0; i < 2; i++, last_cells = _blsr_u64(last_cells))
                    row++->first_cell = count + (uint32_t)_tzcnt_u64(last_cells);
            } while (last_cells);
            row = next;
            count += (uint32_t)_mm_popcnt_u64(cell_ends);
        }
        plain->starts.count = count;
        plain->rows.count = (size_t)(row - plain->rows.items);
    }
}

// From here on, each of a vector's four 64-bit lanes works on one of the row's numbers.

// The last 16 bytes of each cell, in two words, so that a number's last digit is the top byte of
// `tail`. What comes before the cell is still in them.
typedef struct {
    __m256i head, tail;
    __m256i foreign_bits; // how many, of the 128, come before the cell
} Words;

AVX2 static inline __m256i lanes_of(int64_t value)
{
    return _mm256_set1_epi64x(value);
}

AVX2 static inline __m256i load_halves(const void *low, const void *high)
{
    return _mm256_loadu2_m128i(high, low);
}

AVX2 static inline Words load_words(const char *text, const uint32_t *const starts[NUMBERS])
{
    const char *before = text - sizeof(__m128i) - 1;
    __m256i even = load_halves(before + starts[0][1], before + starts[2][1]);
    __m256i odd = load_halves(before + starts[1][1], before + starts[3][1]);
    __m256i bounds =
        _mm256_unpacklo_epi64(load_halves(starts[0], starts[2]), load_halves(starts[1], starts[3]));
    __m256i spans = _mm256_srli_epi64(_mm256_sub_epi32(bounds, _mm256_slli_epi64(bounds, 32)), 32);
    return (Words){_mm256_unpacklo_epi64(even, odd), _mm256_unpackhi_epi64(even, odd),
                   _mm256_sub_epi64(lanes_of(128 + 8), _mm256_slli_epi64(spans, 3))};
}

// Gives all ones for a cell that begins with '-', and leaves that out of the cell.
AVX2 static inline __m256i take_minus(Words *words)
{
    // A shift by 64 or more, or by less than 0, gives 0.
    __m256i first = _mm256_or_si256(
        _mm256_srlv_epi64(words->head, words->foreign_bits),
        _mm256_srlv_epi64(words->tail, _mm256_sub_epi64(words->foreign_bits, lanes_of(64))));
    __m256i negative =
        _mm256_cmpeq_epi64(_mm256_slli_epi64(first, 56), lanes_of((int64_t)'-' << 56));
    words->foreign_bits =
        _mm256_add_epi64(words->foreign_bits, _mm256_and_si256(negative, lanes_of(8)));
    return negative;
}

// Turns the cell's digits into their values, and what comes before it into zeros.
AVX2 static inline void keep_digits(Words *words)
{
    const __m256i zeros = _mm256_set1_epi8('0'), ones = lanes_of(-1);
    __m256i foreign_in_tail = _mm256_subs_epu16(words->foreign_bits, lanes_of(64));
    words->head = _mm256_and_si256(_mm256_xor_si256(words->head, zeros),
                                   _mm256_sllv_epi64(ones, words->foreign_bits));
    words->tail = _mm256_and_si256(_mm256_xor_si256(words->tail, zeros),
                                   _mm256_sllv_epi64(ones, foreign_in_tail));
}

// Closes up the tail over its first point. Gives 1 + the digits after that, or 0 without one.
AVX2 static inline __m256i take_point(Words *words)
{
    __m256i points = _mm256_cmpeq_epi8(words->tail, _mm256_set1_epi8('.' ^ '0'));
    __m256i places =
        _mm256_sad_epu8(_mm256_and_si256(points, lanes_of(0x0102030405060708)), lanes_of(0));
    // Blending goes by each byte's top bit, which this sets up to the first point.
    __m256i marks = _mm256_and_si256(points, _mm256_set1_epi8(INT8_MIN));
    __m256i moved = _mm256_xor_si256(marks, _mm256_sub_epi64(marks, lanes_of(1)));
    moved = _mm256_and_si256(moved, _mm256_cmpgt_epi64(places, lanes_of(0)));
    words->tail = _mm256_blendv_epi8(words->tail, _mm256_slli_epi64(words->tail, 8), moved);
    return places;
}

// Joins digits into pairs and the pairs into fours.
AVX2 static inline __m256i join_digits(__m256i digits)
{
    return _mm256_madd_epi16(_mm256_maddubs_epi16(digits, _mm256_set1_epi16(1 << 8 | 10)),
                             _mm256_set1_epi32(1 << 16 | 100));
}

// Four numbers, each an integer over a power of ten.
typedef struct {
    __m256i head, tail; // digits
    __m256i places;     // as take_point gives them, with the number's sign in the top bit
} Decimals;

// False unless each is like -123.45, of at most 15 bytes after the sign and 7 after the point.
AVX2 static inline bool take_decimals(const char *text, const uint32_t *const starts[NUMBERS],
                                      Decimals *decimals)
{
    Words words = load_words(text, starts);
    __m256i negative = take_minus(&words);
    keep_digits(&words);
    __m256i places = take_point(&words), has_point = _mm256_cmpgt_epi64(places, lanes_of(0));
    *decimals = (Decimals){words.head, words.tail,
                           _mm256_or_si256(places, _mm256_slli_epi64(negative, 63))};

    __m256i not_digits =
        _mm256_subs_epu8(_mm256_max_epu8(words.head, words.tail), _mm256_set1_epi8(9));
    __m256i too_long = _mm256_cmpgt_epi64(lanes_of(8), words.foreign_bits);
    __m256i no_digit =
        _mm256_cmpgt_epi64(_mm256_sub_epi64(words.foreign_bits, has_point), lanes_of(120));
    __m256i faults = _mm256_or_si256(_mm256_or_si256(not_digits, too_long), no_digit);
    return _mm256_testz_si256(faults, faults);
}

// As in number_parse, an exact integer is divided by an exact power of ten.
AVX2 static inline __m256d magnitudes_of(const Decimals *decimals)
{
    __m256i has_point = _mm256_cmpgt_epi32(decimals->places, lanes_of(0)); // in the lower half
    __m256i fours = _mm256_packus_epi32(join_digits(decimals->head), join_digits(decimals->tail));
    __m256i eights = _mm256_shuffle_epi32(
        _mm256_madd_epi16(fours, _mm256_set1_epi32(1 << 16 | 10000)), _MM_SHUFFLE(3, 1, 2, 0));
    __m256i head_weight = _mm256_blendv_epi8(lanes_of(100000000), lanes_of(10000000), has_point);
    __m256i whole =
        _mm256_add_epi64(_mm256_mul_epu32(eights, head_weight), _mm256_srli_epi64(eights, 32));
    const __m256d two_to_52 = _mm256_set1_pd(0x1p52); // its mantissa counts in ones
    __m256d dividend =
        _mm256_sub_pd(_mm256_or_pd(_mm256_castsi256_pd(whole), two_to_52), two_to_52);
    // The upper halves of the doubles 1, 10, ..., 1e7, whose lower halves are 0.
    const __m256i powers = _mm256_setr_epi32(0x3ff00000, 0x40240000, 0x40590000, 0x408f4000,
                                             0x40c38800, 0x40f86a00, 0x412e8480, 0x416312d0);
    __m256i divisor = _mm256_slli_epi64(
        _mm256_permutevar8x32_epi32(powers, _mm256_add_epi32(decimals->places, has_point)), 32);
    return _mm256_div_pd(dividend, _mm256_castsi256_pd(divisor));
}

// False when a coordinate is out of range.
AVX2 static inline bool set_numbers(FastRow *row, const Decimals *decimals)
{
    __m256d magnitudes = magnitudes_of(decimals);
    __m256d too_far = _mm256_cmp_pd(
        magnitudes,
        _mm256_setr_pd(LARGEST_COORDINATE, LARGEST_COORDINATE, LARGEST_COORDINATE, INFINITY),
        _CMP_GT_OQ);
    __m256d values = _mm256_or_pd(
        magnitudes, _mm256_and_pd(_mm256_castsi256_pd(decimals->places), _mm256_set1_pd(-0.0)));
    __m128 position = _mm256_cvtpd_ps(values);
    row->position = (NavVec){position[0], position[1], position[2]};
    row->time = values[TIME];
    return _mm256_testz_pd(too_far, too_far);
}

// Two short loops overlap more rows in the processor than one long loop would. False if any row
// is left unread.
AVX2 static inline bool read_batch(const FastRows *plain, FastRow *rows, size_t count,
                                   FastShape shape)
{
    Decimals decimals[BATCH_ROWS];
    bool usual[BATCH_ROWS], all_read = true;
    const char *text = plain->text;
    const uint32_t *all_starts = plain->starts.items, *cells = shape.number_cells;
    for (size_t i = 0; i < count; i++) {
        const uint32_t *start = all_starts + rows[i].first_cell;
        usual[i] = has_shape(&rows[i], &shape) &&
                   take_decimals(text,
                                 (const uint32_t *[]){start + cells[0], start + cells[1],
                                                      start + cells[2], start + cells[3]},
                                 &decimals[i]);
    }
    for (size_t i = 0; i < count; i++) {
        if (usual[i] && set_numbers(&rows[i], &decimals[i]))
            continue;
        rows[i].time = NAN;
        all_read = false;
    }
    return all_read;
}

AVX2 static void parse_with_avx2(FastRows *plain, Slice text, const FastShape *shape)
{
    find_cells_with_avx2(plain, text, (char)shape->delimiter);
    bool all_read = true;
    for (size_t first = 0, end = plain->rows.count - 1; first < end; first += BATCH_ROWS)
        all_read &= read_batch(plain, plain->rows.items + first,
                               end - first < BATCH_ROWS ? end - first : BATCH_ROWS, *shape);
    if (!all_read) // apart, since a call in the loops above would cost them their registers
        read_remaining_rows(plain, shape);
}
#endif

// Takes back the rows that hold `byte`.
static void exclude_rows_with(FastRows *plain, Slice text, char byte)
{
    FastRow *row = plain->rows.items;
    size_t whole = plain->starts.items[ARRAY_LAST(plain->rows).first_cell], at = 0;
    for (const char *found; at < whole && (found = memchr(text.start + at, byte, whole - at));) {
        while ((at = plain->starts.items[row[1].first_cell]) <= (size_t)(found - text.start))
            row++;
        row->time = NAN;
    }
}

void fast_rows_parse(FastRows *plain, Slice text, FastShape shape, bool may_use_avx2)
{
    plain->text = text.start;
    plain->starts.count = plain->rows.count = 0;
    ARRAY_PUSH(plain->starts, 0);
    ARRAY_PUSH(plain->rows, (FastRow){.time = NAN});
#ifdef AVX2
    if (may_use_avx2 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
        parse_with_avx2(plain, text, &shape);
    else
#endif
        parse_portably(plain, text, &shape);
    (void)may_use_avx2;
    exclude_rows_with(plain, text, '"');
}

void fast_rows_free(FastRows *plain)
{
    ARRAY_FREE(plain->starts);
    ARRAY_FREE(plain->rows);
}
