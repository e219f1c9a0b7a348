// An arm's command, with a match's values in place of {seed}, {map}, {arm}, {slot} and {log}.
#pragma once

#include "core/text.h"

typedef enum { VALUE_SEED, VALUE_MAP, VALUE_ARM, VALUE_SLOT, VALUE_LOG, VALUE_COUNT } CommandValue;

bool command_uses(const char *command, CommandValue value);

// Each value reaches the program as it stands, also from inside quotes. The caller frees the line.
char *command_line(const char *command, const char *const values[VALUE_COUNT]);
