// A map from above, coloured by height, with a view from the side under it so that stacked floors
// can be told apart. All positions are in the inner frame; the axes show the game's own.
#pragma once

#include "ingest/frame.h"
#include "navref/mesh/mesh.h"
#include "navref/world/world.h"
#include "report/figure/figure.h"
#include "stats/visits.h"

// A numbered place, which the legend lists.
typedef struct {
    NavVec at;
    size_t number;
    double weight;      // in (0, 1]: how large to draw it
    const char *colour; // one of figure.h's
    char *title, *note; // its two lines in the legend
} MapMark;

typedef ARRAY(MapMark) MapMarks; // they own their words

void map_marks_free(MapMarks *marks);

// A line over the map, such as a bot's track or a path.
typedef struct {
    const NavVec *points;
    size_t count;
    const char *colour;
    bool dashed, bold;
} MapTrail;

typedef struct {
    const char *title, *subtitle;
    Frame frame;
    const NavMesh *mesh;        // each of these three may be NULL
    const NavWorld *world;      // its floors go under the mesh, unless it was made from that
    const VisitCounter *visits; // stands in for the floors when there is no world or polygon mesh
    MapMarks marks;
    const MapTrail *trails;
    size_t trail_count;
    const NavBox *focus; // the part to show; NULL for all of it
    bool faint_mesh;     // so that tracks, and ledges above the areas, show through
    int room_below;      // pixels at the foot of the figure, for the caller to draw in
} MapPicture;

Figure map_figure(const MapPicture *picture);
