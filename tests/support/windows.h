// For the tests that scripts/test-windows runs, where `snag` is snag.exe under Wine.
#pragma once

#include "tests/support/program.h"

// Starts a command line, so that it runs in a folder that the ANSI code page cannot name.
#define THERE "mkdir -p 'мои карты' && cd 'мои карты' && "

// Call first in main: anywhere else, the program ends and CTest shows it as skipped.
void skip_without_wine(void);

// Runs each "snag ..." after `setup`, as snag.exe and as the Linux program. All of their JSON must
// be equal but the commands that they print, and so must a file named `out` or all in that folder.
void assert_same_as_linux(const char *setup, const char *const *commands, size_t count);
