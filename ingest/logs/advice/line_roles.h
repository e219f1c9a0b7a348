// Which parts of a kind of line are the time, the bot, the position and the event. A wrong guess
// would be accepted and give wrong results, so a doubtful part gets no role.
#pragma once

#include "core/names.h"

#include <stdint.h>

enum { MOST_TOKENS = 64 };

// A token's kind is one of these, or the punctuation mark itself.
enum { NUMBER = '0', CLOCK = '1', WORD = 'a', SPACE = ' ' };

typedef struct {
    size_t count;
    char kinds[MOST_TOKENS];
    Slice texts[MOST_TOKENS];
} Tokens;

typedef struct {
    Slice first_line;
    size_t lines, order;
    Slice last_line;
    // A bit for each token: it differs between lines; it has been a smaller number than in the line
    // before; it has named a known event; it has been a level such as "warn".
    uint64_t varying, falling, events, levels;
} Shape;

// Sets the column's name for each token that has a role. `bots` are those that other kinds of line
// have shown, and gains this one's.
void line_roles_guess(const Tokens *tokens, const Shape *shape, Names *bots,
                      const char *names[MOST_TOKENS]);

bool line_roles_have(const char *const names[MOST_TOKENS], const char *name);
