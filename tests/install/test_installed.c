// Installs this build in a scratch folder, moves it, and uses what is there.
#include "navref/detour/problem.h"
#include "tests/support/program.h"

static void install_once(void)
{
    shell_output(
        "test -d usr || { \"$CMAKE\" --install \"$BUILD\" --prefix first && mv first usr; }");
}

TEST(the_installed_program_writes_a_page)
{
    install_once();
    assert_contains(shell_output("usr/bin/snag demo -o demo >/dev/null && cat demo/index.html"),
                    "<canvas");
}

TEST(a_program_builds_against_the_installed_package)
{
    install_once();
    shell_output("\"$CMAKE\" -S usr/share/doc/snag/examples/navref -B doorway "
                 "-DCMAKE_PREFIX_PATH=\"$PWD/usr\" && \"$CMAKE\" --build doorway");
    assert_string_equal(shell_output("doorway/doorway"), "hl2mp: reached\ntf2: stuck\n");
}

TEST(a_program_bakes_carves_rebuilds_and_moves_a_crowd)
{
    if (nav_recast_missing())
        skip();
    install_once();
    shell_output("\"$CMAKE\" -S usr/share/doc/snag/examples/detour -B yard "
                 "-DCMAKE_PREFIX_PATH=\"$PWD/usr\" && \"$CMAKE\" --build yard");
    const char *output = shell_output("yard/yard");
    assert_contains(output, "rebuilt 1 tile\n");
    assert_contains(output, "4 of 4 arrived\n");
    // The shortest ways that keep 0.6 m from the cart and the wall.
    assert_near(strtod(strstr(output, "baked:") + strlen("baked:"), NULL), 36, 0.05);
    assert_near(strtod(strstr(output, "cart:") + strlen("cart:"), NULL), 36.7, 0.2);
    assert_near(strtod(strstr(output, "too:") + strlen("too:"), NULL), 37.4, 0.2);
}

TEST(the_example_plug_in_cures_the_rim)
{
    install_once();
    shell_output("\"$CMAKE\" -S usr/share/doc/snag/examples/follower -B follower "
                 "-DCMAKE_PREFIX_PATH=\"$PWD/usr\" && \"$CMAKE\" --build follower");
    json_t *result = shell_json("usr/bin/snag replay usr/share/doc/snag/fixtures/scenes/rim.ini "
                                "--vs-follower follower/step_off.so");
    assert_string_equal(string_at(result, "verdict"), "reproduced");
    assert_string_equal(string_at(result, "arms.1.effect"), "cures");
}

TEST(the_few_headers_stand_alone_in_c99_and_cpp)
{
    install_once();
    assert_string_equal(
        shell_output("cd usr/include && find . -type f | sort"),
        "./navref/detour.h\n./navref/follower.h\n./navref/navref.h\n./snag_log.h\n");
    shell_output("cd usr/include && find * -type f | sed 's/.*/#include <&>/' >../../all.c");
    const char *strictly = "-Wall -Wextra -pedantic -Werror -Iusr/include -fsyntax-only all.c";
    shell_output("\"$CC\" -std=c99 %s && \"$CC\" -x c++ -std=c++11 %s", strictly, strictly);
}

// Gives how many options it found.
static size_t check_manual_of(const char *command, const char *manual)
{
    const char *start = strstr(manual, formatted(".SS %s\n", command));
    require(start);
    const char *end = strstr(start + 1, "\n.S");
    const char *common = formatted("%.*s", (int)(strstr(manual, ".SH COMMANDS") - manual), manual);
    const char *section = formatted("%s%.*s", common, (int)(end - start + 1), start);
    Slice forms = slice_of(shell_output(
        "snag %s --help | sed -En 's/^  ((-., )?--[^ ]+).*/\\1/p' | sed 's/-/\\\\-/g'", command));
    size_t count = 0;
    for (; forms.length; count++) {
        Slice form = slice_cut(&forms, '\n');
        assert_contains(section, formatted(".B\n\\&%.*s", (int)form.length, form.start));
    }
    Slice names = slice_of(
        shell_output("snag %s --help | sed -En '/^Commands:/,/^$/s/^  ([^ ]+).*/\\1/p'", command));
    while (names.length) {
        Slice name = slice_cut(&names, '\n');
        count +=
            check_manual_of(formatted("%s %.*s", command, (int)name.length, name.start), manual);
    }
    return count;
}

TEST(the_manual_page_has_each_option_under_its_command)
{
    install_once();
    const char *manual = shell_output("cat usr/share/man/man1/snag.1");
    assert_true(check_manual_of("report", manual) > 20);
    assert_true(check_manual_of("nav", manual) > 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_installed_program_writes_a_page),
        cmocka_unit_test(a_program_builds_against_the_installed_package),
        cmocka_unit_test(a_program_bakes_carves_rebuilds_and_moves_a_crowd),
        cmocka_unit_test(the_example_plug_in_cures_the_rim),
        cmocka_unit_test(the_few_headers_stand_alone_in_c99_and_cpp),
        cmocka_unit_test(the_manual_page_has_each_option_under_its_command),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
