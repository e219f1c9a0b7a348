// Text in a command, quoted so that the program gets it as it stands.
#pragma once

#include "core/os.h"
#include "core/text.h"

// Adds a blank, then `word`, quoted if need be.
void shell_add_word(Text *line, const char *word, OsShell shell);

// The same for this system's shell.
void text_add_shell_word(Text *text, const char *word);

// What a shell is inside of, the innermost last: a quote mark, a backtick or a bracket.
typedef ARRAY(char) ShellNesting;

// Takes in the next piece of a command, and gives its length.
size_t shell_follow(ShellNesting *nesting, const char *rest, OsShell shell);

// Adds `value` as part of a word, at a place that may be inside quotes.
void shell_add_value(Text *line, const char *value, const ShellNesting *nesting, OsShell shell);
