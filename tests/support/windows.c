#include "tests/support/windows.h"

#include <math.h>

static const double LAST_DIGITS = 1e-12; // of a figure that went through a double's log or pow

void skip_without_wine(void)
{
    if (!getenv("SNAG_LINUX"))
        skip_program("scripts/test-windows runs these");
}

static bool is_command(const json_t *value)
{
    return json_is_string(value) && strncmp(json_string_value(value), "snag ", 5) == 0;
}

// The path to the first difference, or NULL.
static const char *difference(json_t *here, json_t *there)
{
    const char *key, *found;
    size_t index;
    json_t *member;
    if (json_equal(here, there) || (is_command(here) && is_command(there)))
        return NULL;
    if (json_is_real(here) && json_is_real(there) &&
        fabs(json_real_value(here) / json_real_value(there) - 1) < LAST_DIGITS)
        return NULL;
    bool same_shape = json_object_size(here) == json_object_size(there) &&
                      json_array_size(here) == json_array_size(there) &&
                      json_object_size(here) + json_array_size(here);
    if (!same_shape)
        return formatted(" is %.300s, and on Linux %.300s", json_dumps(here, JSON_ENCODE_ANY),
                         json_dumps(there, JSON_ENCODE_ANY));
    json_object_foreach(here, key, member) {
        if ((found = difference(member, json_object_get(there, key))))
            return formatted(".%s%s", key, found);
    }
    json_array_foreach(here, index, member) {
        if ((found = difference(member, json_array_get(there, index))))
            return formatted(".%zu%s", index, found);
    }
    return NULL;
}

void assert_same_as_linux(const char *setup, const char *const *commands, size_t count)
{
    size_t failures = 0;
    for (const char *const *command = commands; command < commands + count; command++) {
        shell_output("%s rm -rf out out.linux", setup);
        // With no path it finds no gnuplot, just as snag.exe finds none.
        json_t *there =
            shell_json("%s snag() { PATH= \"$SNAG_LINUX\" \"$@\"; } && %s", setup, *command);
        shell_output("%s if test -e out; then mv out out.linux; fi", setup);
        const char *found = difference(shell_json("%s %s", setup, *command), there);
        Run files =
            shell("%s test ! -e out.linux || diff -rq -I 'snag [a-z]* ' out out.linux", setup);
        if (found || files.status)
            print_error("%s\n  %s\n%s%s", *command, found ? found : "", files.output,
                        files.messages);
        failures += found || files.status;
    }
    assert_int_equal(failures, 0);
}
