#include "cli/edit_options.h"
#include "core/files.h"
#include "core/output.h"
#include "ingest/maps/quake/argus_json.h"
#include "ingest/maps/quake/pak.h"
#include "navref/argus/argus.h"
#include "report/mesh/waypoints.h"

static const Option OWN_OPTIONS[] = {
    {"output", "FILE", "the graph to write, in Argus's JSON, or its QuakeC for a name in .qc",
     OPTION_WRITES, 'o'},
    {"most-nodes", "N", "thin the graph to this many (default 260, for Argus; 0 = no limit)", 0, 0},
    {"no-bottom-check", NULL, "seat nodes wherever the hull rests, even past a ledge", 0, 0},
    {0},
};

static bool save(Invocation *invocation, const Generated *generated, Error *error)
{
    const char *path = option_text(invocation, "output");
    Text text = {0};
    argus_json_write(generated->made.mesh, &text);
    bool ok = (!path_has_ending(path, ".qc") ||
               graph_to_qc(invocation, invocation->paths[0].items[0], &text, error)) &&
              output_write(path, (Slice){text.bytes, text.length}, error);
    text_free(&text);
    if (!ok)
        return false;
    Result result = result_new();
    waypoints_report(&result, generated, path);
    return print_result(invocation, &result, error);
}

static bool run(Invocation *invocation, Error *error)
{
    if (invocation->paths[0].count != 1 || !option_given(invocation, "output"))
        return refuse_usage(invocation, "it takes one Quake map, and -o", error);
    const char *map = invocation->paths[0].items[0];
    char *archive = pak_archive_of(map);
    output_protect(archive ? archive : map);
    free(archive);
    size_t most_nodes = NAV_ARGUS_MOST_NODES;
    if (!option_count(invocation, "most-nodes", 0, UINT32_MAX, &most_nodes, error))
        return false;
    NavWaypointOptions options = {!option_given(invocation, "no-bottom-check"),
                                  (uint32_t)most_nodes};
    Generated generated;
    bool ok = waypoints_generate(map, options, &generated, &invocation->warnings, error) &&
              save(invocation, &generated, error);
    generated_free(&generated);
    return ok;
}

const Command NAV_WAYPOINTS_COMMAND = {
    .name = "waypoints",
    .summary = "Generate a waypoint graph for a Quake map",
    .usage = "nav waypoints MAP.bsp -o GRAPH.json",
    .examples = "snag nav waypoints id1/pak1.pak/maps/dm4.bsp -o dm4.json\n"
                "snag check dm4.json --world id1/pak1.pak/maps/dm4.bsp\n",
    .options = (const Option *const[]){OWN_OPTIONS, NULL},
    .run = run,
};
