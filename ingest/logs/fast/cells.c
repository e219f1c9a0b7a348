#include "ingest/logs/fast/cells.h"

#include "ingest/logs/fast/numbers.h"
#include "ingest/logs/fast/shape.h"

// Quotes are plain when they enclose a whole cell that holds no other.
static void find_cells_portably(FastBlock *block, Slice text, bool follows_quotes)
{
    const char delimiter = (char)block->shape.delimiter;
    bool inside = false;
    for (uint32_t at = 0; at < text.length; at++) {
        const char *byte = text.start + at;
        if (follows_quotes && *byte == '"') {
            inside = !inside;
            if (inside ? at != ARRAY_LAST(block->starts)
                       : byte[1] != delimiter && byte[1 + (byte[1] == '\r')] != '\n')
                ARRAY_PUSH(block->odd_bytes, at);
        }
        if ((*byte == delimiter && !inside) || *byte == '\n')
            ARRAY_PUSH(block->starts, at + 1);
        if (*byte != '\n')
            continue;
        if (inside)
            ARRAY_PUSH(block->odd_bytes, at);
        inside = false;
        ARRAY_PUSH(block->rows, (FastRow){.first_cell = (uint32_t)block->starts.count - 1});
    }
}

#ifdef AVX2
enum { STRIDE_BYTES = 64, LAST_BIT = STRIDE_BYTES - 1 };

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

// What one stride tells the next about its first byte, each in the lowest bit.
typedef struct {
    uint64_t inside, after_end, after_quote, after_return;
} Quoting;

// Each bit is set when an odd number of `bits` are at or below it.
static inline uint64_t parity_so_far(uint64_t bits)
{
    for (unsigned shift = 1; shift < STRIDE_BYTES; shift *= 2)
        bits ^= bits << shift;
    return bits;
}

// Takes the quoted delimiters out of `cell_ends`, and gives the bytes that are not plain.
AVX2 static inline uint64_t follow_quotes(const char *bytes, uint64_t line_ends,
                                          uint64_t *cell_ends, Quoting *carried)
{
    uint64_t quotes = find_byte(bytes, _mm256_set1_epi8('"'));
    uint64_t inside = parity_so_far(quotes) ^ (0 - carried->inside), unclosed = 0;
    while (inside & line_ends) { // a torn row must not turn the next ones inside out
        uint64_t first = _blsi_u64(inside & line_ends);
        unclosed |= first;
        inside ^= 0 - first;
    }
    uint64_t ends = *cell_ends &= ~inside, closing = quotes & ~inside;
    uint64_t after_quote = closing << 1 | carried->after_quote;
    uint64_t returns = after_quote & find_byte(bytes, _mm256_set1_epi8('\r'));
    uint64_t odd = unclosed | (quotes & inside & ~(ends << 1 | carried->after_end)) |
                   (after_quote & ~ends & ~returns) |
                   ((returns << 1 | carried->after_return) & ~line_ends);
    *carried =
        (Quoting){inside >> LAST_BIT, ends >> LAST_BIT, closing >> LAST_BIT, returns >> LAST_BIT};
    return odd;
}

// Inlined twice, so that a block without quotes pays nothing for them.
AVX2 __attribute__((always_inline)) static inline void
find_cells_in_strides(FastBlock *block, Slice text, bool follows_quotes)
{
    enum { SPAN_BYTES = 64 * STRIDE_BYTES };
    const __m256i delimiters = _mm256_set1_epi8((char)block->shape.delimiter),
                  newlines = _mm256_set1_epi8('\n');
    Quoting quoting = {.after_end = 1};
    for (uint32_t at = 0; at < text.length;) {
        ARRAY_RESERVE(block->starts, SPAN_BYTES + STRIDE_BYTES);
        ARRAY_RESERVE(block->rows, SPAN_BYTES + STRIDE_BYTES);
        ARRAY_RESERVE(block->odd_bytes, SPAN_BYTES + STRIDE_BYTES);
        uint32_t *starts = block->starts.items, count = (uint32_t)block->starts.count;
        FastRow *row = block->rows.items + block->rows.count;
        for (size_t end = text.length - at < SPAN_BYTES ? text.length : at + SPAN_BYTES; at < end;
             at += STRIDE_BYTES) {
            uint64_t line_ends = find_byte(text.start + at, newlines);
            uint64_t cell_ends = find_byte(text.start + at, delimiters) | line_ends;
            uint64_t odd = follows_quotes
                               ? follow_quotes(text.start + at, line_ends, &cell_ends, &quoting)
                               : 0;
            for (; odd; odd = _blsr_u64(odd))
                block->odd_bytes.items[block->odd_bytes.count++] = at + (uint32_t)_tzcnt_u64(odd);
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
        block->starts.count = count;
        block->rows.count = (size_t)(row - block->rows.items);
    }
}

AVX2 static void find_cells_with_avx2(FastBlock *block, Slice text, bool follows_quotes)
{
    if (follows_quotes)
        find_cells_in_strides(block, text, true);
    else
        find_cells_in_strides(block, text, false);
}
#endif

// Gives whether it used AVX2.
static bool find_cells(FastBlock *block, Slice text, bool may_use_avx2)
{
    bool follows_quotes =
        !block->shape.key_count && text.length && memchr(text.start, '"', text.length);
#ifdef AVX2
    if (may_use_avx2 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) {
        find_cells_with_avx2(block, text, follows_quotes);
        return true;
    }
#endif
    (void)may_use_avx2;
    find_cells_portably(block, text, follows_quotes);
    return false;
}

static void find_escapes(FastBlock *block, Slice text)
{
    for (const char *at = text.start, *end = at + text.length;
         at < end && (at = memchr(at, '\\', (size_t)(end - at))); at++)
        ARRAY_PUSH(block->odd_bytes, (uint32_t)(at - text.start));
}

static void take_back_odd_rows(FastBlock *block)
{
    FastRow *row = block->rows.items, *end = &ARRAY_LAST(block->rows);
    ARRAY_EACH(const uint32_t, offset, block->odd_bytes) {
        while (row < end && block->starts.items[row[1].first_cell] <= *offset)
            row++;
        row->time = NAN;
    }
}

void fast_block_parse(FastBlock *block, Slice text, const FastShape *shape, bool may_use_avx2)
{
    block->text = text.start;
    block->shape = *shape;
    block->starts.count = block->rows.count = block->odd_bytes.count = 0;
    ARRAY_PUSH(block->starts, 0);
    ARRAY_PUSH(block->rows, (FastRow){0});
    if (!shape->cell_count)
        return;
    bool uses_avx2 = find_cells(block, text, may_use_avx2);
    if (shape->key_count)
        find_escapes(block, text);
    else
        fast_shape_learn_csv(block);
    fast_numbers_read(block, uses_avx2);
    take_back_odd_rows(block);
}

void fast_block_free(FastBlock *block)
{
    ARRAY_FREE(block->starts);
    ARRAY_FREE(block->rows);
    ARRAY_FREE(block->odd_bytes);
}
