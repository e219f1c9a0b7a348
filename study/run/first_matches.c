#include "study/run/first_matches.h"

#include "core/files.h"
#include "core/text_lines.h"
#include "ingest/logs/crash.h"
#include "study/matches/unfinished.h"
#include "study/run/server.h"

enum { TRIES = 3 }; // one seed may crash a build that plays the others
enum { QUOTED_LINES = 12, LONGEST_QUOTED_LINE = 200, LARGEST_ERRORS_BYTES = 1 << 20 };

// `why` says what is wrong with a log that holds no match.
static bool holds_match(const char *path, const RunQuestion *question, Error *why)
{
    LoadedMatches loaded = {0};
    Reducer *reducer = reducer_new(&(ReducerOptions){.plan = question->plan}, &loaded);
    Sink sink = reducer_sink(reducer);
    bool holds = log_read(path, &question->inputs.logs, &sink, why);
    reducer_free(reducer);
    if (holds && (!loaded.matches.count || match_never_began(loaded.matches.items)))
        holds = FAIL(why, "%s",
                     loaded.refusals.count ? loaded.refusals.items->reason
                                           : "it holds a crash and no record");
    loaded_matches_free(&loaded);
    return holds;
}

// It began a log that snag knows, so the command is right, and a wrapper may have hidden a crash.
static bool died_before_first_row(const char *path, const Error *why)
{
    Text start = {0};
    Error unused;
    bool began = file_read_range(path, 0, 1, &start, &unused);
    text_free(&start);
    return began && strcmp(why->text, EMPTY_FILE_REFUSAL) == 0;
}

// The first line tells the command and its status.
static void quote_ends(Text *out, const char *path)
{
    Text text = {0};
    Error unused;
    file_read_all(path, LARGEST_ERRORS_BYTES, &text, &unused);
    ARRAY(Slice) kept = {0};
    TextLines lines = text_lines((Slice){text.bytes, text.length});
    for (Slice line; text_next_line(&lines, &line);)
        ARRAY_PUSH(kept, line);
    for (size_t i = 0; i < kept.count; i++) {
        Slice line = kept.items[i];
        if (line.length && (i == 0 || i + QUOTED_LINES >= kept.count))
            text_format(out, "\n  %s%.*s", i ? "| " : "",
                        line.length < LONGEST_QUOTED_LINE ? (int)line.length : LONGEST_QUOTED_LINE,
                        line.start);
    }
    ARRAY_FREE(kept);
    text_free(&text);
}

static bool refuse_command(const Ledger *ledger, RunMatch match, const Error *why, Error *error)
{
    char *messages = run_errors_path(ledger->folder, match, ".txt");
    char *log = run_errors_path(ledger->folder, match, ".log");
    Text printed = {0};
    quote_ends(&printed, messages);
    if (path_exists(messages))
        error_set(error,
                  "the --%s command plays no match:%s" HINT
                  "correct it and run again. Its log is its standard output, or the file {log}",
                  RUN_ARM_NAMES[match.arm], text_string(&printed));
    else
        error_set(error, "the --%s command gives a log that snag cannot read, kept as %s: %s",
                  RUN_ARM_NAMES[match.arm], log, why->text);
    text_free(&printed);
    free(messages);
    free(log);
    return false;
}

bool first_matches_check(FirstMatches *first, const Ledger *ledger, const RunQuestion *question,
                         Error *error)
{
    size_t pair = ++first->pairs_seen;
    bool ok = true;
    for (size_t arm = 0; arm < RUN_ARM_COUNT; arm++) {
        RunMatch match = {arm, pair, RUN_FINISHED};
        match.ending = ledger->endings[run_order(match)];
        char *path = run_log_path(ledger->folder, match);
        Error why;
        first->has_played[arm] = first->has_played[arm] || holds_match(path, question, &why);
        if (ok && !first->has_played[arm] &&
            ((match.ending == RUN_FINISHED && !died_before_first_row(path, &why)) ||
             pair == TRIES || pair == ledger->plan->pairs))
            ok = refuse_command(ledger, match, &why, error);
        free(path);
    }
    return ok;
}
