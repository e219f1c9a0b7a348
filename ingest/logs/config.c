// Reads what snag.ini and --column say about logs.
#include "core/scan.h"
#include "ingest/logs/formats/patterns.h"
#include "ingest/logs/log.h"
#include "ingest/logs/rows/columns.h"

const char *const LOG_CONFIG_KINDS[] = {"log", "columns", "events", "pattern", NULL};

static bool choose_column(LogDialects *dialects, Slice ours, Slice theirs, Error *error)
{
    Text canonical = {0}, name = {0};
    column_add_name(&canonical, ours);
    column_add_name(&name, theirs);
    const char *earlier = facts_get(&dialects->columns, text_string(&name));
    bool chosen = column_check_name(text_string(&canonical), error);
    if (chosen && !name.length)
        chosen = FAIL(error, "no column is named" HINT "write it like x=pos_x");
    if (chosen && earlier && strcmp(earlier, text_string(&canonical)) != 0)
        chosen = FAIL(error, "'%s' is already the column '%s'" HINT "give each column one meaning",
                      text_string(&name), earlier);
    if (chosen)
        facts_set(&dialects->columns, slice_of(text_string(&name)),
                  slice_of(text_string(&canonical)));
    text_free(&canonical);
    text_free(&name);
    return chosen;
}

static bool read_columns(LogDialects *dialects, const IniSection *section, Error *error)
{
    ARRAY_EACH(const IniEntry, entry, section->entries) {
        if (!choose_column(dialects, slice_of(entry->key), slice_of(entry->value), error))
            return FAIL_AT(error, section->path, entry->line, "%s", error->text);
    }
    return true;
}

// Each entry is "snag's name = the log's name, another, ...".
static bool read_events(LogDialects *dialects, const IniSection *section, Error *error)
{
    ARRAY_EACH(const IniEntry, entry, section->entries) {
        Strings theirs = {0};
        strings_split(&theirs, entry->value, ',');
        for (size_t i = 0; i < theirs.count; i++) {
            char *name = copy_in_lower_case(slice_of(theirs.items[i]));
            facts_set(&dialects->events, slice_of(name), slice_of(entry->key));
            free(name);
        }
        bool named = theirs.count > 0;
        strings_free(&theirs);
        if (!named)
            return FAIL_AT(error, section->path, entry->line,
                           "'%s' renames no event" HINT
                           "write it like stuck = NavBlocked, NoProgress",
                           entry->key);
    }
    return true;
}

static bool read_facts(LogDialects *dialects, const IniSection *section, Error *error)
{
    static const char *const keys[] = {"up", "units", ORIGIN_HEIGHT_FACT, "tickrate", NULL};
    double tickrate;
    if (!ini_check_keys(section, keys, error) ||
        !ini_positive(section, "tickrate", &tickrate, error))
        return false;
    ARRAY_EACH(const IniEntry, entry, section->entries) {
        facts_set(&dialects->facts, slice_of(entry->key), slice_of(entry->value));
        if (!facts_read_frame(&dialects->facts, &(Frame){0}, error))
            return FAIL_AT(error, section->path, entry->line, "%s", error->text);
    }
    return true;
}

static bool read_all(LogDialects *dialects, const Ini *config, const Strings *columns, Error *error)
{
    for (size_t i = 0; config && i < config->sections.count; i++) {
        const IniSection *section = &config->sections.items[i];
        if (section_is(section, "log") && !read_facts(dialects, section, error))
            return false;
        if (section_is(section, "columns") && !read_columns(dialects, section, error))
            return false;
        if (section_is(section, "events") && !read_events(dialects, section, error))
            return false;
        if (section_is(section, "pattern") && !patterns_add(dialects->patterns, section, error))
            return false;
    }
    for (size_t i = 0; columns && i < columns->count; i++) {
        Slice theirs = slice_of(columns->items[i]), ours = slice_cut(&theirs, '=');
        if (!choose_column(dialects, ours, theirs, error))
            return FAIL(error, "--column %s: %s", columns->items[i], error->text);
    }
    return patterns_check(dialects->patterns, dialects, error);
}

LogDialects *log_dialects_new(const Ini *config, const Strings *columns, Error *error)
{
    LogDialects *dialects = mem_zeroed(1, sizeof *dialects);
    dialects->patterns = mem_zeroed(1, sizeof *dialects->patterns);
    if (read_all(dialects, config, columns, error))
        return dialects;
    log_dialects_free(dialects);
    return NULL;
}

void log_dialects_free(LogDialects *dialects)
{
    if (!dialects)
        return;
    facts_free(&dialects->columns);
    facts_free(&dialects->events);
    facts_free(&dialects->facts);
    patterns_free(dialects->patterns);
    free(dialects->patterns);
    free(dialects);
}
