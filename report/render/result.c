#include "report/render/result.h"

#include "report/render/home.h"

const char *const FORMAT_NAMES[] = {"text", "markdown", "csv", "json"};

enum { MOST_WARNINGS_SHOWN = 25 };

Result result_new(void)
{
    return (Result){.json = json_object()};
}

void result_free(Result *result)
{
    document_free(&result->document);
    table_free(&result->csv);
    json_decref(result->json);
    result->json = NULL;
}

void document_add_warnings(Document *document, const Warnings *warnings)
{
    if (warnings->count)
        document_add(document, BLOCK_PARAGRAPH, "Warning%s:", plural(warnings->count));
    for (size_t i = 0; i < warnings->count && i < MOST_WARNINGS_SHOWN; i++)
        document_add(document, BLOCK_ITEM, "%s", warnings->items[i].text);
    if (warnings->count > MOST_WARNINGS_SHOWN)
        document_add(document, BLOCK_ITEM, "%zu more, which the JSON lists.",
                     warnings->count - MOST_WARNINGS_SHOWN);
}

void result_render(Result *result, Format format, const Warnings *warnings, Text *out)
{
    if (format == FORMAT_JSON) {
        render_json(result->json, warnings, out);
    } else if (format == FORMAT_CSV) {
        render_csv(&result->csv, out);
    } else if (format == FORMAT_MARKDOWN) {
        document_add_warnings(&result->document, warnings);
        document_hide_home(&result->document);
        render_markdown(&result->document, out);
    } else {
        render_text(&result->document, out);
    }
}
