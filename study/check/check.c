#include "study/check/check.h"

#include "core/suggest.h"
#include "ingest/trials/followers.h"
#include "navref/box_tree.h"

// With this share of the areas in solid or over nothing, the world is not the mesh's.
static const double MOST_MISPLACED = 0.25;

static const NavAgent PLAIN_BODY = {"a player", 32, 72, 36, 18};

static bool choose_agent(CheckResult *checked, const CheckInput *input, Error *error)
{
    const MeshFile *mesh = input->mesh;
    const NavFollower *follower = checked->subject.follower;
    if (!follower)
        return !input->agent ||
               FAIL(error, "%s: snag has no agents for the format %s" HINT "leave out --agent",
                    mesh->path, mesh->format);
    checked->agents.follower = follower;
    if ((input->config && !agents_read(&checked->agents, input->config, &mesh->frame, error)) ||
        (input->scene && !agents_read(&checked->agents, input->scene, &mesh->frame, error)))
        return false;
    Strings usual = {0};
    agents_name_usual(follower, mesh, &usual);
    checked->subject.agent =
        agents_find(&checked->agents, input->agent ? input->agent : usual.items[0], error);
    strings_free(&usual);
    return checked->subject.agent;
}

static void measure_spawns(CheckResult *checked)
{
    const NavWorld *world = checked->subject.world;

    for (uint32_t i = 0; i < world->spawn_count; i++) {
        NavSpawnReach spawn;
        if (!nav_spawn_reach(&checked->graph, &world->spawns[i], &spawn))
            mem_exhausted();
        ARRAY_PUSH(checked->spawns, spawn);
    }
}

bool check_mesh(CheckResult *checked, const CheckInput *input, Error *error)
{
    const MeshFile *mesh = input->mesh;
    const NavWorld *world = input->world && !input->world->approximated ? input->world : NULL;
    *checked = (CheckResult){mesh, .subject = {mesh->mesh, world, follower_for_mesh(mesh->mesh),
                                               &PLAIN_BODY, mesh->frame.metres}};
    if (!mesh->mesh->area_count)
        return FAIL(error, "%s: this mesh has no areas" HINT "generate it again", mesh->path);
    if (!choose_agent(checked, input, error))
        return false;
    if (!nav_check(&checked->subject, &checked->findings) ||
        !nav_graph_build(&checked->graph, &checked->subject))
        mem_exhausted();
    if (world)
        measure_spawns(checked);
    return true;
}

void check_result_free(CheckResult *checked)
{
    agents_free(&checked->agents);
    nav_graph_free(&checked->graph);
    nav_findings_free(&checked->findings);
    ARRAY_FREE(checked->spawns);
}

void check_result_warnings(const CheckResult *checked, Warnings *warnings)
{
    const NavMesh *mesh = checked->subject.mesh;
    const NavWorld *world = checked->subject.world;
    if (checked->mesh->game == GAME_GOLDSRC)
        warn(warnings, "no_ladders",
             "%s: a GoldSrc mesh stores no ladders, so a ladder may lead out of what is listed as "
             "a trap, dead end or island. Look at each in the game.",
             checked->mesh->path);
    size_t misplaced = 0;
    for (uint32_t i = 0; world && i < mesh->area_count; i++) {
        const NavAgent *agent = checked->subject.agent;
        NavVec feet = mesh->areas[i].center;
        NavTrace trace = nav_world_trace(world, (NavBox){0}, nav_raised(feet, agent->height / 2),
                                         nav_raised(feet, -agent->height), NAV_BLOCKS_BODY);
        misplaced += trace.all_solid || (trace.fraction == 1 && mesh->kind->has_surface);
    }
    if ((double)misplaced > MOST_MISPLACED * mesh->area_count)
        warn(warnings, "world_mismatch",
             "%s: %zu of its %u areas are not on the world's floor, so findings against the world "
             "mean little. Check that both are of the same version of the same map.",
             checked->mesh->path, misplaced, mesh->area_count);
}

const NavSpawnReach *check_result_worst_spawn(const CheckResult *checked)
{
    const NavSpawnReach *worst = NULL;
    ARRAY_EACH(const NavSpawnReach, spawn, checked->spawns) {
        if (!worst || spawn->reach.areas < worst->reach.areas)
            worst = spawn;
    }
    return worst;
}

static float distance_to_box(const NavBox *box, NavVec place)
{
    return nav_distance(place, nav_box_closest(box, place));
}

float finding_distance(const NavFinding *finding, const NavMesh *mesh, NavVec place)
{
    float distance = distance_to_box(&finding->extent, place);
    for (uint32_t i = 0; finding->check->fills_areas && i < finding->area_count; i++)
        distance = fminf(distance, distance_to_box(&mesh->areas[finding->areas[i]].bounds, place));
    return distance;
}

const NavCheck *check_named(const char *kind, const char *origin, Error *error)
{
    Suggestion suggestion = {.typed = kind};
    const NavCheck *const *check = NAV_CHECKS;
    for (; *check && strcmp((*check)->kind, kind) != 0; check++)
        suggest_offer(&suggestion, (*check)->kind);
    if (!*check)
        error_set(error, "%s: no finding is of the kind '%.60s'" HINT "%s", origin, kind,
                  suggest_advice(&suggestion));
    suggest_free(&suggestion);
    return *check;
}
