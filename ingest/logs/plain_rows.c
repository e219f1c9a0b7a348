#include "ingest/logs/plain_rows.h"

#include "core/number.h"
#include "ingest/record.h"

#ifdef __x86_64__
#include <immintrin.h>
#define AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#endif

enum { NUMBERS = 4, TIME = 3, STRIDE_BYTES = 64 };

static void find_cells_portably(PlainRows *plain, Slice text, char delimiter)
{
    for (uint32_t at = 0; at < text.length; at++) {
        if (text.start[at] == delimiter || text.start[at] == '\n')
            ARRAY_PUSH(plain->starts, at + 1);
        if (text.start[at] == '\n')
            ARRAY_PUSH(plain->rows, (PlainRow){.first_cell = (uint32_t)plain->starts.count - 1});
    }
}

static void read_numbers_portably(const PlainRows *plain, PlainRow *row, const PlainShape *shape)
{
    double values[NUMBERS];
    row->time = NAN;
    for (size_t i = 0; i < NUMBERS; i++) {
        if (!number_parse(plain_row_cell(plain, row, shape->number_cells[i]), &values[i]) ||
            (i != TIME && fabs(values[i]) > LARGEST_COORDINATE))
            return;
    }
    row->position = (NavVec){(float)values[0], (float)values[1], (float)values[2]};
    row->time = values[TIME];
}

static inline bool has_shape(PlainRow *row, const PlainShape *shape)
{
    row->time = NAN;
    return row[1].first_cell - row->first_cell == shape->cell_count;
}

static void parse_portably(PlainRows *plain, Slice text, const PlainShape *shape)
{
    find_cells_portably(plain, text, (char)shape->delimiter);
    for (PlainRow *row = plain->rows.items; row < &ARRAY_LAST(plain->rows); row++) {
        if (has_shape(row, shape))
            read_numbers_portably(plain, row, shape);
    }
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
AVX2 static inline void write_offsets(uint32_t *offsets, uint64_t bits, uint32_t base)
{
    enum { GROUP = 7 };
    do {
        for (size_t i = 0; i < GROUP; i++, bits = _blsr_u64(bits)) {
            uint32_t offset = base + (uint32_t)_tzcnt_u64(bits);
            __asm__("" : "+r"(offset)); // plain stores are faster than gathering these in a vector
            *offsets++ = offset;
        }
    } while (bits);
}

AVX2 static void find_cells_with_avx2(PlainRows *plain, Slice text, char delimiter)
{
    enum { SPAN_BYTES = 64 * STRIDE_BYTES };
    const __m256i delimiters = _mm256_set1_epi8(delimiter), newlines = _mm256_set1_epi8('\n');
    for (uint32_t at = 0; at < text.length;) {
        ARRAY_RESERVE(plain->starts, SPAN_BYTES + STRIDE_BYTES);
        ARRAY_RESERVE(plain->rows, SPAN_BYTES + STRIDE_BYTES);
        uint32_t *starts = plain->starts.items, count = (uint32_t)plain->starts.count;
        PlainRow *row = plain->rows.items + plain->rows.count;
        for (size_t end = text.length - at < SPAN_BYTES ? text.length : at + SPAN_BYTES; at < end;
             at += STRIDE_BYTES) {
            uint64_t line_ends = find_byte(text.start + at, newlines);
            uint64_t cell_ends = find_byte(text.start + at, delimiters) | line_ends;
            write_offsets(starts + count, cell_ends, at + 1);
            uint64_t last_cells = _pext_u64(line_ends, cell_ends);
            PlainRow *next = row + _mm_popcnt_u64(last_cells);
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

enum { WIDTH = 16, LONGEST_EXACT = 15 }; // bytes of a vector, and of a number after its sign

// By the place of the point in the vector, or WIDTH for none.
static const double DIVISORS[2][WIDTH + 1] = {
    {1e15, 1e14, 1e13, 1e12, 1e11, 1e10, 1e9, 1e8, 1e7, 1e6, 1e5, 1e4, 1e3, 1e2, 1e1, 1, 1},
    {-1e15, -1e14, -1e13, -1e12, -1e11, -1e10, -1e9, -1e8, -1e7, -1e6, -1e5, -1e4, -1e3, -1e2, -1e1,
     -1, -1},
};

// The vector at [n] has its last n bytes set, and the one at [WIDTH + n] its first WIDTH - n.
static const uint64_t MASKS[] = {0, 0, UINT64_MAX, UINT64_MAX, 0, 0};

AVX2 static inline __m128i mask_at(size_t offset)
{
    return _mm_loadu_si128((const void *)((const char *)MASKS + offset));
}

// Gives the digits of "-123.45" at the end of a vector, without the point. A byte above 9 among
// them, or a bit in `faults`, means that the cell is anything else.
AVX2 static inline __m128i read_digits(const char *text, const uint32_t *start, double *divisor,
                                       size_t *faults)
{
    size_t negative = text[start[0]] == '-', end = start[1] - 1, length = end - start[0] - negative;
    __m128i bytes = _mm_loadu_si128((const void *)(text + end - WIDTH));
    __m128i digits =
        _mm_and_si128(_mm_sub_epi8(bytes, _mm_set1_epi8('0')), mask_at(length % WIDTH));
    uint32_t points = (uint32_t)_mm_movemask_epi8(_mm_cmpeq_epi8(digits, _mm_set1_epi8('.' - '0')));
    size_t point = _tzcnt_u32(points | 1U << WIDTH);
    *divisor = DIVISORS[negative][point];
    *faults |= length | (length - 1 - (points != 0)); // too long, or without a digit
    __m128i before_point = mask_at(2 * WIDTH - (point + 1) % (WIDTH + 1));
    return _mm_blendv_epi8(digits, _mm_slli_si128(digits, 1), before_point);
}

// Joins digits into pairs and the pairs into fours.
AVX2 static inline __m256i join_digits(__m256i digits)
{
    return _mm256_madd_epi16(_mm256_maddubs_epi16(digits, _mm256_set1_epi16(1 << 8 | 10)),
                             _mm256_set1_epi32(1 << 16 | 100));
}

// As number_parse, an exact integer is divided by an exact power of ten.
AVX2 static inline bool read_numbers_with_avx2(const char *text, const uint32_t *starts,
                                               const PlainShape *shape, PlainRow *row)
{
    double divisors[NUMBERS];
    __m128i digits[NUMBERS];
    size_t faults = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < NUMBERS; i++)
        digits[i] = read_digits(text, starts + shape->number_cells[i], &divisors[i], &faults);
    __m256i even = _mm256_set_m128i(digits[2], digits[0]),
            odd = _mm256_set_m128i(digits[3], digits[1]);
    __m256i excess = _mm256_subs_epu8(_mm256_max_epu8(even, odd), _mm256_set1_epi8(9));
    __m256i eights = _mm256_madd_epi16(_mm256_packus_epi32(join_digits(even), join_digits(odd)),
                                       _mm256_set1_epi32(1 << 16 | 10000));
    __m256i wholes = _mm256_add_epi64(_mm256_mul_epu32(eights, _mm256_set1_epi64x(100000000)),
                                      _mm256_srli_epi64(eights, 32));
    const __m256d two_to_52 = _mm256_set1_pd(0x1p52); // its mantissa counts in ones
    __m256d values = _mm256_sub_pd(_mm256_or_pd(_mm256_castsi256_pd(wholes), two_to_52), two_to_52);
    __m256d limits =
        _mm256_setr_pd(LARGEST_COORDINATE, LARGEST_COORDINATE, LARGEST_COORDINATE, INFINITY);
    values =
        _mm256_div_pd(values, _mm256_setr_pd(divisors[0], divisors[1], divisors[2], divisors[3]));
    __m256d too_far =
        _mm256_cmp_pd(_mm256_andnot_pd(_mm256_set1_pd(-0.0), values), limits, _CMP_GT_OQ);
    excess = _mm256_or_si256(excess, _mm256_castpd_si256(too_far));
    if (faults > LONGEST_EXACT || !_mm256_testz_si256(excess, excess))
        return false;
    __m128 position = _mm256_cvtpd_ps(values);
    memcpy(&row->position, &position, sizeof row->position);
    row->time = values[TIME];
    return true;
}

AVX2 static void parse_with_avx2(PlainRows *plain, Slice text, const PlainShape *shape)
{
    find_cells_with_avx2(plain, text, (char)shape->delimiter);
    const PlainShape own = *shape; // which no store can change
    const uint32_t *starts = plain->starts.items;
    for (PlainRow *row = plain->rows.items, *end = &ARRAY_LAST(plain->rows); row < end; row++) {
        if (has_shape(row, &own) &&
            !read_numbers_with_avx2(text.start, starts + row->first_cell, &own, row))
            read_numbers_portably(plain, row, shape);
    }
}
#endif

// Takes back the rows that hold `byte`.
static void exclude_rows_with(PlainRows *plain, Slice text, char byte)
{
    PlainRow *row = plain->rows.items;
    size_t whole = plain->starts.items[ARRAY_LAST(plain->rows).first_cell], at = 0;
    for (const char *found; at < whole && (found = memchr(text.start + at, byte, whole - at));) {
        while ((at = plain->starts.items[row[1].first_cell]) <= (size_t)(found - text.start))
            row++;
        row->time = NAN;
    }
}

void plain_rows_parse(PlainRows *plain, Slice text, const PlainShape *shape, bool may_use_avx2)
{
    plain->text = text.start;
    plain->starts.count = plain->rows.count = 0;
    ARRAY_PUSH(plain->starts, 0);
    ARRAY_PUSH(plain->rows, (PlainRow){0});
#ifdef AVX2
    if (may_use_avx2 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
        parse_with_avx2(plain, text, shape);
    else
#endif
        parse_portably(plain, text, shape);
    (void)may_use_avx2;
    exclude_rows_with(plain, text, '"');
}

void plain_rows_free(PlainRows *plain)
{
    ARRAY_FREE(plain->starts);
    ARRAY_FREE(plain->rows);
}
