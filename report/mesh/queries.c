#include "report/mesh/queries.h"

#include "report/render/numbers.h"
#include "study/level/place.h"

static const char *const STATUS_NAMES[] = {
    [NAV_ROUTE_NONE] = "none", [NAV_ROUTE_PARTIAL] = "partial", [NAV_ROUTE_COMPLETE] = "complete"};

static json_t *json_length(const Frame *frame, float length)
{
    return json_rounded(frame_length_out(frame, length), 3);
}

static void add_route_summary(Document *document, const NavRoute *route,
                              const Experiment *experiment)
{
    Text text = {0};
    const char *agent = experiment->agents.items[0]->name;
    if (route->status == NAV_ROUTE_NONE) {
        text_format(&text,
                    "No path for %s: there is no area at the start, or no ground at the goal. "
                    "`snag nav nearest` finds the nearest point of the mesh.",
                    agent);
    } else {
        text_format(&text, "A %s path for %s: %u waypoints, ", STATUS_NAMES[route->status], agent,
                    route->count);
        write_length(&text, nav_route_length(route), &experiment->frame);
        text_add(&text, route->status == NAV_ROUTE_PARTIAL
                            ? ". The planner did not get to the goal's area."
                            : ".");
    }
    if (route->count && experiment->origin.world->approximated)
        text_add(&text, " Without --world, the points of a drop allow for no walls or ledges.");
    document_take(document, BLOCK_PARAGRAPH, &text);
}

void route_report(Result *result, const NavRoute *route, const Experiment *experiment)
{
    const NavMesh *mesh = experiment->origin.mesh;
    json_t *points = json_array(), *waypoints = json_array();
    Table table = TABLE({"waypoint", CELL_TEXT}, {"at", CELL_CODE}, {"into area", CELL_NUMBER});
    for (const NavRoutePoint *point = route->points; point < route->points + route->count;
         point++) {
        NavVec game = frame_out(&experiment->frame, point->position);
        json_t *waypoint = json_object();
        json_put(waypoint, "kind", json_text(point->kind));
        json_put_position(waypoint, game);
        json_put(waypoint, "area", json_count(mesh->areas[point->area].id));
        json_add(waypoints, waypoint);
        json_add(points, json_position(game));

        table_cell(&table, "%s", point->kind);
        table_place(&table, &experiment->frame, point->position);
        table_cell(&table, "%u", mesh->areas[point->area].id);
    }
    add_route_summary(&result->document, route, experiment);
    document_table(&result->document, &table);
    result->csv = table_from_json(waypoints, (const char *[]){"kind", "x", "y", "z", "area", NULL});
    json_put(result->json, "status", json_text(STATUS_NAMES[route->status]));
    json_put(result->json, "length",
             route->count ? json_length(&experiment->frame, nav_route_length(route)) : json_null());
    json_put(result->json, "points", points);
    json_put(result->json, "waypoints", waypoints);
}

void nearest_report(Result *result, NavNearest nearest, const MeshFile *mesh)
{
    uint32_t id = mesh->mesh->areas[nearest.index].id;
    json_put(result->json, "area", json_count(id));
    json_put_position(result->json, frame_out(&mesh->frame, nearest.point));
    json_put(result->json, "distance", json_length(&mesh->frame, nearest.distance));

    result->csv =
        table_from_json(result->json, (const char *[]){"area", "x", "y", "z", "distance", NULL});

    char *place = place_text(&mesh->frame, nearest.point);
    Text text = {0};
    text_format(&text, "%s %u, at %s, ", mesh->mesh->kind->has_surface ? "Area" : "Waypoint", id,
                place);
    write_length(&text, nearest.distance, &mesh->frame);
    text_add(&text, " away.");
    document_take(&result->document, BLOCK_PARAGRAPH, &text);
    free(place);
}
