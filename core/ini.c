#include "core/ini.h"

#include "core/files.h"
#include "core/number.h"
#include "core/scan.h"
#include "core/suggest.h"

#include <ctype.h>
#include <strings.h>

enum { LARGEST_FILE_BYTES = 64 << 20, LONGEST_LINE_BYTES = 1 << 16 };

static bool add_section(Ini *ini, Slice header, size_t line, Error *error)
{
    Slice after = header;
    Slice inside = slice_trim(slice_cut(&after, ']'));
    after = slice_trim(after);
    if (!memchr(header.start, ']', header.length) || !inside.length ||
        (after.length && after.start[0] != ';' && after.start[0] != '#'))
        return FAIL_AT(error, ini->path, line,
                       "this is not a section header" HINT
                       "write it like [kind] or [kind name], alone on its line");
    Slice kind = slice_cut_word(&inside), name = slice_trim(inside);
    ARRAY_PUSH(ini->sections, (IniSection){.kind = copy_in_lower_case(kind),
                                           .name = mem_substring(name.start, name.length),
                                           .path = ini->path,
                                           .line = line});
    return true;
}

// A comment follows a blank, outside quotes. '#' needs a blank after it too, as in "PR #12" it is
// text.
static Slice without_comment(const char *value)
{
    const char *at = value;
    for (; *at; at++) {
        bool after_blank = at == value || is_blank(at[-1]);
        if (after_blank && (*at == ';' || (*at == '#' && (!at[1] || is_blank(at[1])))))
            break;
        bool opens =
            (*at == '"' || *at == '\'') && (at == value || !isalnum((unsigned char)at[-1]));
        const char *closing = opens ? strchr(at + 1, *at) : NULL;
        at = closing ? closing : at;
    }
    return slice_trim((Slice){value, (size_t)(at - value)});
}

static Slice without_quotes(Slice value)
{
    bool quoted = value.length >= 2 && value.start[0] == '"' &&
                  memchr(value.start + 1, '"', value.length - 1) == value.start + value.length - 1;
    return quoted ? (Slice){value.start + 1, value.length - 2} : value;
}

static bool add_entry(Ini *ini, Slice text, size_t line, Error *error)
{
    if (!ini->sections.count)
        return FAIL_AT(error, ini->path, line,
                       "this line comes before any section" HINT "put a [section] header above it");
    size_t key_length = 0;
    while (key_length < text.length && !strchr("=:", text.start[key_length]))
        key_length++;
    if (key_length == text.length)
        return FAIL_AT(error, ini->path, line,
                       "this line has no '='" HINT
                       "write key = value, or begin a comment with ';'");
    Slice written = slice_trim((Slice){text.start + key_length + 1, text.length - key_length - 1});
    char *spaced = copy_with_plain_spaces(written);
    Slice value = without_quotes(without_comment(spaced));
    ARRAY_PUSH(ARRAY_LAST(ini->sections).entries,
               (IniEntry){.key = copy_in_lower_case(slice_trim((Slice){text.start, key_length})),
                          .value = mem_substring(value.start, value.length),
                          .verbatim = mem_substring(written.start, written.length),
                          .line = line});
    free(spaced);
    return true;
}

static bool add_line(Ini *ini, Slice text, size_t line, Error *error)
{
    if (text.length && memchr(text.start, '\0', text.length))
        return FAIL_AT(error, ini->path, line,
                       "this is not plain text (it may be UTF-16)" HINT "save the file as UTF-8");
    if (text.length >= LONGEST_LINE_BYTES)
        return FAIL_AT(error, ini->path, line, "the line is over %d bytes" HINT "split it",
                       LONGEST_LINE_BYTES);
    if (!text.length || text.start[0] == ';' || text.start[0] == '#')
        return true;
    return slice_skip(&text, "[") ? add_section(ini, text, line, error)
                                  : add_entry(ini, text, line, error);
}

bool ini_from_text(const char *path, Slice text, Ini *ini, Error *error)
{
    *ini = (Ini){.path = mem_string(path)};
    TextLines lines = text_lines(text);
    for (Slice line; text_next_line(&lines, &line);) {
        if (!add_line(ini, line, lines.number, error)) {
            ini_free(ini);
            return false;
        }
    }
    return true;
}

bool ini_load(const char *path, Ini *ini, Error *error)
{
    Text text = {0};
    bool ok = file_read_all(path, LARGEST_FILE_BYTES, &text, error) &&
              ini_from_text(path, (Slice){text.bytes, text.length}, ini, error);
    text_free(&text);
    return ok;
}

void ini_free(Ini *ini)
{
    ARRAY_EACH(IniSection, section, ini->sections) {
        ARRAY_EACH(IniEntry, entry, section->entries) {
            free(entry->key);
            free(entry->value);
            free(entry->verbatim);
        }
        ARRAY_FREE(section->entries);
        free(section->kind);
        free(section->name);
    }
    ARRAY_FREE(ini->sections);
    free(ini->path);
    ini->path = NULL;
}

const IniEntry *ini_find(const IniSection *section, const char *key)
{
    ARRAY_EACH(const IniEntry, entry, section->entries) {
        if (strcmp(entry->key, key) == 0)
            return entry;
    }
    return NULL;
}

const IniEntry *ini_need(const IniSection *section, const char *key, const char *example,
                         Error *error)
{
    const IniEntry *entry = ini_find(section, key);
    if (!entry)
        error_set_at(error, section->path, section->line,
                     "this [%s] has no '%s'" HINT "add a line like %s = %s", section->kind, key,
                     key, example);
    return entry;
}

static Slice without_plus(const char *listed)
{
    return (Slice){listed, strcspn(listed, "+")};
}

// The list's spelling of `name`; NULL, with an error, when it is not listed.
static const char *find_listed(const char *const *list, const char *what, const char *name,
                               const char *path, size_t line, Error *error)
{
    for (const char *const *listed = list; *listed; listed++) {
        if (slice_is(without_plus(*listed), name))
            return *listed;
    }
    Suggestion suggestion = {.typed = name};
    for (const char *const *listed = list; *listed; listed++) {
        char *known = mem_substring(*listed, without_plus(*listed).length);
        suggest_offer(&suggestion, known);
        free(known);
    }
    error_set_at(error, path, line, "unknown %s '%.60s'" HINT "%s", what, name,
                 suggest_advice(&suggestion));
    suggest_free(&suggestion);
    return NULL;
}

bool ini_check_kinds(const Ini *ini, const char *const *kinds, Error *error)
{
    ARRAY_EACH(const IniSection, section, ini->sections) {
        if (!find_listed(kinds, "section", section->kind, ini->path, section->line, error))
            return false;
    }
    return true;
}

bool ini_check_keys(const IniSection *section, const char *const *keys, Error *error)
{
    ARRAY_EACH(const IniEntry, entry, section->entries) {
        const char *listed =
            find_listed(keys, "key", entry->key, section->path, entry->line, error);
        if (!listed)
            return false;
        const IniEntry *first = strchr(listed, '+') ? entry : ini_find(section, entry->key);
        if (first && first != entry)
            return FAIL_AT(error, section->path, entry->line,
                           "'%s' is already set on line %zu" HINT "keep one of the two", entry->key,
                           first->line);
    }
    return true;
}

bool ini_numbers(const IniSection *section, const char *key, double *values, size_t count,
                 Error *error)
{
    const IniEntry *entry = ini_find(section, key);
    if (!entry || number_parse_list(slice_of(entry->value), values, count))
        return true;
    return FAIL_AT(error, section->path, entry->line,
                   "'%s' holds '%.60s'" HINT "give %zu number%s, written like -207.5, with no "
                   "unit or comment after it",
                   key, entry->value, count, plural(count));
}

bool ini_positive(const IniSection *section, const char *key, double *value, Error *error)
{
    const IniEntry *entry = ini_find(section, key);
    return ini_numbers(section, key, value, 1, error) &&
           (!entry || *value > 0 ||
            FAIL_AT(error, section->path, entry->line,
                    "'%s' holds '%.60s'" HINT "give a number above 0", key, entry->value));
}

char *ini_origin(const IniSection *section, const IniEntry *entry)
{
    return mem_format("%s:%zu", section->path, entry->line);
}

bool ini_switch(const IniSection *section, const char *key, bool *value, Error *error)
{
    static const char *const words[] = {"no", "yes", "off", "on", "false", "true", "0", "1"};
    const IniEntry *entry = ini_find(section, key);
    if (!entry)
        return true;
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (strcasecmp(entry->value, words[i]) == 0) {
            *value = i % 2;
            return true;
        }
    }
    return FAIL_AT(error, section->path, entry->line, "'%s' holds '%.60s'" HINT "write yes or no",
                   key, entry->value);
}
