#include "stats/visits.h"

enum { FIRST_SLOT_COUNT = 1024, MILLISECONDS_PER_TICK = 100 };

// A number is written five bits a letter, lowest first; its last letter comes from the first 32.
enum { LETTER_BITS = 5, LAST_LETTERS = 1 << LETTER_BITS };
static const char LETTERS[] = "abcdefghijklmnopqrstuvwxyz012345ABCDEFGHIJKLMNOPQRSTUVWXYZ6789_.";

static size_t first_slot(const VisitCounter *counter, uint64_t key)
{
    return (size_t)((key * 0x9e3779b97f4a7c15U) >> (64 - __builtin_ctzll(counter->slot_count)));
}

static Keyed *find_slot(const VisitCounter *counter, uint64_t key)
{
    size_t mask = counter->slot_count - 1, at = first_slot(counter, key);
    while (counter->slots[at].key && counter->slots[at].key != key)
        at = (at + 1) & mask;
    return &counter->slots[at];
}

static void grow(VisitCounter *counter)
{
    VisitCounter old = *counter;
    counter->slot_count = old.slot_count ? old.slot_count * 2 : FIRST_SLOT_COUNT;
    counter->slots = mem_zeroed(counter->slot_count, sizeof *counter->slots);
    for (size_t i = 0; i < old.slot_count; i++) {
        if (old.slots[i].key)
            *find_slot(counter, old.slots[i].key) = old.slots[i];
    }
    free(old.slots);
}

void visit_counter_add(VisitCounter *counter, uint64_t voxel_key, uint64_t milliseconds)
{
    if (counter->count * 2 >= counter->slot_count)
        grow(counter);
    Keyed *slot = find_slot(counter, voxel_key);
    counter->count += !slot->key;
    slot->key = voxel_key;
    slot->value += milliseconds;
}

void visit_counter_expect(const VisitCounter *counter, uint64_t voxel_key)
{
    if (counter->slot_count)
        __builtin_prefetch(&counter->slots[first_slot(counter, voxel_key)]);
}

void visit_counter_merge(VisitCounter *counter, const VisitCounter *other)
{
    // The keys come in order of their hash, so they would pile up in a table that had yet to grow.
    while (other->count && (counter->count + other->count) * 2 > counter->slot_count)
        grow(counter);
    for (size_t i = 0; i < other->slot_count; i++) {
        if (other->slots[i].key)
            visit_counter_add(counter, other->slots[i].key, other->slots[i].value);
    }
}

void visit_counter_free(VisitCounter *counter)
{
    free(counter->slots);
    *counter = (VisitCounter){0};
}

// Small steps either way become small numbers.
static uint64_t fold_sign(int64_t step)
{
    return step < 0 ? (uint64_t)(-step) * 2 - 1 : (uint64_t)step * 2;
}

static int64_t unfold_sign(uint64_t folded)
{
    return folded % 2 ? -(int64_t)(folded / 2) - 1 : (int64_t)(folded / 2);
}

static char *write_number(char *at, uint64_t number)
{
    for (; number >= LAST_LETTERS; number >>= LETTER_BITS)
        *at++ = LETTERS[LAST_LETTERS + number % LAST_LETTERS];
    *at++ = LETTERS[number];
    return at;
}

// Cubes go in key order, each as its step from the last in y (with a bit for "x changes too"),
// then any step in x, the step in z, and its time.
char *visit_counter_pack(const VisitCounter *counter, uint64_t unit)
{
    enum { LONGEST_CUBE_BYTES = 32 };
    ARRAY(Keyed) cubes = {0};
    for (size_t i = 0; i < counter->slot_count; i++) {
        if (counter->slots[i].key)
            ARRAY_PUSH(cubes, counter->slots[i]);
    }
    sort_by_key(cubes.items, cubes.count);
    char *roomy = mem_resize(NULL, cubes.count + 1, LONGEST_CUBE_BYTES), *at = roomy;
    Voxel last = {0};
    ARRAY_EACH(const Keyed, cube, cubes) {
        Voxel voxel = voxel_of_key(cube->key);
        at = write_number(at, fold_sign(voxel.y - last.y) * 2 + (voxel.x != last.x));
        if (voxel.x != last.x)
            at = write_number(at, fold_sign(voxel.x - last.x));
        at = write_number(at, fold_sign(voxel.z - last.z));
        at = write_number(at, (cube->value + unit / 2) / unit);
        last = voxel;
    }
    char *packed = mem_substring(roomy, (size_t)(at - roomy));
    free(roomy);
    ARRAY_FREE(cubes);
    return packed;
}

char *visits_pack(const VisitCounter *counter)
{
    return visit_counter_pack(counter, MILLISECONDS_PER_TICK);
}

static unsigned letter_value(char letter)
{
    if (letter >= 'a' && letter <= 'z')
        return (unsigned)(letter - 'a');
    const char *found = letter ? strchr(LETTERS, letter) : NULL;
    return found ? (unsigned)(found - LETTERS) : sizeof LETTERS;
}

static bool read_number(const char **at, uint64_t *number)
{
    enum { MOST_BITS = 50 };
    *number = 0;
    for (unsigned shift = 0; shift < MOST_BITS; shift += LETTER_BITS) {
        unsigned value = letter_value(**at);
        if (value >= 2 * LAST_LETTERS)
            return false;
        ++*at;
        *number |= (uint64_t)(value % LAST_LETTERS) << shift;
        if (value < LAST_LETTERS)
            return true;
    }
    return false;
}

static bool step_axis(int32_t *axis, uint64_t folded)
{
    int64_t moved = *axis + unfold_sign(folded);
    *axis = (int32_t)moved;
    return moved >= -VOXEL_REACH && moved <= VOXEL_REACH;
}

bool visits_next(const char **packed, Voxel *voxel, uint64_t *units)
{
    uint64_t x = 0, y, z;
    return read_number(packed, &y) && (y % 2 == 0 || read_number(packed, &x)) &&
           read_number(packed, &z) && read_number(packed, units) && step_axis(&voxel->x, x) &&
           step_axis(&voxel->y, y / 2) && step_axis(&voxel->z, z);
}

void visits_unpack(const char *packed, VisitCounter *counter)
{
    Voxel voxel = {0};
    for (uint64_t ticks; visits_next(&packed, &voxel, &ticks);)
        visit_counter_add(counter, voxel_key(voxel), ticks * MILLISECONDS_PER_TICK);
}

size_t visits_cells(const char *packed)
{
    size_t cells = 0;
    Voxel voxel = {0}, last = {0};
    for (uint64_t ticks; visits_next(&packed, &voxel, &ticks); last = voxel)
        cells += !cells || voxel.x != last.x || voxel.y != last.y;
    return cells;
}

double visits_seconds_near(const VisitCounter *counter, NavVec center, float radius,
                           float half_height)
{
    NavVec reach = {radius, radius, half_height};
    Voxel low = voxel_at(nav_sub(center, reach), VISIT_SIZE),
          high = voxel_at(nav_add(center, reach), VISIT_SIZE);
    uint64_t milliseconds = 0;
    for (Voxel at = low; counter->count && at.x <= high.x; at.x++) {
        for (at.y = low.y; at.y <= high.y; at.y++) {
            for (at.z = low.z; at.z <= high.z; at.z++) {
                NavVec middle = voxel_center(at, VISIT_SIZE);
                if (nav_distance_across(middle, center) <= radius &&
                    fabsf(middle.z - center.z) <= half_height)
                    milliseconds += find_slot(counter, voxel_key(at))->value;
            }
        }
    }
    return (double)milliseconds / 1000;
}
