#include "study/trials/edited_level.h"

#include "navref/world/from_mesh.h"

static bool add_cut(EditedLevel *level, const Edit *cut, Error *error)
{
    const NavMesh *mesh = level->level.mesh;
    size_t before = level->cut_links.count;
    for (uint32_t i = 0; i < mesh->link_count; i++) {
        const NavLink *link = &mesh->links[i];
        if (link->to == NAV_NONE)
            continue;
        uint32_t from = mesh->areas[link->from].id, to = mesh->areas[link->to].id;
        if ((from == cut->id && to == cut->other) ||
            (cut->both_ways && from == cut->other && to == cut->id))
            ARRAY_PUSH(level->cut_links, i);
    }
    level->level.cut_links = level->cut_links.items;
    level->level.cut_link_count = (uint32_t)level->cut_links.count;
    return level->cut_links.count > before ||
           FAIL(error, "there is no such link" HINT "`snag nav nearest` gives the id at a place");
}

static bool makes_floor(const EditedMesh *edited)
{
    for (uint32_t i = 0; i < edited->file.mesh->area_count; i++)
        if (edited->areas[i].reshaped)
            return true;
    return false;
}

bool edited_level_open(EditedLevel *level, const Experiment *experiment, const Edit *edits,
                       size_t count, Warnings *warnings, Error *error)
{
    const NavLevel *origin = &experiment->origin;
    *level = (EditedLevel){.level = {.mesh = origin->mesh, .world = origin->world}};
    size_t cuts = 0;
    for (; !experiment->mesh_file->writer && cuts < count && edits[cuts].kind == EDIT_CUT; cuts++)
        if (!add_cut(level, &edits[cuts], error))
            return edit_blame(&edits[cuts], error);
    if (cuts && cuts == count)
        return true;
    if (!mesh_edit(experiment->mesh_file, edits, count, &level->edited, warnings, error))
        return false;
    level->level.mesh = level->edited.file.mesh;
    if (experiment->mesh_worlds.count && makes_floor(&level->edited)) {
        level->level.world = level->world = nav_world_from_mesh(level->level.mesh);
        if (!level->world)
            mem_exhausted();
    }
    return true;
}

void edited_level_free(EditedLevel *level)
{
    edited_mesh_free(&level->edited);
    ARRAY_FREE(level->cut_links);
    nav_world_free(level->world);
    *level = (EditedLevel){0};
}
