// The changes to areas, in words: their shapes, their attributes and their neighbours.
#include "ingest/maps/edit/words.h"
#include "ingest/maps/source/attributes.h"
#include "navref/box_tree.h"
#include "navref/mesh/rectangle.h"
#include "report/mesh/diff_changes.h"
#include "report/render/numbers.h"
#include "study/level/place.h"

static const float LEAST_CHANGE = 0.05f;       // u
static const float LEAST_PRINTED_MOVE = 0.95f; // u; rounded places may not show a smaller one

enum { OUTWARD = 1, INWARD = 2, BOTH_WAYS = OUTWARD | INWARD };

// An area that is linked with those of an edit.
typedef struct {
    uint32_t area;
    uint32_t place; // the same in both revisions
    unsigned ways;
    NavLinkKind kind; // for a graph, whose file stores it
} Neighbour;

typedef ARRAY(Neighbour) Neighbours;

typedef struct {
    const MeshDiff *diff;
    const NavMesh *meshes[ARM_COUNT];
    const Frame *frame;
    // By area: the index of its AreaEdit; past those, a number that it shares with its twin.
    uint32_t *places[ARM_COUNT];
    Neighbours *neighbours[ARM_COUNT]; // by AreaEdit
} Survey;

static void survey_arm(Survey *survey, Arm arm)
{
    const MeshDiff *diff = survey->diff;
    const NavMesh *mesh = survey->meshes[arm] = diff->revisions[arm].mesh;
    uint32_t edits = (uint32_t)diff->edits.count;
    uint32_t *places = survey->places[arm] = mem_zeroed(mesh->area_count, sizeof *places);
    for (uint32_t i = 0; i < mesh->area_count; i++)
        places[i] = edits + (arm == ARM_BASE ? i : diff->revisions[arm].twins.areas[i]);
    for (uint32_t i = 0; i < edits; i++)
        ARRAY_EACH(const uint32_t, area, diff->edits.items[i].areas[arm])
            places[*area] = i;
    Neighbours *lists = survey->neighbours[arm] = mem_zeroed(edits + 1, sizeof *lists);
    for (const NavLink *link = mesh->links; link < mesh->links + mesh->link_count; link++) {
        if (link->to == NAV_NONE || places[link->from] == places[link->to])
            continue;
        uint32_t from = places[link->from], to = places[link->to];
        NavLinkKind kind =
            mesh->kind->has_surface ? NAV_LINK_WALK : link_kind_as_stored(link->kind);
        if (from < edits)
            ARRAY_PUSH(lists[from], (Neighbour){link->to, to, OUTWARD, kind});
        if (to < edits)
            ARRAY_PUSH(lists[to], (Neighbour){link->from, from, INWARD, kind});
    }
}

static bool holds_like(const Neighbours *neighbours, const Neighbour *wanted)
{
    ARRAY_EACH(const Neighbour, it, *neighbours)
        if (it->place == wanted->place && it->ways == wanted->ways && it->kind == wanted->kind)
            return true;
    return false;
}

typedef enum { AS_LOST, AS_GAINED, AS_NEW } Telling;

// A clause for each way in which an edit's areas have neighbours, by links of one kind, that they
// lack in the other revision. `subject` begins the first.
static void write_neighbours_by(Text *out, const Survey *survey, uint32_t edit, Telling telling,
                                NavLinkKind kind, const char *subject)
{
    static const unsigned order[] = {BOTH_WAYS, OUTWARD, INWARD};
    static const char *const verbs[][COUNT_OF(order)] = {
        [AS_LOST] = {"is no longer linked with", "no longer leads to", "is no longer entered from"},
        [AS_GAINED] = {"now joins", "now leads to", "is now entered from"},
        [AS_NEW] = {"joins", "leads to", "is entered from"},
    };
    Arm arm = telling == AS_LOST ? ARM_BASE : ARM_CHANGE;
    Ids own[BOTH_WAYS + 1] = {0};
    ARRAY_EACH(const Neighbour, it, survey->neighbours[arm][edit])
        if (it->kind == kind && !holds_like(&survey->neighbours[!arm][edit], it))
            indices_add_once(&own[it->ways], it->area);
    size_t start = out->length;
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        unsigned ways = order[i];
        Ids areas = {0};
        ARRAY_EACH(const uint32_t, area, own[ways == INWARD ? INWARD : OUTWARD])
            if (indices_hold(&own[ways == INWARD ? OUTWARD : INWARD], *area) == (ways == BOTH_WAYS))
                ARRAY_PUSH(areas, *area);
        if (areas.count) {
            text_format(out, "%s %s ", out->length == start ? subject : ", and", verbs[telling][i]);
            write_areas(out, survey->meshes[arm], &areas);
            text_add(out, ways == BOTH_WAYS && telling != AS_LOST ? " both ways" : "");
            if (kind != NAV_LINK_WALK)
                text_format(out, " by a %s link", nav_link_kind_name(kind));
        }
        ARRAY_FREE(areas);
    }
    ARRAY_FREE(own[OUTWARD]);
    ARRAY_FREE(own[INWARD]);
}

// Says whether there were any.
static bool write_neighbours(Text *out, const Survey *survey, uint32_t edit, Telling telling,
                             const char *subject)
{
    size_t start = out->length;
    uint32_t kinds = 0;
    for (Arm arm = 0; arm < ARM_COUNT; arm++)
        ARRAY_EACH(const Neighbour, it, survey->neighbours[arm][edit])
            kinds |= 1U << it->kind;
    for (NavLinkKind kind = 0; kinds >> kind; kind++)
        write_neighbours_by(out, survey, edit, telling, kind,
                            out->length == start ? subject : ", and");
    return out->length > start;
}

// Whether links among an edit's areas lead from each to every other.
static bool are_joined(const Survey *survey, uint32_t edit, Arm arm)
{
    const NavMesh *mesh = survey->meshes[arm];
    const Ids *areas = &survey->diff->edits.items[edit].areas[arm];
    uint8_t *ways = mem_zeroed(mesh->area_count, 1); // from and to the first of them
    ways[areas->items[0]] = BOTH_WAYS;
    for (bool spread = true; spread;) {
        spread = false;
        ARRAY_EACH(const uint32_t, from, *areas) {
            const NavArea *area = &mesh->areas[*from];
            for (uint32_t i = area->first_link; i < area->first_link + area->link_count; i++) {
                uint32_t to = mesh->links[i].to;
                if (to == NAV_NONE || survey->places[arm][to] != edit)
                    continue;
                spread |= (ways[*from] & ~ways[to] & OUTWARD) || (ways[to] & ~ways[*from] & INWARD);
                ways[to] |= ways[*from] & OUTWARD;
                ways[*from] |= ways[to] & INWARD;
            }
        }
    }
    bool joined = true;
    ARRAY_EACH(const uint32_t, area, *areas)
        joined &= ways[*area] == BOTH_WAYS;
    free(ways);
    return joined;
}

typedef struct {
    uint32_t gained, lost;
} AttributeChange;

// "gains crouch and loses jump"
static void write_attribute_change(Text *out, AttributeChange change, bool many)
{
    if (change.gained) {
        text_add(out, many ? " gain " : " gains ");
        attributes_write(change.gained, out);
    }
    if (change.lost) {
        text_format(out, "%s lose%s ", change.gained ? " and" : "", many ? "" : "s");
        attributes_write(change.lost, out);
    }
}

// Beside the old areas under it; a sliver of overlap does not count.
static AttributeChange attribute_change(const Survey *survey, const Ids *went, uint32_t came)
{
    const NavArea *area = &survey->meshes[ARM_CHANGE]->areas[came];
    AttributeChange change = {went->count ? 0 : area->attributes, 0};
    ARRAY_EACH(const uint32_t, index, *went) {
        const NavArea *old = &survey->meshes[ARM_BASE]->areas[*index];
        if (went->count == 1 ||
            nav_boxes_overlap(replaced_space(survey->meshes[ARM_BASE], *index), area->bounds)) {
            change.gained |= area->attributes & ~old->attributes;
            change.lost |= old->attributes & ~area->attributes;
        }
    }
    return change;
}

// A clause for each set of new areas whose attributes change alike.
static void write_attributes(Text *out, const Survey *survey, const AreaEdit *edit)
{
    const Ids *came = &edit->areas[ARM_CHANGE];
    AttributeChange *changes = mem_zeroed(came->count + 1, sizeof *changes);
    for (size_t i = 0; i < came->count; i++)
        changes[i] = attribute_change(survey, &edit->areas[ARM_BASE], came->items[i]);
    for (size_t i = 0; i < came->count; i++) {
        AttributeChange change = changes[i];
        Ids alike = {0};
        for (size_t j = i; (change.gained || change.lost) && j < came->count; j++) {
            if (changes[j].gained == change.gained && changes[j].lost == change.lost) {
                ARRAY_PUSH(alike, came->items[j]);
                changes[j] = (AttributeChange){0};
            }
        }
        if (!alike.count)
            continue;
        text_add(out, came->count == 1 ? "; it" : "; ");
        if (came->count > 1)
            write_areas(out, survey->meshes[ARM_CHANGE], &alike);
        write_attribute_change(out, change, alike.count > 1);
        ARRAY_FREE(alike);
    }
    free(changes);
}

void write_move(Text *out, NavVec from, NavVec to, const Frame *frame)
{
    char *old_place = place_text(frame, from), *new_place = place_text(frame, to);
    float distance = nav_distance(from, to);
    text_add(out, " moves ");
    if (distance < LEAST_PRINTED_MOVE) {
        text_format(out, "%.2g %s", frame_length_out(frame, distance), frame_unit(frame));
    } else {
        write_length(out, distance, frame);
        text_format(out, ", from %s to %s", old_place, new_place);
    }
    free(old_place);
    free(new_place);
}

static bool is_shifted(const NavVec *was, const NavVec *is, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++)
        if (nav_distance(nav_sub(is[i], was[i]), nav_sub(is[0], was[0])) > LEAST_CHANGE)
            return false;
    return true;
}

// Heights are told only when no side moved, since a side's corners follow the slope.
static void write_sides(Text *out, const NavVec *was, const NavVec *is)
{
    static const char *const corners[] = {"north-west", "north-east", "south-east", "south-west"};
    size_t start = out->length;
    for (NavSide side = NAV_NORTH; side < NAV_NO_SIDE; side++) {
        bool in_x = side == NAV_EAST || side == NAV_WEST;
        float from = in_x ? was[side].x : was[side].y, to = in_x ? is[side].x : is[side].y;
        if (fabsf(to - from) > LEAST_CHANGE)
            text_format(out, "%s its %s side moves from %c %g to %g",
                        out->length > start ? "," : ":", EDIT_SIDES[side], in_x ? 'x' : 'y', from,
                        to);
    }
    bool sides_moved = out->length > start;
    for (int i = 0; i < NAV_RECTANGLE_CORNERS; i++) {
        bool stays = nav_distance_across(was[i], is[i]) <= LEAST_CHANGE;
        if ((stays || !sides_moved) && fabsf(is[i].z - was[i].z) > LEAST_CHANGE)
            text_format(out, "%s its %s corner moves from z %.1f to %.1f",
                        out->length > start ? "," : ":", corners[i], was[i].z, is[i].z);
    }
}

// For one area that takes the place of one.
static void write_reshaping(Text *out, const Survey *survey, const NavArea *was, const NavArea *is)
{
    const NavMesh *before = survey->meshes[ARM_BASE], *after = survey->meshes[ARM_CHANGE];
    const NavVec *old = before->corners + was->first_corner,
                 *now = after->corners + is->first_corner;
    if (was->id != is->id)
        text_format(out, " (now %u)", is->id);
    if (was->corner_count == is->corner_count && is_shifted(old, now, was->corner_count))
        write_move(out, was->center, is->center, survey->frame);
    else if (after->kind->has_sides)
        write_sides(out, old, now);
    else
        text_add(out, " changes its shape");
}

static void write_replacement(Text *out, const Survey *survey, uint32_t index)
{
    const AreaEdit *edit = &survey->diff->edits.items[index];
    const Ids *went = &edit->areas[ARM_BASE], *came = &edit->areas[ARM_CHANGE];
    if (went->count == 1 && came->count == 1) {
        write_reshaping(out, survey, &survey->meshes[ARM_BASE]->areas[went->items[0]],
                        &survey->meshes[ARM_CHANGE]->areas[came->items[0]]);
    } else {
        text_add(out, went->count == 1 ? " is replaced by " : " are replaced by ");
        write_areas(out, survey->meshes[ARM_CHANGE], came);
    }
    bool joined = are_joined(survey, index, ARM_CHANGE);
    if (joined != are_joined(survey, index, ARM_BASE))
        text_add(out, joined ? ", now all linked together" : ", not all linked together");
    const char *subject = came->count == 1 ? "; it" : "; that floor";
    write_neighbours(out, survey, index, AS_LOST, subject);
    write_neighbours(out, survey, index, AS_GAINED, subject);
    write_cut_seams(out, survey->diff, survey->places[ARM_BASE], index);
}

static void add_edit(Changes *changes, const Survey *survey, uint32_t index)
{
    const AreaEdit *edit = &survey->diff->edits.items[index];
    const Ids *went = &edit->areas[ARM_BASE], *came = &edit->areas[ARM_CHANGE];
    Arm arm = went->count ? ARM_BASE : ARM_CHANGE;
    Change change = {"area_replaced", CHANGE_OF_PARTS, CHANGE_NEITHER,
                     .position = survey->meshes[arm]->areas[edit->areas[arm].items[0]].center};
    Text text = {0};
    text_add(&text, went->count ? "" : "new ");
    write_areas(&text, survey->meshes[arm], &edit->areas[arm]);
    if (!went->count) {
        change.kind = "area_added";
        change.effect = CHANGE_GAIN;
        if (!write_neighbours(&text, survey, index, AS_NEW, ""))
            text_add(&text, " has no link");
    } else if (!came->count) {
        change.kind = "area_removed";
        change.effect = CHANGE_LOSS;
        text_add(&text, " is removed");
    } else {
        write_replacement(&text, survey, index);
    }
    write_attributes(&text, survey, edit);
    Change *added = changes_add(changes, change, &text);
    for (arm = 0; arm < ARM_COUNT; arm++)
        change_add_areas(added, survey->diff, arm, &edit->areas[arm]);
}

void changes_add_areas(Changes *changes, const MeshDiff *diff)
{
    Survey survey = {diff, .frame = &diff->revisions[ARM_CHANGE].checked->mesh->frame};
    for (Arm arm = 0; arm < ARM_COUNT; arm++)
        survey_arm(&survey, arm);
    for (uint32_t i = 0; i < diff->edits.count; i++)
        add_edit(changes, &survey, i);
    for (Arm arm = 0; arm < ARM_COUNT; arm++) {
        for (size_t i = 0; i < diff->edits.count; i++)
            ARRAY_FREE(survey.neighbours[arm][i]);
        free(survey.neighbours[arm]);
        free(survey.places[arm]);
    }
}

void changes_add_attributes(Changes *changes, const MeshDiff *diff)
{
    const Revision *before = &diff->revisions[ARM_BASE], *after = &diff->revisions[ARM_CHANGE];
    for (uint32_t i = 0; i < after->mesh->area_count; i++) {
        uint32_t twin = after->twins.areas[i], is = after->mesh->areas[i].attributes;
        uint32_t was = twin == NAV_NONE ? is : before->mesh->areas[twin].attributes;
        if (was == is)
            continue;
        Ids areas = {&i, .count = 1};
        Text text = {0};
        write_areas(&text, after->mesh, &areas);
        if (after->mesh->kind->has_sides)
            write_attribute_change(&text, (AttributeChange){is & ~was, was & ~is}, false);
        else
            text_format(&text, " has its attributes changed from %u to %u", was, is);
        Change change = {"area_changed", CHANGE_OF_PARTS, CHANGE_NEITHER,
                         .position = after->mesh->areas[i].center};
        change_add_areas(changes_add(changes, change, &text), diff, ARM_CHANGE, &areas);
    }
}
