#include "ingest/maps/source/console.h"

#include "ingest/maps/source/attributes.h"

#include <ctype.h>

static bool is_whole(NavVec shift)
{
    return shift.x == roundf(shift.x) && shift.y == roundf(shift.y) && shift.z == roundf(shift.z);
}

static bool can_make(const Edit *edit, const EditOutcome *outcome)
{
    return outcome->is_plain && edit->kind != EDIT_MOVE_TO &&
           (edit->kind != EDIT_MOVE_BY || is_whole(edit->point));
}

// A command may empty the selection, and then the next acts on the area under the crosshair.
static void select_afresh(Text *script, uint32_t id)
{
    text_format(script, "nav_clear_selected_set\nnav_unmark\nnav_add_to_selected_set_by_id %u\n",
                id);
}

static void write_attributes(const Edit *edit, Text *script)
{
    for (unsigned bit = 0; bit < NAMED_ATTRIBUTES; bit++) {
        if (!(edit->attributes >> bit & 1))
            continue;
        select_afresh(script, edit->id);
        text_add(script, edit->kind == EDIT_SET ? "nav_mark_attribute " : "nav_clear_attribute ");
        for (const char *letter = ATTRIBUTE_NAMES[bit]; *letter; letter++)
            text_add_char(script, (char)toupper(*letter));
        text_add_char(script, '\n');
    }
}

static void write_commands(const Edit *edit, Text *script)
{
    if (edit->kind == EDIT_SET || edit->kind == EDIT_CLEAR) {
        write_attributes(edit, script);
    } else if (edit->kind == EDIT_DELETE || edit->kind == EDIT_DELETE_LADDER) {
        text_format(script,
                    "nav_clear_selected_set\nnav_unmark\nnav_mark %s%u\nnav_delete_marked\n",
                    edit->kind == EDIT_DELETE ? "" : "ladder ", edit->id);
    } else if (edit->kind == EDIT_MOVE_BY) {
        select_afresh(script, edit->id);
        text_format(script, "nav_shift %d %d %d\n", (int)edit->point.x, (int)edit->point.y,
                    (int)edit->point.z);
    } else {
        select_afresh(script, edit->id);
        text_format(script, "nav_add_to_selected_set_by_id %u\n%s\n", edit->other,
                    edit->kind == EDIT_CUT ? "nav_disconnect" : "nav_connect");
    }
}

size_t console_write(const EditedMesh *edited, const Edit *edits, size_t count, Text *script)
{
    size_t made = 0;
    for (size_t i = 0; edited->original->writer->has_console && i < count; i++)
        made += can_make(&edits[i], &edited->outcomes[i]);
    if (!made)
        return 0;
    bool analyse = edited->analysis == ANALYSIS_DUE;
    text_add(script, "sv_cheats 1\n");
    for (size_t i = 0; i < count; i++) {
        bool makes = can_make(&edits[i], &edited->outcomes[i]);
        text_add(script, makes ? "// " : "// NOT MADE, since it needs the crosshair: ");
        edit_write(&edits[i], script);
        text_add_char(script, '\n');
        if (makes)
            write_commands(&edits[i], script);
        // Deleting an area in the game wipes the visibility of all the others.
        analyse |= makes && edits[i].kind == EDIT_DELETE;
    }
    text_add(script, analyse ? "nav_edit 1\nnav_analyze\n" : "nav_save\n");
    return made;
}
