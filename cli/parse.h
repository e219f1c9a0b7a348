// Turns the arguments and snag.ini into an invocation.
// An option's name must be whole: an abbreviation would break when a later option shares it.
#pragma once

#include "cli/command.h"

// `arguments` follow the command's name, and end with NULL.
bool parse_arguments(Invocation *invocation, char *const *arguments, Error *error);

// Reads snag.ini, takes from it the options that were not given, and sets the common ones.
bool parse_config(Invocation *invocation, Error *error);

void invocation_free(Invocation *invocation);
