#include "stats/reduce/marks.h"

#include "stats/reduce/intent.h"

// How logs write a bot without the mark, and with it. Health goes from its least to none.
static const char *const FLAGS[][2] = {{"0", "1"},        {"0", "2"},        {"false", "true"},
                                       {"f", "t"},        {"no", "yes"},     {"n", "y"},
                                       {"alive", "dead"}, {"alive", "dying"}};
static const char *const STATES[][2] = {{"alive", "dead"}, {"alive", "dying"}};
static const char *const LIFE[][2] = {{"1", "0"},    {"1", "-1"}, {"true", "false"}, {"t", "f"},
                                      {"yes", "no"}, {"y", "n"},  {"alive", "dead"}};

// What the filter says when all that is known is one column's value.
static Truth judge_value(const Filter *filter, const Scope *scope, const char *map, uint32_t column,
                         const char *value)
{
    Slice *facts = mem_zeroed(names_count(&scope->columns), sizeof *facts);
    bool *logged = mem_zeroed(names_count(&scope->columns), sizeof *logged);
    facts[column] = slice_of(value);
    Truth truth =
        filter_prejudge(filter, &(Setting){scope, map, .facts = facts, .logged = logged}, NULL);
    free(facts);
    free(logged);
    return truth;
}

static bool favours_mark(const Filter *filter, const Setting *setting, uint32_t column,
                         const char *const (*spellings)[2], size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (judge_value(filter, setting->scope, setting->map, column, spellings[i][1]) >
            judge_value(filter, setting->scope, setting->map, column, spellings[i][0]))
            return true;
    }
    return false;
}

Marks marks_asked_for(const Filter *filter, const Setting *setting)
{
    const Names *columns = &setting->scope->columns;
    Marks marks = {0};
    for (uint32_t column = 0; column < names_count(columns); column++) {
        IntentField field = intent_field_named(columns->texts.items[column]);
        if (column == COLUMN_ALIVE || field == FIELD_HEALTH)
            marks.dead |= favours_mark(filter, setting, column, LIFE, COUNT_OF(LIFE));
        else if (field == FIELD_DEAD)
            marks.dead |= favours_mark(filter, setting, column, FLAGS, COUNT_OF(FLAGS));
        else if (field == FIELD_STATE)
            marks.dead |= favours_mark(filter, setting, column, STATES, COUNT_OF(STATES));
        else if (field == FIELD_FREEZE)
            marks.frozen |= favours_mark(filter, setting, column, FLAGS, COUNT_OF(FLAGS));
    }
    return marks;
}
