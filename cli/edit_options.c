#include "cli/edit_options.h"

#include "core/files.h"
#include "core/output.h"
#include "ingest/maps/quake/argus_qc.h"

const Option VS_EDIT_OPTIONS[] = {
    {"vs-edit", "EDIT", "compare with the mesh so edited, such as 'cut 53 > 3898' (repeatable)",
     OPTION_REPEATS, 0},
    {"vs-edits", "FILE", "the same for a file of edits, one a line (repeatable)", OPTION_REPEATS,
     0},
    {0},
};

bool read_edits(const Invocation *invocation, const char *line_option, const char *file_option,
                Edits *edits, Error *error)
{
    size_t typed = 0;
    ARRAY_EACH(const Given, given, invocation->given) {
        size_t before = edits->count;
        if (strcmp(given->option->name, file_option) == 0) {
            output_protect(given->value);
            if (!edits_read(given->value, edits, error))
                return false;
        } else if (strcmp(given->option->name, line_option) == 0) {
            if (!edits_parse(given->origin, typed++, slice_of(given->value), edits, error))
                return false;
            if (edits->count == before)
                return FAIL_AT(error, given->origin, typed,
                               "there is no edit here" HINT "write it like 'cut 53 > 3898'");
        }
    }
    return true;
}

bool read_vs_edits(const Invocation *invocation, Edits *edits, Error *error)
{
    if (!read_edits(invocation, "vs-edit", "vs-edits", edits, error))
        return false;
    return edits->count || !option_given(invocation, "vs-edits") ||
           FAIL(error,
                "%s: there is no edit in this file" HINT "write one a line, like cut 53 > 3898",
                option_text(invocation, "vs-edits"));
}

bool graph_to_qc(Invocation *invocation, const char *input, Text *graph, Error *error)
{
    const char *output = option_text(invocation, "output");
    char *map = argus_qc_map(output, input), *usual = argus_qc_name(map);
    Text json = *graph;
    *graph = (Text){0};
    bool ok =
        argus_qc_write((Slice){json.bytes, json.length}, map, graph, &invocation->warnings, error);
    if (ok && strcmp(path_name(output), usual) != 0)
        warn(&invocation->warnings, "qc_map_guessed",
             "%s defines Argus_Nav_Spawn_%s, so it takes the place of %s. For another map, name "
             "the file argus_nav_MAP.qc, with only letters, digits and _ in MAP.",
             output, map, usual);
    text_free(&json);
    free(usual);
    free(map);
    return ok;
}
