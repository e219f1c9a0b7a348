#include "study/check/check.h"

#include "ingest/maps/game_traits.h"
#include "ingest/trials/followers.h"
#include "navref/box_tree.h"
#include "navref/mesh/tile_set.h"
#include "study/check/merge.h"
#include "study/level/world_fit.h"

static const NavAgent PLAIN_BODY = {"a player", 32, 72, 36, 18};

static bool read_agents(CheckResult *checked, const NavFollower *follower, const CheckInput *input,
                        Error *error)
{
    const Frame *frame = &input->mesh->frame;
    agents_free(&checked->agents);
    checked->agents.follower = checked->subject.follower = follower;
    return (!input->config || agents_read(&checked->agents, input->config, frame, error)) &&
           (!input->scene || agents_read(&checked->agents, input->scene, frame, error));
}

// A check moves no bot, so the body of any follower will do.
static const NavFollower *follower_for_names(const Agents *agents, const Strings *names)
{
    ARRAY_EACH(char *const, name, *names) {
        Error unknown;
        if (!agents_find(agents, *name, &unknown) && agents_other_follower(agents, *name))
            return agents_other_follower(agents, *name);
    }
    return agents->follower;
}

// Checks measure by the crouched body, which for one that cannot crouch is the standing one.
static const NavAgent *with_crouch_height(Agents *agents, const NavAgent *agent)
{
    if (!agent || agent->crouch_height > 0)
        return agent;
    NavAgent *copy = mem_copy(agent, 1, agents->follower->agent_size);
    copy->name = mem_string(agent->name);
    copy->crouch_height = copy->height;
    ARRAY_PUSH(agents->defined, copy);
    return copy;
}

static bool choose_agents(CheckResult *checked, const CheckInput *input, Error *error)
{
    const MeshFile *mesh = input->mesh;
    const NavFollower *follower = checked->subject.follower;
    if (!follower) {
        ARRAY_PUSH(checked->judged, &PLAIN_BODY);
        return !input->agent ||
               FAIL(error, "%s: snag has no agents for the format %s" HINT "leave out --agent",
                    mesh->path, mesh->format);
    }
    Strings names = {0};
    strings_split(&names, input->agent ? input->agent : "", ',');
    bool ok = read_agents(checked, follower, input, error);
    const NavFollower *other = ok ? follower_for_names(&checked->agents, &names) : follower;
    if (other != follower && other->accepts(mesh->mesh))
        ok = read_agents(checked, other, input, error);
    size_t count = names.count ? names.count : 1;
    if (!names.count)
        agents_name_usual(follower, mesh, &names);
    for (size_t i = 0; ok && i < count; i++) {
        const NavAgent *agent = agents_find(&checked->agents, names.items[i], error);
        if (strings_find(&names, names.items[i]) == i)
            ARRAY_PUSH(checked->judged, with_crouch_height(&checked->agents, agent));
        ok = agent;
    }
    strings_free(&names);
    return ok;
}

static NavErosion erosion_of(const NavSubject *subject)
{
    const NavTileSet *set = subject->mesh->tiles;
    if (!set || !set->tile_count)
        return (NavErosion){0};
    const NavTileHeader *baked = set->tiles[0].header;
    NavErosion eroded = {NAV_METRES(baked->agent_radius), NAV_METRES(baked->agent_height),
                         NAV_METRES(baked->agent_radius), NAV_METRES(baked->agent_climb)};
    if (subject->follower && subject->follower->size_on)
        subject->follower->size_on(subject->mesh, subject->agent, &eroded.radius, &eroded.height);
    return eroded;
}

static NavSubject subject_for(const CheckResult *checked, size_t agent)
{
    NavSubject subject = checked->subject;
    subject.agent = checked->judged.items[agent];
    subject.eroded = erosion_of(&subject);
    return subject;
}

static void find_for_all_agents(CheckResult *checked)
{
    NavFindings *each = mem_zeroed(checked->judged.count, sizeof *each);
    for (size_t i = 0; i < checked->judged.count; i++) {
        NavSubject subject = subject_for(checked, i);
        if (!nav_check(&subject, &each[i]))
            mem_exhausted();
    }
    checked->findings = findings_merge(each, checked->judged.items, checked->judged.count);
    free(each);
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
    *checked =
        (CheckResult){mesh, .subject = {mesh->mesh, world, follower_for_mesh(mesh->mesh),
                                        &PLAIN_BODY, UNITS[mesh->frame.unit].size != 1,
                                        .omits_ladders = game_traits(mesh->game)->omits_ladders}};
    if (!mesh->mesh->area_count)
        return FAIL(error, "%s: this mesh has no areas" HINT "generate it again", mesh->path);
    if (!choose_agents(checked, input, error))
        return false;
    find_for_all_agents(checked);
    checked->subject = subject_for(checked, 0);
    if (!nav_graph_build(&checked->graph, &checked->subject))
        mem_exhausted();
    if (world)
        measure_spawns(checked);
    return true;
}

void check_result_free(CheckResult *checked)
{
    agents_free(&checked->agents);
    ARRAY_FREE(checked->judged);
    nav_graph_free(&checked->graph);
    nav_findings_free(&checked->findings);
    ARRAY_FREE(checked->spawns);
}

void check_result_warnings(const CheckResult *checked, Warnings *warnings)
{
    if (game_traits(checked->mesh->game)->omits_ladders)
        warn(warnings, "no_ladders",
             "%s: a GoldSrc mesh stores no ladders, so a ladder may lead out of what is listed as "
             "a trap, dead end or island. Look at each in the game.",
             checked->mesh->path);
    warn_of_world_misfit(checked->mesh, checked->subject.world, checked->subject.agent, warnings);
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
