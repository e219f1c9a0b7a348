#include "stats/infer/spot_test.h"

#include "core/array.h"
#include "stats/infer/draws.h"

#include <math.h>
#include <string.h>

enum { MOST_PATTERNS = 2000 }; // with more than this, patterns are drawn

// Added to the spread, so that a spot with one or two episodes cannot look certain.
static const double PAIRED_DAMPING = 2, UNPAIRED_DAMPING = 1;
static const double ROUNDING = 1e-9;

// Either statistic is |sum of term * sign of its match - offset|, with the scale folded in.
typedef struct {
    size_t match;
    double weight;
} Term;

typedef struct {
    size_t first_term, end_term;
    double offset;
} Statistic;

typedef struct {
    const SpotTest *test;
    ARRAY(Term) terms;
    ARRAY(Statistic) statistics;
    double *signs; // by match: -1 for base, 1 for change
    ARRAY(double) maxima;
} Permuter;

// Both matches of a pair always have opposite signs, so the sum is that of the differences.
static double paired_scale(const SpotMeasure *spot, const SpotStratum *stratum)
{
    double squares = 0;
    size_t other = 0;
    for (size_t i = 0; i < spot->cell_count; i++) {
        const SpotCell *cell = &spot->cells[i];
        size_t partner = cell->match + stratum->base_count;
        squares += cell->value * cell->value;
        while (other < spot->cell_count && spot->cells[other].match < partner)
            other++;
        if (other < spot->cell_count && spot->cells[other].match == partner)
            squares -= 2 * cell->value * spot->cells[other].value;
    }
    return 1 / sqrt(squares + PAIRED_DAMPING);
}

static double unpaired_scale(const SpotMeasure *spot, const SpotStratum *stratum, double *offset)
{
    double base = (double)stratum->base_count, change = (double)stratum->change_count;
    double n = base + change, sum = 0, squares = 0;
    for (size_t i = 0; i < spot->cell_count; i++) {
        sum += spot->cells[i].value;
        squares += spot->cells[i].value * spot->cells[i].value;
    }
    double weight = 1 / base + 1 / change;
    double spread = sqrt((squares - sum * sum / n + UNPAIRED_DAMPING) / (n - 1) * weight);
    // mean(change) - mean(base) = weight / 2 * (signed sum - sum * (change - base) / n)
    double scale = weight / 2 / spread;
    *offset = scale * sum * (change - base) / n;
    return scale;
}

static void add_statistic(Permuter *permuter, const SpotMeasure *spot)
{
    const SpotStratum *stratum = &permuter->test->strata[spot->stratum];
    Statistic statistic = {permuter->terms.count, permuter->terms.count + spot->cell_count, 0};
    double scale = permuter->test->paired ? paired_scale(spot, stratum)
                                          : unpaired_scale(spot, stratum, &statistic.offset);
    for (const SpotCell *cell = spot->cells; cell < spot->cells + spot->cell_count; cell++)
        ARRAY_PUSH(permuter->terms, (Term){cell->match, scale * cell->value});
    ARRAY_PUSH(permuter->statistics, statistic);
}

static double evaluate(const Permuter *permuter, const Statistic *statistic)
{
    double sum = -statistic->offset;
    for (size_t i = statistic->first_term; i < statistic->end_term; i++)
        sum += permuter->terms.items[i].weight * permuter->signs[permuter->terms.items[i].match];
    return fabs(sum);
}

static void note_maximum(Permuter *permuter)
{
    double largest = 0;
    ARRAY_EACH(const Statistic, statistic, permuter->statistics) {
        double z = evaluate(permuter, statistic);
        largest = z > largest ? z : largest;
    }
    ARRAY_PUSH(permuter->maxima, largest);
}

static double pattern_count(const SpotStratum *stratum, bool paired)
{
    double patterns = 1;
    for (size_t i = 1; i <= stratum->base_count; i++)
        patterns *= paired ? 2 : (double)(stratum->change_count + i) / (double)i;
    return patterns;
}

static void swap_signs(double *a, double *b)
{
    double kept = *a;
    *a = *b;
    *b = kept;
}

// Steps to the next pattern. After the last it returns false, back at the observed one.
static bool next_pattern(double *signs, const SpotStratum *stratum, bool paired)
{
    size_t count = stratum->base_count + stratum->change_count;
    if (paired) { // count in binary
        for (size_t i = 0; i < stratum->base_count; i++) {
            swap_signs(&signs[i], &signs[i + stratum->base_count]);
            if (signs[i] > 0)
                return true;
        }
        return false;
    }
    size_t tail = count - 1; // the next arrangement in lexical order
    while (tail > 0 && signs[tail - 1] >= signs[tail])
        tail--;
    for (size_t low = tail, high = count - 1; low < high; low++, high--)
        swap_signs(&signs[low], &signs[high]);
    for (size_t i = tail; tail > 0 && i < count; i++) {
        if (signs[i] > 0) {
            swap_signs(&signs[tail - 1], &signs[i]);
            return true;
        }
    }
    return false;
}

static void visit_every_pattern(Permuter *permuter)
{
    const SpotTest *test = permuter->test;
    for (bool more = true; more;) {
        note_maximum(permuter);
        more = false;
        for (size_t i = 0; !more && i < test->stratum_count; i++)
            more = next_pattern(permuter->signs + test->strata[i].first_match, &test->strata[i],
                                test->paired);
    }
}

static void draw_pattern(double *signs, const SpotStratum *stratum, bool paired, NavRandom *random)
{
    size_t pairs = stratum->base_count;
    if (paired) {
        for (size_t i = 0; i < pairs; i++)
            swap_signs(&signs[i], &signs[i + pairs * nav_random_below(random, 2)]);
    } else {
        for (size_t left = stratum->base_count + stratum->change_count; left > 1; left--)
            swap_signs(&signs[left - 1], &signs[nav_random_below(random, (uint32_t)left)]);
    }
}

static void visit_drawn_patterns(Permuter *permuter)
{
    const SpotTest *test = permuter->test;
    NavRandom random = random_stream(test->seed, 0);
    while (permuter->maxima.count < MOST_PATTERNS) {
        note_maximum(permuter); // the observed pattern first
        for (size_t i = 0; i < test->stratum_count; i++)
            draw_pattern(permuter->signs + test->strata[i].first_match, &test->strata[i],
                         test->paired, &random);
    }
}

void spot_test_run(const SpotTest *test, double *p)
{
    if (!test->measure_count)
        return;
    const SpotStratum *last = &test->strata[test->stratum_count - 1];
    Permuter permuter = {.test = test};
    permuter.signs =
        mem_zeroed(last->first_match + last->base_count + last->change_count, sizeof(double));
    double patterns = 1;
    for (const SpotStratum *stratum = test->strata; stratum <= last; stratum++) {
        patterns *= pattern_count(stratum, test->paired);
        for (size_t i = 0; i < stratum->base_count + stratum->change_count; i++)
            permuter.signs[stratum->first_match + i] = i < stratum->base_count ? -1 : 1;
    }
    for (size_t i = 0; i < test->measure_count; i++) {
        add_statistic(&permuter, &test->measures[i]);
        p[i] = evaluate(&permuter, &ARRAY_LAST(permuter.statistics));
    }

    if (patterns <= MOST_PATTERNS)
        visit_every_pattern(&permuter);
    else
        visit_drawn_patterns(&permuter);

    for (size_t i = 0; i < test->measure_count; i++) {
        size_t reached = 0;
        ARRAY_EACH(const double, largest, permuter.maxima)
            reached += *largest >= p[i] - ROUNDING;
        p[i] = (double)reached / (double)permuter.maxima.count;
    }
    free(permuter.signs);
    ARRAY_FREE(permuter.terms);
    ARRAY_FREE(permuter.statistics);
    ARRAY_FREE(permuter.maxima);
}

double spot_test_least_p(const SpotStratum *stratum, bool paired)
{
    double mirrored = stratum->base_count == stratum->change_count ? 2 : 1;
    return fmax(mirrored / pattern_count(stratum, paired), 1.0 / MOST_PATTERNS);
}
