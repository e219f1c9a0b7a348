#include "tests/support/random_edits.h"

#include "navref/trial/random.h"
#include "tests/support/meshes.h"
#include "tests/support/program.h"

enum { MOST_TRIES = 10000 };

static uint32_t below(NavRandom *random, uint32_t count)
{
    return (uint32_t)(nav_random_bits(random) % count);
}

static Edit random_edit(const MeshFile *file, uint32_t new_id, NavRandom *random)
{
    const NavMesh *mesh = file->mesh;
    const NavArea *area = &mesh->areas[below(random, mesh->area_count)];
    NavVec center = frame_out(&file->frame, area->center);
    NavVec shift = {nav_random_between(random, 2, 40), nav_random_between(random, -40, 40), 0};
    Edit edit = {.kind = below(random, EDIT_DELETE_LADDER + 1),
                 .id = area->id,
                 .other = mesh->areas[below(random, mesh->area_count)].id};
    edit.both_ways = below(random, 2);
    edit.link_kind = mesh->kind->has_sides ? NAV_LINK_WALK : below(random, NAV_LINK_DOOR_JUMP + 1);
    edit.attributes = 1U << below(random, 16);
    edit.side = below(random, NAV_NO_SIDE);
    edit.slot = below(random, LADDER_TOP + 1);
    edit.length = shift.x;
    edit.point = edit.kind == EDIT_MOVE_BY ? shift : nav_add(center, shift);
    edit.far_point = nav_add(edit.point, (NavVec){30, -20, 4});
    if (edit.kind == EDIT_CUT && area->link_count)
        edit.other =
            mesh->areas[mesh->links[area->first_link + below(random, area->link_count)].to].id;
    if (edit.kind == EDIT_CLEAR)
        edit.attributes = area->attributes & 0xffff;
    if (edit.kind == EDIT_SPLIT) {
        edit.side = edit.both_ways ? NAV_EAST : NAV_SOUTH;
        edit.length = edit.both_ways ? center.x : center.y;
        edit.other = new_id;
    }
    if (edit.kind == EDIT_ADD_NODE || edit.kind == EDIT_ADD_AREA)
        edit.id = new_id;
    if (edit.kind >= EDIT_LADDER && mesh->ladder_count)
        edit.id = mesh->ladders[below(random, mesh->ladder_count)].id;
    return edit;
}

static bool names_other(const Edit *edit)
{
    return edit->kind == EDIT_CUT || edit->kind == EDIT_LINK || edit->kind == EDIT_LADDER;
}

static bool names(const Edit *edit, uint32_t id)
{
    return edit->id == id || (names_other(edit) && edit->other == id);
}

static bool last_is_sound(const MeshFile *mesh, const Edits *edits)
{
    const Edit *last = &ARRAY_LAST(*edits);
    for (const Edit *edit = edits->items; edit < last; edit++)
        if (names(edit, last->id) || (names_other(last) && names(edit, last->other)))
            return false;
    EditedMesh edited;
    Warnings warnings = {0};
    Error error;
    bool sound =
        last->attributes && mesh_edit(mesh, edits->items, edits->count, &edited, &warnings, &error);
    if (sound)
        edited_mesh_free(&edited);
    ARRAY_EACH(const Warning, warning, warnings)
        sound &= strcmp(warning->code, "edit_changes_nothing") != 0;
    warnings_free(&warnings);
    return sound;
}

Edits random_edits(const MeshFile *mesh, size_t count, uint64_t seed)
{
    NavRandom random = nav_random_stream(seed, 0);
    Edits edits = {0};
    for (int tries = 0; edits.count < count; tries++) {
        require(tries < MOST_TRIES);
        Edit edit = random_edit(mesh, mesh_unused_id(mesh->mesh) + (uint32_t)edits.count, &random);
        ARRAY_PUSH(edits, edit);
        edits.count -= !last_is_sound(mesh, &edits);
    }
    return edits;
}

static void assert_same_items(const void *a, const void *b, size_t bytes)
{
    if (bytes)
        assert_memory_equal(a, b, bytes);
}

// In every area, link and ladder, and in their order.
static void assert_same_mesh(const NavMesh *a, const NavMesh *b)
{
    assert_int_equal(a->area_count, b->area_count);
    assert_int_equal(a->link_count, b->link_count);
    assert_int_equal(a->ladder_count, b->ladder_count);
    assert_same_items(a->areas, b->areas, a->area_count * sizeof *a->areas);
    assert_same_items(a->corners, b->corners, a->corner_count * sizeof *a->corners);
    assert_same_items(a->links, b->links, a->link_count * sizeof *a->links);
    assert_same_items(a->ladders, b->ladders, a->ladder_count * sizeof *a->ladders);
    const NavArea *last = &a->areas[a->area_count - 1];
    assert_same_items(a->ladder_lists, b->ladder_lists,
                      (last->first_ladder + last->ladders_up + last->ladders_down) *
                          sizeof *a->ladder_lists);
}

// By way of their lines, which must mean the same.
const char *save_edited(const MeshFile *mesh, const Edits *edits, const char *name)
{
    Text lines = {0}, bytes = {0};
    ARRAY_EACH(const Edit, edit, *edits) {
        edit_write(edit, &lines);
        text_add_char(&lines, '\n');
    }
    Edits parsed = {0};
    EditedMesh in_memory, written;
    Error error;
    assert_ok(edits_parse("lines", 0, slice_of(text_string(&lines)), &parsed, &error), error);
    assert_ok(mesh_edit(mesh, edits->items, edits->count, &in_memory, NULL, &error), error);
    assert_ok(mesh_edit(mesh, parsed.items, parsed.count, &written, NULL, &error), error);
    edited_mesh_write(&written, scratch_path(name), &bytes);
    const char *path = scratch_bytes(name, bytes.bytes, bytes.length);
    MeshFile again = mesh_from(path);
    assert_same_mesh(in_memory.file.mesh, again.mesh);
    mesh_file_free(&again);
    edited_mesh_free(&in_memory);
    edited_mesh_free(&written);
    ARRAY_FREE(parsed);
    text_free(&lines);
    text_free(&bytes);
    return path;
}

static bool lists(json_t *change, const char *key, uint32_t id)
{
    json_t *item;
    size_t index;
    json_array_foreach(json_at(change, key), index, item)
        if (json_integer_value(item) == id)
            return true;
    return false;
}

// `new_id` is what the edited mesh calls the edit's area.
static bool is_about(json_t *change, const Edit *edit, uint32_t new_id)
{
    const char *kind = string_at(change, "kind");
    if (edit->kind >= EDIT_LADDER)
        return strstr(kind, "ladder_") &&
               strstr(string_at(change, "text"), formatted("adder %u", edit->id));
    return (strstr(kind, "area_") || (strstr(kind, "link_") && names_other(edit))) &&
           (lists(change, "old_areas", edit->id) || lists(change, "new_areas", new_id));
}

void assert_diff_reports(const MeshFile *mesh, const Edits *edits, const char *edited_path)
{
    json_t *diff = shell_json("snag nav diff '%s' '%s'", mesh->path, edited_path), *change;
    EditedMesh edited;
    Error error;
    assert_ok(mesh_edit(mesh, edits->items, edits->count, &edited, NULL, &error), error);
    ARRAY_EACH(const Edit, edit, *edits) {
        uint32_t new_id = NAV_NONE;
        for (uint32_t i = 0; i < edited.file.mesh->area_count; i++)
            if (edited.areas[i].id == edit->id)
                new_id = edited.file.mesh->areas[i].id;
        size_t index, found = 0;
        json_array_foreach(json_at(diff, "changes"), index, change)
            found += is_about(change, edit, new_id);
        if (!found)
            fail_test("%s: nav diff does not report %s", mesh->path, edit_describe(edit));
    }
    edited_mesh_free(&edited);
}
