// An edit as its line.
#include "core/number.h"
#include "ingest/maps/edit/words.h"
#include "ingest/maps/source/attributes.h"

const char *const EDIT_VERBS[] = {
    [EDIT_CUT] = "cut",       [EDIT_LINK] = "link",
    [EDIT_SET] = "set",       [EDIT_CLEAR] = "clear",
    [EDIT_DELETE] = "delete", [EDIT_MOVE_BY] = "move",
    [EDIT_MOVE_TO] = "move",  [EDIT_SHRINK] = "shrink",
    [EDIT_GROW] = "grow",     [EDIT_SPLIT] = "split",
    [EDIT_ADD_NODE] = "add",  [EDIT_ADD_AREA] = "add",
    [EDIT_LADDER] = "ladder", [EDIT_DELETE_LADDER] = "delete ladder",
};

const char *const EDIT_SIDES[] = {"north", "east", "south", "west"};

const char *const EDIT_SLOTS[] = {"ahead", "left", "right", "behind", "foot", "top"};

const char *const EDIT_LINK_KINDS[] = {
    [NAV_LINK_WALK] = "walk",
    [NAV_LINK_DROP] = "drop",
    [NAV_LINK_CLIMB] = "climb",
    [NAV_LINK_JUMP] = "jump",
    [NAV_LINK_DOOR] = "door",
    [NAV_LINK_LIFT] = "lift",
    [NAV_LINK_TRAIN] = "train",
    [NAV_LINK_TELEPORT] = "teleport",
    [NAV_LINK_SWIM] = "swim",
    [NAV_LINK_ROCKET_JUMP] = "rocket_jump",
    [NAV_LINK_SPRINT_JUMP] = "sprint_jump",
    [NAV_LINK_DOOR_JUMP] = "door_jump",
};

static void write_point(const char *word, NavVec point, Text *text)
{
    text_format(text, " %s ", word);
    number_write(point.x, text);
    text_add_char(text, ',');
    number_write(point.y, text);
    text_add_char(text, ',');
    number_write(point.z, text);
}

void edit_write(const Edit *edit, Text *text)
{
    text_format(text, "%s %u", EDIT_VERBS[edit->kind], edit->id);
    switch (edit->kind) {
    case EDIT_CUT:
    case EDIT_LINK:
        text_format(text, " %c %u", edit->both_ways ? '=' : '>', edit->other);
        if (edit->kind == EDIT_LINK && edit->link_kind != NAV_LINK_WALK)
            text_format(text, " %s", EDIT_LINK_KINDS[edit->link_kind]);
        break;
    case EDIT_SET:
    case EDIT_CLEAR:
        text_add_char(text, ' ');
        attributes_write(edit->attributes, text);
        break;
    case EDIT_MOVE_BY:
    case EDIT_MOVE_TO:
        write_point(edit->kind == EDIT_MOVE_BY ? "by" : "to", edit->point, text);
        break;
    case EDIT_SHRINK:
    case EDIT_GROW:
        text_format(text, " %s ", EDIT_SIDES[edit->side]);
        number_write(edit->length, text);
        break;
    case EDIT_SPLIT:
        text_add(text, edit->side == NAV_EAST ? " at x " : " at y ");
        number_write(edit->length, text);
        if (edit->other != NAV_NONE)
            text_format(text, " as %u", edit->other);
        break;
    case EDIT_ADD_NODE:
        write_point("at", edit->point, text);
        break;
    case EDIT_ADD_AREA:
        write_point("from", edit->point, text);
        write_point("to", edit->far_point, text);
        break;
    case EDIT_LADDER:
        text_format(text, edit->other == NAV_NONE ? " %s none" : " %s %u", EDIT_SLOTS[edit->slot],
                    edit->other);
        break;
    case EDIT_DELETE:
    case EDIT_DELETE_LADDER:
        break;
    }
}

char *edit_describe(const Edit *edit)
{
    Text text = {0};
    if (edit->source)
        text_format(&text, "%s:%zu: ", edit->source, edit->line);
    edit_write(edit, &text);
    return text_take(&text);
}

bool edit_blame(const Edit *edit, Error *error)
{
    char *place = edit_describe(edit);
    error_set(error, "%s: %s", place, error->text);
    free(place);
    return false;
}
