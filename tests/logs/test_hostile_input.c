// The built program on input that it should not have been given, and when its output fails.
#include "tests/support/program.h"

// AddressSanitizer needs more address space than any cap allows.
#if defined(__SANITIZE_ADDRESS__)
#define CAPPED "snag "
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define CAPPED "snag "
#endif
#endif
#ifndef CAPPED
#define CAPPED "prlimit --as=1073741824 snag "
#endif

#define HEADER "t,bot,x,y,z,event"
#define SMALL_LOG "# map=yard\n" HEADER "\n1,Ada,10,20,30,stuck\n"

TEST(excess_is_refused_within_a_gibibyte)
{
    assert_refused(shell("head -c 2000000000 /dev/zero | tr '\\0' a | " CAPPED "hotspots -"),
                   "a line of many megabytes");
    assert_refused(shell("(echo " HEADER "; head -c 2000000000 /dev/zero) | " CAPPED "hotspots -"),
                   "-:2: this line is longer than 8 MiB");
    assert_refused(
        shell("(echo " HEADER "; seq 1000000 | sed 's/.*/1,b&,1,2,3,/') | " CAPPED "hotspots -"),
        "more than 20000 bots");
    assert_refused(shell("(echo " HEADER "; yes 1,Ada,1,2,3,) | gzip | " CAPPED "hotspots -"),
                   "times its size");

    static const char huge_mesh[] = "\xce\xfa\xed\xfe\5\0\0\0\0\0\0\0\0\0\xff\xff\xff\xff";
    scratch_bytes("huge.nav", huge_mesh, sizeof huge_mesh - 1);
    assert_refused(shell(CAPPED "inspect huge.nav"), "4294967295");

    shell_output("(printf '{\"nodes\":'; head -c 100000 /dev/zero | tr '\\0' '[') > deep.json");
    assert_refused(shell(CAPPED "inspect deep.json"), "deep.json");
    assert_refused(shell(CAPPED "hotspots deep.json"), "not a log");
}

TEST(a_symlink_loop_is_read_once)
{
    scratch_file("loop/a.csv", SMALL_LOG);
    shell_output("ln -s . loop/again && ln -s knot loop/knot");
    json_t *result = shell_json(CAPPED "hotspots loop");
    assert_int_equal(number_at(result, "maps.0.spots.0.episodes"), 1);
    assert_true(count_at(result, "warnings") > 0);
}

static void write_hostile_logs(void)
{
    static const char *const names[] = {
        "a|b",      "<script>x</script>",       "`touch run`", "=1+1", "../../out",
        "\033[2Jx", "'; system('touch run'); '"};
    for (size_t match = 0; match < 2 * COUNT_OF(names); match++) {
        const char *name = names[match / 2];
        scratch_file(formatted("hostile/logs/%zu.csv", match),
                     formatted("# map=%s\n# arm=%s\n" HEADER
                               "\n1,%s,10,20,%zu,stuck\n2,%s,10,20,30,%s\n",
                               name, match % 2 ? "change" : "base", name, match, name, name));
    }
}

TEST(names_stay_text_in_every_output)
{
    static const char *const commands[] = {"inspect logs/*", "hotspots logs",
                                           "compare logs --by bot"};
    write_hostile_logs();
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const char *text = shell_output("cd hostile && snag %s 2>&1", commands[i]);
        assert_contains(text, "\\x1b[2Jx");
        assert_lacks(text, "\033");
    }
    const char *report = shell_output(
        "cd hostile && snag report logs -o a/b/report > /dev/null && cat a/b/report/report.md");
    assert_contains(report, "a\\|b");
    assert_lacks(report, "\033");
    for (const char *tag = report; (tag = strstr(tag, "<script")); tag++)
        require(tag[-1] == '\\' || tag[-1] == '`');
    assert_string_equal(
        shell_output(
            "cd hostile && grep -rl '<script>x' a --include='*.html' --include='*.svg' || true"),
        "");
    assert_string_equal(shell_output("find . -name run -o -name 'out*'; cd hostile && find . -type "
                                     "f ! -path './logs/*' ! -path './a/b/report/*'"),
                        "");

    static const char *const sheets[] = {"export matches logs", "export episodes logs",
                                         "export events logs", "hotspots logs --format csv"};
    for (size_t i = 0; i < COUNT_OF(sheets); i++) {
        const char *csv = shell_output("cd hostile && snag %s", sheets[i]);
        assert_contains(csv, "=1+1");
        assert_lacks(csv, "\033");
        for (const char *formula = csv; (formula = strstr(formula, "=1+1")); formula++) {
            if (strchr(",\n", formula[-1]) || (formula[-1] == '"' && strchr(",\n", formula[-2])))
                fail_test("%s has a cell that is a formula", sheets[i]);
        }
    }
}

TEST(failed_output_leaves_an_earlier_report_whole)
{
    scratch_file("first.csv", SMALL_LOG);
    scratch_file("second.csv", SMALL_LOG "50,Bo,900,20,30,stuck\n");
    shell_output("snag report first.csv -o kept && cp -r kept before");

    // A limit on the size of files stands in for a full disk, so the messages go through a pipe.
    const char *full = shell_output("trap '' XFSZ; (prlimit --fsize=200 snag report second.csv -o "
                                    "kept; echo \"status $?\") 2>&1 | cat");
    assert_contains(full, "kept/");
    assert_contains(full, "status 2\n");
    shell_output("diff -r before kept");

    // The signal comes when a megabyte has gone into the pipe, so while snag is reading.
    Run interrupted = shell(
        "(cat second.csv; yes 60,Bo,900,20,30, | head -c 1000000; kill -INT $(cat pid); sleep 1) |"
        " sh -c 'echo $$ > pid; exec env --default-signal=INT snag report - -o kept'");
    assert_int_equal(interrupted.status, 130);
    shell_output("diff -r before kept");

    assert_int_equal(shell("snag hotspots first.csv > /dev/full").status, 2);
    shell("(sleep 0.2; snag report first.csv -o kept) | true");
    shell_output("diff -r before kept");
}

TEST(file_order_jobs_and_packing_change_no_result)
{
    for (unsigned match = 0; match < 8; match++) {
        Text log = {0};
        text_format(&log, "# map=yard arm=%s pair=%u\n" HEADER "\n", match % 2 ? "change" : "base",
                    match / 2);
        for (unsigned row = 0, state = match; row < 600; row++) {
            state = state * 1103515245 + 12345;
            text_format(&log, "%u.%u,b%u,%u,%u,8,%s\n", row / 6, row / 3 % 2 * 5, row % 3,
                        state >> 23, state >> 8 & 255, state >> 16 & 15 ? "" : "stuck");
        }
        scratch_file(formatted("order/%u.csv", match), log.bytes);
        text_free(&log);
    }
    static const char *const commands[] = {"hotspots --top 0", "compare"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const char *expected = shell_output("snag %s --format csv --jobs 1 order", commands[i]);
        require(strchr(strchr(expected, '\n') + 1, '\n'));
        assert_string_equal(
            shell_output("snag %s --format csv --jobs 5 $(ls -r order/*)", commands[i]), expected);
        assert_string_equal(shell_output("tar cz order | snag %s --format csv -", commands[i]),
                            expected);
        assert_string_equal(shell_output("cat order/* | snag %s --format csv -", commands[i]),
                            expected);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(excess_is_refused_within_a_gibibyte),
        cmocka_unit_test(a_symlink_loop_is_read_once),
        cmocka_unit_test(names_stay_text_in_every_output),
        cmocka_unit_test(failed_output_leaves_an_earlier_report_whole),
        cmocka_unit_test(file_order_jobs_and_packing_change_no_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
