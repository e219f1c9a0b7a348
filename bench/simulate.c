// Times all of `check --simulate` on one thread, from reading the files on. Its peer is the game
// itself, which takes a second to play a second.
#include "study/simulate/simulation.h"

#include <stdio.h>
#include <time.h>

enum { TIMED_PASSES = 5 };

typedef struct {
    double processor_seconds, simulated_seconds;
    size_t crossings, bots;
} Pass;

static bool timed_pass(const char *mesh, const char *world, Pass *pass, Error *error)
{
    clock_t start = clock();
    Warnings warnings = {0};
    LoadedLevel loaded = {0};
    Simulation simulation = {0};
    CheckResult checked = {0};
    CheckFilter all = {0};
    SimulationOptions options = {
        .repeats = 1, .ladder_bots = 1, .checked = &checked, .filter = &all, .seed = 1, .jobs = 1};
    strings_split(&options.agents, "recon,assault,support", ',');
    MapCache *map_cache = map_cache_open(&(MapCacheOptions){.world = world}, error);
    bool ok = map_cache && loaded_level_open(&loaded, mesh, NULL, map_cache, &warnings, error) &&
              check_mesh(&checked, &(CheckInput){loaded.mesh, .world = loaded.world}, error);
    options.matches = ok ? roaming_usual_matches(loaded.mesh->mesh) : 0;
    ok = ok && simulation_run(&simulation, &loaded, 1, &(Ini){0}, &options, error);
    *pass = (Pass){.processor_seconds = (double)(clock() - start) / CLOCKS_PER_SEC};
    ARRAY_EACH(const CrossingResult, crossed, simulation.arms[ARM_BASE].crossings) {
        pass->crossings += crossed->bots > 0;
        pass->bots += crossed->bots;
        pass->simulated_seconds += crossed->seconds;
    }
    const RoamingPrice *roaming = &simulation.arms[ARM_BASE].roaming;
    pass->simulated_seconds +=
        (double)(roaming->matches.count * roaming->bots) * ROAMING_MATCH_SECONDS;
    simulation_free(&simulation);
    check_result_free(&checked);
    strings_free(&options.agents);
    loaded_level_free(&loaded);
    map_cache_free(map_cache);
    warnings_free(&warnings);
    return ok;
}

static int by_time(const void *a, const void *b)
{
    return COMPARE(((const Pass *)a)->processor_seconds, ((const Pass *)b)->processor_seconds);
}

int main(int count, char **arguments)
{
    if (count != 3) {
        fputs("usage: bench-simulate MESH MAP\n", stderr);
        return 2;
    }
    Pass passes[TIMED_PASSES];
    Error error;
    for (size_t i = 0; i < TIMED_PASSES; i++) {
        if (!timed_pass(arguments[1], arguments[2], &passes[i], &error)) {
            fprintf(stderr, "bench-simulate: %s\n", error.text);
            return 2;
        }
    }
    qsort(passes, TIMED_PASSES, sizeof *passes, by_time);
    const Pass *median = &passes[TIMED_PASSES / 2];
    printf("%zu links and ladder directions, %zu bots, %.0f simulated s\n", median->crossings,
           median->bots, median->simulated_seconds);
    printf("%.2f processor s (median of %d, from %.2f to %.2f): %.0f times real time\n",
           median->processor_seconds, TIMED_PASSES, passes[0].processor_seconds,
           passes[TIMED_PASSES - 1].processor_seconds,
           median->simulated_seconds / median->processor_seconds);
    return 0;
}
