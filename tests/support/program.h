// Runs the built snag as a user would. Results live until the test program ends.
#pragma once

#include "tests/support/testing.h"

#include <jansson.h>

typedef struct {
    int status;
    const char *output, *messages;
} Run;

// Runs a shell command line in the scratch folder, with `snag` on the path, $CORPUS set to the
// corpus and $SOURCE to the project's tree.
PRINTF_LIKE(1) Run shell(const char *format, ...);

// The same for a command that must succeed; gives its standard output.
PRINTF_LIKE(1) const char *shell_output(const char *format, ...);

// The same with " --format json" added; gives the document.
PRINTF_LIKE(1) json_t *shell_json(const char *format, ...);

// The command must end with status 2, print no result, and give a message with `part` and a hint.
#define assert_refused(run, part) check_refused(run, part, __FILE__, __LINE__)
void check_refused(Run run, const char *part, const char *file, int line);

// Follows a path such as "maps.0.spots". A step "key=value" picks from an array the first object
// with that string member. The test fails when the path leads nowhere.
json_t *json_at(json_t *root, const char *path);
double number_at(json_t *root, const char *path);
const char *string_at(json_t *root, const char *path);
size_t count_at(json_t *root, const char *path); // of an array

// The text of the document's first warning with `code`, or NULL.
const char *warning_in(json_t *document, const char *code);
