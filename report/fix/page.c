#include "report/fix/page.h"

#include "report/fix/spots.h"
#include "report/page/mesh_page.h"

// The `key` of each object in the list that is about the spot, a line each.
static void add_lines(Text *out, json_t *list, const FixSpot *spot, const char *key)
{
    json_t *item;
    size_t i;
    json_array_foreach(list, i, item) {
        const char *id = json_string_value(json_object_get(item, "spot"));
        const char *line = json_string_value(json_object_get(item, key));
        if (id && line && strcmp(id, spot->id) == 0)
            text_add_item(out, "\n", line);
    }
}

static void write_trials(Text *out, const Fix *fix, const FixSpot *spot)
{
    text_add(out, spot->outcome == FIX_GONE ? "Simulated bots no longer have trouble here."
                                            : "An edit helps here.");
    const char *lead_in = " Simulated trials with trouble:";
    ARRAY_EACH(const Repair, repair, fix->made.repairs) {
        if (&fix->made.spots.items[repair->spot] != spot || repair->whole_graph)
            continue;
        text_format(out, "%s ", lead_in);
        write_repair_trials(out, repair);
        text_add(out, ".");
        lead_in = " With the next edit:";
    }
}

static json_t *spot_json(const Fix *fix, const FixSpot *spot, const SpotCause *cause,
                         json_t *reported)
{
    Text why = {0}, edits = {0}, replay = {0}, text = {0}, blame = {0};
    add_lines(&why, json_object_get(reported, "unfixed"), spot, "text");
    add_lines(&edits, json_object_get(reported, "edits"), spot, "edit");
    add_lines(&replay, json_object_get(reported, "unfixed"), spot, "replay_command");
    if (why.length)
        text_format(&text, "Bots %s stuck here: %s.", edits.length ? "still get" : "get",
                    why.bytes);
    else
        write_trials(&text, fix, spot);
    write_spot_cause(&blame, cause);
    if (blame.length)
        text_format(&text, " %s%s", why.length ? "" : "Before the edits: ", blame.bytes);
    json_t *object =
        json_pack("{sssssos[]ss?so}", "kind", why.length ? "not_fixed" : "helped", "severity",
                  why.length ? "warning" : "note", "text", json_text(text.bytes), "areas", "edits",
                  edits.bytes, "replay_command", json_text(replay.bytes));
    json_put_position(object, frame_out(&fix->experiment->frame, spot->at));
    text_free(&why);
    text_free(&edits);
    text_free(&replay);
    text_free(&blame);
    text_free(&text);
    return object;
}

void fix_write_page(const Fix *fix, const FixCauses *causes, const Result *result,
                    const Warnings *warnings, Text *out)
{
    const Experiment *experiment = fix->experiment;
    json_t *spots = json_array();
    size_t helped = 0; // they come first
    for (size_t i = 0; i < fix->made.spots.count; i++) {
        const FixSpot *spot = &fix->made.spots.items[i];
        json_array_insert_new(spots, spot_is_helped(fix, spot) ? helped++ : json_array_size(spots),
                              spot_json(fix, spot, &causes->spots.items[i], result->json));
    }

    mesh_page_write(&(MeshPage){"snag fix", "Spots, on the mesh as it was", result, spots,
                                experiment->map, experiment->mesh_file, experiment->origin.world,
                                warnings},
                    out);
    json_decref(spots);
}
