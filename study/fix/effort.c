#include "study/fix/effort.h"

// With this many areas, building the candidates takes about as long as trying them.
static const double BALANCED_AREAS = 600;

static const Heat GRAPH_HEATS[] = {{2, 10}, {4, 6}, {8, 4}};
static const Heat RECTANGLE_HEATS[] = {{1, 64}, {2, 28}, {4, 12}, {7, 7}, {12, 4}};

static const Effort FOR_GRAPHS = {
    .rounds = 5,
    .searches = 16,
    .failures = 2,
    .roamed = 1600,
    .strays = 500,
    .hops = 4,
    .areas = 3,
    .hops_back = 1,
    .heats = GRAPH_HEATS,
    .heat_count = COUNT_OF(GRAPH_HEATS),
};

static const Effort FOR_RECTANGLES = {
    .rounds = 6,
    .searches = 20,
    .failures = 5,
    .roamed = 400,
    .strays = 1400,
    .hops = 6,
    .areas = 6,
    .hops_back = 3,
    .grace_trials = 4,
    .heats = RECTANGLE_HEATS,
    .heat_count = COUNT_OF(RECTANGLE_HEATS),
};

bool has_rectangles(const Experiment *experiment)
{
    return experiment->origin.mesh->kind->has_sides;
}

const Effort *effort_for(const Experiment *experiment)
{
    return has_rectangles(experiment) ? &FOR_RECTANGLES : &FOR_GRAPHS;
}

size_t effort_rounds(const Experiment *experiment)
{
    size_t rounds = effort_for(experiment)->rounds;
    double share = 2 * BALANCED_AREAS / (BALANCED_AREAS + experiment->origin.mesh->area_count);
    return has_rectangles(experiment) && share < 1 ? (size_t)ceil(share * (double)rounds) : rounds;
}
