// "Did you mean" for a misspelt name. Offer every known name, then take the advice.
#pragma once

#include "core/text.h"

typedef struct {
    const char *typed; // set this and zero the rest
    char *nearest;
    size_t distance, offered;
    Text known, advice;
} Suggestion;

void suggest_offer(Suggestion *suggestion, const char *known);

// "did you mean 'x'?" or "use one of: a, b, c". Valid until suggest_free.
const char *suggest_advice(Suggestion *suggestion);

void suggest_free(Suggestion *suggestion);
