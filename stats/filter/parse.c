#include "core/number.h"
#include "core/scan.h"
#include "core/suggest.h"
#include "stats/filter/tree.h"

#include <strings.h>

enum { DEEPEST_NESTING = 64, MOST_NODES = 2000 };

static const char *const RELATIONS[RELATION_COUNT] = {"==", "!=", "<=", ">=", "<", ">", "~"};
static const char *const SUBJECTS[SUBJECT_COLUMN] = {
    "event", "bot", "cause", "liquid", "t", "round_time", "lasting", "x", "y", "z"};
static const char *const ALIASES[][2] = {{"time", "t"}, {"behaviour", "behavior"}};

typedef struct {
    const char *text, *at, *origin;
    Scope *scope;
    Filter *filter;
    Error *error;
    size_t depth;
    Text word;   // the one last read
    bool quoted; // and so to be taken as it is
} Parser;

static bool refuse(Parser *parser, const char *problem, const char *hint)
{
    const char *origin = parser->origin ? parser->origin : "built-in filter";
    if (!*parser->at)
        return FAIL(parser->error, "%s: %s at the end of '%.200s'" HINT "%s", origin, problem,
                    parser->text, hint);
    return FAIL(parser->error, "%s: %s at '%.30s' in '%.200s'" HINT "%s", origin, problem,
                parser->at, parser->text, hint);
}

static size_t word_length(Parser *parser)
{
    parser->at += strspn(parser->at, " \t");
    return strcspn(parser->at, " \t()=!<>~,\"'&|");
}

static bool take_symbol(Parser *parser, const char *symbol)
{
    parser->at += strspn(parser->at, " \t");
    bool found = strncmp(parser->at, symbol, strlen(symbol)) == 0;
    parser->at += found ? strlen(symbol) : 0;
    return found;
}

static bool take_keyword(Parser *parser, const char *keyword)
{
    size_t length = word_length(parser);
    bool found = length == strlen(keyword) && strncasecmp(parser->at, keyword, length) == 0;
    parser->at += found ? length : 0;
    return found;
}

static bool take_word(Parser *parser, const char *problem)
{
    Slice word = {.length = word_length(parser)};
    word.start = parser->at;
    parser->quoted = *parser->at == '"' || *parser->at == '\'';
    if (parser->quoted) {
        const char *close = strchr(parser->at + 1, *parser->at);
        if (!close)
            return refuse(parser, "a quote is not closed", "close it");
        word = (Slice){parser->at + 1, (size_t)(close - parser->at) - 1};
    } else if (!word.length) {
        return refuse(parser, problem,
                      "write a test like event == stuck, in box(0, 0, 0, 256) or after(jump, 3)");
    }
    parser->at += word.length + (parser->quoted ? 2 : 0);
    text_clear(&parser->word);
    text_add_slice(&parser->word, word);
    return true;
}

static bool take_number(Parser *parser, double *number)
{
    size_t length = word_length(parser);
    if (!number_parse((Slice){parser->at, length}, number))
        return refuse(parser, "expected a number", "write it like -207.5, with no unit");
    parser->at += length;
    return true;
}

static bool expect(Parser *parser, const char *symbol, const char *hint)
{
    char *problem = mem_format("expected '%s'", symbol);
    bool found = take_symbol(parser, symbol) || refuse(parser, problem, hint);
    free(problem);
    return found;
}

static Node *add_node(Parser *parser, NodeKind kind)
{
    ARRAY_PUSH(parser->filter->nodes, (Node){.kind = kind});
    return &ARRAY_LAST(parser->filter->nodes);
}

static ShapeKind shape_ahead(Parser *parser)
{
    const char *start = parser->at;
    for (ShapeKind kind = 0; kind < SHAPE_COUNT; kind++) {
        bool found = take_keyword(parser, SHAPE_NAMES[kind]) && take_symbol(parser, "(");
        parser->at = start;
        if (found)
            return kind;
    }
    return SHAPE_COUNT;
}

// Adds the shape ahead to the scope as a region without a name.
static bool parse_shape(Parser *parser)
{
    Shape shape = {.kind = shape_ahead(parser)};
    parser->at = strchr(parser->at, '(') + 1;
    bool ok = true;
    while (ok && !take_symbol(parser, ")")) {
        double number = 0;
        ok = take_number(parser, &number);
        ARRAY_PUSH(shape.numbers, number);
        take_symbol(parser, ",");
    }
    const char *hint = ok ? shape_finish(&shape) : NULL;
    Region region = {0};
    ARRAY_PUSH(region.shapes, shape);
    ARRAY_PUSH(parser->scope->regions, region);
    return hint ? refuse(parser, "the shape's numbers do not fit", hint) : ok;
}

static bool refuse_region(Parser *parser)
{
    Suggestion suggestion = {.typed = text_string(&parser->word)};
    ARRAY_EACH(const Region, region, parser->scope->regions) {
        if (region->name)
            suggest_offer(&suggestion, region->name);
    }
    error_set(parser->error, "%s: unknown region '%.60s'" HINT "%s", parser->origin,
              suggestion.typed,
              suggestion.offered
                  ? suggest_advice(&suggestion)
                  : "add a [region NAME] section, or write a shape like box(x, y, z, side)");
    suggest_free(&suggestion);
    return false;
}

static uint32_t use_column(Parser *parser, const char *name)
{
    scope_mention(parser->scope, MENTION_COLUMN, name, parser->origin);
    return names_intern(&parser->scope->columns, slice_of(name));
}

static bool parse_region(Parser *parser, NodeKind kind)
{
    static const char *const goal_columns[] = {"goal_x", "goal_y", "goal_z"};
    Node *node = add_node(parser, kind);
    for (size_t axis = 0; kind == NODE_GOAL_IN && axis < COUNT_OF(goal_columns); axis++)
        node->goal_columns[axis] = use_column(parser, goal_columns[axis]);
    node->index = parser->scope->regions.count;
    if (shape_ahead(parser) != SHAPE_COUNT)
        return parse_shape(parser);
    if (!take_word(parser, "expected a region"))
        return false;
    node->index = scope_find_region(parser->scope, text_string(&parser->word));
    return node->index < parser->scope->regions.count || refuse_region(parser);
}

static void mention_word(Parser *parser, const char *key)
{
    if (!parser->quoted)
        scope_mention(parser->scope, key, text_string(&parser->word), parser->origin);
}

static bool parse_after(Parser *parser)
{
    static const char hint[] = "write it like after(jump, 3), for 3 seconds";
    if (!expect(parser, "(", hint) || !take_word(parser, "expected an event"))
        return false;
    mention_word(parser, "event");
    Node *node = add_node(parser, NODE_AFTER);
    node->index =
        names_intern(&parser->scope->watched_events, slice_of(text_string(&parser->word)));
    ARRAY_PUSH(node->values, (Value){0});
    return expect(parser, ",", hint) && take_number(parser, &node->values.items[0].number) &&
           expect(parser, ")", hint);
}

// Reads the word last taken as what a comparison is about. Returns its plain name.
static const char *set_subject(Parser *parser, Node *node)
{
    for (size_t i = 0; i < parser->word.length; i++)
        parser->word.bytes[i] = lower_case(parser->word.bytes[i]);
    const char *name = text_string(&parser->word);
    for (size_t i = 0; i < COUNT_OF(ALIASES); i++)
        name = strcmp(name, ALIASES[i][0]) == 0 ? ALIASES[i][1] : name;
    for (node->subject = 0; node->subject < SUBJECT_COLUMN; node->subject++) {
        if (strcmp(name, SUBJECTS[node->subject]) == 0)
            return SUBJECTS[node->subject];
    }
    node->index = use_column(parser, name);
    return names_text(&parser->scope->columns, (uint32_t)node->index);
}

static bool parse_value(Parser *parser, Node *node, const char *subject)
{
    Value value = {.number = NAN};
    bool ordered = node->relation >= AT_MOST && node->relation <= OVER;
    if (ordered || (node->subject >= SUBJECT_TIME && node->subject < SUBJECT_COLUMN)) {
        if (!take_number(parser, &value.number))
            return false;
    } else {
        if (!take_word(parser, "expected a value"))
            return false;
        value.text = mem_string(text_string(&parser->word));
        if (!number_parse(slice_of(value.text), &value.number)) {
            value.number = NAN;
            if (node->relation != CONTAINS)
                mention_word(parser, subject);
        }
    }
    ARRAY_PUSH(node->values, value);
    return true;
}

static bool parse_comparison(Parser *parser)
{
    if (!take_word(parser, "expected a test"))
        return false;
    Node *node = add_node(parser, NODE_COMPARE);
    const char *subject = set_subject(parser, node);
    while (node->relation < RELATION_COUNT && !take_symbol(parser, RELATIONS[node->relation]))
        node->relation++;
    if (node->relation == RELATION_COUNT) {
        if (!take_symbol(parser, "="))
            return refuse(
                parser, "expected a comparison",
                "use == != < <= > >= or ~, as in event == stuck; a region takes 'in NAME'");
        node->relation = IS;
    }
    do {
        if (!parse_value(parser, node, subject))
            return false;
    } while (take_symbol(parser, ","));
    return true;
}

static bool parse_any(Parser *parser);

static bool parse_test(Parser *parser)
{
    if (take_symbol(parser, "("))
        return parse_any(parser) && expect(parser, ")", "close the bracket");
    if (take_keyword(parser, "after"))
        return parse_after(parser);
    if (take_keyword(parser, "in") || shape_ahead(parser) != SHAPE_COUNT)
        return parse_region(parser, NODE_IN);
    const char *start = parser->at;
    if (take_keyword(parser, "goal") && take_keyword(parser, "in"))
        return parse_region(parser, NODE_GOAL_IN);
    parser->at = start;
    return parse_comparison(parser);
}

static void join(Parser *parser, NodeKind kind, size_t left)
{
    size_t right = parser->filter->nodes.count - 1;
    ARRAY_PUSH(parser->filter->nodes, (Node){.kind = kind, .left = left, .right = right});
}

static bool parse_negation(Parser *parser)
{
    if (++parser->depth > DEEPEST_NESTING || parser->filter->nodes.count > MOST_NODES)
        return refuse(parser, "the filter is too long or too deep",
                      "use named regions and lists of values");
    bool negated = take_keyword(parser, "not");
    if (!(negated ? parse_negation(parser) : parse_test(parser)))
        return false;
    if (negated)
        join(parser, NODE_NOT, 0);
    parser->depth--;
    return true;
}

static bool parse_chain(Parser *parser, NodeKind kind, const char *keyword,
                        bool (*parse_part)(Parser *))
{
    if (!parse_part(parser))
        return false;
    while (take_keyword(parser, keyword)) {
        size_t left = parser->filter->nodes.count - 1;
        if (!parse_part(parser))
            return false;
        join(parser, kind, left);
    }
    return true;
}

static bool parse_all(Parser *parser)
{
    return parse_chain(parser, NODE_AND, "and", parse_negation);
}

static bool parse_any(Parser *parser)
{
    return parse_chain(parser, NODE_OR, "or", parse_all);
}

static bool expect_end(Parser *parser)
{
    word_length(parser);
    return !*parser->at ||
           refuse(parser, "unexpected text",
                  "join tests with 'and' or 'or', and quote a value that holds spaces");
}

Filter *filter_parse(const char *text, const char *origin, Scope *scope, Error *error)
{
    Filter *filter = mem_zeroed(1, sizeof *filter);
    filter->text = mem_string(text);
    Parser parser = {text, text, origin, scope, filter, .error = error};
    bool ok = parse_any(&parser) && expect_end(&parser);
    text_free(&parser.word);
    if (ok)
        return filter;
    filter_free(filter);
    return NULL;
}

bool filter_define_region(const char *text, const char *origin, Scope *scope, Error *error)
{
    Parser parser = {text, text, origin, scope, .error = error};
    bool ok = take_word(&parser, "expected a name") && take_symbol(&parser, "=") &&
              shape_ahead(&parser) != SHAPE_COUNT &&
              scope_find_region(scope, text_string(&parser.word)) == scope->regions.count;
    ok = ok ? parse_shape(&parser) && expect_end(&parser)
            : refuse(&parser, "expected a new name and a shape",
                     "write it like ramp=box(720,137,584,256)");
    if (ok)
        ARRAY_LAST(scope->regions).name = text_take(&parser.word);
    text_free(&parser.word);
    return ok;
}

void filter_free(Filter *filter)
{
    if (!filter)
        return;
    ARRAY_EACH(Node, node, filter->nodes) {
        ARRAY_EACH(Value, value, node->values)
            free(value->text);
        ARRAY_FREE(node->values);
    }
    ARRAY_FREE(filter->nodes);
    free(filter->text);
    free(filter);
}
