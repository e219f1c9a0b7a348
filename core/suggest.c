#include "core/suggest.h"

#include "core/scan.h"

#include <stdint.h>
#include <stdlib.h>

enum { LONGEST_COMPARED = 63, MOST_LISTED = 30, LETTERS_PER_SLIP = 3 };

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

static bool same_letter(char a, char b)
{
    return lower_case(a) == lower_case(b);
}

// Insertions, deletions, changes and swaps of neighbours that turn one name into the other.
static size_t edit_distance(const char *a, const char *b)
{
    size_t rows = strlen(a), columns = strlen(b);
    if (rows > LONGEST_COMPARED || columns > LONGEST_COMPARED)
        return SIZE_MAX;
    uint8_t cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            size_t best = i + j;
            if (i && j) {
                best = least(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = least(best, (size_t)cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            }
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                best = least(best, (size_t)cost[i - 2][j - 2] + 1);
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[rows][columns];
}

void suggest_offer(Suggestion *suggestion, const char *known)
{
    if (suggestion->offered++ < MOST_LISTED)
        text_add_item(&suggestion->known, ", ", known);
    size_t distance = edit_distance(suggestion->typed, known);
    size_t tolerated = (strlen(suggestion->typed) + 1) / LETTERS_PER_SLIP;
    if (distance <= tolerated && (!suggestion->nearest || distance < suggestion->distance)) {
        free(suggestion->nearest);
        suggestion->nearest = mem_string(known);
        suggestion->distance = distance;
    }
}

const char *suggest_advice(Suggestion *suggestion)
{
    Text *advice = &suggestion->advice;
    text_clear(advice);
    if (suggestion->nearest)
        text_format(advice, "did you mean '%s'?", suggestion->nearest);
    else if (suggestion->offered)
        text_format(advice, "use one of: %s%s", text_string(&suggestion->known),
                    suggestion->offered > MOST_LISTED ? ", ..." : "");
    else
        text_add(advice, "remove it; there are none to choose from");
    return text_string(advice);
}

void suggest_free(Suggestion *suggestion)
{
    free(suggestion->nearest);
    text_free(&suggestion->known);
    text_free(&suggestion->advice);
}
