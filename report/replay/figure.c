#include "report/replay/figure.h"

#include "report/figure/map_figure.h"
#include "study/level/place.h"

#define COLOUR_PLAN "#000000"

static const float SPOT_SURROUNDINGS = 400; // u shown around a spot from logs
static const float SAME_PLACE = 24;         // u; nearer marks of one kind become one
static const double LEAST_WEIGHT = 0.02;

enum { TRAILS_PER_ARM = 24, MOST_MARKS_OF_A_KIND = 4 };

typedef struct {
    const Replay *replay;
    NavBox shown;
    ARRAY(MapTrail) trails;
    MapMarks marks;
} Drawing;

static void show(Drawing *drawing, NavVec point)
{
    const Focus *focus = &drawing->replay->focus;
    if (!focus->given || nav_distance(point, focus->center) <= SPOT_SURROUNDINGS)
        drawing->shown = nav_box_union(drawing->shown, (NavBox){point, point});
}

static void add_trails(Drawing *drawing, const Trails *trails, bool failed, const char *colour,
                       bool dashed)
{
    ARRAY_EACH(const Trail, trail, *trails) {
        if (trail->failed != failed)
            continue;
        ARRAY_PUSH(drawing->trails,
                   (MapTrail){trail->points.items, trail->points.count, colour, .dashed = dashed});
        ARRAY_EACH(const NavVec, point, trail->points)
            show(drawing, *point);
    }
}

typedef struct {
    NavVec at;
    size_t count;
} Heap;

typedef ARRAY(Heap) Heaps;

static void pile(Heaps *heaps, NavVec point)
{
    ARRAY_EACH(Heap, heap, *heaps) {
        if (nav_distance(heap->at, point) < SAME_PLACE) {
            heap->count++;
            return;
        }
    }
    ARRAY_PUSH(*heaps, (Heap){point, 1});
}

static int by_size(const void *a, const void *b)
{
    const Heap *first = a, *second = b;
    return first->count != second->count ? COMPARE(second->count, first->count)
                                         : COMPARE(first->at.x, second->at.x);
}

static void add_mark(Drawing *drawing, NavVec at, double weight, const char *colour,
                     const char *title)
{
    char *place = place_text(&drawing->replay->experiment.frame, at);
    size_t number = drawing->marks.count + 1;
    ARRAY_PUSH(drawing->marks, (MapMark){at, number, weight, colour, mem_string(title), place});
}

static void mark_trouble(Drawing *drawing, const ReplayArm *arm, const char *colour)
{
    Heaps heaps = {0};
    ARRAY_EACH(const Attempt, attempt, arm->every_bot)
        if (attempt->troubled || attempt_failed(attempt))
            pile(&heaps, attempt->trouble_at);
    ARRAY_SORT(heaps, by_size);
    for (size_t i = 0; i < heaps.count && i < MOST_MARKS_OF_A_KIND; i++) {
        const Heap *heap = &heaps.items[i];
        show(drawing, heap->at);
        char *title = mem_format("%.24s: %zu in trouble", arm->label, heap->count);
        add_mark(drawing, heap->at, (double)heap->count / (double)arm->every_bot.count / 2, colour,
                 title);
        free(title);
    }
    ARRAY_FREE(heaps);
}

static void mark_goals(Drawing *drawing)
{
    Heaps heaps = {0};
    ARRAY_EACH(const Start, start, drawing->replay->experiment.script.starts)
        ARRAY_EACH(const NavGoal, goal, start->goals)
            pile(&heaps, goal->position);
    for (size_t i = 0, marked = 0; i < heaps.count && marked < MOST_MARKS_OF_A_KIND; i++) {
        NavVec at = heaps.items[i].at;
        show(drawing, at);
        if (nav_boxes_overlap(drawing->shown, (NavBox){at, at})) {
            add_mark(drawing, at, LEAST_WEIGHT, COLOUR_PLAIN, "goal");
            marked++;
        }
    }
    ARRAY_FREE(heaps);
}

Figure replay_figure(const Replay *replay)
{
    const Experiment *experiment = &replay->experiment;
    const ReplayArm *base = replay->arms.items, *other = replay_best_other_arm(replay);
    if (other && other->effect == EFFECT_SAME)
        other = NULL;
    NavVec first = replay->focus.given ? replay->focus.center : base->attempts.items[0].end;
    Drawing drawing = {.replay = replay, .shown = {first, first}};
    Trails base_trails = trails_of_arm(experiment, base, TRAILS_PER_ARM);
    Trails other_trails = other ? trails_of_arm(experiment, other, TRAILS_PER_ARM) : (Trails){0};
    Trails plans = trails_planned(experiment);
    add_trails(&drawing, &(Trails){plans.items, 1, 1}, false, COLOUR_PLAN, true);
    add_trails(&drawing, &base_trails, false, COLOUR_PLAIN, false);
    add_trails(&drawing, &other_trails, false, COLOUR_GOOD, false);
    add_trails(&drawing, &other_trails, true, COLOUR_GOOD, true);
    add_trails(&drawing, &base_trails, true, COLOUR_BAD, false);
    mark_trouble(&drawing, base, COLOUR_BAD);
    if (other)
        mark_trouble(&drawing, other, COLOUR_GOOD);
    mark_goals(&drawing);

    Text title = {0}, key = {0};
    text_format(&title, "Replay of %s (simulated)", replay->title);
    text_format(&key, "%s: orange with trouble, grey without.", base->label);
    if (other)
        text_format(&key, "  %s: blue, dashed with trouble.", other->label);
    text_add(&key, "  Black dashes: a planned path.");
    Figure figure = map_figure(&(MapPicture){
        .title = title.bytes,
        .subtitle = key.bytes,
        .frame = experiment->frame,
        .mesh = experiment->origin.mesh,
        .world = experiment->origin.world,
        .marks = drawing.marks,
        .trails = drawing.trails.items,
        .trail_count = drawing.trails.count,
        .faint_mesh = true,
        .focus = &drawing.shown,
    });
    text_free(&title);
    text_free(&key);
    trails_free(&plans);
    trails_free(&base_trails);
    trails_free(&other_trails);
    ARRAY_FREE(drawing.trails);
    map_marks_free(&drawing.marks);
    return figure;
}
