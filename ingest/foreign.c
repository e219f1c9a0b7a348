#include "ingest/foreign.h"

#include "core/error.h"
#include "core/lines.h"
#include "core/number.h"
#include "core/scan.h"
#include "core/shell.h"

#define TO_GRAPH                                                                           \
    HINT "write its waypoints as a JSON graph, such as {\"nodes\": [[0,0,0], [200,0,0]], " \
         "\"links\": [[0,1], [1,0]]}; docs/meshes.md has the format"

enum { SEARCHED_BYTES = 1 << 16 };

// A count, then lines such as "200 0 0,0 2,stand,0 0 0,,".
static bool is_bot_warfare(Slice head)
{
    slice_skip(&head, BYTE_ORDER_MARK);
    Slice count = slice_trim(slice_cut_line(&head)), line = slice_cut_line(&head);
    double origin[3];
    if (!scan_digits(&count).length || count.length ||
        !number_parse_list(slice_cut(&line, ','), origin, COUNT_OF(origin)))
        return false;
    slice_cut(&line, ',');
    return line.length && is_letter(line.start[0]);
}

static char *refuse_parquet(const char *path)
{
    Text query = {0}, refusal = {0};
    text_add(&query, "FROM read_parquet($$");
    text_add(&query, scan_holds(slice_of(path), "$$") ? "FILE" : path);
    text_add(&query, "$$)");
    text_add(&refusal, "this is a Parquet file, which snag does not read" HINT
                       "pipe it in as CSV: duckdb -csv -nullvalue");
    text_add_shell_word(&refusal, "");
    text_add(&refusal, " -c");
    text_add_shell_word(&refusal, query.bytes);
    text_add(&refusal, " | snag hotspots -");
    text_free(&query);
    return text_take(&refusal);
}

char *foreign_refusal(Slice head, const char *path)
{
    head.length = head.length < SEARCHED_BYTES ? head.length : SEARCHED_BYTES;
    if (scan_begins(head, "PAR1"))
        return refuse_parquet(path);
    if (scan_begins(head, "EAAS"))
        return mem_string("this is a Quake III .aas file, which snag does not read" HINT
                          "give the logs without a mesh, or export its floors as OBJ");
    if (scan_begins(head, "BPAY") || scan_begins(head, "UBOT") || scan_begins(head, "TOBU") ||
        scan_begins(head, "PODWAY!"))
        return mem_string(
            "this is a YaPB or POD-Bot waypoint graph, which snag does not read" TO_GRAPH);
    if (is_bot_warfare(head))
        return mem_string("this is a Bot Warfare waypoint list, which snag does not read" TO_GRAPH);
    if (scan_holds(head, "NavMeshData") &&
        (scan_begins(head, "%YAML") || memchr(head.start, 0, head.length)))
        return mem_string("this is Unity's NavMesh asset, which snag does not read" HINT
                          "export the mesh as OBJ with SnagExport.cs, the editor script in "
                          "examples/unity");
    return NULL;
}
