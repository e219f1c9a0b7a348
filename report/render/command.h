// The words of a command that is printed for someone to run. Each is added after a blank, quoted
// for a shell, which is left to fill in the home folder.
#pragma once

#include "core/array.h"
#include "core/text.h"

void command_add_word(Text *command, const char *word);

// `value` is NULL for a switch.
void command_add_option(Text *command, const char *name, const char *value);

void command_add_path(Text *command, const char *path); // so that it cannot pass for an option

// Many files of one folder become a pattern, if it matches those and no others.
void command_add_paths(Text *command, const Strings *paths);
