#include "core/error.h"

#include "core/text.h"

#include <stdio.h>

static void keep_message(Error *error, Text *message)
{
    snprintf(error->text, sizeof error->text, "%s", text_string(message));
    text_free(message);
}

void error_set(Error *error, const char *format, ...)
{
    Text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&message, format, arguments);
    va_end(arguments);
    keep_message(error, &message);
}

void error_set_at(Error *error, const char *path, size_t line, const char *format, ...)
{
    Text message = {0};
    if (line)
        text_format(&message, "%s:%zu: ", path, line);
    else
        text_format(&message, "%s: ", path);
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&message, format, arguments);
    va_end(arguments);
    keep_message(error, &message);
}

void warn(Warnings *warnings, const char *code, const char *format, ...)
{
    Text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&message, format, arguments);
    va_end(arguments);
    char *text = text_printable((Slice){message.bytes, message.length});
    text_free(&message);

    ARRAY_EACH(const Warning, known, *warnings) {
        if (strcmp(known->text, text) == 0) {
            free(text);
            return;
        }
    }
    ARRAY_PUSH(*warnings, (Warning){code, text});
}

void warnings_append(Warnings *warnings, const Warnings *more)
{
    ARRAY_EACH(const Warning, warning, *more)
        warn(warnings, warning->code, "%s", warning->text);
}

void warnings_free(Warnings *warnings)
{
    ARRAY_EACH(Warning, warning, *warnings)
        free(warning->text);
    ARRAY_FREE(*warnings);
}
