#include "study/fix/diff_gates.h"

#include "ingest/trials/followers.h"
#include "study/fix/effort.h"
#include "study/mesh/diff.h"

static bool edits_rectangles(const Patch *patch, const Experiment *experiment)
{
    return has_rectangles(experiment) && patch->edited.edited.areas;
}

// The checks know only the agents of the mesh's usual follower.
bool check_for_agents(CheckResult *checked, const MeshFile *mesh, const Experiment *experiment)
{
    CheckInput input = {mesh, .world = experiment->given_world};
    Text names = {0};
    if (experiment->follower == follower_for_mesh(mesh->mesh)) {
        ARRAY_EACH(const NavAgent *const, agent, experiment->agents)
            text_add_item(&names, ",", (*agent)->name);
        input = (CheckInput){mesh, input.world, experiment->agent_files[0],
                             experiment->agent_files[1], names.bytes};
    }
    Error refusal;
    bool ok = check_mesh(checked, &input, &refusal);
    text_free(&names);
    return ok;
}

bool patch_passes_diff(const Patch *patch, const Experiment *experiment)
{
    if (!edits_rectangles(patch, experiment))
        return true;
    CheckResult before = {0}, after = {0};
    bool passes = check_for_agents(&before, experiment->mesh_file, experiment) &&
                  check_for_agents(&after, &patch->edited.edited.file, experiment);
    if (passes) {
        MeshDiff diff = mesh_diff(&before, &after);
        passes = !diff.revisions[ARM_BASE].reach.count;
        ARRAY_EACH(const NavFinding *const, finding, diff.revisions[ARM_CHANGE].findings)
            passes &= (*finding)->severity != NAV_ERROR;
        mesh_diff_free(&diff);
    }
    check_result_free(&before);
    check_result_free(&after);
    return passes;
}

bool patch_loses_floor(const Patch *patch, const Experiment *experiment)
{
    const NavMesh *original = experiment->origin.mesh;
    const EditedMesh *edited = &patch->edited.edited;
    for (uint32_t i = 0; edits_rectangles(patch, experiment) && i < original->area_count; i++) {
        uint32_t now = edited->kept_areas[i];
        if ((now == NAV_NONE || edited->areas[now].reshaped) &&
            area_standing_for(edited->file.mesh, original->areas[i].center) == NAV_NONE)
            return true;
    }
    return false;
}
