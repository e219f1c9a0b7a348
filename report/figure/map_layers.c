#include "report/figure/map_layers.h"

#include "report/figure/cubes.h"
#include "report/figure/raster.h"
#include "report/figure/walls.h"

// From low to high. Pale, so that marks stand out, and ever lighter, so that it reads in grey.
static const uint32_t HEIGHT_COLOURS[] = {0x5b5191, 0x5c6fa8, 0x5a8db4, 0x5aa7b3,
                                          0x68bda9, 0x8dce9a, 0xbbda8b, 0xe6e28a};

enum { BANDS = COUNT_OF(HEIGHT_COLOURS), MOST_TRAIL_POINTS = 600, MOST_CUBES = 100000 };

enum { WALL_COLOUR = 0x30343b, WALL_STEP = 2 }; // the second in pixels

// Roughly what an SVG spends. A layer that would take more is drawn as pixels.
enum { FILLED_BYTES = 400, LINE_BYTES = 150, POINT_BYTES = 25, MOST_LAYER_BYTES = 400000 };

// One kind of shape, sorted into bands of height so that upper floors are drawn over lower ones.
typedef struct {
    MapView *view;
    struct {
        ARRAY(PlotPoint) points; // a polygon ends with its first point again
        ARRAY(uint32_t) counts;  // by shape
    } bands[BANDS];
} Layer;

// How the shapes of one band are drawn: by gnuplot, or else as pixels.
typedef struct {
    char *style;
    bool filled;
    uint32_t fill, line;
} Pen;

double view_across(const MapView *view, NavVec point)
{
    return frame_coordinate(&view->picture->frame, point, view->along_y);
}

double view_up(const MapView *view, NavVec point)
{
    return frame_coordinate(&view->picture->frame, point, view->from_side ? 2 : 1);
}

void map_layers_palette(Text *script)
{
    text_format(script, "set palette maxcolors %d\nset palette defined (", BANDS);
    for (size_t band = 0; band < BANDS; band++)
        text_format(script, "%s%zu '#%06x'", band ? ", " : "", band, HEIGHT_COLOURS[band]);
    text_add(script, ")\n");
}

static void add_point(const MapView *view, Text *data, NavVec point)
{
    text_format(data, "%.6g %.6g\n", view_across(view, point), view_up(view, point));
}

static PlotPoint plot_point(const MapView *view, NavVec point)
{
    return (PlotPoint){(float)view_across(view, point), (float)view_up(view, point)};
}

static void add_shape(void *context, const NavVec *corners, uint32_t count)
{
    Layer *layer = context;
    const NavBox *box = &layer->view->box;
    NavBox bounds = {corners[0], corners[0]};
    for (uint32_t i = 1; i < count; i++)
        bounds = nav_box_union(bounds, (NavBox){corners[i], corners[i]});
    if (!nav_boxes_overlap(bounds, *box))
        return;
    float height = ((bounds.min.z + bounds.max.z) / 2 - box->min.z) / (box->max.z - box->min.z);
    size_t band = (size_t)nav_clamp(height * BANDS, 0, BANDS - 1);
    ARRAY_PUSH(layer->bands[band].counts, count + (count > 2));
    for (uint32_t i = 0; i < count + (count > 2); i++)
        ARRAY_PUSH(layer->bands[band].points, plot_point(layer->view, corners[i % count]));
}

static void add_data(MapView *view, const Text *data, const char *style)
{
    if (!data->length)
        return;
    size_t name = view->script->length; // never the same twice
    text_format(view->script, "$shapes%zu << EOD\n%sEOD\n", name, data->bytes);
    text_format(&view->plots, ", $shapes%zu with %s", name, style);
}

static void draw_as_shapes(const Layer *layer, const Pen *pens)
{
    for (size_t band = 0; band < BANDS; band++) {
        const PlotPoint *point = layer->bands[band].points.items;
        Text data = {0};
        ARRAY_EACH(const uint32_t, count, layer->bands[band].counts) {
            for (const PlotPoint *end = point + *count; point < end; point++)
                text_format(&data, "%.6g %.6g\n", point->across, point->up);
            text_add_char(&data, '\n');
        }
        add_data(layer->view, &data, pens[band].style);
        text_free(&data);
    }
}

static void draw_as_pixels(const Layer *layer, const Pen *pens)
{
    MapView *view = layer->view;
    Raster raster = raster_new((int)view->panel.width, (int)view->panel.height,
                               plot_point(view, view->box.min), plot_point(view, view->box.max));
    for (size_t band = 0; band < BANDS; band++) {
        const PlotPoint *points = layer->bands[band].points.items;
        const Pen *pen = &pens[band];
        ARRAY_EACH(const uint32_t, count, layer->bands[band].counts) {
            if (pen->filled)
                raster_fill(&raster, points, *count, pen->fill);
            if (!pen->filled || pen->line != pen->fill)
                raster_line(&raster, points, *count, pen->line);
            points += *count;
        }
    }
    raster_plot(&raster, &view->plots, &view->images);
}

// Frees the pens, and leaves the layer empty.
static void draw_layer(Layer *layer, Pen *pens)
{
    size_t bytes = 0;
    for (size_t band = 0; band < BANDS; band++)
        bytes += layer->bands[band].counts.count * (pens[band].filled ? FILLED_BYTES : LINE_BYTES) +
                 layer->bands[band].points.count * POINT_BYTES;
    (bytes > MOST_LAYER_BYTES ? draw_as_pixels : draw_as_shapes)(layer, pens);
    for (size_t band = 0; band < BANDS; band++) {
        free(pens[band].style);
        ARRAY_FREE(layer->bands[band].points);
        ARRAY_FREE(layer->bands[band].counts);
    }
}

static uint32_t blend(uint32_t colour, uint32_t toward, double share)
{
    uint32_t blended = 0;
    for (int shift = 0; shift < 24; shift += 8)
        blended |=
            (uint32_t)((colour >> shift & 0xff) * (1 - share) + (toward >> shift & 0xff) * share)
            << shift;
    return blended;
}

typedef enum { AS_GROUND, AS_AREAS, AS_LINKS, AS_NODES } Look;

static void finish_layer(Layer *layer, Look look)
{
    static const uint32_t white = 0xffffff, black = 0;
    const char *area_fill =
        layer->view->picture->faint_mesh ? "transparent solid 0.25" : "transparent solid 0.8";
    Pen pens[BANDS];
    for (size_t band = 0; band < BANDS; band++) {
        uint32_t colour = HEIGHT_COLOURS[band], pale = blend(colour, white, 0.68),
                 dark = blend(colour, black, 0.22);
        char *style;
        if (look == AS_NODES)
            style = mem_format("points pointtype 7 pointsize 0.55 linecolor rgb '#%06x'", dark);
        else if (look == AS_LINKS || layer->view->from_side)
            style = mem_format("lines linewidth %s linecolor rgb '#%06x'",
                               look == AS_LINKS ? "0.7" : "1.2", look == AS_GROUND ? pale : dark);
        else
            style = mem_format("filledcurves closed linewidth 0.5 fillcolor rgb '#%06x' fillstyle "
                               "%s border linecolor rgb '#%06x'",
                               look == AS_GROUND ? pale : colour,
                               look == AS_GROUND ? "solid 1" : area_fill,
                               look == AS_GROUND ? pale : dark);
        bool faint = look == AS_GROUND || layer->view->picture->faint_mesh;
        pens[band] = (Pen){style, look <= AS_AREAS && !layer->view->from_side,
                           faint ? pale : colour, look == AS_GROUND ? pale : dark};
    }
    draw_layer(layer, pens);
}

// A bot on a floor may be anywhere in its cube's height; the middle is the best guess.
static void add_visits(Layer *layer, const VisitCounter *visits)
{
    Cubes cubes = cubes_visited(visits, MOST_CUBES);
    const float half = cubes.size / 2;
    ARRAY_EACH(const Keyed, cube, cubes.all) {
        NavVec c = voxel_center(voxel_of_key(cube->key), cubes.size);
        add_shape(layer,
                  (NavVec[]){{c.x - half, c.y - half, c.z},
                             {c.x + half, c.y - half, c.z},
                             {c.x + half, c.y + half, c.z},
                             {c.x - half, c.y + half, c.z}},
                  4);
    }
    ARRAY_FREE(cubes.all);
}

static void add_liquids(MapView *view)
{
    static const struct {
        uint32_t contents, colour;
    } liquids[] = {{NAV_WATER, 0xa9d8f5}, {NAV_SLIME, 0xb5c46a}, {NAV_LAVA, 0xf2b3a0}};
    for (size_t i = 0; i < COUNT_OF(liquids); i++) {
        Layer layer = {.view = view};
        nav_world_visit_liquids(view->picture->world, liquids[i].contents, add_shape, &layer);
        uint32_t colour = liquids[i].colour;
        Pen pens[BANDS];
        for (size_t band = 0; band < BANDS; band++)
            pens[band] =
                (Pen){mem_format(view->from_side ? "lines linewidth 2 linecolor rgb '#%06x'"
                                                 : "filledcurves closed fillcolor rgb '#%06x' "
                                                   "fillstyle transparent solid 0.7 noborder",
                                 colour),
                      !view->from_side, colour, colour};
        draw_layer(&layer, pens);
    }
}

static bool has_world(const MapPicture *picture)
{
    return picture->world && !picture->world->approximated;
}

static void add_ground(MapView *view)
{
    const MapPicture *picture = view->picture;
    Layer layer = {.view = view};
    if (has_world(picture))
        nav_world_visit_floors(picture->world, add_shape, &layer);
    else if (picture->visits &&
             (!picture->mesh || (!picture->mesh->kind->has_surface && !view->from_side)))
        add_visits(&layer, picture->visits);
    finish_layer(&layer, AS_GROUND);
    if (has_world(picture))
        add_liquids(view);
}

static void add_mesh(MapView *view, const NavMesh *mesh)
{
    Layer layer = {.view = view};
    for (const NavLink *link = mesh->links;
         !mesh->kind->has_surface && link < mesh->links + mesh->link_count; link++) {
        if (link->kind != NAV_LINK_TELEPORT && link->to != NAV_NONE)
            add_shape(&layer, (NavVec[]){link->start, link->end}, 2);
    }
    finish_layer(&layer, AS_LINKS);
    for (const NavArea *area = mesh->areas; area < mesh->areas + mesh->area_count; area++)
        add_shape(&layer, mesh->corners + area->first_corner, area->corner_count);
    finish_layer(&layer, mesh->kind->has_surface ? AS_AREAS : AS_NODES);

    Text ladders = {0};
    for (const NavLadder *ladder = mesh->ladders; ladder < mesh->ladders + mesh->ladder_count;
         ladder++) {
        if (!nav_boxes_overlap(nav_box_union((NavBox){ladder->bottom, ladder->bottom},
                                             (NavBox){ladder->top, ladder->top}),
                               view->box))
            continue;
        add_point(view, &ladders, ladder->bottom);
        add_point(view, &ladders, ladder->top);
        text_add_char(&ladders, '\n');
    }
    add_data(view, &ladders,
             view->from_side ? "lines linewidth 1.5 linecolor rgb '#000000'"
                             : "points pointtype 9 pointsize 1 linecolor rgb '#000000'");
    text_free(&ladders);
}

static void add_walls(MapView *view)
{
    Layer layer = {.view = view};
    float pixel = (view->box.max.x - view->box.min.x) / (float)view->panel.width;
    walls_visit(view->picture->world, view->picture->mesh, view->box, WALL_STEP * pixel, add_shape,
                &layer);
    Pen pens[BANDS];
    for (size_t band = 0; band < BANDS; band++)
        pens[band] = (Pen){mem_format("lines linewidth 1.5 linecolor rgb '#%06x'", WALL_COLOUR),
                           .line = WALL_COLOUR};
    draw_layer(&layer, pens);
}

static void add_trail(MapView *view, const MapTrail *trail)
{
    Text data = {0};
    size_t stride = trail->count / MOST_TRAIL_POINTS + 1;
    for (size_t i = 0; i < trail->count; i++) {
        if (i % stride == 0 || i + 1 == trail->count)
            add_point(view, &data, trail->points[i]);
    }
    char *style = mem_format("lines linewidth %s dashtype %d linecolor rgb '#50%s'",
                             trail->bold ? "3" : "1.3", trail->dashed ? 2 : 1, trail->colour + 1);
    add_data(view, &data, style);
    free(style);
    text_free(&data);
}

void map_layers_add(MapView *view)
{
    add_ground(view);
    if (view->picture->mesh)
        add_mesh(view, view->picture->mesh);
    if (view->picture->mesh && !view->from_side)
        add_walls(view);
    for (size_t i = 0; i < view->picture->trail_count; i++)
        add_trail(view, &view->picture->trails[i]);
}

void map_layers_plot(MapView *view)
{
    text_format(view->script, "%s\n", text_string(&view->plots));
    text_add_slice(view->script, (Slice){text_string(&view->images), view->images.length});
    text_free(&view->plots);
    text_free(&view->images);
}

static void widen(NavBox *box, NavVec point)
{
    *box = nav_box_union(*box, (NavBox){point, point});
}

NavBox map_layers_bounds(const MapPicture *picture)
{
    NavBox box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    if (picture->mesh && picture->mesh->area_count)
        box = picture->mesh->bounds;
    for (size_t i = 0; !picture->mesh && picture->visits && i < picture->visits->slot_count; i++) {
        if (picture->visits->slots[i].key)
            widen(&box, voxel_center(voxel_of_key(picture->visits->slots[i].key), VISIT_SIZE));
    }
    for (size_t i = 0; i < picture->marks.count; i++)
        widen(&box, picture->marks.items[i].at);
    for (const MapTrail *trail = picture->trails;
         picture->trail_count && trail < picture->trails + picture->trail_count; trail++) {
        for (size_t i = 0; i < trail->count; i++)
            widen(&box, trail->points[i]);
    }
    return box.min.x <= box.max.x ? box : (NavBox){0};
}
