// Holds this build to what each release promised. README.md describes the files.
#include "navref/detour/problem.h"
#include "tests/support/program.h"

static const char *const RELEASES[] = {"e13668e"};

static const char *string_of(Slice slice)
{
    return formatted("%.*s", (int)slice.length, slice.start);
}

static Slice recorded(const char *release, const char *name)
{
    return file_contents(source_path(formatted("tests/compat/%s/%s", release, name)));
}

static Run run_in(const char *release, const char *command)
{
    return shell(
        "{ test -d %s || cp -r \"$SOURCE/tests/compat/%s\" .; } && cd %s && %s --format json",
        release, release, release, command);
}

static bool can_run(const char *command)
{
    return !nav_recast_missing() || (!strstr(command, "baked") && !strstr(command, "corridor"));
}

static json_t *parsed(const char *command, const char *text)
{
    json_t *document = json_loads(text, 0, NULL);
    if (!document)
        fail_test("%s printed no JSON:\n%s", command, text);
    return document;
}

TEST(every_option_is_still_there)
{
    for (size_t i = 0; i < COUNT_OF(RELEASES); i++) {
        const char *command = "", *help = NULL;
        for (Slice rest = recorded(RELEASES[i], "options.txt"); rest.length;) {
            Slice line = slice_cut(&rest, '\n'), words = slice_cut(&line, '\t');
            if (!slice_is(words, command)) {
                command = string_of(words);
                help =
                    shell_output("%s --help | sed -En 's/^  ((-., )?--[^ ]+) [^ ].*/\\1\tvalue/p;"
                                 "s/^  ((-., )?--[^ ]+)(  .*)?$/\\1\tswitch/p'",
                                 command);
            }
            if (!strstr(formatted("\n%s", help), formatted("\n%s\n", string_of(line))))
                fail_test("%s has lost: %s", command, string_of(line));
        }
        require(help);
    }
}

static const char *kind_of(const json_t *value)
{
    return json_is_object(value)    ? "object"
           : json_is_array(value)   ? "array"
           : json_is_string(value)  ? "string"
           : json_is_number(value)  ? "number"
           : json_is_boolean(value) ? "boolean"
                                    : "null";
}

// In order of strength. A corrected result may leave a list empty or a value null.
typedef enum { KEY_UNREACHED, KEY_MISSING, KEY_KEPT } KeyState;

static KeyState find_key(const json_t *value, Slice path, const char *kind)
{
    if (!path.length)
        return strcmp(kind, "null") == 0 || strcmp(kind, kind_of(value)) == 0 ? KEY_KEPT
               : json_is_null(value)                                          ? KEY_UNREACHED
                                                                              : KEY_MISSING;
    if (json_is_null(value))
        return KEY_UNREACHED;
    Slice step = slice_cut(&path, '/');
    if (!slice_is(step, "*")) {
        const json_t *member = json_object_getn(value, step.start, step.length);
        return member ? find_key(member, path, kind) : KEY_MISSING;
    }
    KeyState best = json_is_array(value) ? KEY_UNREACHED : KEY_MISSING;
    for (size_t i = 0; i < json_array_size(value) && best != KEY_KEPT; i++) {
        KeyState state = find_key(json_array_get(value, i), path, kind);
        best = state > best ? state : best;
    }
    return best;
}

TEST(commands_keep_their_exit_statuses_and_json_keys)
{
    enum { MOST_UNREACHED_PERCENT = 10 };
    for (size_t i = 0; i < COUNT_OF(RELEASES); i++) {
        size_t keys = 0, unreached = 0;
        const char *command = NULL;
        json_t *document = NULL;
        for (Slice rest = recorded(RELEASES[i], "keys.txt"); rest.length;) {
            Slice line = slice_cut(&rest, '\n'), first = slice_cut(&line, '\t');
            if (slice_skip(&first, "$ ")) {
                command = string_of(line);
                json_decref(document);
                document = NULL;
                if (!can_run(command))
                    continue;
                Run run = run_in(RELEASES[i], command);
                if (run.status != first.start[0] - '0')
                    fail_test("%s ended with %d:\n%s", command, run.status, run.messages);
                document = run.status == 2 ? NULL : parsed(command, run.output);
            } else if (document && slice_skip(&first, "/")) {
                KeyState found = find_key(document, first, string_of(line));
                if (found == KEY_MISSING)
                    fail_test("%s has lost the %s %s", command, string_of(line), string_of(first));
                keys++;
                unreached += found == KEY_UNREACHED;
            }
        }
        json_decref(document);
        require(keys > 0 && unreached * 100 <= keys * MOST_UNREACHED_PERCENT);
    }
}

// Objects may have gained keys; all else must be equal.
static bool holds_all_of(const json_t *now, json_t *then)
{
    const char *key;
    size_t index;
    json_t *member;
    bool holds = now && json_typeof(now) == json_typeof(then) &&
                 json_array_size(now) == json_array_size(then);
    json_object_foreach(then, key, member)
        holds = holds && holds_all_of(json_object_get(now, key), member);
    json_array_foreach(then, index, member)
        holds = holds && holds_all_of(json_array_get(now, index), member);
    return holds && (json_is_object(then) || json_is_array(then) || json_equal(now, then));
}

TEST(stored_files_open_whole)
{
    for (size_t i = 0; i < COUNT_OF(RELEASES); i++) {
        for (Slice rest = recorded(RELEASES[i], "contents.txt"); rest.length;) {
            Slice line = slice_cut(&rest, '\n');
            const char *command = string_of(slice_cut(&line, '\t'));
            if (!can_run(command))
                continue;
            Run run = run_in(RELEASES[i], command);
            json_t *now = parsed(command, run.output), *then = parsed(command, string_of(line));
            if (!holds_all_of(now, then))
                fail_test("%s gave\n%s\nand now gives\n%s", command, string_of(line), run.output);
            json_decref(now);
            json_decref(then);
        }
    }
}

TEST(stored_logs_and_exports_give_the_values_that_the_release_gave)
{
    static const char *const sources[] = {"stored/events.csv", "stored/master --vs stored/branch"};
    const char *table =
        "cd \"$SOURCE/tests/compat/%s\" && snag compare %s --config stored/snag.ini "
        "--metric stuck,silent,fell_off,kills,cells,hiding,at_ramp --show values "
        "--format json";
    for (size_t i = 0; i < COUNT_OF(RELEASES); i++) {
        json_t *then = parsed(table, shell_output(table, RELEASES[i], "stored/matches.csv"));
        for (size_t source = 0; source < COUNT_OF(sources); source++) {
            json_t *now = parsed(table, shell_output(table, RELEASES[i], sources[source]));
            size_t index;
            json_t *row;
            json_array_foreach(json_at(then, "rows"), index, row) {
                json_t *same = json_at(now, formatted("rows.%zu", index));
                assert_near(number_at(same, "base"), number_at(row, "base"), 1e-6);
                assert_near(number_at(same, "change"), number_at(row, "change"), 1e-6);
            }
            require(index > 0);
            json_decref(now);
        }
        json_decref(then);
    }
}

TEST(programs_written_against_the_first_headers_still_work)
{
    json_t *logged = shell_json("compat-e13668e-logger && snag inspect logged.csv");
    json_t *match = json_at(logged, "files.0.matches.0");
    assert_string_equal(string_at(match, "map"), "hall");
    assert_near(number_at(match, "bots"), 1, 0);
    assert_near(number_at(match, "events.stuck"), 1, 0);
    assert_near(number_at(match, "events.match_end"), 1, 0);
    assert_near(number_at(logged, "files.0.skipped_lines"), 0, 0);
    assert_string_equal(shell_output("compat-e13668e-planner"), "complete 1, 400 u, to x = 500\n"
                                                                "reached 1, moved 1\n"
                                                                "status 6 of 8, explained 1\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_option_is_still_there),
        cmocka_unit_test(commands_keep_their_exit_statuses_and_json_keys),
        cmocka_unit_test(stored_files_open_whole),
        cmocka_unit_test(stored_logs_and_exports_give_the_values_that_the_release_gave),
        cmocka_unit_test(programs_written_against_the_first_headers_still_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
