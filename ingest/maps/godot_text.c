#include "ingest/maps/godot_text.h"

#include "core/number.h"

// Takes text up to a line's end that is outside all quotes and brackets, and counts its lines.
static bool take_statement(Slice *rest, Slice *statement, size_t *line)
{
    bool quoted = false, comment = rest->start[0] == ';';
    size_t depth = 0, at = 0;
    for (; at < rest->length && (rest->start[at] != '\n' || quoted || depth); at++) {
        char byte = rest->start[at];
        *line += byte == '\n';
        if (comment)
            continue;
        if (quoted && byte == '\\' && at + 1 < rest->length)
            at++;
        else if (byte == '"')
            quoted = !quoted;
        else if (!quoted && (byte == '(' || byte == '[' || byte == '{'))
            depth++;
        else if (!quoted && depth && (byte == ')' || byte == ']' || byte == '}'))
            depth--;
    }
    *statement = slice_trim((Slice){rest->start, comment ? 0 : at});
    at += at < rest->length;
    *rest = (Slice){rest->start + at, rest->length - at};
    ++*line;
    return !quoted && !depth;
}

bool godot_sections_read(const MapInput *input, GodotSections *sections)
{
    Slice rest = input->bytes, statement;
    slice_skip(&rest, BYTE_ORDER_MARK);
    for (size_t next_line = 1; rest.length;) {
        size_t line = next_line;
        if (!take_statement(&rest, &statement, &next_line))
            return FAIL_AT(input->error, input->path, line,
                           "the file ends inside what begins here" MEND "save it again from Godot");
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
        Slice key = slice_trim(slice_cut(&rest, '='));
        char end = ' ';
        if (slice_skip(&rest, "\""))
            end = '"';
        else if (slice_skip(&rest, "["))
            end = ']';
        Slice value = slice_cut(&rest, end);
        if (slice_is(key, name))
            return value;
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
