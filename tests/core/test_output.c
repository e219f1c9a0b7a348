#include "core/output.h"
#include "tests/support/testing.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

TEST(a_link_is_written_through)
{
    const char *target = scratch_file("kept/a.csv", "old"), *link = scratch_path("latest.csv");
#ifdef _WIN32
    print_message("Skipped: %s needs symbolic links\n", __func__);
    skip();
#else
    require(symlink(target, link) == 0);
#endif
    Error error;
    assert_ok(output_write(link, slice_of("new"), &error), error);
    assert_string_equal(file_contents(target).start, "new");
}

// As with "-o /dev/stdout >> all.csv".
TEST(the_file_of_standard_output_is_added_to)
{
    const char *path = scratch_file("all.csv", "first,");
    fflush(stdout);
    int saved = dup(STDOUT_FILENO), file = open(path, O_WRONLY | O_APPEND);
    require(saved >= 0 && file >= 0 && dup2(file, STDOUT_FILENO) >= 0);
    Error error;
    bool ok = output_write(path, slice_of("second"), &error);
    require(dup2(saved, STDOUT_FILENO) >= 0);
    close(saved);
    close(file);
    assert_ok(ok, error);
    assert_string_equal(file_contents(path).start, "first,second");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_link_is_written_through),
        cmocka_unit_test(the_file_of_standard_output_is_added_to),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
