#include "report/check/check.h"
#include "report/render/numbers.h"
#include "report/simulate/simulation.h"

static double weight_of(const Simulation *simulation, const SimulatedSpot *spot)
{
    const SpotCounts *counts = &spot->counts[spot->arm];
    return simulation->matches ? counts->seconds_lost : (double)counts->troubled;
}

static MapMark mark_spot(const Simulation *simulation, size_t index, double heaviest)
{

    const SimulatedSpot *spot = &simulation->spots.items[index];
    const SpotCounts *counts = &spot->counts[simulation->arm_count - 1];
    Text note = {0};
    if (spot->group)
        write_what_happens(&note, simulation, spot);
    else if (counts->episodes)
        text_format(&note, "%.1f s per match, %zu episode%s", counts->seconds_lost,
                    counts->episodes, plural(counts->episodes));
    else
        text_format(&note, "%zu had trouble, %zu did not arrive", counts->troubled, counts->lost);
    char *title = simulation_spot_id(simulation, spot), *words = text_take(&note);
    double weight = weight_of(simulation, spot) / heaviest;
    return (MapMark){spot->at, index + 1, weight, SEVERITY_COLOURS[spot->severity], title, words};
}

Figure simulation_figure(const Simulation *simulation, size_t top)
{
    const SimulationArm *last = &simulation->arms[simulation->arm_count - 1];
    double heaviest = 1;
    ARRAY_EACH(const SimulatedSpot, spot, simulation->spots)
        heaviest = fmax(heaviest, weight_of(simulation, spot));
    MapMarks marks = {0};
    for (size_t i = 0; i < count_shown(simulation->spots.count, top); i++)
        ARRAY_PUSH(marks, mark_spot(simulation, i, heaviest));

    char *subtitle = mem_format("simulated, %s", last->name);
    Figure figure = map_figure(&(MapPicture){
        .title = last->experiment.map,
        .subtitle = subtitle,
        .frame = last->mesh->frame,
        .mesh = last->level.mesh,
        .world = last->level.world,
        .marks = marks,
    });
    free(subtitle);
    map_marks_free(&marks);
    return figure;
}
