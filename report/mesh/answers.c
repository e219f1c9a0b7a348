#include "report/mesh/answers.h"

#include "navref/box_tree.h"
#include "report/render/numbers.h"
#include "study/level/place.h"

void written_mesh_report(Result *result, const NavMesh *mesh, const Frame *frame, const char *path)
{
    const NavTileSet *set = mesh->tiles;
    NavBox bounds = nav_box_around(
        (NavVec[]){frame_out(frame, mesh->bounds.min), frame_out(frame, mesh->bounds.max)}, 2);
    json_put(result->json, "path", json_text(path));
    json_put(result->json, "areas", json_count(mesh->area_count));
    json_put(result->json, "links", json_count(mesh->link_count));
    json_put(result->json, "tiles", set ? json_count(set->tile_count) : json_null());
    json_put(result->json, "min", json_position(bounds.min));
    json_put(result->json, "max", json_position(bounds.max));
    result->csv =
        table_from_json(result->json, (const char *[]){"path", "areas", "links", "tiles", NULL});

    Text text = {0};
    text_format(&text, "Wrote %s: %u area%s", path, mesh->area_count, plural(mesh->area_count));
    if (set)
        text_format(&text, " in %u tile%s", set->tile_count, plural(set->tile_count));
    text_add_char(&text, '.');
    document_take(&result->document, BLOCK_PARAGRAPH, &text);
}

void edge_report(Result *result, const NavEdgeHit *hit, bool is_ray, const Frame *frame)
{
    json_put(result->json, "hit", json_boolean(hit->hit));
    json_put_position(result->json, frame_out(frame, hit->point));
    json_put(result->json, "distance", json_rounded(frame_length_out(frame, hit->distance), 3));
    json_put(result->json, "normal",
             nav_length(hit->normal) > 0 && hit->hit
                 ? json_position(frame_direction_out(frame, hit->normal))
                 : json_null());
    result->csv = table_from_json(
        result->json, (const char *[]){"hit", "x", "y", "z", "distance", "normal", NULL});

    char *place = place_text(frame, hit->point);
    Text text = {0};
    text_format(&text, "%s %s, ",
                !is_ray    ? "The closest edge is at"
                : hit->hit ? "The ray meets an edge at"
                           : "The way is clear to",
                place);
    write_length(&text, hit->distance, frame);
    text_add(&text, " away.");
    document_take(&result->document, BLOCK_PARAGRAPH, &text);
    free(place);
}
