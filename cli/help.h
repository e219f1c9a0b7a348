// --help, made from the commands' tables.
#pragma once

#include "cli/command.h"

void help_write(const Command *command, Text *out);
