// The changes to ladders, in words.
#include "ingest/maps/edit/words.h"
#include "report/mesh/diff_changes.h"
#include "report/render/numbers.h"

static const float LEAST_MOVE = 1; // u

// The areas that have to do with a ladder in one way.
typedef enum { ROLE_FOOT, ROLE_TOP, ROLE_CLIMBED_FROM, ROLE_DESCENDED_FROM, ROLE_COUNT } Role;

static Ids areas_in_role(const NavMesh *mesh, uint32_t ladder, Role role)
{
    Ids areas = {0};
    if (role == ROLE_FOOT)
        indices_add_once(&areas, mesh->ladders[ladder].bottom_area);
    for (int top = 0; role == ROLE_TOP && top < NAV_TOP_COUNT; top++)
        indices_add_once(&areas, mesh->ladders[ladder].top_areas[top]);
    for (uint32_t i = 0; role >= ROLE_CLIMBED_FROM && i < mesh->area_count; i++) {
        const NavArea *area = &mesh->areas[i];
        for (uint32_t j = 0; j < area->ladders_up + area->ladders_down; j++)
            if (mesh->ladder_lists[area->first_ladder + j] == ladder &&
                (j < area->ladders_up) == (role == ROLE_CLIMBED_FROM))
                indices_add_once(&areas, i);
    }
    return areas;
}

static Ids ends_of(const NavMesh *mesh, uint32_t ladder)
{
    Ids ends = areas_in_role(mesh, ladder, ROLE_FOOT);
    for (int top = 0; top < NAV_TOP_COUNT; top++)
        indices_add_once(&ends, mesh->ladders[ladder].top_areas[top]);
    return ends;
}

static void add_lone_ladder(Changes *changes, const MeshDiff *diff, Arm arm, uint32_t index)
{
    const Revision *revision = &diff->revisions[arm];
    const NavLadder *ladder = &revision->mesh->ladders[index];
    bool added = arm == ARM_CHANGE;
    Ids ends = ends_of(revision->mesh, index);
    Text text = {0};
    const Frame *frame = &revision->checked->mesh->frame;
    text_format(&text, "%sladder %u, from z %.0f to %.0f, %s ", added ? "new " : "", ladder->id,
                (double)frame_out(frame, ladder->bottom).z, (double)frame_out(frame, ladder->top).z,
                added ? "joins" : "is removed; it joined");
    write_areas(&text, revision->mesh, &ends);
    Change change = {added ? "ladder_added" : "ladder_removed", CHANGE_OF_PARTS,
                     added ? CHANGE_GAIN : CHANGE_LOSS, .position = ladder->bottom};
    change.ladders[arm] = ladder;
    change_add_areas(changes_add(changes, change, &text), diff, arm, &ends);
    ARRAY_FREE(ends);
}

// The old area that this new one is, in the same shape or another; or NAV_NONE.
static uint32_t old_self(const MeshDiff *diff, uint32_t area)
{
    if (area == NAV_NONE)
        return NAV_NONE;
    const Revision *before = &diff->revisions[ARM_BASE], *after = &diff->revisions[ARM_CHANGE];
    ARRAY_EACH(const AreaEdit, edit, diff->edits) {
        if (!indices_hold(&edit->areas[ARM_CHANGE], area))
            continue;
        ARRAY_EACH(const uint32_t, old, edit->areas[ARM_BASE])
            if (before->mesh->areas[*old].id == after->mesh->areas[area].id)
                return *old;
    }
    return after->twins.areas[area];
}

// Adds a clause unless the same areas have the role in both revisions, and says whether it did.
static bool write_role(Text *out, const MeshDiff *diff, const uint32_t *ladders, Role role)
{
    static const char *const names[ROLE_COUNT] = {"its foot", "its top", "the way up it",
                                                  "the way down it"};
    const Revision *before = &diff->revisions[ARM_BASE], *after = &diff->revisions[ARM_CHANGE];
    Ids was = areas_in_role(before->mesh, ladders[ARM_BASE], role);
    Ids is = areas_in_role(after->mesh, ladders[ARM_CHANGE], role);
    size_t kept = 0;
    ARRAY_EACH(const uint32_t, area, is)
        kept += indices_hold(&was, old_self(diff, *area));
    bool differs = kept != was.count || kept != is.count;
    if (differs) {
        Text old = {0}, now = {0};
        write_areas(&old, before->mesh, &was);
        write_areas(&now, after->mesh, &is);
        bool ids_reused = strcmp(old.bytes, now.bytes) == 0;
        text_format(out, "%s%s goes from %s%s to %s%s", out->length ? "; " : "", names[role],
                    ids_reused ? "old " : "", old.bytes, ids_reused ? "new " : "", now.bytes);
        text_free(&old);
        text_free(&now);
    }
    ARRAY_FREE(was);
    ARRAY_FREE(is);
    return differs;
}

// The areas at its top that the climber now finds on another side.
static void write_slots(Text *out, const MeshDiff *diff, const NavLadder *was, const NavLadder *is)
{
    const Revision *after = &diff->revisions[ARM_CHANGE];
    for (NavTop to = 0; to < NAV_TOP_COUNT; to++) {
        uint32_t area = is->top_areas[to];
        uint32_t twin = old_self(diff, area);
        for (NavTop from = 0; twin != NAV_NONE && from < NAV_TOP_COUNT; from++)
            if (was->top_areas[from] == twin && is->top_areas[from] != area)
                text_format(out, "%sarea %u is now %s, and no longer %s", out->length ? "; " : "",
                            after->mesh->areas[area].id, EDIT_SLOTS[to], EDIT_SLOTS[from]);
    }
}

static void write_end(Text *out, const char *name, NavVec was, NavVec is, const Frame *frame)
{
    if (nav_distance(was, is) < LEAST_MOVE)
        return;
    text_add_item(out, "; ", name);
    write_move(out, was, is, frame);
}

static const char *facing_of(const NavLadder *ladder)
{
    NavVec out = ladder->normal;
    return EDIT_SIDES[fabsf(out.x) > fabsf(out.y) ? (out.x > 0 ? NAV_EAST : NAV_WEST)
                                                  : (out.y > 0 ? NAV_SOUTH : NAV_NORTH)];
}

static void write_differences(Text *out, const MeshDiff *diff, const uint32_t *ladders)
{
    const Revision *after = &diff->revisions[ARM_CHANGE];
    const NavLadder *was = &diff->revisions[ARM_BASE].mesh->ladders[ladders[ARM_BASE]];
    const NavLadder *is = &after->mesh->ladders[ladders[ARM_CHANGE]];
    // Who may use an end follows from the areas there, so it is news only when they are the same.
    bool foot = write_role(out, diff, ladders, ROLE_FOOT);
    bool top = write_role(out, diff, ladders, ROLE_TOP);
    if (!foot)
        write_role(out, diff, ladders, ROLE_CLIMBED_FROM);
    if (!top)
        write_role(out, diff, ladders, ROLE_DESCENDED_FROM);
    write_slots(out, diff, was, is);
    const Frame *frame = &after->checked->mesh->frame;
    write_end(out, "its bottom end", was->bottom, is->bottom, frame);
    write_end(out, "its top end", was->top, is->top, frame);
    if (fabsf(was->width - is->width) >= LEAST_MOVE) {
        text_add_item(out, "; ", "its width is now ");
        write_length(out, is->width, frame);
    }
    if (nav_distance(was->normal, is->normal) > 0) {
        text_add_item(out, "; ", "it turns to face ");
        text_add(out, facing_of(is));
    }
}

static void add_kept_ladder(Changes *changes, const MeshDiff *diff, const uint32_t *ladders)
{
    const NavLadder *was = &diff->revisions[ARM_BASE].mesh->ladders[ladders[ARM_BASE]];
    const NavLadder *is = &diff->revisions[ARM_CHANGE].mesh->ladders[ladders[ARM_CHANGE]];
    Text differences = {0}, text = {0};
    write_differences(&differences, diff, ladders);
    if (!differences.length)
        return;
    text_format(&text, "ladder %u", is->id);
    if (was->id != is->id)
        text_format(&text, " (was %u)", was->id);
    text_format(&text, ": %s", differences.bytes);
    text_free(&differences);
    Change change = {"ladder_changed", CHANGE_OF_PARTS, CHANGE_NEITHER, .position = is->bottom,
                     .ladders = {was, is}};
    Change *added = changes_add(changes, change, &text);
    for (Arm arm = 0; arm < ARM_COUNT; arm++) {
        Ids ends = ends_of(diff->revisions[arm].mesh, ladders[arm]);
        change_add_areas(added, diff, arm, &ends);
        ARRAY_FREE(ends);
    }
}

void changes_add_ladders(Changes *changes, const MeshDiff *diff)
{
    for (Arm arm = 0; arm < ARM_COUNT; arm++) {
        const Revision *revision = &diff->revisions[arm];
        for (uint32_t i = 0; i < revision->mesh->ladder_count; i++) {
            uint32_t twin = revision->twins.ladders[i];
            if (twin == NAV_NONE)
                add_lone_ladder(changes, diff, arm, i);
            else if (arm == ARM_CHANGE)
                add_kept_ladder(changes, diff, (uint32_t[]){twin, i});
        }
    }
}
