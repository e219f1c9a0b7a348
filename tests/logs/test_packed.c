// Compressed logs, archives, and the limits on what a file may ask of its reader.
#include "ingest/logs/format.h"
#include "tests/support/census.h"
#include "tests/support/program.h"
#include "tests/support/transcript.h"

#define LOG "t,bot,x,y,z,event\n1,Ada,1,2,3,stuck\n"
#define RECORDS "match native\n1 Ada 1,2,3 stuck\n"

static Transcript read_made(const char *command)
{
    scratch_file("a.csv", LOG);
    shell_output("rm -f made made.zip; (%s) > made", command);
    return transcript_of_file(scratch_path("made"), (LogOptions){0});
}

TEST(every_packing_gives_the_same_log)
{
    static const char *const commands[] = {
        "gzip < a.csv",
        "xz < a.csv",
        "zstd -q < a.csv",
        "tar c a.csv",
        "tar cz ./a.csv",
        "tar c a.csv | zstd -q",
        "zip -q - a.csv | cat",
        "zip -q0 made.zip a.csv; cat made.zip",
        "gzip -fk a.csv; zip -q - a.csv.gz | xz",
        "head -c 20 a.csv | gzip; tail -c +21 a.csv | gzip",
    };
    uint64_t digest = transcript_of_text(LOG).digest;
    assert_int_not_equal(digest, transcript_of_text(LOG "\n").digest);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        Transcript log = read_made(commands[i]);
        if (strcmp(log.text, RECORDS) != 0 || log.digest != digest || *log.messages)
            fail_test("%s:\n%s%s", commands[i], log.text, log.messages);
    }
}

TEST(members_are_named_and_others_refused)
{
    Transcript log = read_made("mkdir -p d; cp a.csv d/b.csv; echo hello > d/n\xc3\xb6te; echo x > "
                               "d/._b.csv; ln -sf b.csv d/link; LC_ALL=C.UTF-8 zip -qry - a.csv d");
    assert_int_equal(log.matches, 2);
    assert_contains(log.messages, "made/d/n\xc3\xb6te: this is not a log");
    assert_lacks(log.messages, "._b");
    assert_contains(read_made("cp a.csv mimetype; zip -q - mimetype").messages,
                    "save the sheet as CSV");
    assert_contains(read_made("mkdir -p e; tar c e").messages, "holds no files");
    assert_contains(read_made("xz < /dev/null").messages, "refused");
}

TEST(damage_is_an_error)
{
    static const char *const commands[] = {
        "gzip < a.csv | head -c -4",
        "gzip < a.csv | head -c -8; printf '\\1\\2\\3\\4\\44\\0\\0\\0'",
        "xz < a.csv | head -c -9",
        "zstd -q < a.csv | head -c -5",
        "tar c a.csv | head -c 530",
        "zip -q0 made.zip a.csv; LC_ALL=C sed s/Ada/Eve/ made.zip",
        "cp a.csv b.csv; zip -qX0 made.zip a.csv b.csv; head -c 73 made.zip",
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        Transcript log = read_made(commands[i]);
        if (log.read || !strstr(log.messages, "pack it again"))
            fail_test("%s:\n%s%s", commands[i], log.text, log.messages);
    }
}

TEST(endless_packing_is_refused)
{
    assert_contains(read_made("head -c 100000000 /dev/zero | zstd -q").messages,
                    "more than 200 times its size");
    assert_contains(read_made("gzip < a.csv | gzip | gzip | gzip | gzip | gzip | gzip").messages,
                    "more than 6 layers");
}

// Gives what is pending, then the same text over and over with a running count in it.
typedef struct {
    Text pending;
    size_t given, lines;
    const char *before_count, *after_count;
} Endless;

static bool read_endless(void *context, char *buffer, size_t capacity, size_t *size, Error *error)
{
    Endless *source = context;
    if (source->given == source->pending.length) {
        text_clear(&source->pending);
        source->given = 0;
        text_format(&source->pending, "%s%zu%s", source->before_count, source->lines++,
                    source->after_count);
    }
    Slice rest = {source->pending.bytes + source->given, source->pending.length - source->given};
    ByteSource bytes = byte_source_of_slice(&rest);
    bytes.read(bytes.context, buffer, capacity, size, error);
    source->given += *size;
    return true;
}

TEST(endless_input_meets_a_limit)
{
    static const char *const cases[][4] = {
        {LOG, "a long line ", "", "endless:3: this line is longer than 8 MiB"},
        {LOG, "1,bot", ",1,2,3,\n", "more than 20000 bots"},
        {LOG, "1,Ada,1,2,3,event", "\n", "more than 20000 kinds of event"},
        {"t,bot,event,match\n", "1,Ada,e,", "\n", "more than 100000 matches"},
        {"arm,n\n", "base,", "\n", "more than 100000 matches"},
        {LOG, "# key", "=1\n", "more than 1000 facts"},
        {LOG, "noise", "\n", "hardly a line so far fits the header"},
        {"", "ARGLOG bot", " t 1 pos '1 2 3' yaw 0\n", "more than 20000 bots"},
        {"", "L 01/01/2026 - 00:00:00: \"bot", "<1><BOT><>\" entered the game\n",
         "more than 20000 bots"},
        {"", "{\"t\":1,\"bot\":\"A\",\"event\":\"e\",\"key", "\":1}\n", "more than 1000 keys"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Endless source = {.before_count = cases[i][1], .after_count = cases[i][2]};
        text_add(&source.pending, cases[i][0]);
        Census census = {0};
        Sink sink = census_sink(&census);
        Error error;
        assert_false(log_read_source("endless", (ByteSource){&source, read_endless},
                                     &(LogOptions){.jobs = 2}, &sink, &error));
        assert_contains(error.text, cases[i][3]);
        text_free(&source.pending);
    }
}

TEST(deep_json_is_skipped)
{
    Text log = {0};
    text_add(&log, "{\"t\":1,\"bot\":\"Ada\",\"event\":\"e\"}\n{\"a\":");
    for (int depth = 0; depth < 100000; depth++)
        text_add_char(&log, '[');
    assert_contains(transcript_of_text(log.bytes).messages,
                    "line 2, where it is nested more than 32 deep");
    text_free(&log);
}

TEST(a_detail_of_a_megabyte_is_kept)
{
    const char *detail = formatted("%01000000d", 7);
    assert_contains(
        transcript_of_text(formatted("t,bot,event,detail\n1,,big,\"%s\"\n2,,e,\n", detail)).text,
        detail);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_packing_gives_the_same_log),
        cmocka_unit_test(members_are_named_and_others_refused),
        cmocka_unit_test(damage_is_an_error),
        cmocka_unit_test(endless_packing_is_refused),
        cmocka_unit_test(endless_input_meets_a_limit),
        cmocka_unit_test(deep_json_is_skipped),
        cmocka_unit_test(a_detail_of_a_megabyte_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
