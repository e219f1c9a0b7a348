#include "report/figure/inset.h"

#include "report/figure/map_layers.h"

enum { TICS = 4 }; // at most, along an axis

static NavBox fill_panel(NavBox box, Panel panel)
{
    NavVec size = nav_sub(box.max, box.min), middle = nav_between(box.min, box.max, 0.5f);
    double scale = fmax(size.x / panel.width, size.y / panel.height);
    NavVec half = {(float)(scale * panel.width / 2), (float)(scale * panel.height / 2), size.z / 2};
    return (NavBox){nav_sub(middle, half), nav_add(middle, half)};
}

// 1, 2 or 5 times a power of ten.
static double tic_step(double span)
{
    double least = fabs(span) / TICS, power = pow(10, floor(log10(least)));
    return power * (least > 5 * power ? 10 : least > 2 * power ? 5 : 2);
}

static void add_arrows(MapView *view, const MapInset *inset)
{
    if (!inset->arrows.count)
        return;
    text_add(view->script, "$arrows << EOD\n");
    ARRAY_EACH(const MapArrow, arrow, inset->arrows)
        text_format(view->script, "%.6g %.6g %.6g %.6g 0x%s\n", view_across(view, arrow->from),
                    view_up(view, arrow->from), view_across(view, arrow->to),
                    view_up(view, arrow->to), arrow->colour + 1);
    text_add(view->script, "EOD\n");
    text_add(&view->plots, ", $arrows using 1:2:($3-$1):($4-$2):5 with vectors head filled size "
                           "graph 0.025,22 fixed linewidth 1.8 linecolor rgb variable");
}

static void add_labels(MapView *view, const MapInset *inset)
{
    if (!inset->labels.count || view->from_side)
        return;
    text_add(view->script, "$ids << EOD\n");
    ARRAY_EACH(const MapLabel, label, inset->labels)
        text_format(view->script, "%.6g %.6g %u\n", view_across(view, label->at),
                    view_up(view, label->at), label->id);
    text_add(view->script, "EOD\nset style textbox opaque margins 0.4,0.4 noborder\n");
    text_add(&view->plots,
             ", $ids using 1:2:(stringcolumn(3)) with labels boxed center font 'DejaVu "
             "Sans:Bold,8' textcolor rgb '#111111'");
}

static void add_cross(MapView *view, const MapInset *inset)
{
    if (!inset->cross)
        return;
    text_format(view->script, "$cross << EOD\n%.6g %.6g\nEOD\n", view_across(view, *inset->cross),
                view_up(view, *inset->cross));
    text_add(&view->plots,
             ", $cross with points pointtype 2 pointsize 2 linewidth 3 linecolor rgb '#c00000'");
}

void map_inset_add(Figure *figure, const MapInset *inset, InsetView from, Panel panel)
{
    const MapPicture *picture = &inset->picture;
    MapView view = {picture,
                    from == FROM_ABOVE ? fill_panel(*picture->focus, panel) : *picture->focus,
                    from != FROM_ABOVE,
                    &figure->script,
                    .along_y = from == ALONG_Y,
                    .panel = panel};
    map_layers_add(&view);
    add_arrows(&view, inset);
    add_cross(&view, inset);
    add_labels(&view, inset);
    double left = view_across(&view, view.box.min), right = view_across(&view, view.box.max);
    double low = view_up(&view, view.box.min), high = view_up(&view, view.box.max);
    figure_place(figure, panel);
    text_format(&figure->script,
                "unset key\n"
                "unset colorbox\n"
                "set border 31 linecolor rgb '#888888'\n"
                "set tics font ',7' textcolor rgb '#444444'\n"
                "set xtics %g nomirror out offset 0,0.4\n"
                "set ytics %g nomirror out offset 0.6,0\n"
                "plot [%g:%g][%g:%g] NaN",
                tic_step(right - left), tic_step(high - low), left, right, low, high);
    map_layers_plot(&view);
}
