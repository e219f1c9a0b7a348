#include "report/figure/map_figure.h"
#include "report/simulate/simulation.h"

static MapMark mark_spot(const Simulation *simulation, size_t index, size_t most_troubled,
                         Strings *texts)
{
    const SimulatedSpot *spot = &simulation->spots.items[index];
    size_t last = simulation->arm_count - 1;
    Text note = {0};
    write_crossing(&note, &spot->crossed->crossing, simulation->arms[spot->arm].level.mesh);
    text_format(&note, ": %zu troubled, %zu lost", spot->troubled[last], spot->lost[last]);
    char *title = simulation_spot_id(simulation, spot), *words = text_take(&note);
    ARRAY_PUSH(*texts, title);
    ARRAY_PUSH(*texts, words);
    const char *colour = spot->lost[last]       ? COLOUR_BAD
                         : spot->troubled[last] ? COLOUR_PLAIN
                                                : COLOUR_GOOD;
    double weight = (double)spot->troubled[spot->arm] / (double)most_troubled;
    return (MapMark){spot->example->at, index + 1, weight, colour, title, words};
}

Figure simulation_figure(const Simulation *simulation, size_t top)
{
    const SimulationArm *last = &simulation->arms[simulation->arm_count - 1];
    size_t most_troubled = 1;
    ARRAY_EACH(const SimulatedSpot, spot, simulation->spots)
        if (spot->troubled[spot->arm] > most_troubled)
            most_troubled = spot->troubled[spot->arm];
    ARRAY(MapMark) marks = {0};
    Strings texts = {0};
    for (size_t i = 0; i < simulation_spots_shown(simulation, top); i++)
        ARRAY_PUSH(marks, mark_spot(simulation, i, most_troubled, &texts));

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
