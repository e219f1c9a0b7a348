#include "core/number.h"
#include "core/scan.h"
#include "ingest/record.h"
#include "stats/filter/tree.h"

typedef struct {
    const Filter *filter;
    const Setting *setting;
    const char *event;    // NULL when not known
    const Moment *moment; // NULL when only the facts and perhaps the event are known
} Question;

static Truth truth(bool yes)
{
    return yes ? TRUTH_YES : TRUTH_NO;
}

static bool number_fits(double number, Relation relation, double bound)
{
    switch (relation) {
    case AT_MOST:
        return number <= bound;
    case AT_LEAST:
        return number >= bound;
    case UNDER:
        return number < bound;
    case OVER:
        return number > bound;
    default:
        return number == bound;
    }
}

static Truth compare_number(const Node *node, double number)
{
    bool fits = false;
    ARRAY_EACH(const Value, value, node->values)
        fits = fits || number_fits(number, node->relation, value->number);
    return truth(fits != (node->relation == IS_NOT));
}

static Truth compare_text(const Node *node, Slice text)
{
    double number;
    if (node->relation >= AT_MOST && node->relation <= OVER)
        return number_parse(text, &number) ? compare_number(node, number) : TRUTH_UNKNOWN;
    bool fits = false;
    ARRAY_EACH(const Value, value, node->values) {
        if (node->relation == CONTAINS)
            fits = fits || scan_holds_any_case(text, value->text);
        else
            fits =
                fits || slice_is_any_case(text, value->text) ||
                (!isnan(value->number) && number_parse(text, &number) && number == value->number);
    }
    return truth(fits != (node->relation == IS_NOT));
}

static const char *cause_of_death(const Moment *moment)
{
    Slice killer = moment->fields[COLUMN_DETAIL];
    if (strcmp(moment->event, KNOWN_EVENT_NAMES[EVENT_DEATH]) != 0 || !killer.length)
        return "";
    if (scan_is_one_of(killer, WORLD_KILLERS))
        return "world";
    return slice_is(killer, moment->bot) ? "self" : "player";
}

static Truth compare_moment(const Node *node, const Moment *moment)
{
    const NavVec *at = moment->position;
    switch (node->subject) {
    case SUBJECT_BOT:
        return compare_text(node, slice_of(moment->bot));
    case SUBJECT_CAUSE:
        return compare_text(node, slice_of(cause_of_death(moment)));
    case SUBJECT_TIME:
        return compare_number(node, moment->time);
    case SUBJECT_ROUND_TIME:
        return compare_number(node, moment->round_time);
    case SUBJECT_LASTING:
        return compare_number(node, moment->lasting);
    case SUBJECT_COLUMN:
        return compare_text(node, moment->fields[node->index]);
    default:
        if (!at)
            return TRUTH_UNKNOWN;
        return compare_number(node, node->subject == SUBJECT_X   ? at->x
                                    : node->subject == SUBJECT_Y ? at->y
                                                                 : at->z);
    }
}

static Truth compare_liquid(const Node *node, const Setting *setting, const Moment *moment)
{
    if (!moment || !moment->position || !setting->world)
        return TRUTH_UNKNOWN;
    uint32_t liquid =
        nav_world_liquid_at(setting->world, frame_in(&setting->frame, *moment->position));
    return compare_text(node, slice_of(liquid & NAV_LAVA    ? "lava"
                                       : liquid & NAV_SLIME ? "slime"
                                       : liquid             ? "water"
                                                            : "none"));
}

static Truth compare(const Question *question, const Node *node)
{
    if (node->subject == SUBJECT_LIQUID)
        return compare_liquid(node, question->setting, question->moment);
    if (node->subject == SUBJECT_EVENT)
        return question->event ? compare_text(node, slice_of(question->event)) : TRUTH_UNKNOWN;
    if (node->subject == SUBJECT_COLUMN && node->index != COLUMN_DETAIL &&
        !question->setting->logged[node->index]) {
        Slice fact = question->setting->facts[node->index];
        return fact.length ? compare_text(node, fact) : TRUTH_UNKNOWN;
    }
    return question->moment ? compare_moment(node, question->moment) : TRUTH_UNKNOWN;
}

static bool read_goal(const Node *node, const Moment *moment, NavVec *goal)
{
    double axes[COUNT_OF(node->goal_columns)];
    for (size_t i = 0; i < COUNT_OF(axes); i++) {
        if (!number_parse(moment->fields[node->goal_columns[i]], &axes[i]))
            return false;
    }
    return position_from_axes(axes, goal);
}

static Truth inside(const Question *question, const Node *node)
{
    const Setting *setting = question->setting;
    const Region *region = &setting->scope->regions.items[node->index];
    if (!region_is_on(region, setting->map))
        return TRUTH_NO;
    if (!question->moment || (!setting->mesh && region_needs_mesh(region)))
        return TRUTH_UNKNOWN;
    NavVec goal;
    const NavVec *point = question->moment->position;
    if (node->kind == NODE_GOAL_IN)
        point = read_goal(node, question->moment, &goal) ? &goal : NULL;
    return point ? truth(region_contains(region, *point, &setting->frame, setting->mesh))
                 : TRUTH_UNKNOWN;
}

static Truth judge(const Question *question, size_t index)
{
    const Node *node = &question->filter->nodes.items[index];
    const Moment *moment = question->moment;
    switch (node->kind) {
    case NODE_OR:
    case NODE_AND: {
        Truth deciding = truth(node->kind == NODE_OR), left = judge(question, node->left);
        if (left == deciding)
            return left;
        Truth right = judge(question, node->right);
        return right == deciding || right == TRUTH_UNKNOWN ? right : left;
    }
    case NODE_NOT:
        return TRUTH_YES - judge(question, node->right);
    case NODE_COMPARE:
        return compare(question, node);
    case NODE_AFTER:
        return moment ? truth(moment->time - moment->last_seen[node->index] <=
                              node->values.items[0].number + CLOCK_ROUNDING)
                      : TRUTH_UNKNOWN;
    default:
        return inside(question, node);
    }
}

Truth filter_judge(const Filter *filter, const Setting *setting, const Moment *moment)
{
    return judge(&(Question){filter, setting, moment->event, moment}, filter->nodes.count - 1);
}

Truth filter_prejudge(const Filter *filter, const Setting *setting, const char *event)
{
    return judge(&(Question){filter, setting, event, NULL}, filter->nodes.count - 1);
}

const char *filter_text(const Filter *filter)
{
    return filter->text;
}

bool filter_tests_events(const Filter *filter)
{
    ARRAY_EACH(const Node, node, filter->nodes) {
        if (node->kind == NODE_COMPARE &&
            (node->subject == SUBJECT_EVENT || node->subject == SUBJECT_CAUSE ||
             node->subject == SUBJECT_LASTING || node->subject == SUBJECT_LIQUID ||
             (node->subject == SUBJECT_COLUMN && node->index == COLUMN_DETAIL)))
            return true;
    }
    return false;
}

bool filter_names_event(const Filter *filter, const char *event)
{
    ARRAY_EACH(const Node, node, filter->nodes) {
        if (node->kind == NODE_COMPARE && node->subject == SUBJECT_EVENT && node->relation == IS &&
            compare_text(node, slice_of(event)) == TRUTH_YES)
            return true;
    }
    return false;
}

// The column that the log must have for the node, or NO_NAME. Derived events bring their own
// detail.
static uint32_t column_of(const Node *node)
{
    if (node->kind == NODE_GOAL_IN)
        return node->goal_columns[0];
    if (node->kind == NODE_COMPARE && node->subject == SUBJECT_CAUSE)
        return COLUMN_DETAIL;
    bool reads = node->kind == NODE_COMPARE && node->subject == SUBJECT_COLUMN &&
                 node->index != COLUMN_DETAIL;
    return reads ? (uint32_t)node->index : NO_NAME;
}

bool filter_lacks(const Filter *filter, const Setting *setting, Text *lack)
{
    ARRAY_EACH(const Node, node, filter->nodes) {
        uint32_t column = column_of(node);
        if (column != NO_NAME && !setting->logged[column] && !setting->facts[column].length) {
            text_format(lack, "a '%s' column", names_text(&setting->scope->columns, column));
            return true;
        }
        bool reads_position =
            node->kind == NODE_IN || (node->kind == NODE_COMPARE && node->subject >= SUBJECT_X &&
                                      node->subject <= SUBJECT_Z);
        if (reads_position && setting->placeless) {
            text_add(lack, "positions");
            return true;
        }
        if (node->kind == NODE_COMPARE && node->subject == SUBJECT_LIQUID && !setting->world) {
            text_add(lack, "a Quake map (--maps or --world)");
            return true;
        }
        if (node->kind != NODE_IN && node->kind != NODE_GOAL_IN)
            continue;
        const Region *region = &setting->scope->regions.items[node->index];
        if (region_is_on(region, setting->map) && !setting->mesh && region_needs_mesh(region)) {
            text_add(lack, "a mesh (--maps or --nav)");
            return true;
        }
    }
    return false;
}
