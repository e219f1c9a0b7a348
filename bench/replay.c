// Runs seeded routes across a real map. Prints how they ended, and the simulated seconds for each
// second of processor time. With --failures, also lists the routes that did not arrive.
#include "ingest/maps/world_file.h"
#include "ingest/trials/agents.h"
#include "ingest/trials/followers.h"
#include "navref/trial/errand.h"
#include "stats/infer/distribution.h"

#include <stdio.h>
#include <time.h>

enum { ROUTES = 200, TIMED_PASSES = 9 };

typedef struct {
    const NavFollower *follower;
    NavLevel level;
    const NavAgent *agent;
    NavErrand errands[ROUTES];
    NavResult results[ROUTES];
} Bench;

// Planning is part of a trial, so it is timed too. Reading the map is not.
static double timed_pass(Bench *bench)
{
    clock_t start = clock();
    double simulated = 0;
    for (uint32_t i = 0; i < ROUTES; i++) {
        NavBotSetup bot = nav_errand_bot(&bench->errands[i], bench->agent);
        NavTrialSetup setup = {.follower = bench->follower,
                               .level = bench->level,
                               .bots = &bot,
                               .bot_count = 1,
                               .seed = i};
        if (!nav_trial_run(&setup, &bench->results[i]))
            mem_exhausted();
        simulated += bench->results[i].seconds;
    }
    return simulated * CLOCKS_PER_SEC / (double)(clock() - start);
}

static void print_failures(const Bench *bench)
{
    for (size_t i = 0; i < ROUTES; i++) {
        const NavResult *result = &bench->results[i];
        NavVec from = bench->errands[i].start.position, to = bench->errands[i].goal.position;
        if (result->outcome != NAV_REACHED)
            printf("  %s at %.0f,%.0f,%.0f: --from %.1f,%.1f,%.1f --to %.1f,%.1f,%.1f\n",
                   nav_outcome_name(result->outcome), result->end.x, result->end.y, result->end.z,
                   from.x, from.y, from.z, to.x, to.y, to.z);
    }
}

static bool measure(Bench *bench, const char *map, Error *error)
{
    NavRandom random = {1};
    for (size_t i = 0; i < ROUTES; i++)
        if (!nav_errand_draw(bench->follower, &bench->level, bench->agent, &random,
                             &bench->errands[i]))
            return FAIL(error, "%s: no two areas are connected", map);
    double rates[TIMED_PASSES];
    for (size_t i = 0; i < TIMED_PASSES; i++)
        rates[i] = timed_pass(bench);
    size_t counts[NAV_OUTCOME_COUNT] = {0};
    for (size_t i = 0; i < ROUTES; i++)
        counts[bench->results[i].outcome]++;
    printf("%s, %s: %.0f times real time (median of %d passes); of %d routes,", map,
           bench->agent->name, median_of(rates, TIMED_PASSES), TIMED_PASSES, ROUTES);
    for (int outcome = 0; outcome < NAV_OUTCOME_COUNT; outcome++)
        if (counts[outcome])
            printf(" %zu %s", counts[outcome], nav_outcome_name((NavOutcome)outcome));
    putchar('\n');
    return true;
}

static bool prepare(Bench *bench, const MeshFile *mesh, const WorldFile *world, const char *agent,
                    Error *error)
{
    bench->follower = follower_for_mesh(mesh->mesh);
    if (!bench->follower)
        return FAIL(error, "%s: no follower runs on this kind of mesh", mesh->path);
    bench->level = (NavLevel){.mesh = mesh->mesh, .world = world->world};
    bench->agent = agents_find(&(Agents){.follower = bench->follower}, agent, error);
    return bench->agent != NULL;
}

int main(int count, char **arguments)
{
    bool lists_failures = count == 5 && strcmp(arguments[4], "--failures") == 0;
    if (count != 4 && !lists_failures) {
        fputs("usage: bench-replay MESH WORLD AGENT [--failures]\n", stderr);
        return 2;
    }
    static Bench bench;
    MeshFile mesh = {0};
    WorldFile world = {0};
    Warnings warnings = {0};
    Error error;
    bool ok = mesh_file_read(arguments[1], &mesh, &warnings, &error) &&
              world_file_read(arguments[2], &mesh.frame, &world, &warnings, &error) &&
              prepare(&bench, &mesh, &world, arguments[3], &error) &&
              measure(&bench, arguments[2], &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.text);
    else if (lists_failures)
        print_failures(&bench);
    warnings_free(&warnings);
    world_file_free(&world);
    mesh_file_free(&mesh);
    return ok ? 0 : 2;
}
