#include "study/check/check.h"

#include "core/suggest.h"
#include "ingest/trials/followers.h"
#include "navref/box_tree.h"

// With this share of the areas in solid or over nothing, the world is not the mesh's.
static const double MOST_MISPLACED = 0.25;

static const NavAgent PLAIN_BODY = {"a player", 32, 72, 36, 18};

static bool choose_agent(Checkup *checkup, const CheckInput *input, Error *error)
{
    const MeshFile *mesh = input->mesh;
    const NavFollower *follower = checkup->subject.follower;
    if (!follower)
        return !input->agent ||
               FAIL(error, "%s: snag has no agents for the format %s" MEND "leave out --agent",
                    mesh->path, mesh->format);
    checkup->agents.follower = follower;
    if ((input->config && !agents_read(&checkup->agents, input->config, &mesh->frame, error)) ||
        (input->scene && !agents_read(&checkup->agents, input->scene, &mesh->frame, error)))
        return false;
    Strings usual = {0};
    agents_name_usual(follower, mesh, &usual);
    checkup->subject.agent =
        agents_find(&checkup->agents, input->agent ? input->agent : usual.items[0], error);
    strings_free(&usual);
    return checkup->subject.agent;
}

static void measure_spawns(Checkup *checkup)
{
    const NavWorld *world = checkup->subject.world;

    for (uint32_t i = 0; i < world->spawn_count; i++) {
        NavSpawnReach spawn;
        if (!nav_spawn_reach(&checkup->graph, &world->spawns[i], &spawn))
            mem_exhausted();
        ARRAY_PUSH(checkup->spawns, spawn);
    }
}

bool checkup_run(Checkup *checkup, const CheckInput *input, Error *error)
{
    const MeshFile *mesh = input->mesh;
    const NavWorld *world = input->world && !input->world->approximated ? input->world : NULL;
    *checkup = (Checkup){mesh, .subject = {mesh->mesh, world, follower_for_mesh(mesh->mesh),
                                           &PLAIN_BODY, mesh->frame.metres}};
    if (!mesh->mesh->area_count)
        return FAIL(error, "%s: this mesh has no areas" MEND "generate it again", mesh->path);
    if (!choose_agent(checkup, input, error))
        return false;
    if (!nav_check(&checkup->subject, &checkup->findings) ||
        !nav_graph_build(&checkup->graph, &checkup->subject))
        mem_exhausted();
    if (world)
        measure_spawns(checkup);
    return true;
}

void checkup_free(Checkup *checkup)
{
    agents_free(&checkup->agents);
    nav_graph_free(&checkup->graph);
    nav_findings_free(&checkup->findings);
    ARRAY_FREE(checkup->spawns);
}

void checkup_warnings(const Checkup *checkup, Warnings *warnings)
{
    const NavMesh *mesh = checkup->subject.mesh;
    const NavWorld *world = checkup->subject.world;
    if (checkup->mesh->game == GAME_GOLDSRC)
        warn(warnings, "no_ladders",
             "%s: a GoldSrc mesh stores no ladders, so a ladder may lead out of what is listed as "
             "a trap, dead end or island. Look at each in the game.",
             checkup->mesh->path);
    size_t misplaced = 0;
    for (uint32_t i = 0; world && i < mesh->area_count; i++) {
        const NavAgent *agent = checkup->subject.agent;
        NavVec feet = mesh->areas[i].center;
        NavTrace trace = nav_world_trace(world, (NavBox){0}, nav_raised(feet, agent->height / 2),
                                         nav_raised(feet, -agent->height), NAV_BLOCKS_BODY);
        misplaced += trace.all_solid || (trace.fraction == 1 && !mesh->waypoints);
    }
    if ((double)misplaced > MOST_MISPLACED * mesh->area_count)
        warn(warnings, "world_mismatch",
             "%s: %zu of its %u areas are not on the world's floor, so findings against the world "
             "mean little. Check that both are of the same version of the same map.",
             checkup->mesh->path, misplaced, mesh->area_count);
}

const NavSpawnReach *checkup_worst_spawn(const Checkup *checkup)
{
    const NavSpawnReach *worst = NULL;
    ARRAY_EACH(const NavSpawnReach, spawn, checkup->spawns) {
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
        error_set(error, "%s: no finding is of the kind '%.60s'" MEND "%s", origin, kind,
                  suggest_advice(&suggestion));
    suggest_free(&suggestion);
    return *check;
}
