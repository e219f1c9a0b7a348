#include "report/mesh/edited.h"

#include "ingest/maps/source/console.h"

enum { MOST_CONSOLE_LINES = 30 }; // to print; nobody types more

// A script that leaves edits out gives another mesh, so only a whole one is printed.
static void add_console(Result *result, const EditedMesh *edited, const Edits *edits)
{
    Document *document = &result->document;
    Text script = {0};
    size_t made = console_write(edited, edits->items, edits->count, &script);
    json_t *commands = json_array(), *line;
    for (Slice rest = slice_of(text_string(&script)); rest.length;) {
        Slice next = slice_cut(&rest, '\n');
        json_add(commands, json_stringn(next.start, next.length));
    }
    if (made && made < edits->count) {
        document_add(document, BLOCK_PARAGRAPH,
                     "Use the file, since the game's console can make only %zu of the %zu edits "
                     "without the crosshair.",
                     made, edits->count);
    } else if (json_array_size(commands) > MOST_CONSOLE_LINES) {
        document_add(document, BLOCK_PARAGRAPH,
                     "The game's console can make these edits too. `snag nav edit --console FILE` "
                     "writes the commands.");
    } else if (made) {
        document_add(document, BLOCK_PARAGRAPH,
                     "The host of a listen server can do the same to the old mesh in the console:");
        size_t index;
        json_array_foreach(commands, index, line)
            document_add(document, BLOCK_CODE, "%s", json_string_value(line));
    }
    json_put(result->json, "console", commands);
    text_free(&script);
}

void edited_mesh_report_next_steps(Result *result, const EditedMesh *edited, const Edits *edits)
{
    static const char *const names[] = {"not_needed", "advised", "due"};
    Document *document = &result->document;
    const MeshWriter *writer = edited->original->writer;
    const char *command = writer->analyse_command;
    size_t lost = writer->count_lost_spots ? writer->count_lost_spots(edited) : 0;
    Analysis analysis =
        lost && edited->analysis == ANALYSIS_FRESH ? ANALYSIS_ADVISED : edited->analysis;
    if (analysis == ANALYSIS_DUE)
        document_add(document, BLOCK_PARAGRAPH,
                     "%s is due: run it in the game. The mesh stores what bots can see from each "
                     "area, and snag only copies that: from a neighbour for a new area, and from "
                     "the old shape for a changed one.",
                     command);
    else if (lost)
        document_add(document, BLOCK_PARAGRAPH,
                     "%s is advised: the mesh loses %zu hiding spot%s, whose floor was moved or "
                     "deleted.",
                     command, lost, plural(lost));
    else if (analysis == ANALYSIS_ADVISED)
        document_add(document, BLOCK_PARAGRAPH, "%s is advised, since an area is deleted.",
                     command);
    json_put(result->json, "analysis", json_text(names[analysis]));
    add_console(result, edited, edits);
}

static json_t *add_edits(Document *document, const EditedMesh *edited, const Edits *edits)
{
    json_t *list = json_array();
    for (size_t i = 0; i < edits->count; i++) {
        Edit edit = edits->items[i];
        uint32_t new_id = edited->outcomes[i].new_id;
        if (edit.kind == EDIT_SPLIT)
            edit.other = new_id;
        Text line = {0};
        edit_write(&edit, &line);
        json_t *object = json_object();
        json_put(object, "edit", json_text(line.bytes));
        json_put(object, "new_id", new_id == NAV_NONE ? json_null() : json_count(new_id));
        json_add(list, object);
        document_take(document, BLOCK_ITEM, &line);
    }
    return list;
}

static void add_renumbering(Document *document, const EditedMesh *edited)
{
    const NavMesh *mesh = edited->file.mesh;
    for (uint32_t i = 0; i < mesh->area_count; i++) {
        if (edited->areas[i].id != mesh->areas[i].id) {
            document_add(document, BLOCK_PARAGRAPH,
                         "The file numbers its %s in order, so %s %u is now %u, and later ones may "
                         "shift too.",
                         mesh->kind->nouns, mesh->kind->noun, edited->areas[i].id,
                         mesh->areas[i].id);
            return;
        }
    }
}

void edited_mesh_report(Result *result, const EditedMesh *edited, const Edits *edits,
                        const char *path)
{
    const NavMesh *mesh = edited->file.mesh;
    document_add(&result->document, BLOCK_PARAGRAPH,
                 "Wrote %s: %u %s%s and %u link%s, after %zu edit%s.", path, mesh->area_count,
                 mesh->kind->noun, plural(mesh->area_count), mesh->link_count,
                 plural(mesh->link_count), edits->count, plural(edits->count));
    json_put(result->json, "path", json_text(path));
    json_put(result->json, "areas", json_count(mesh->area_count));
    json_put(result->json, "links", json_count(mesh->link_count));
    json_t *list = add_edits(&result->document, edited, edits);
    result->csv = table_from_json(list, (const char *[]){"edit", "new_id", NULL});
    json_put(result->json, "edits", list);
    add_renumbering(&result->document, edited);
    edited_mesh_report_next_steps(result, edited, edits);
}
