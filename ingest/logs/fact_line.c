#include "ingest/logs/fact_line.h"

#include "core/scan.h"
#include "ingest/logs/dialects.h"
#include "ingest/logs/rows/columns.h"
#include "ingest/logs/rows/values.h"

static void state_fact(Feed *feed, Facts *facts, Slice key, Slice value)
{
    Text name = {0};
    column_add_name(&name, key);
    const char *chosen = dialects_column(feed->options->dialects, text_string(&name));
    if (!chosen)
        chosen = column_fact(text_string(&name));
    if (name.length)
        feed_set_fact(feed, facts, slice_of(chosen ? chosen : text_string(&name)), value);
    text_free(&name);
}

static bool is_key(Slice key)
{
    for (size_t i = 0; i < key.length; i++) {
        if (!is_letter(key.start[i]) && !is_digit(key.start[i]) && !is_any_of(key.start[i], "_-."))
            return false;
    }
    return key.length > 0;
}

static bool is_list_of_facts(Slice text)
{
    for (Slice word, key; (word = scan_word(&text)).length;) {
        if (!scan_until(&word, "=", &key) || !is_key(key))
            return false;
    }
    return true;
}

static Slice unquoted(Slice value)
{
    Slice inside = value = value_trim(value);
    return slice_skip(&inside, "\"") && scan_drop_suffix(&inside, "\"") ? inside : value;
}

static bool read_facts(Feed *feed, Slice line, Facts *facts)
{
    Slice key;
    line = slice_trim(line);
    if (line.length && is_list_of_facts(line)) {
        for (Slice word; (word = scan_word(&line)).length;) {
            key = slice_cut(&word, '=');
            if (line.length)
                scan_drop_suffix(&word, ",");
            state_fact(feed, facts, key, unquoted(word));
        }
        return true;
    }
    Slice value = line;
    bool stated = scan_until(&value, "=", &key) && is_key(slice_trim(key));
    if (!stated && scan_until(&line, ":", &key)) { // prose has colons too, so only for known keys
        Text name = {0};
        column_add_name(&name, key);
        stated = column_fact(text_string(&name)) != NULL;
        value = line;
        text_free(&name);
    }
    if (stated)
        state_fact(feed, facts, key, unquoted(value));
    return stated;
}

bool fact_line_read(Feed *feed, Slice line, Facts *facts)
{
    if (!slice_skip(&line, "#"))
        return false;
    char *plain = copy_with_plain_spaces(line);
    bool stated = read_facts(feed, slice_of(plain), facts);
    free(plain);
    return stated;
}
