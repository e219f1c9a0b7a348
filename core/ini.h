// An INI file as sections of entries that remember their lines. Each folder reads its own
// sections. A header is "[kind]" or "[kind name]", and ';' or '#' begins a comment.
#pragma once

#include "core/error.h"
#include "core/slice.h"

typedef struct {
    char *key;      // lower case
    char *value;    // without a comment after it, or quotes around the whole of it
    char *verbatim; // with them, for a regular expression
    size_t line;
} IniEntry;

typedef struct {
    char *kind; // lower case
    char *name; // "" when the header has none
    const char *path;
    size_t line;
    ARRAY(IniEntry) entries; // in file order; a key may repeat
} IniSection;

typedef struct {
    char *path;
    ARRAY(IniSection) sections;
} Ini; // a zeroed Ini is an empty file

// On failure nothing is left to free.
bool ini_load(const char *path, Ini *ini, Error *error);
bool ini_from_text(const char *path, Slice text, Ini *ini, Error *error);
void ini_free(Ini *ini);

// The first entry with `key`, or NULL.
const IniEntry *ini_find(const IniSection *section, const char *key);
// The same, but NULL comes with an error that shows `example` as its value.
const IniEntry *ini_need(const IniSection *section, const char *key, const char *example,
                         Error *error);

static inline bool section_is(const IniSection *section, const char *kind)
{
    return strcmp(section->kind, kind) == 0;
}

// Refuse, with the line and a suggestion, what is not in the NULL-ended list. A key may be given
// once, or any number of times when it is listed with a '+' after it.
bool ini_check_kinds(const Ini *ini, const char *const *kinds, Error *error);
bool ini_check_keys(const IniSection *section, const char *const *keys, Error *error);

// Reads `count` numbers from `key`, and leaves `values` alone when the key is absent.
bool ini_numbers(const IniSection *section, const char *key, double *values, size_t count,
                 Error *error);

// Reads one number above 0 likewise.
bool ini_positive(const IniSection *section, const char *key, double *value, Error *error);

// "path:line", which the caller frees.
char *ini_origin(const IniSection *section, const IniEntry *entry);

// Reads yes/no, on/off, true/false or 1/0 likewise.
bool ini_switch(const IniSection *section, const char *key, bool *value, Error *error);
