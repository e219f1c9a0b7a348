#include "report/run/run.h"

#include "report/render/numbers.h"

static const double MOST_SECONDS_SHOWN = 100, MOST_MINUTES_SHOWN = 100;

static const char *const STOP_NAMES[STOP_REASON_COUNT] = {[STOP_AT_PAIRS] = "pairs",
                                                          [STOP_CHANGED] = "changed",
                                                          [STOP_RULED_OUT] = "ruled_out",
                                                          [STOP_GATE_FAILED] = "gate_failed",
                                                          [STOP_GATES_PASSED] = "gates_passed",
                                                          [STOP_UNFINISHED] = "unfinished"};

void write_run_progress(Text *out, RunProgress progress, size_t most_pairs)
{
    text_format(out, "%zu of %zu pairs", progress.pairs_done, most_pairs);
    if (progress.look->metric) {
        text_add(out, "; ");
        text_add_printable(out, slice_of(progress.look->metric));
        text_add_char(out, ' ');
        write_interval(out, &progress.look->interval, progress.look->scale);
    }
    double seconds = progress.seconds_left, minutes = seconds / MINUTE;
    if (seconds < MOST_SECONDS_SHOWN)
        text_format(out, "; at most %.0f s left", seconds);
    else if (minutes < MOST_MINUTES_SHOWN)
        text_format(out, "; at most %.0f min left", minutes);
    else if (!isnan(seconds))
        text_format(out, "; at most %.1f h left", minutes / MINUTE);
}

void run_add_stop(Document *document, const Look *stop, const Comparison *comparison)
{
    double least = fmin(comparison->options.detect, 1 / comparison->options.detect);
    Text text = {0};
    text_format(&text, "The run stopped after %zu pair%s: ", stop->pairs, plural(stop->pairs));
    if (stop->reason == STOP_CHANGED)
        text_format(&text, "%s is clearly %s.", stop->metric,
                    VERDICT_NAMES[stop->interval.verdict]);
    else if (stop->reason == STOP_RULED_OUT)
        text_format(&text, "any change in %s is between x%.3g and x%.3g.", stop->metric, least,
                    1 / least);
    else if (stop->reason == STOP_GATE_FAILED)
        text_add(&text, "a gate failed.");
    else if (stop->reason == STOP_GATES_PASSED)
        text_add(&text, "every gate passed.");
    else if (stop->reason == STOP_UNFINISHED)
        text_add(&text, "too many matches were left unfinished.");
    else if (comparison->until)
        text_format(&text, "the most that --pairs allows, with %s not yet decided.",
                    comparison->until->metric->name);
    else
        text_add(&text, "the most that --pairs allows.");
    const size_t *unfinished = comparison->dataset->losses.unfinished;
    if (unfinished[ARM_BASE] + unfinished[ARM_CHANGE])
        text_add(&text, " What a crashed or hung match printed is in " ERRORS_FOLDER "/.");
    document_take(document, BLOCK_PARAGRAPH, &text);
}

void run_put_json(json_t *object, const Look *stop)
{
    json_put(object, "stopped", json_text(STOP_NAMES[stop->reason]));
}
