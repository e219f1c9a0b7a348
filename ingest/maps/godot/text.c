#include "ingest/maps/godot/text.h"

#include "core/number.h"

// Takes text up to the first `end` that is outside all quotes and brackets, and drops that byte.
// False when the text stops inside some.
static bool take_balanced(Slice *rest, char end, Slice *taken)
{
    bool quoted = false;
    size_t depth = 0, at = 0;
    for (; at < rest->length && (rest->start[at] != end || quoted || depth); at++) {
        char byte = rest->start[at];
        if (quoted && byte == '\\' && at + 1 < rest->length)
            at++;
        else if (byte == '"')
            quoted = !quoted;
        else if (!quoted && (byte == '(' || byte == '[' || byte == '{'))
            depth++;
        else if (!quoted && depth && (byte == ')' || byte == ']' || byte == '}'))
            depth--;
    }
    *taken = (Slice){rest->start, at};
    at += at < rest->length;
    *rest = (Slice){rest->start + at, rest->length - at};
    return !quoted && !depth;
}

// A comment gives an empty statement.
static bool take_statement(TextLines *lines, Slice *statement)
{
    lines->number++;
    *statement = (Slice){0};
    if (slice_skip(&lines->rest, ";")) {
        slice_cut(&lines->rest, lines->end);
        return true;
    }
    bool whole = take_balanced(&lines->rest, lines->end, statement);
    for (size_t i = 0; i < statement->length; i++)
        lines->number += statement->start[i] == lines->end;
    *statement = slice_trim(*statement);
    return whole;
}

bool godot_sections_read(const MapInput *input, GodotSections *sections)
{
    for (TextLines lines = text_lines(input->bytes); lines.rest.length;) {
        size_t line = lines.number + 1;
        Slice statement;
        if (!take_statement(&lines, &statement))
            return FAIL_AT(input->error, input->path, line,
                           "the file ends inside what begins here" HINT "save it again from Godot");
        if (slice_skip(&statement, "[")) {
            statement.length -= statement.length > 0;
            Slice kind = slice_cut(&statement, ' ');
            ARRAY_PUSH(*sections,
                       (GodotSection){.kind = kind, .attributes = statement, .line = line});
        } else if (statement.length && sections->count) {
            Slice name = slice_trim(slice_cut(&statement, '='));
            ARRAY_PUSH(ARRAY_LAST(*sections).properties,
                       (GodotProperty){name, slice_trim(statement), line});
        }
    }
    return true;
}

void godot_sections_free(GodotSections *sections)
{
    ARRAY_EACH(GodotSection, section, *sections)
        ARRAY_FREE(section->properties);
    ARRAY_FREE(*sections);
}

Slice godot_unquoted(Slice text)
{
    text = slice_trim(text);
    return slice_skip(&text, "\"") ? slice_cut(&text, '"') : text;
}

Slice godot_attribute(const GodotSection *section, const char *name)
{
    for (Slice rest = section->attributes; rest.length;) {
        Slice key = slice_trim(slice_cut(&rest, '=')), value;
        rest = slice_trim(rest);
        take_balanced(&rest, ' ', &value);
        if (slice_is(key, name))
            return godot_unquoted(value);
    }
    return slice_of("");
}

const GodotProperty *godot_property(const GodotSection *section, const char *name)
{
    ARRAY_EACH(const GodotProperty, property, section->properties)
        if (slice_is(property->name, name))
            return property;
    return NULL;
}

bool godot_take_numbers(Slice *rest, GodotNumbers *numbers)
{
    Slice list = slice_cut(rest, ')');
    size_t open = list.length;
    while (open && list.start[open - 1] != '(')
        open--;
    numbers->count = 0;
    if (!open)
        return false;
    for (list = slice_trim((Slice){list.start + open, list.length - open}); list.length;) {
        double number;
        if (!number_parse(slice_trim(slice_cut(&list, ',')), &number))
            return false;
        ARRAY_PUSH(*numbers, number);
    }
    return true;
}

bool godot_has_numbers(Slice rest)
{
    Slice list = slice_trim(slice_cut(&rest, ')'));
    return list.length && list.start[list.length - 1] != ']';
}

bool godot_parse_vectors(Slice value, GodotVectors *vectors)
{
    GodotNumbers numbers = {0};
    Slice rest = value, type = slice_cut(&rest, '(');
    size_t size = type.length && memchr(type.start, '2', type.length) ? 2 : 3;
    bool ok = godot_take_numbers(&value, &numbers) && numbers.count % size == 0;
    ARRAY_EACH(const double, number, numbers)
        ok &= coordinate_fits(*number);
    for (size_t i = 0; ok && i < numbers.count; i += size) {
        const double *at = &numbers.items[i];
        ARRAY_PUSH(*vectors, (NavVec){(float)at[0], (float)at[1], size == 3 ? (float)at[2] : 0});
    }
    ARRAY_FREE(numbers);
    return ok;
}
