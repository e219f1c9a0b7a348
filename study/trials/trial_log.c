// The sink that writes a trial as a native log.
#include "study/trials/recorder.h"

typedef struct {
    Text *text;
    const MatchInfo *match;
    int decimals; // of a coordinate
} Writer;

static void add_cell(Text *text, Slice cell)
{
    bool quoted = cell.length &&
                  (memchr(cell.start, ',', cell.length) || memchr(cell.start, '"', cell.length));
    text_add(text, quoted ? ",\"" : ",");
    for (size_t i = 0; i < cell.length; i++) {
        if (cell.start[i] == '"')
            text_add_char(text, '"');
        text_add_char(text, cell.start[i]);
    }
    text_add(text, quoted ? "\"" : "");
}

static bool write_header(void *context, const MatchInfo *match, Error *error)
{
    (void)error;
    Writer *writer = context;
    writer->match = match;
    ARRAY_EACH(const Fact, fact, match->facts) {
        text_format(writer->text, "# %s=", fact->key);
        text_add_printable(writer->text, slice_of(fact->value));
        text_add_char(writer->text, '\n');
    }
    text_add(writer->text, "t,bot,x,y,z,event");
    ARRAY_EACH(const Slice, column, match->columns.texts)
        add_cell(writer->text, *column);
    text_add_char(writer->text, '\n');
    return true;
}

static bool write_records(void *context, const Record *records, size_t count, Error *error)
{
    (void)error;
    const Writer *writer = context;
    const MatchInfo *match = writer->match;
    Text *text = writer->text;
    for (const Record *record = records; record < records + count; record++) {
        NavVec at = record->position;
        text_format(text, "%.3f", record->time);
        add_cell(text,
                 record->track == NO_TRACK ? (Slice){0} : match->tracks.texts.items[record->track]);
        if (record->flags & RECORD_PLACED)
            text_format(text, ",%.*f,%.*f,%.*f", writer->decimals, at.x, writer->decimals, at.y,
                        writer->decimals, at.z);
        else
            text_add(text, ",,,");
        add_cell(text, record->event ? match->events.texts.items[record->event] : (Slice){0});
        for (uint32_t i = 0; i < names_count(&match->columns); i++)
            add_cell(text, i < record->field_count ? record->fields[i] : (Slice){0});
        text_add_char(text, '\n');
    }
    return true;
}

static bool write_nothing(void *context, const MatchInfo *match, Error *error)
{
    (void)context, (void)match, (void)error;
    return true;
}

void write_trial_log(const Experiment *experiment, const Variant *variant, size_t trial, Text *text)
{
    Writer writer = {text, NULL, frame_decimals(&experiment->frame) + 2};
    Sink sink = {&writer, write_header, write_records, write_nothing, NULL};
    experiment = experiment_of(experiment, variant);
    TrialBots trial_bots = trial_bots_make(experiment, &variant->level, trial);
    record_trial(experiment, &trial_bots, &(Recording){.arm = variant->name, .trial = trial}, &sink,
                 &(Error){0});
    trial_bots_free(&trial_bots);
}
