#include "report/mesh/waypoints.h"

#include "navref/world/quake.h"

static void add_links(Result *result, const NavMesh *graph)
{
    size_t counts[NAV_LINK_DOOR_JUMP + 1] = {0};
    for (uint32_t i = 0; i < graph->link_count; i++)
        counts[graph->links[i].kind]++;
    json_t *kinds = json_object();
    Text words = {0};
    for (NavLinkKind kind = 0; kind < COUNT_OF(counts); kind++) {
        if (!counts[kind])
            continue;
        json_put(kinds, nav_link_kind_name(kind), json_count(counts[kind]));
        text_format(&words, "%s%zu %s", words.length ? ", " : "Links: ", counts[kind],
                    nav_link_kind_name(kind));
    }
    text_add(&words, words.length ? "." : "");
    document_take(&result->document, BLOCK_ITEM, &words);
    json_put(result->json, "link_kinds", kinds);
}

static void add_reach(Result *result, const Generated *generated)
{
    const NavSpawn *spawn = generated->worst_spawn;
    uint32_t nodes = generated->made.mesh->area_count;
    json_put(result->json, "worst_reach",
             json_finite(spawn ? (double)generated->reached / nodes : NAN));
    if (spawn) {
        NavVec at = nav_raised(spawn->position, NAV_QUAKE_ORIGIN_HEIGHT);
        document_add(&result->document, BLOCK_ITEM,
                     "The worst spawn, at %.0f,%.0f,%.0f, reaches %u of the nodes (%.0f %%).", at.x,
                     at.y, at.z, generated->reached, floor(100.0 * generated->reached / nodes));
    } else {
        document_add(&result->document, BLOCK_ITEM, "The map has no spawn to measure reach from.");
    }
    json_t *barriers = json_array();
    Text names = {0};
    ARRAY_EACH(const NavPart *const, part, generated->barriers) {
        json_add(barriers, json_text((*part)->name));
        text_add_item(&names, ", ", (*part)->name);
    }
    if (names.length)
        document_add(&result->document, BLOCK_ITEM, "Doors and movers where that reach ends: %s.",
                     text_string(&names));
    text_free(&names);
    json_put(result->json, "barriers", barriers);
}

void waypoints_report(Result *result, const Generated *generated, const char *output_path)
{
    static const char *const COLUMNS[] = {"nodes",     "links",       "samples",
                                          "overhangs", "worst_reach", NULL};
    const NavWaypoints *made = &generated->made;
    document_add(&result->document, BLOCK_PARAGRAPH, "Wrote %s: %u node%s and %u link%s.",
                 output_path, made->mesh->area_count, plural(made->mesh->area_count),
                 made->mesh->link_count, plural(made->mesh->link_count));
    document_add(&result->document, BLOCK_ITEM,
                 "Seated among %u samples of floor; the bottom check dropped %u more.",
                 made->samples, made->overhangs);
    if (made->thinned)
        document_add(&result->document, BLOCK_ITEM,
                     "%u more node%s left out, to keep within --most-nodes.", made->thinned,
                     made->thinned == 1 ? " was" : "s were");
    json_put(result->json, "thinned", json_count(made->thinned));
    json_put(result->json, "nodes", json_count(made->mesh->area_count));
    json_put(result->json, "links", json_count(made->mesh->link_count));
    json_put(result->json, "samples", json_count(made->samples));
    json_put(result->json, "overhangs", json_count(made->overhangs));
    add_links(result, made->mesh);
    add_reach(result, generated);

    result->csv = table_from_json(result->json, COLUMNS);
}
