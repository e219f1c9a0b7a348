#include "study/fix/patch.h"

#include "study/fix/effort.h"

Patch patch_original(const Experiment *experiment, NavFixSet fixes)
{
    Patch patch = {.edited.level = experiment->origin};
    patch.edited.level.fixes = fixes;
    return patch;
}

bool patch_extend(Patch *patch, const Experiment *experiment, const Patch *base, const Edits *more)
{
    *patch = patch_original(experiment, base->edited.level.fixes);
    ARRAY_EACH(const Edit, edit, base->edits)
        ARRAY_PUSH(patch->edits, *edit);
    ARRAY_EACH(const Edit, edit, *more)
        ARRAY_PUSH(patch->edits, *edit);
    Error refusal;
    if (patch->edits.count && !edited_level_open(&patch->edited, experiment, patch->edits.items,
                                                 patch->edits.count, NULL, &refusal)) {
        patch_free(patch);
        return false;
    }
    patch->edited.level.fixes = base->edited.level.fixes;
    return true;
}

bool edits_act_off_route(const Experiment *experiment, const Edit *edits, size_t count)
{
    for (const Edit *edit = edits; edit < edits + count; edit++)
        if (edit->kind == EDIT_SET || edit->kind == EDIT_CLEAR)
            return true;
    return !has_rectangles(experiment) || experiment->mesh_worlds.count;
}

uint32_t patch_id(const Patch *patch, uint32_t area)
{
    const AreaOrigin *origins = patch->edited.edited.areas;
    return origins ? origins[area].id : patch->edited.level.mesh->areas[area].id;
}

uint32_t patch_unused_id(const Patch *patch, const Experiment *experiment)
{
    uint32_t id = mesh_unused_id(experiment->origin.mesh);
    ARRAY_EACH(const Edit, edit, patch->edits) {
        uint32_t made = edit->kind == EDIT_ADD_NODE ? edit->id
                        : edit->kind == EDIT_SPLIT  ? edit->other
                                                    : 0;
        id = made < id ? id : made + 1;
    }
    return id;
}

void patch_free(Patch *patch)
{
    ARRAY_FREE(patch->edits);
    edited_level_free(&patch->edited);
}
