#include "core/text.h"

#include "core/array.h"

#include <stdint.h>
#include <stdio.h>

static char *make_room(Text *text, size_t more)
{
    text->bytes = array_reserve(text->bytes, &text->capacity, text->length + more + 1, 1);
    return text->bytes + text->length;
}

void text_reserve(Text *text, size_t more)
{
    *make_room(text, more) = '\0';
}

void text_add_slice(Text *text, Slice slice)
{
    char *end = make_room(text, slice.length);
    if (slice.length)
        memcpy(end, slice.start, slice.length);
    end[slice.length] = '\0';
    text->length += slice.length;
}

void text_add(Text *text, const char *string)
{
    text_add_slice(text, slice_of(string));
}

void text_add_char(Text *text, char byte)
{
    char *end = make_room(text, 1);
    end[0] = byte;
    end[1] = '\0';
    text->length++;
}

void text_vformat(Text *text, const char *format, va_list arguments)
{
    enum { USUAL_BYTES = 256 }; // a longer text is formatted twice
    char usual[USUAL_BYTES];
    va_list measured;
    va_copy(measured, arguments);
    int length = vsnprintf(usual, sizeof usual, format, measured);
    va_end(measured);
    if (length < 0)
        mem_exhausted();
    if (length < USUAL_BYTES) {
        text_add_slice(text, (Slice){usual, (size_t)length});
        return;
    }
    vsnprintf(make_room(text, (size_t)length), (size_t)length + 1, format, arguments);
    text->length += (size_t)length;
}

void text_format(Text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vformat(text, format, arguments);
    va_end(arguments);
}

void text_add_item(Text *text, const char *separator, const char *item)
{
    if (text->length)
        text_add(text, separator);
    text_add(text, item);
}

static bool is_printable(uint32_t code)
{
    bool control = code < 0x20 || (code >= 0x7f && code < 0xa0);
    bool surrogate = code >= 0xd800 && code < 0xe000;
    bool reorders = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    bool refused_by_xml = code == 0xfffe || code == 0xffff;
    return !control && !surrogate && !reorders && !refused_by_xml && code <= 0x10ffff;
}

// Bytes in the printable character at `bytes`; 0 if there is none.
static size_t printable_length(const unsigned char *bytes, size_t available)
{
    static const uint32_t least_code[] = {0, 0, 0x80, 0x800, 0x10000};
    if (bytes[0] < 0x80)
        return is_printable(bytes[0]);
    size_t length = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
    if (bytes[0] < 0xc0 || bytes[0] >= 0xf8 || length > available)
        return 0;
    uint32_t code = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    return code >= least_code[length] && is_printable(code) ? length : 0;
}

void text_add_printable(Text *text, Slice foreign)
{
    const unsigned char *bytes = (const unsigned char *)foreign.start;
    for (size_t at = 0; at < foreign.length;) {
        size_t start = at;
        for (size_t length = 1; length && at < foreign.length; at += length)
            length = printable_length(bytes + at, foreign.length - at);
        text_add_slice(text, (Slice){foreign.start + start, at - start});
        if (at < foreign.length)
            text_format(text, "\\x%02x", bytes[at++]);
    }
}

char *text_printable(Slice foreign)
{
    Text text = {0};
    text_add_printable(&text, foreign);
    return text_take(&text);
}

const char *text_string(const Text *text)
{
    return text->bytes ? text->bytes : "";
}

char *text_take(Text *text)
{
    char *string = text->bytes ? text->bytes : mem_string("");
    *text = (Text){0};
    return string;
}

void text_clear(Text *text)
{
    text->length = 0;
    if (text->bytes)
        text->bytes[0] = '\0';
}

void text_free(Text *text)
{
    free(text->bytes);
    *text = (Text){0};
}

const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}
