#include "report/mesh/diff_changes.h"

#include "report/check/check.h"
#include "report/render/numbers.h"

enum { AREAS_NAMED = 4 };

bool indices_hold(const Indices *indices, uint32_t index)
{
    ARRAY_EACH(const uint32_t, held, *indices) {
        if (*held == index)
            return true;
    }
    return false;
}

void indices_add_once(Indices *indices, uint32_t index)
{
    if (index != NAV_NONE && !indices_hold(indices, index))
        ARRAY_PUSH(*indices, index);
}

void write_areas(Text *out, const NavMesh *mesh, const Indices *areas)
{
    size_t count = areas->count, named = count > AREAS_NAMED + 1 ? AREAS_NAMED : count;
    text_format(out, "%s%s%s", count ? "" : "no ", mesh->kind->noun, count ? plural(count) : "");
    for (size_t i = 0; i < named; i++)
        text_format(out, "%s %u",
                    !i               ? ""
                    : i + 1 == count ? " and"
                                     : ",",
                    mesh->areas[areas->items[i]].id);
    if (named < count)
        text_format(out, " and %zu more", count - named);
}

Change *changes_add(Changes *changes, Change change, Text *text)
{
    text_add_char(text, '.');
    change.text = text_take(text);
    if (*change.text >= 'a' && *change.text <= 'z')
        *change.text -= 'a' - 'A';
    ARRAY_PUSH(*changes, change);
    return &ARRAY_LAST(*changes);
}

void change_add_areas(Change *change, const MeshDiff *diff, Arm arm, const Indices *areas)
{
    ARRAY_EACH(const uint32_t, area, *areas)
        ARRAY_PUSH(change->ids[arm], diff->revisions[arm].mesh->areas[*area].id);
}

static void add_findings(Changes *changes, const MeshDiff *diff, Arm arm)
{
    bool came = arm == ARM_CHANGE;
    ARRAY_EACH(const NavFinding *const, it, diff->revisions[arm].findings) {
        const NavFinding *finding = *it;
        Text text = {0};
        text_format(&text, "%s (%s, %s): %.*s", came ? "new" : "gone", finding->check->kind,
                    SEVERITY_NAMES[finding->severity], (int)strlen(finding->text) - 1,
                    finding->text);
        Change change = {came ? "finding_new" : "finding_gone", CHANGE_OF_FINDINGS,
                         came ? CHANGE_LOSS : CHANGE_GAIN, .position = finding->position};
        change_add_areas(changes_add(changes, change, &text), diff, arm,
                         &(Indices){finding->areas, .count = finding->area_count});
    }
}

static void add_reach(Changes *changes, const MeshDiff *diff, Arm arm)
{
    static const char *const reasons[ARM_COUNT][2] = {
        {"the new mesh has no floor there", "the floor is still there, but cut off"},
        {"the old mesh had no floor there", "the floor was there, but cut off"},
    };
    const NavMesh *mesh = diff->revisions[arm].mesh;
    bool gained = arm == ARM_CHANGE;
    ARRAY_EACH(const ReachPatch, patch, diff->revisions[arm].reach) {
        Text text = {0};
        text_format(&text, "bots %s reach %s", gained ? "now" : "no longer", gained ? "" : "old ");
        write_areas(&text, mesh, &patch->areas);
        text_format(&text, " (%.2f %% of the mesh): %s", 100.0 * patch->share,
                    reasons[arm][patch->meshed]);
        Change change = {gained ? "reach_gained" : "reach_lost", CHANGE_OF_REACH,
                         gained ? CHANGE_GAIN : CHANGE_LOSS,
                         .position = mesh->areas[patch->areas.items[0]].center};
        change_add_areas(changes_add(changes, change, &text), diff, arm, &patch->areas);
    }
}

static void add_neighbours(Indices *neighbours, const NavHops *hops, const Indices *areas)
{
    ARRAY_EACH(const uint32_t, area, *areas) {
        for (uint32_t i = hops->first[*area]; i < hops->first[*area + 1]; i++) {
            const NavHop *hop = &hops->hops[i];
            uint32_t other = hop->from == *area ? hop->to : hop->from;
            if (hop->link != NAV_NONE && !indices_hold(areas, other))
                indices_add_once(neighbours, other);
        }
    }
}

static void write_joins(Text *out, const Revision *revision, const Indices *areas)
{
    static const char *const before[] = {" joins ", " leads to ", " is entered from "};
    static const char *const after[] = {" both ways", "", ""};
    Indices outward = {0}, inward = {0}, ways[COUNT_OF(before)] = {0};
    add_neighbours(&outward, &revision->checked->graph.leaving, areas);
    add_neighbours(&inward, &revision->checked->graph.entering, areas);
    ARRAY_EACH(const uint32_t, area, outward)
        indices_add_once(&ways[!indices_hold(&inward, *area)], *area);
    ARRAY_EACH(const uint32_t, area, inward) {
        if (!indices_hold(&outward, *area))
            ARRAY_PUSH(ways[2], *area);
    }
    const char *separator = "";
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        if (ways[i].count) {
            text_format(out, "%s%s", separator, before[i]);
            write_areas(out, revision->mesh, &ways[i]);
            text_add(out, after[i]);
            separator = ", and";
        }
        ARRAY_FREE(ways[i]);
    }
    text_add(out, *separator ? "" : " has no link that bots can plan");
    ARRAY_FREE(outward);
    ARRAY_FREE(inward);
}

static void write_fate(Text *out, const MeshDiff *diff, const AreaEdit *edit)
{
    const Revision *after = &diff->revisions[ARM_CHANGE];
    const Indices *went = &edit->areas[ARM_BASE], *came = &edit->areas[ARM_CHANGE];
    const NavArea *was = &diff->revisions[ARM_BASE].mesh->areas[went->items[0]];
    const NavArea *is = came->count ? &after->mesh->areas[came->items[0]] : NULL;
    if (went->count > 1 || came->count != 1 || was->id != is->id) {
        text_format(out, " %s %s", went->count == 1 ? "is" : "are",
                    is ? "replaced by " : "removed");
        if (is)
            write_areas(out, after->mesh, came);
    } else if (!after->mesh->kind->has_surface) {
        text_add(out, " moves by ");
        write_length(out, nav_distance(was->center, is->center), &after->checked->mesh->frame);
    } else {
        text_add(out, " changes its shape");
    }
}

static void add_edit(Changes *changes, const MeshDiff *diff, const AreaEdit *edit)
{
    const Revision *before = &diff->revisions[ARM_BASE], *after = &diff->revisions[ARM_CHANGE];
    const Indices *went = &edit->areas[ARM_BASE], *came = &edit->areas[ARM_CHANGE];
    Change change = {"area_added", CHANGE_OF_PARTS, .effect = CHANGE_GAIN};
    Text text = {0};
    if (!went->count) {
        change.position = after->mesh->areas[came->items[0]].center;
        text_add(&text, "new ");
        write_areas(&text, after->mesh, came);
        write_joins(&text, after, came);
    } else {
        change.kind = came->count ? "area_replaced" : "area_removed";
        change.effect = came->count ? CHANGE_NEITHER : CHANGE_LOSS;
        change.position = before->mesh->areas[went->items[0]].center;
        write_areas(&text, before->mesh, went);
        write_fate(&text, diff, edit);
    }
    Change *added = changes_add(changes, change, &text);
    for (Arm arm = 0; arm < ARM_COUNT; arm++)
        change_add_areas(added, diff, arm, &edit->areas[arm]);
}

// The changed link that leads back the other way, or NAV_NONE.
static uint32_t reverse_of(const Revision *revision, const NavLink *link)
{
    const NavArea *target = &revision->mesh->areas[link->to];
    for (uint32_t i = target->first_link; i < target->first_link + target->link_count; i++) {
        const NavLink *back = &revision->mesh->links[i];
        if (back != link && back->to == link->from && back->kind == link->kind &&
            indices_hold(&revision->links, i))
            return i;
    }
    return NAV_NONE;
}

static void add_links(Changes *changes, const MeshDiff *diff, Arm arm)
{
    const NavMesh *mesh = diff->revisions[arm].mesh;
    bool added = arm == ARM_CHANGE;
    ARRAY_EACH(const uint32_t, index, diff->revisions[arm].links) {
        const NavLink *link = &mesh->links[*index];
        uint32_t back = reverse_of(&diff->revisions[arm], link);
        if (back < *index)
            continue;
        Text text = {0};
        text_format(&text, "the %s link %u %s %u is %s", nav_link_kind_name(link->kind),
                    mesh->areas[link->from].id, back == NAV_NONE ? "->" : "<->",
                    mesh->areas[link->to].id, added ? "new" : "removed");
        Change change = {added ? "link_added" : "link_removed", CHANGE_OF_PARTS,
                         added ? CHANGE_GAIN : CHANGE_LOSS, .position = link->start};
        change_add_areas(changes_add(changes, change, &text), diff, arm,
                         &(Indices){(uint32_t[]){link->from, link->to}, .count = 2});
    }
}

static void add_attributes(Changes *changes, const MeshDiff *diff)
{
    const Revision *before = &diff->revisions[ARM_BASE], *after = &diff->revisions[ARM_CHANGE];
    for (uint32_t i = 0; i < after->mesh->area_count; i++) {
        uint32_t twin = after->twins.areas[i];
        const NavArea *area = &after->mesh->areas[i];
        if (twin == NAV_NONE || before->mesh->areas[twin].attributes == area->attributes)
            continue;
        Indices areas = {&i, .count = 1};
        Text text = {0};
        write_areas(&text, after->mesh, &areas);
        text_format(&text, " has its attributes changed from 0x%x to 0x%x",
                    before->mesh->areas[twin].attributes, area->attributes);
        Change change = {"area_changed", CHANGE_OF_PARTS, CHANGE_NEITHER, .position = area->center};
        change_add_areas(changes_add(changes, change, &text), diff, ARM_CHANGE, &areas);
    }
}

Changes changes_list(const MeshDiff *diff)
{
    Changes changes = {0};
    add_findings(&changes, diff, ARM_CHANGE);
    add_findings(&changes, diff, ARM_BASE);
    add_reach(&changes, diff, ARM_BASE);
    add_reach(&changes, diff, ARM_CHANGE);
    changes_add_ladders(&changes, diff);
    if (diff->regenerated)
        return changes;
    ARRAY_EACH(const AreaEdit, edit, diff->edits)
        add_edit(&changes, diff, edit);
    add_links(&changes, diff, ARM_BASE);
    add_links(&changes, diff, ARM_CHANGE);
    add_attributes(&changes, diff);
    return changes;
}

void changes_free(Changes *changes)
{
    ARRAY_EACH(Change, change, *changes) {
        ARRAY_FREE(change->ids[ARM_BASE]);
        ARRAY_FREE(change->ids[ARM_CHANGE]);
        free(change->text);
    }
    ARRAY_FREE(*changes);
}
