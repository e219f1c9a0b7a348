#include "ingest/logs/crash.h"

#include "core/scan.h"
#include "ingest/logs/fact_line.h"
#include "ingest/logs/format.h"

#define HUNG_WORDS "hung hang"
#define UNFINISHED_WORDS "crashed crash unfinished aborted empty " HUNG_WORDS

// Of Quake's engines, then of Source and its launcher.
static const char *const FATAL_MARKS[] = {
    "Host_Error: ",   "QUAKE ERROR: ",      "ERROR-OUT BEGIN",    "======SERVER ERROR in",
    "SV_Error: ",     "Fatal error: ",      "Error: signal ",     "runaway loop error",
    "Quake Error: ",  "Engine Error: ",     "Engine Aborted: ",   "ED_Alloc: no free edicts",
    "Engine error: ", "Server restart in ", "Segmentation fault", "CRASH: ",
};

enum { SOURCE_STAMP_BYTES = sizeof "L 01/31/2024 - 12:00:00: " - 1 };

bool status_is_unfinished(const char *status)
{
    return status && scan_is_one_of(slice_of(status), UNFINISHED_WORDS);
}

static const char *stated_status(Slice line)
{
    if (!slice_skip(&line, "#"))
        return NULL;
    for (Slice word; (word = scan_word(&line)).length;) {
        if (slice_skip(&word, STATUS_FACT "=") && scan_is_one_of(word, UNFINISHED_WORDS))
            return scan_is_one_of(word, HUNG_WORDS) ? "hung" : "crashed";
    }
    return NULL;
}

// Standard error can cut into any line, so a mark need not begin one. Chat has a speaker before it.
static bool is_fatal(Slice line, bool only_at_start)
{
    if (scan_begins(line, "L ") && line.length > SOURCE_STAMP_BYTES &&
        line.start[SOURCE_STAMP_BYTES - 2] == ':')
        line = scan_after(line, SOURCE_STAMP_BYTES);
    for (size_t i = 0; i < COUNT_OF(FATAL_MARKS); i++) {
        Slice rest = line, before;
        if (!scan_until(&rest, FATAL_MARKS[i], &before))
            continue;
        bool from_shell = scan_holds(before, ": line "),
             spoken = scan_holds(before, ": ") || scan_holds(before, "\"");
        if (from_shell || (only_at_start ? !before.length : !spoken))
            return true;
    }
    return false;
}

const char *crash_status_of(Slice line)
{
    return is_fatal(line, false) ? "crashed" : stated_status(line);
}

void crash_mark(Feed *feed, const char *status)
{
    feed_set_fact(feed, &feed->match.facts, slice_of(STATUS_FACT), slice_of(status));
}

static void begin_blank_match(Feed *feed, const Facts *facts)
{
    feed_begin_match(feed, facts);
    feed->match.format = CRASH_FORMAT_NAME;
    feed->match.unlogged_events = ALL_KNOWN_EVENTS;
}

void crash_mark_if_stated(Feed *feed, const Facts *facts)
{
    const char *status = facts_get(facts, STATUS_FACT);
    if (!status_is_unfinished(status))
        return;
    if (!feed->in_match)
        begin_blank_match(feed, facts);
    crash_mark(feed, status);
}

// With nothing else to show that it is a log, notes that speak of a crash must not count as one.
static const char *status_without_records(Slice line)
{
    return is_fatal(line, true) ? "crashed" : stated_status(line);
}

static bool recognises_crash(Slice head, const LogDialects *dialects)
{
    (void)dialects;
    while (head.length) {
        if (status_without_records(slice_cut_line(&head)))
            return true;
    }
    return false;
}

static void read_crash(Feed *feed)
{
    Facts facts = {0};
    const char *status = "crashed";
    for (Slice line; feed_next_line(feed, &line);) {
        fact_line_read(feed, line, &facts);
        status = stated_status(line) ? stated_status(line) : status;
    }
    begin_blank_match(feed, &facts);
    crash_mark(feed, status);
    facts_free(&facts);
}

const LogFormat CRASH_FORMAT = {CRASH_FORMAT_NAME, false, recognises_crash, read_crash};
