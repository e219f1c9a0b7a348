#include "tests/support/census.h"
#include "tests/support/program.h"
#include "tests/support/sheet.h"
#include "tests/support/transcript.h"

static const char *log_path(const char *name)
{
    return corpus_path(formatted("argus/logs/%s", name));
}

static void check_log(const Sheet *expected, size_t row)
{
    const char *name = sheet_text(expected, row, "file");
    Transcript log = transcript_of_file(log_path(name), (LogOptions){0});
    const struct {
        const char *column;
        size_t count;
    } counts[] = {
        {"matches", log.matches},
        {"bots", log.counts.bots},
        {"humans", log.counts.humans},
        {"samples", log.counts.samples},
        {"stalls", log.counts.events[EVENT_STUCK]},
        {"routefails", log.counts.events[EVENT_NO_PATH]},
        {"deaths", log.counts.events[EVENT_DEATH]},
        {"world_deaths", log.counts.world_deaths},
        {"undecodable", log.skipped_lines},
    };
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        if ((double)counts[i].count != sheet_number(expected, row, counts[i].column))
            fail_test("%s: %s is %zu\n%s", name, counts[i].column, counts[i].count, log.messages);
    }
    assert_contains(log.text, formatted("match argus map=%s\n", sheet_text(expected, row, "maps")));
    assert_string_equal(log.mesh_areas ? formatted("%u/%u", log.mesh_areas, log.mesh_links) : "",
                        sheet_text(expected, row, "nav"));
}

TEST(every_log_gives_the_expected_counts)
{
    Sheet expected = sheet_read(corpus_path("argus/expected.csv"));
    assert_int_equal(expected.rows, 191);
    for (size_t row = 0; row < expected.rows; row++)
        check_log(&expected, row);
    sheet_free(&expected);
}

static void count_file(const char *path, Census *census)
{
    Sink sink = census_sink(census);
    Error error;
    assert_ok(log_read(path, &(LogOptions){0}, &sink, &error), error);
}

TEST(crlf_gzip_and_zip_change_nothing)
{
    Sheet expected = sheet_read(corpus_path("argus/expected.csv"));
    shell_output("mkdir gz crlf && cp \"$CORPUS\"/argus/logs/* gz && cp gz/* crlf && sed -i "
                 "'s/$/\\r/' crlf/* && zip -qr1 all.zip gz && gzip -1 gz/*");
    Census plain = {0}, crlf = {0}, gzipped = {0}, zipped = {0};
    for (size_t row = 0; row < expected.rows; row++) {
        const char *name = sheet_text(&expected, row, "file");
        count_file(log_path(name), &plain);
        count_file(scratch_path(formatted("crlf/%s", name)), &crlf);
        count_file(scratch_path(formatted("gz/%s.gz", name)), &gzipped);
        if (crlf.hash != plain.hash || gzipped.hash != plain.hash)
            fail_test("%s differs", name);
    }
    count_file(scratch_path("all.zip"), &zipped);
    assert_int_equal(zipped.matches, expected.rows);
    assert_int_equal(zipped.hash, plain.hash);
    sheet_free(&expected);
}

TEST(joined_logs_are_two_matches)
{
    Transcript joined =
        transcript_of_text(formatted("%s%s", file_contents(log_path("ab_dm4_A.log")).start,
                                     file_contents(log_path("ab_dm4_B3.log")).start));
    assert_int_equal(joined.matches, 2);
    assert_int_equal(joined.counts.samples, 2020);
    assert_int_equal(joined.counts.events[EVENT_STUCK], 101);
    assert_int_equal(joined.counts.events[EVENT_DEATH], 56);
}

TEST(published_tables_are_read)
{
    Transcript table = transcript_of_file(corpus_path("stats/maps28.csv"), (LogOptions){0});
    assert_int_equal(table.matches, 56);
    assert_contains(table.text, "match table arm=base map=ntre_ballistrade_ctg pair=1 falls:0 "
                                "fell_off:2 no_path:11 episodes:2 kills:21.5\n");
}

int main(void)
{
    skip_without_corpus();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_log_gives_the_expected_counts),
        cmocka_unit_test(crlf_gzip_and_zip_change_nothing),
        cmocka_unit_test(joined_logs_are_two_matches),
        cmocka_unit_test(published_tables_are_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
