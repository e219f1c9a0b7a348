#include "ingest/logs/formats/json_list.h"

#include "core/lines.h"
#include "core/scan.h"

enum { READ_BYTES = 16 << 10, LONGEST_FACT_BYTES = 1000, DEEPEST_LIST = 63 };

bool json_list_recognise(Slice head, bool reads_as_lines)
{
    head = slice_trim(head);
    Slice first = slice_trim(slice_cut_line(&head)), before;
    if (!scan_begins(first, "{") && !scan_begins(first, "["))
        return false;
    if (!reads_as_lines) // a console's lines begin with a bracket too
        return first.start[0] == '{' ||
               scan_begins(slice_trim(first.length > 1 ? scan_after(first, 1) : head), "{");
    if (first.start[0] == '{' && is_any_of(first.start[first.length - 1], "{["))
        return true;
    if (first.start[0] == '{' && slice_ends_with(first, "},") && scan_leaves_bracket_open(first))
        return true; // the list's first object is on the opening line
    return !head.length && scan_until(&first, "[{", &before) && first.length > before.length;
}

static bool is_in_list(const JsonList *list)
{
    return list->depth <= DEEPEST_LIST && list->lists >> list->depth & 1;
}

static void end_line(JsonList *list)
{
    text_add_char(&list->lines, '\n');
    list->owed_lines--;
}

static void end_value(JsonList *list)
{
    if (list->key.length && list->token.length && list->token.length < LONGEST_FACT_BYTES &&
        strcmp(list->token.bytes, "null") != 0) {
        text_format(&list->lines, "# %s = %s", list->key.bytes, list->token.bytes);
        end_line(list);
    }
    text_clear(&list->key);
    text_clear(&list->token);
}

static void take_mark_outside(JsonList *list, char mark)
{
    if (mark == '{' && (list->depth ? is_in_list(list) : list->tops_are_records)) {
        list->record_depth = list->depth + 1;
        while (list->owed_lines > 0)
            end_line(list);
        text_add_char(&list->lines, mark);
    } else if (mark == ':') {
        text_clear(&list->key);
        text_add(&list->key, text_string(&list->token));
        text_clear(&list->token);
    } else {
        end_value(list);
    }
}

static void take_byte(JsonList *list, char byte)
{
    bool is_quote = byte == '"' && !list->escaped;
    bool is_mark = !list->in_string && !is_quote && is_any_of(byte, "{}[]:,");
    list->escaped = list->in_string && byte == '\\' && !list->escaped;
    list->in_string ^= is_quote;
    list->owed_lines += byte == '\n';
    if (byte == '\n' || (!list->in_string && is_blank(byte)))
        return;
    if (list->record_depth)
        text_add_char(&list->lines, byte);
    else if (is_mark)
        take_mark_outside(list, byte);
    else if (!is_quote && !list->escaped && list->token.length < LONGEST_FACT_BYTES)
        text_add_char(&list->token, byte);

    if (is_mark && (byte == '{' || byte == '[') && ++list->depth <= DEEPEST_LIST)
        list->lists = (list->lists & ~(1ULL << list->depth)) | (uint64_t)(byte == '[')
                                                                   << list->depth;
    if (is_mark && (byte == '}' || byte == ']') && list->depth &&
        list->depth-- == list->record_depth) {
        list->record_depth = 0;
        end_line(list);
    }
}

static void take_bytes(JsonList *list, Slice bytes)
{
    for (size_t i = 0; i < bytes.length; i++)
        take_byte(list, bytes.start[i]);
}

static bool read_lines(void *context, char *buffer, size_t capacity, size_t *size, Error *error)
{
    JsonList *list = context;
    char bytes[READ_BYTES];
    for (size_t got = 1; got && list->given == list->lines.length;) {
        text_clear(&list->lines);
        list->given = 0;
        if (!list->rest.read(list->rest.context, bytes, sizeof bytes, &got, error))
            return false;
        take_bytes(list, (Slice){bytes, got});
    }
    *size =
        list->lines.length - list->given < capacity ? list->lines.length - list->given : capacity;
    memcpy(buffer, text_string(&list->lines) + list->given, *size);
    list->given += *size;
    return true;
}

ByteSource json_list_source(JsonList *list, Slice head, Slice tail, ByteSource rest)
{
    list->rest = rest;
    list->tops_are_records = scan_holds(head, "\n}\n{") || scan_holds(head, "\n}\r\n{"); // from jq
    take_bytes(list, head);
    take_bytes(list, tail);
    return (ByteSource){list, read_lines};
}

void json_list_free(JsonList *list)
{
    text_free(&list->lines);
    text_free(&list->key);
    text_free(&list->token);
}
