#include "report/page/mesh_page.h"

#include "core/files.h"
#include "report/gates/gates.h"
#include "report/page/page.h"
#include "report/page/scenery.h"

enum { MOST_FINDINGS = 1000 };

// The map comes after the first few sentences, and the tables after the map.
static void add_words(Page *page, const MeshPage *contents)
{
    const Document *document = &contents->result->document;
    size_t next = document->count && document->items[0].kind <= BLOCK_HEADING;
    document_add(&page->opening, BLOCK_TITLE, "%s", next ? document->items[0].text : contents->map);
    gates_add_alert(&page->opening, json_object_get(contents->result->json, "gates"));
    for (; next < document->count && (document->items[next].kind == BLOCK_PARAGRAPH ||
                                      document->items[next].kind == BLOCK_ALERT);
         next++)
        document_add_copy(&page->opening, &document->items[next]);
    document_add_warnings(&page->opening, contents->warnings);
    for (; next < document->count; next++)
        document_add_copy(&page->closing, &document->items[next]);
}

void mesh_page_write(const MeshPage *contents, Text *out)
{
    Page page = page_new(contents->command, contents->heading);
    add_words(&page, contents);
    json_t *findings = json_array();
    for (size_t i = 0; i < json_array_size(contents->findings) && i < MOST_FINDINGS; i++)
        json_array_append(findings, json_array_get(contents->findings, i));
    if (json_array_size(contents->findings) > MOST_FINDINGS)
        document_add(&page.method, BLOCK_PARAGRAPH,
                     "These are the first %d of %zu. --format json lists them all.", MOST_FINDINGS,
                     json_array_size(contents->findings));
    const Frame *frame = &contents->mesh->frame;
    json_t *map = json_pack(
        "{sosos[]soso}", "map", json_text(contents->map), "summary",
        json_text(path_name(contents->mesh->path)), "spots", "findings", findings, "scenery",
        scenery_json(&(Scenery){frame, contents->mesh->mesh, .world = contents->world}));
    page_add_map(&page, map, frame, &(Document){0});
    page_write(&page, out);
    page_free(&page);
}
