// What every test includes: cmocka, a few assertions, scratch files and the corpus.
// Strings that these functions return live until the test program ends.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "core/error.h"
#include "core/text.h"

// Defines a test; list it in main with cmocka_unit_test.
#define TEST(name) static void name(__attribute__((unused)) void **state)

// As cmocka's fail_msg, but known not to return, which static analysis needs.
_Noreturn PRINTF_LIKE(3) void fail_test_at(const char *file, int line, const char *format, ...);
#define fail_test(...) fail_test_at(__FILE__, __LINE__, __VA_ARGS__)
#define require(condition) ((condition) ? (void)0 : fail_test("%s is false", #condition))

// cmocka's own float assertion narrows to float, and accepts NaN.
#define assert_near(actual, expected, tolerance) \
    check_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) check_contains(text, part, false, __FILE__, __LINE__)
#define assert_ok(call, error) ((call) ? (void)0 : fail_test("%s", (error).text))

void check_near(double actual, double expected, double tolerance, const char *what,
                const char *file, int line);
void check_contains(const char *text, const char *part, bool wanted, const char *file, int line);

PRINTF_LIKE(1) const char *formatted(const char *format, ...);

// With the first `old` replaced. The test fails when there is none.
const char *replaced(const char *text, const char *old, const char *new);

// A path in this program's scratch folder, which is removed at exit. Parents are created.
const char *scratch_path(const char *name);
const char *scratch_bytes(const char *name, const void *bytes, size_t size);
const char *scratch_file(const char *name, const char *text);

const char *source_path(const char *name); // in the project's tree
const char *corpus_path(const char *name);
const char *snag_program(void);
Slice file_contents(const char *path); // also ended by NUL

// Call first in main: without the corpus, the program ends and CTest shows it as skipped.
void skip_without_corpus(void);
_Noreturn void skip_program(const char *reason);
