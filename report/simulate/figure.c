#include "report/figure/map_figure.h"
#include "report/simulate/simulation.h"

static double weight_of(const Simulation *simulation, const SimulatedSpot *spot)
{
    const SpotCounts *counts = &spot->counts[spot->arm];
    return simulation->matches ? counts->seconds_lost : (double)counts->troubled;
}

static MapMark mark_spot(const Simulation *simulation, size_t index, double heaviest,
                         Strings *texts)
{
    const char *const colours[NAV_SEVERITY_COUNT] = {COLOUR_BAD, COLOUR_PLAIN, COLOUR_GOOD};
    const SimulatedSpot *spot = &simulation->spots.items[index];
    const SpotCounts *counts = &spot->counts[simulation->arm_count - 1];
    Text note = {0};
    if (spot->group)
        write_what_happens(&note, simulation, spot);
    else if (counts->episodes)
        text_format(&note, "%.1f s per match, %zu episode%s", counts->seconds_lost,
                    counts->episodes, plural(counts->episodes));
    else
        text_format(&note, "%zu troubled, %zu lost", counts->troubled, counts->lost);
    char *title = simulation_spot_id(simulation, spot), *words = text_take(&note);
    ARRAY_PUSH(*texts, title);
    ARRAY_PUSH(*texts, words);
    double weight = weight_of(simulation, spot) / heaviest;
    return (MapMark){spot->at, index + 1, weight, colours[spot->severity], title, words};
}

Figure simulation_figure(const Simulation *simulation, size_t top)
{
    const SimulationArm *last = &simulation->arms[simulation->arm_count - 1];
    double heaviest = 1;
    ARRAY_EACH(const SimulatedSpot, spot, simulation->spots)
        heaviest = fmax(heaviest, weight_of(simulation, spot));
    ARRAY(MapMark) marks = {0};
    Strings texts = {0};
    for (size_t i = 0; i < simulation_spots_shown(simulation, top); i++)
        ARRAY_PUSH(marks, mark_spot(simulation, i, heaviest, &texts));

    char *subtitle = mem_format("simulated, %s", last->name);
    Figure figure = map_figure(&(MapPicture){
        .title = last->experiment.map,
        .subtitle = subtitle,
        .frame = last->mesh->frame,
        .mesh = last->level.mesh,
        .world = last->level.world->approximated ? NULL : last->level.world,
        .marks = marks.items,
        .mark_count = marks.count,
    });
    free(subtitle);
    strings_free(&texts);
    ARRAY_FREE(marks);
    return figure;
}
