// --help, made from the commands' tables.
#pragma once

#include "cli/command.h"

void help_write(const Command *command, Text *out);

// "-o, --output DIR". The caller frees it.
NEVER_NULL char *help_option_form(const Option *option);
