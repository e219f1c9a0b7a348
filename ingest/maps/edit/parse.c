// Lines of text as edits. Whether a mesh can take an edit is for mesh_edit to say.
#include "core/files.h"
#include "core/number.h"
#include "core/suggest.h"
#include "ingest/maps/edit/words.h"
#include "ingest/maps/map_input.h"
#include "ingest/maps/source/attributes.h"

enum { LARGEST_FILE_BYTES = 4 << 20 };

static const char *const EXAMPLES[] = {
    [EDIT_CUT] = "cut 53 > 3898, or cut 53 = 3898 for both ways",
    [EDIT_LINK] = "link 12 > 40, or link 12 = 40 for both ways",
    [EDIT_SET] = "set 88 crouch",
    [EDIT_CLEAR] = "clear 88 precise",
    [EDIT_DELETE] = "delete 301, or delete ladder 3",
    [EDIT_MOVE_BY] = "move 7 by 16,0,0, or move 7 to 200,-900,24",
    [EDIT_SHRINK] = "shrink 88 north 12.5",
    [EDIT_GROW] = "grow 88 north 12.5",
    [EDIT_SPLIT] = "split 88 at x 120, or split 88 at y -40 as 900",
    [EDIT_ADD_NODE] = "add 900 at 200,-900,24 for a node, or add 900 from 0,0,8 to 50,25,8",
    [EDIT_LADDER] = "ladder 3 top 40, ladder 3 foot 12, or ladder 3 left none",
};

typedef struct {
    Slice word, rest; // `word` is the next to be read, and empty at the end of the line
    const char *example;
    Error *error;
} Parser;

static bool skip_separator(Slice *text)
{
    return slice_skip(text, " ") || slice_skip(text, "\t") || slice_skip(text, ",") ||
           slice_skip(text, NO_BREAK_SPACE);
}

// nav diff writes links with the longer arrows.
static bool skip_arrow(Slice *text)
{
    return slice_skip(text, "<->") || slice_skip(text, "->") || slice_skip(text, ">") ||
           slice_skip(text, "=");
}

static void advance(Parser *parser)
{
    Slice *rest = &parser->rest;
    while (skip_separator(rest))
        continue;
    const char *start = rest->start;
    if (!skip_arrow(rest)) {
        for (Slice ahead = *rest; ahead.length && !skip_separator(&ahead) && !skip_arrow(&ahead);)
            *rest = ahead = (Slice){ahead.start + 1, ahead.length - 1};
    }
    parser->word = (Slice){start, (size_t)(rest->start - start)};
}

static bool accept(Parser *parser, const char *word)
{
    if (!slice_is_any_case(parser->word, word))
        return false;
    advance(parser);
    return true;
}

static bool expected(const Parser *parser, const char *what)
{
    if (!parser->word.length)
        return FAIL(parser->error, "the line ends where %s should be" HINT "write it like %s", what,
                    parser->example);
    return FAIL(parser->error, "found '%.*s' where %s should be" HINT "write it like %s",
                QUOTED(parser->word), what, parser->example);
}

static bool read_choice(Parser *parser, const char *what, const char *const *words, size_t count,
                        unsigned *choice)
{
    for (*choice = 0; *choice < count; ++*choice)
        if (accept(parser, words[*choice]))
            return true;
    if (!parser->word.length)
        return expected(parser, what);
    char *typed = mem_format("%.*s", QUOTED(parser->word));
    Suggestion suggestion = {.typed = typed};
    for (size_t i = 0; i < count; i++)
        if (!strchr(words[i], ' ') && (!i || strcmp(words[i], words[i - 1]) != 0))
            suggest_offer(&suggestion, words[i]);
    error_set(parser->error, "'%s' is not %s" HINT "%s", typed, what, suggest_advice(&suggestion));
    suggest_free(&suggestion);
    free(typed);
    return false;
}

static bool read_id(Parser *parser, uint32_t *id)
{
    double number;
    Slice rest = parser->word;
    scan_digits(&rest);
    if (rest.length || !number_parse(parser->word, &number) || number >= NAV_NONE)
        return expected(parser, "an id");
    *id = (uint32_t)number;
    advance(parser);
    return true;
}

static bool read_number(Parser *parser, float *value)
{
    double number;
    if (!number_parse(parser->word, &number))
        return expected(parser, "a number");
    if (!coordinate_fits(number))
        return FAIL(parser->error, "%g is farther than any map reaches" HINT "keep within %d of 0",
                    number, FARTHEST_COORDINATE);
    *value = (float)number;
    advance(parser);
    return true;
}

static bool read_point(Parser *parser, NavVec *point)
{
    return read_number(parser, &point->x) && read_number(parser, &point->y) &&
           read_number(parser, &point->z);
}

static bool read_link(Parser *parser, Edit *edit)
{
    edit->both_ways = accept(parser, "=") || accept(parser, "<->");
    if (!edit->both_ways && !accept(parser, ">") && !accept(parser, "->"))
        return expected(parser, "> or =");
    unsigned kind = NAV_LINK_WALK;
    bool ok =
        read_id(parser, &edit->other) &&
        (edit->kind == EDIT_CUT || !parser->word.length ||
         read_choice(parser, "a kind of link", EDIT_LINK_KINDS, COUNT_OF(EDIT_LINK_KINDS), &kind));
    edit->link_kind = kind;
    return ok;
}

static bool read_attributes(Parser *parser, Edit *edit)
{
    do {
        unsigned bit;
        if (!read_choice(parser, "an attribute", ATTRIBUTE_NAMES, NAMED_ATTRIBUTES, &bit))
            return false;
        edit->attributes |= 1U << bit;
    } while (parser->word.length);
    return true;
}

static bool read_move(Parser *parser, Edit *edit)
{
    if (accept(parser, "to"))
        edit->kind = EDIT_MOVE_TO;
    else if (!accept(parser, "by"))
        return expected(parser, "'by' or 'to'");
    return read_point(parser, &edit->point);
}

static bool read_resize(Parser *parser, Edit *edit)
{
    unsigned side;
    if (!read_choice(parser, "a side", EDIT_SIDES, COUNT_OF(EDIT_SIDES), &side))
        return false;
    edit->side = side;
    accept(parser, "by");
    return read_number(parser, &edit->length);
}

static bool read_split(Parser *parser, Edit *edit)
{
    accept(parser, "at");
    edit->side = accept(parser, "x") ? NAV_EAST : accept(parser, "y") ? NAV_SOUTH : NAV_NO_SIDE;
    if (edit->side == NAV_NO_SIDE)
        return expected(parser, "x or y");
    accept(parser, "=");
    edit->other = NAV_NONE;
    return read_number(parser, &edit->length) &&
           (!accept(parser, "as") || read_id(parser, &edit->other));
}

static bool read_addition(Parser *parser, Edit *edit)
{
    if (accept(parser, "at"))
        return read_point(parser, &edit->point);
    edit->kind = EDIT_ADD_AREA;
    return (accept(parser, "from") || expected(parser, "'at' or 'from'")) &&
           read_point(parser, &edit->point) && (accept(parser, "to") || expected(parser, "'to'")) &&
           read_point(parser, &edit->far_point);
}

static bool read_slot(Parser *parser, Edit *edit)
{
    edit->other = NAV_NONE;
    return read_choice(parser, "an end of a ladder", EDIT_SLOTS, COUNT_OF(EDIT_SLOTS),
                       &edit->slot) &&
           (accept(parser, "none") || read_id(parser, &edit->other));
}

static bool read_edit(Parser *parser, Edit *edit)
{
    // What follows the id, by the first kind that has the verb.
    static bool (*const read_rest[COUNT_OF(EDIT_VERBS)])(Parser *, Edit *) = {
        [EDIT_CUT] = read_link,          [EDIT_LINK] = read_link,    [EDIT_SET] = read_attributes,
        [EDIT_CLEAR] = read_attributes,  [EDIT_MOVE_BY] = read_move, [EDIT_SHRINK] = read_resize,
        [EDIT_GROW] = read_resize,       [EDIT_SPLIT] = read_split,  [EDIT_LADDER] = read_slot,
        [EDIT_ADD_NODE] = read_addition,
    };
    unsigned verb;
    if (!read_choice(parser, "an edit", EDIT_VERBS, COUNT_OF(EDIT_VERBS), &verb))
        return false;
    parser->example = EXAMPLES[verb];
    edit->kind = verb == EDIT_DELETE && accept(parser, "ladder") ? EDIT_DELETE_LADDER : verb;
    if (edit->kind == EDIT_CUT)
        accept(parser, "link"); // as replay names that arm
    return read_id(parser, &edit->id) && (!read_rest[verb] || read_rest[verb](parser, edit)) &&
           (!parser->word.length || expected(parser, "the end of the line"));
}

static bool add_line(Slice line, Edit edit, Edits *edits, Error *error)
{
    if (line.length && memchr(line.start, '\0', line.length))
        return FAIL(error, "this is not plain text (it may be UTF-16)" HINT "save it as UTF-8");
    Parser parser = {.rest = slice_cut(&line, '#'), .error = error};
    advance(&parser);
    if (!parser.word.length)
        return true;
    if (edits->count == MOST_EDITS)
        return FAIL(error, "there are over %d edits" HINT "make them in several runs", MOST_EDITS);
    if (!read_edit(&parser, &edit))
        return false;
    ARRAY_PUSH(*edits, edit);
    return true;
}

bool edits_parse(const char *source, size_t lines_before, Slice text, Edits *edits, Error *error)
{
    TextLines lines = text_lines(text);
    lines.number = lines_before;
    for (Slice line; text_next_line(&lines, &line);) {
        if (!add_line(line, (Edit){.source = source, .line = lines.number}, edits, error))
            return FAIL_AT(error, source, lines.number, "%s", error->text);
    }
    return true;
}

bool edits_read(const char *path, Edits *edits, Error *error)
{
    Text text = {0};
    bool ok = file_read_all(path, LARGEST_FILE_BYTES, &text, error) &&
              edits_parse(path, 0, (Slice){text.bytes, text.length}, edits, error);
    text_free(&text);
    return ok;
}
