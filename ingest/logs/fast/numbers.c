#include "ingest/logs/fast/numbers.h"

#include "core/number.h"
#include "ingest/logs/fast/shape.h"
#include "ingest/record.h"

static inline void set_row(FastRow *row, const double values[FAST_NUMBERS])
{
    row->time = position_from_axes(values, &row->position) ? values[FAST_TIME] : NAN;
}

static void read_row_portably(const FastBlock *block, FastRow *row)
{
    const uint32_t *starts = block->starts.items + row->first_cell;
    bool is_csv = !block->shape.key_count;
    double values[FAST_NUMBERS];
    row->time = NAN;
    if (!(is_csv ? fast_has_cells(block, row) : fast_has_shape(block, row)))
        return;
    for (size_t i = 0; i < FAST_NUMBERS; i++) {
        FastValue number = block->shape.numbers[i];
        Slice text = is_csv ? fast_csv_cell(block->text, starts, number.cell)
                            : fast_value(block->text, starts, number);
        if ((ptrdiff_t)text.length < 0 || !number_parse(text, &values[i]))
            return;
    }
    set_row(row, values);
}

#ifdef AVX2
enum { BATCH_ROWS = 64, NUMBERS = FAST_NUMBERS };

// Short decimals are read four at a time: each 64-bit lane of a vector works on one of a row's.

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

// The shape's leads and trails, as load_words needs them.
typedef struct {
    const char *before[NUMBERS]; // add the next cell's start for the number's last 16 bytes
    __m256i bits;                // take off those of the cell and its delimiter for foreign_bits
} Margins;

AVX2 static inline Words load_words(const Margins *margins, const uint32_t *const starts[NUMBERS])
{
    const char *const *before = margins->before;
    __m256i even = load_halves(before[0] + starts[0][1], before[2] + starts[2][1]);
    __m256i odd = load_halves(before[1] + starts[1][1], before[3] + starts[3][1]);
    __m256i bounds =
        _mm256_unpacklo_epi64(load_halves(starts[0], starts[2]), load_halves(starts[1], starts[3]));
    __m256i spans = _mm256_srli_epi64(_mm256_sub_epi32(bounds, _mm256_slli_epi64(bounds, 32)), 32);
    return (Words){_mm256_unpacklo_epi64(even, odd), _mm256_unpackhi_epi64(even, odd),
                   _mm256_sub_epi64(margins->bits, _mm256_slli_epi64(spans, 3))};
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
AVX2 static inline bool take_decimals(const Margins *margins, const uint32_t *const starts[NUMBERS],
                                      Decimals *decimals)
{
    Words words = load_words(margins, starts);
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

// Of integers below 2^52.
AVX2 static inline __m256d doubles_of(__m256i wholes)
{
    const __m256d two_to_52 = _mm256_set1_pd(0x1p52); // its mantissa counts in ones
    return _mm256_sub_pd(_mm256_or_pd(_mm256_castsi256_pd(wholes), two_to_52), two_to_52);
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
    // The upper halves of the doubles 1, 10, ..., 1e7, whose lower halves are 0.
    const __m256i powers = _mm256_setr_epi32(0x3ff00000, 0x40240000, 0x40590000, 0x408f4000,
                                             0x40c38800, 0x40f86a00, 0x412e8480, 0x416312d0);
    __m256i divisor = _mm256_slli_epi64(
        _mm256_permutevar8x32_epi32(powers, _mm256_add_epi32(decimals->places, has_point)), 32);
    return _mm256_div_pd(doubles_of(whole), _mm256_castsi256_pd(divisor));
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
    row->time = values[FAST_TIME];
    return _mm256_testz_pd(too_far, too_far);
}

// Long decimals, as Python, C# and Godot print them, take a whole vector each.

// All ones in the last `count` bytes.
AVX2 static inline __m256i last_bytes(size_t count)
{
    static const int64_t halves[] = {0, 0, 0, 0, -1, -1, -1, -1};
    return _mm256_loadu_si256((const void *)((const char *)halves + count));
}

typedef struct {
    __m256i fours; // of its digits
    size_t decimals;
    double divisor; // with its sign
} LongDecimal;

// False unless it is like -123.45.
AVX2 static inline bool take_long_decimal(Slice text, LongDecimal *number)
{
    enum { BYTES = sizeof(__m256i) };
    static const double signs[] = {1, -1}; // a branch would be mispredicted
    if (text.length - 1 >= BYTES)
        return false;
    bool negative = text.start[0] == '-';
    size_t length = text.length - negative;
    const char *window = text.start + text.length - BYTES;
    __m256i bytes = _mm256_loadu_si256((const void *)window);
    size_t after_point =
        _lzcnt_u32((uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, _mm256_set1_epi8('.'))));
    bool has_point = after_point < length;
    bytes = _mm256_blendv_epi8(_mm256_loadu_si256((const void *)(window - 1)), bytes,
                               last_bytes(after_point));
    __m256i digits = _mm256_and_si256(_mm256_xor_si256(bytes, _mm256_set1_epi8('0')),
                                      last_bytes(length - has_point));
    __m256i not_digits = _mm256_subs_epu8(digits, _mm256_set1_epi8(9));
    size_t decimals = has_point ? after_point : 0;
    if (length == has_point || decimals >= EXACT_POWERS_OF_TEN)
        return false;
    *number =
        (LongDecimal){join_digits(digits), decimals, signs[negative] * POWERS_OF_TEN[decimals]};
    return _mm256_testz_si256(not_digits, not_digits);
}

AVX2 static inline __m256i join_fours(const LongDecimal *two)
{
    return _mm256_madd_epi16(_mm256_packus_epi32(two[0].fours, two[1].fours),
                             _mm256_set1_epi32(1 << 16 | 10000));
}

// The three roundings here err by under 2^-51 of a number. A coordinate is kept only if no such
// error could make it another float, and a time is worked out again if its digits were rounded.
AVX2 static inline bool read_long_decimals(const FastBlock *block, FastRow *row)
{
    enum { EIGHT_DIGITS = 100000000 };
    const uint32_t *starts = block->starts.items + row->first_cell;
    LongDecimal numbers[NUMBERS];
    for (size_t i = 0; i < NUMBERS; i++) {
        if (!take_long_decimal(fast_value(block->text, starts, block->shape.numbers[i]),
                               &numbers[i]))
            return false;
    }
    // Each lane has two of its number's four groups of eight digits.
    __m256i left = join_fours(numbers), right = join_fours(numbers + 2);
    __m256i first = _mm256_permute2x128_si256(left, right, 0x20);
    __m256i last = _mm256_permute2x128_si256(left, right, 0x31);
    __m256i head =
        _mm256_add_epi64(_mm256_mul_epu32(_mm256_srli_epi64(first, 32), lanes_of(EIGHT_DIGITS)),
                         _mm256_and_si256(last, lanes_of(UINT32_MAX)));
    __m256i tail = _mm256_srli_epi64(last, 32);
    __m256d digits = _mm256_add_pd(_mm256_mul_pd(doubles_of(head), _mm256_set1_pd(EIGHT_DIGITS)),
                                   doubles_of(tail));
    __m256d values = _mm256_div_pd(digits, _mm256_setr_pd(numbers[0].divisor, numbers[1].divisor,
                                                          numbers[2].divisor, numbers[3].divisor));
    __m128 inner = _mm256_cvtpd_ps(_mm256_mul_pd(values, _mm256_set1_pd(1 - 0x1p-50)));
    __m128 outer = _mm256_cvtpd_ps(_mm256_mul_pd(values, _mm256_set1_pd(1 + 0x1p-50)));
    __m128 sure = _mm_and_ps(
        _mm_cmpeq_ps(inner, outer),
        _mm_cmplt_ps(_mm_andnot_ps(_mm_set1_ps(-0.0f), outer), _mm_set1_ps(LARGEST_COORDINATE)));
    const int64_t too_many_digits = ~((int64_t)127 << 32); // 1.28e18 or more
    if ((_mm_movemask_ps(sure) & 7) != 7 || !_mm256_testz_si256(first, lanes_of(too_many_digits)))
        return false;
    row->position = (NavVec){inner[0], inner[1], inner[2]};
    row->time = values[FAST_TIME];
    double time = fabs(row->time);
    if (digits[FAST_TIME] >= 0x1p53 &&
        !number_from_digits((uint64_t)(head[FAST_TIME] * EIGHT_DIGITS + tail[FAST_TIME]),
                            numbers[FAST_TIME].decimals, &time))
        return false;
    row->time = copysign(time, row->time);
    return true;
}

AVX2 static inline bool take_row(const FastBlock *block, const FastRow *row, const Margins *margins,
                                 Decimals *decimals)
{
    const FastValue *numbers = block->shape.numbers;
    const uint32_t *start = block->starts.items + row->first_cell;
    return take_decimals(margins,
                         (const uint32_t *[]){start + numbers[0].cell, start + numbers[1].cell,
                                              start + numbers[2].cell, start + numbers[3].cell},
                         decimals);
}

// Several short loops overlap more rows in the processor than one long loop would, and those for
// short decimals have no call in them. Gives whether any row had short ones.
AVX2 static inline bool read_batch(const FastBlock *restrict block, FastRow *restrict rows,
                                   size_t count, const Margins *restrict margins, bool tries_short)
{
    Decimals decimals[BATCH_ROWS];
    bool is_short[BATCH_ROWS];
    size_t tried = tries_short ? count : 1, short_count = 0;
    if (block->shape.literal_count) {
        for (size_t i = 0; i < tried; i++)
            is_short[i] =
                fast_has_shape(block, &rows[i]) && take_row(block, &rows[i], margins, &decimals[i]);
    } else {
        for (size_t i = 0; i < tried; i++)
            is_short[i] =
                fast_has_cells(block, &rows[i]) && take_row(block, &rows[i], margins, &decimals[i]);
    }
    for (size_t i = 0; i < tried; i++) {
        if (is_short[i] && set_numbers(&rows[i], &decimals[i]))
            short_count++;
        else
            is_short[i] = false;
    }
    for (size_t i = 0; short_count < count && i < count; i++) {
        if ((i >= tried || !is_short[i]) &&
            !(fast_has_shape(block, &rows[i]) && read_long_decimals(block, &rows[i])))
            read_row_portably(block, &rows[i]);
    }
    return short_count;
}

AVX2 static void read_with_avx2(FastBlock *block)
{
    Margins margins;
    for (size_t i = 0; i < NUMBERS; i++) {
        FastValue number = block->shape.numbers[i];
        margins.before[i] = block->text - sizeof(__m128i) - 1 - number.trail;
        margins.bits[i] = 128 + 8LL * (1 + number.lead + number.trail);
    }
    bool tries_short = true;
    for (size_t first = 0, end = block->rows.count - 1; first < end; first += BATCH_ROWS)
        tries_short =
            read_batch(block, block->rows.items + first,
                       end - first < BATCH_ROWS ? end - first : BATCH_ROWS, &margins, tries_short);
}
#endif

void fast_numbers_read(FastBlock *block, bool uses_avx2)
{
#ifdef AVX2
    if (uses_avx2)
        read_with_avx2(block);
#endif
    for (FastRow *row = block->rows.items; !uses_avx2 && row < &ARRAY_LAST(block->rows); row++)
        read_row_portably(block, row);
}
