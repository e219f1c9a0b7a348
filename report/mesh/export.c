#include "report/mesh/export.h"

#include "report/render/json.h"

void mesh_export_obj(const NavMesh *mesh, const Frame *game, Text *out)
{
    // It stays in the mesh file's axes, so that the same --axes fit it.
    const Frame *frame =
        &(Frame){game->y_up, .unit = game->unit, .origin_height = game->origin_height};
    text_format(out, "# up=%s\n# units=%s\ng navmesh\n", frame->y_up ? "y" : "z",
                frame_unit(frame));
    for (uint32_t i = 0; i < mesh->corner_count; i++) {
        NavVec corner = frame_out(frame, mesh->corners[i]);
        text_format(out, "v %.7g %.7g %.7g\n", corner.x + 0.0, corner.y + 0.0, corner.z + 0.0);
    }
    for (uint32_t i = 0; i < mesh->area_count; i++) {
        text_add(out, mesh->kind->has_surface ? "f" : "p");
        for (uint32_t corner = 1; corner <= mesh->areas[i].corner_count; corner++)
            text_format(out, " %u", mesh->areas[i].first_corner + corner);
        text_add_char(out, '\n');
    }
    for (uint32_t i = 0; !mesh->kind->has_surface && i < mesh->link_count; i++)
        if (mesh->links[i].to != NAV_NONE)
            text_format(out, "l %u %u\n", mesh->links[i].from + 1, mesh->links[i].to + 1);
}

static json_t *json_area_id(const NavMesh *mesh, uint32_t area)
{
    return area == NAV_NONE ? json_null() : json_count(mesh->areas[area].id);
}

static json_t *json_areas(const NavMesh *mesh, const Frame *frame)
{
    json_t *areas = json_array();
    for (uint32_t i = 0; i < mesh->area_count; i++) {
        const NavArea *area = &mesh->areas[i];
        json_t *object = json_object(), *corners = json_array();
        for (uint32_t corner = 0; corner < area->corner_count; corner++)
            json_add(corners,
                     json_position(frame_out(frame, mesh->corners[area->first_corner + corner])));
        json_put(object, "id", json_count(area->id));
        json_put(object, "attributes", json_count(area->attributes));
        json_put(object, "corners", corners);
        json_add(areas, object);
    }
    return areas;
}

static json_t *json_links(const NavMesh *mesh, const Frame *frame)
{
    json_t *links = json_array();
    for (uint32_t i = 0; i < mesh->link_count; i++) {
        const NavLink *link = &mesh->links[i];
        json_t *object = json_object();
        json_put(object, "from", json_area_id(mesh, link->from));
        json_put(object, "to", json_area_id(mesh, link->to));
        json_put(object, "kind", json_text(nav_link_kind_name(link->kind)));
        json_put(object, "start", json_position(frame_out(frame, link->start)));
        json_put(object, "end", json_position(frame_out(frame, link->end)));
        json_add(links, object);
    }
    return links;
}

static json_t *json_ladders(const NavMesh *mesh, const Frame *frame)
{
    json_t *ladders = json_array();
    for (uint32_t i = 0; i < mesh->ladder_count; i++) {
        json_t *object = json_object();
        json_put(object, "id", json_count(mesh->ladders[i].id));
        json_put(object, "bottom", json_position(frame_out(frame, mesh->ladders[i].bottom)));
        json_put(object, "top", json_position(frame_out(frame, mesh->ladders[i].top)));
        json_add(ladders, object);
    }
    return ladders;
}

void mesh_export_json(const NavMesh *mesh, const Frame *frame, Text *out)
{
    json_t *body = json_object();
    json_put(body, "up", json_text(frame_axis_name(frame, 2)));
    json_put(body, "units", json_text(frame_unit(frame)));
    json_put(body, "areas", json_areas(mesh, frame));
    json_put(body, "links", json_links(mesh, frame));
    json_put(body, "ladders", json_ladders(mesh, frame));
    render_json(body, &(Warnings){0}, out);
    json_decref(body);
}
