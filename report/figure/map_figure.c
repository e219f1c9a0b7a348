#include "report/figure/map_layers.h"

// In pixels.
enum {
    PLAN_WIDTH = 780,
    LEAST_PLAN_HEIGHT = 420,
    MOST_PLAN_HEIGHT = 860,
    SIDE_HEIGHT = 190,
    LEFT = 76,
    TOP = 66,
    GAP = 36,
    BOTTOM = 50,
    MARGIN = 16,
    SCALE_WIDTH = 14,
    LEGEND_WIDTH = 330,
    LEGEND_LINE = 38,
    BADGE_RADIUS = 11,
    LEAST_MARK_RADIUS = 4,
    MOST_MARK_RADIUS = 15,
};

enum { MOST_MARKS = 20, BADGE_DIRECTIONS = 12, BADGE_RINGS = 5 };

static const float PADDING = 0.04f, LEAST_PADDING = 96, HEIGHT_PADDING = 32; // a share, then u

typedef struct {
    double x, y, radius; // in pixels within the panel, y upward
} Disc;

// Grows the box so that it fills a panel with the same scale both ways.
static NavBox fit_box(NavBox box, double *plan_height)
{
    NavVec size = nav_sub(box.max, box.min), middle = nav_between(box.min, box.max, 0.5f);
    float padding = fmaxf(LEAST_PADDING, PADDING * fmaxf(size.x, size.y));
    double width = size.x + 2 * padding, depth = size.y + 2 * padding;
    *plan_height =
        round(fmin(fmax(PLAN_WIDTH * depth / width, LEAST_PLAN_HEIGHT), MOST_PLAN_HEIGHT));
    double scale = fmax(width / PLAN_WIDTH, depth / *plan_height);
    NavVec half = {(float)(scale * PLAN_WIDTH / 2), (float)(scale * *plan_height / 2),
                   size.z * (0.5f + PADDING) + HEIGHT_PADDING};
    return (NavBox){nav_sub(middle, half), nav_add(middle, half)};
}

static Disc mark_disc(const MapView *view, Panel panel, const MapMark *mark)
{
    NavVec from = nav_sub(mark->at, view->box.min), size = nav_sub(view->box.max, view->box.min);
    double radius = LEAST_MARK_RADIUS + (MOST_MARK_RADIUS - LEAST_MARK_RADIUS) * sqrt(mark->weight);
    return (Disc){panel.width * from.x / size.x,
                  panel.height * (view->from_side ? from.z / size.z : from.y / size.y),
                  view->from_side ? LEAST_MARK_RADIUS : radius};
}

static bool is_clear(Disc badge, Panel panel, const Disc *taken, size_t count)
{
    if (badge.x < badge.radius || badge.x > panel.width - badge.radius || badge.y < badge.radius ||
        badge.y > panel.height - badge.radius)
        return false;
    for (size_t i = 0; i < count; i++) {
        if (hypot(badge.x - taken[i].x, badge.y - taken[i].y) < badge.radius + taken[i].radius + 1)
            return false;
    }
    return true;
}

// The nearest free place around the mark for its number.
static Disc place_badge(Disc mark, Panel panel, const Disc *taken, size_t count)
{
    for (int ring = 0; ring < BADGE_RINGS; ring++) {
        double distance = mark.radius + BADGE_RADIUS * (1.4 + 1.5 * ring);
        for (int direction = 0; direction < BADGE_DIRECTIONS; direction++) {
            double angle = M_PI / 3 + 2 * M_PI * direction / BADGE_DIRECTIONS;
            Disc badge = {mark.x + distance * cos(angle), mark.y + distance * sin(angle),
                          BADGE_RADIUS};
            if (is_clear(badge, panel, taken, count))
                return badge;
        }
    }
    return (Disc){mark.x, mark.y, BADGE_RADIUS};
}

static void add_badge(Text *data, Disc mark, Disc badge, const MapMark *source)
{
    text_format(data, "%.1f %.1f %.1f %.1f %.1f %zu 0x%s\n", mark.x, mark.y, mark.radius, badge.x,
                badge.y, source->number, source->colour + 1);
}

// Draws rows of add_badge over a panel, whose units become pixels.
static void plot_badges(Figure *figure, Panel panel, const Text *data)
{
    if (!data->length)
        return;
    figure_place(figure, panel);
    text_format(
        &figure->script,
        "$marks << EOD\n"
        "%sEOD\n"
        "unset border\n"
        "unset tics\n"
        "unset xlabel\n"
        "unset ylabel\n"
        "unset colorbox\n"
        "plot [0:%g][0:%g] $marks using 1:2:3:7 with circles linewidth 1.5 linecolor rgb variable "
        "fillstyle transparent solid 0.45 border,"
        " $marks using 1:2:($4-$1):($5-$2):7 with vectors nohead linecolor rgb variable linewidth "
        "1.5,"
        " $marks using 4:5:(%d):7 with circles linecolor rgb variable fillstyle solid 1 noborder,"
        " $marks using 4:5:6 with labels center font 'DejaVu Sans:Bold,9' textcolor rgb "
        "'#ffffff'\n",
        data->bytes, panel.width, panel.height, BADGE_RADIUS);
}

static void add_marks(Figure *figure, const MapView *view, Panel panel, size_t count)
{
    Disc taken[2 * MOST_MARKS];
    Text data = {0};
    for (size_t i = 0; i < count; i++)
        taken[i] = mark_disc(view, panel, &view->picture->marks.items[i]);
    for (size_t i = 0; i < count; i++) {
        taken[count + i] = place_badge(taken[i], panel, taken, count + i);
        add_badge(&data, taken[i], taken[count + i], &view->picture->marks.items[i]);
    }
    plot_badges(figure, panel, &data);
    text_free(&data);
}

static void add_view(Figure *figure, MapView view, Panel panel, size_t marks)
{
    const Frame *frame = &view.picture->frame;
    Text *script = &figure->script;
    NavVec low = view.box.min, high = view.box.max;
    view.panel = panel;
    map_layers_add(&view);
    figure_place(figure, panel);
    text_format(script,
                "unset key\n"
                "set border 31 linecolor rgb '#888888'\n"
                "set tics font ',8' textcolor rgb '#444444'\n"
                "set xtics nomirror out\n"
                "set ytics nomirror out\n"
                "set ylabel '%s%s (%s)' font ',9'\n",
                frame_axis_name(frame, view.from_side ? 2 : 1),
                view.from_side ? ", from the side" : "", frame_unit(frame));
    if (view.from_side) {
        // The colour scale shares this panel's height axis.
        map_layers_palette(script);
        text_format(script,
                    "set xlabel '%s (%s)' font ',9'\n"
                    "set cbrange [0:1]\n"
                    "unset cbtics\n"
                    "set colorbox vertical user origin %g, %g size %g, %g\n",
                    frame_axis_name(frame, 0), frame_unit(frame),
                    (panel.left + panel.width + 2) / figure->width,
                    1 - (panel.top + panel.height) / figure->height,
                    (double)SCALE_WIDTH / figure->width, panel.height / figure->height);
    }
    text_format(script, "plot [%g:%g][%g:%g] NaN linecolor palette fraction 0",
                view_across(&view, low), view_across(&view, high), view_up(&view, low),
                view_up(&view, high));
    map_layers_plot(&view);
    add_marks(figure, &view, panel, marks);
}

static void add_legend(Figure *figure, const MapPicture *picture, size_t marks)
{
    Panel panel = {LEFT + PLAN_WIDTH + MARGIN + SCALE_WIDTH, TOP,
                   LEGEND_WIDTH - MARGIN - SCALE_WIDTH, figure->height - TOP};
    Text data = {0};
    for (size_t i = 0; i < marks; i++) {
        double down = ((double)i + 0.4) * LEGEND_LINE;
        Disc badge = {BADGE_RADIUS + 1, panel.height - down, 0};
        add_badge(&data, badge, badge, &picture->marks.items[i]);
        figure_write(figure, panel.left + 3 * BADGE_RADIUS, TOP + down - 8, TEXT_LEFT, ",9",
                     picture->marks.items[i].title);
        figure_write(figure, panel.left + 3 * BADGE_RADIUS, TOP + down + 8, TEXT_LEFT, ",8",
                     picture->marks.items[i].note);
    }
    plot_badges(figure, panel, &data);
    text_free(&data);
}

Figure map_figure(const MapPicture *picture)
{
    size_t marks = picture->marks.count < MOST_MARKS ? picture->marks.count : MOST_MARKS;
    double plan_height;
    NavBox box =
        fit_box(picture->focus ? *picture->focus : map_layers_bounds(picture), &plan_height);
    double height =
        fmax(plan_height + GAP + SIDE_HEIGHT + BOTTOM, (double)marks * LEGEND_LINE + MARGIN);
    Figure figure = {LEFT + PLAN_WIDTH + (marks ? LEGEND_WIDTH : GAP),
                     .height = TOP + (int)height + picture->room_below};
    text_add(&figure.script, "unset colorbox\n"
                             "set cbrange [0:1]\n");
    add_view(&figure, (MapView){picture, box, false, .script = &figure.script},
             (Panel){LEFT, TOP, PLAN_WIDTH, plan_height}, marks);
    add_view(&figure, (MapView){picture, box, true, .script = &figure.script},
             (Panel){LEFT, TOP + plan_height + GAP, PLAN_WIDTH, SIDE_HEIGHT}, marks);
    figure_write(&figure, MARGIN, MARGIN + 4, TEXT_LEFT, ",13", picture->title);
    figure_write(&figure, MARGIN, 2.7 * MARGIN, TEXT_LEFT, ",9", picture->subtitle);
    add_legend(&figure, picture, marks);
    return figure;
}

void map_marks_free(MapMarks *marks)
{
    ARRAY_EACH(MapMark, mark, *marks) {
        free(mark->title);
        free(mark->note);
    }
    ARRAY_FREE(*marks);
}
