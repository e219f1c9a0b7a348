#include "report/page/page.h"

#include "report/page/html.h"
#include "report/render/home.h"
#include "study/level/place.h"

extern const unsigned char PAGE_TEMPLATE[], PAGE_STYLE[], PAGE_SCRIPT[]; // from web/

enum { SIGNIFICANT_DIGITS = 8 };

Page page_new(const char *command, const char *heading)
{
    return (Page){command, heading, .data = json_pack("{s[]s[]s[]}", "arms", "ratios", "maps")};
}

static json_t *finding_json(json_t *reported, const char *map, const Frame *frame)
{
    double x = NAN, y = NAN, z = NAN;
    const char *kind = "";
    json_unpack(reported, "{sFsFsFss}", "x", &x, "y", &y, "z", &z, "kind", &kind);
    NavVec game = {(float)x, (float)y, (float)z};
    char *place = place_coordinates(game, frame, ","), *go = place_go_line(game, frame);
    char *id = mem_format("%s@%s/%s", map, place, kind);
    json_t *finding = json_copy(reported);
    json_put(finding, "id", json_text(id));
    json_put(finding, "go", json_text(go));
    free(id);
    free(go);
    free(place);
    return finding;
}

static void add_document(Document *document, Text *out)
{
    document_hide_home(document);
    render_html(document, out);
}

void page_add_map(Page *page, json_t *map, const Frame *frame, Document *notes)
{
    text_add(&page->notes, "<template>");
    add_document(notes, &page->notes);
    text_add(&page->notes, "</template>\n");
    json_t *findings = json_array(), *reported;
    size_t i;
    json_array_foreach(json_object_get(map, "findings"), i, reported)
        json_add(findings,
                 finding_json(reported, json_string_value(json_object_get(map, "map")), frame));
    json_put(map, "findings", findings);
    json_add(json_object_get(page->data, "maps"), map);
}

// Gives a copy. Commands have no home folder in them to begin with.
static json_t *without_home(json_t *value)
{
    json_t *copy = json_copy(value), *member;
    const char *key;
    size_t i;
    if (json_is_string(value)) {
        char *hidden = home_hidden(json_string_value(value));
        json_string_set(copy, hidden);
        free(hidden);
    }
    json_object_foreach(value, key, member)
        json_put(copy, key, without_home(member));
    json_array_foreach(value, i, member)
        json_array_set_new(copy, i, without_home(member));
    return copy;
}

// A '<' can only be inside a JSON string, where its escape cannot end the <script> around it.
static int append_inert(const char *piece, size_t length, void *out)
{
    for (size_t i = 0; i < length; i++) {
        if (piece[i] == '<')
            text_add(out, "\\u003c");
        else
            text_add_char(out, piece[i]);
    }
    return 0;
}

static void add_data(const Page *page, Text *out)
{
    json_t *data = without_home(page->data);
    json_dump_callback(data, append_inert, out,
                       JSON_COMPACT | JSON_REAL_PRECISION(SIGNIFICANT_DIGITS));
    json_decref(data);
}

static void fill_slot(Slice slot, Page *page, Text *out)
{
    if (slice_is(slot, "title"))
        html_add_text(out, page->opening.items[0].text);
    else if (slice_is(slot, "command"))
        html_add_text(out, page->command);
    else if (slice_is(slot, "heading"))
        html_add_text(out, page->heading);
    else if (slice_is(slot, "style"))
        text_add(out, (const char *)PAGE_STYLE);
    else if (slice_is(slot, "script"))
        text_add(out, (const char *)PAGE_SCRIPT);
    else if (slice_is(slot, "opening"))
        render_html(&page->opening, out);
    else if (slice_is(slot, "method"))
        add_document(&page->method, out);
    else if (slice_is(slot, "closing"))
        add_document(&page->closing, out);
    else if (slice_is(slot, "notes"))
        text_add(out, text_string(&page->notes));
    else if (slice_is(slot, "data"))
        add_data(page, out);
}

// The template's slots are names between dollar signs.
void page_write(Page *page, Text *out)
{
    document_hide_home(&page->opening);
    for (Slice rest = slice_of((const char *)PAGE_TEMPLATE); rest.length;) {
        text_add_slice(out, slice_cut(&rest, '$'));
        fill_slot(slice_cut(&rest, '$'), page, out);
    }
}

void page_free(Page *page)
{
    document_free(&page->opening);
    document_free(&page->method);
    document_free(&page->closing);
    text_free(&page->notes);
    json_decref(page->data);
}
