#include "report/mesh/diff_changes.h"

#include "report/check/check.h"

enum { AREAS_NAMED = 6 };

bool indices_hold(const Ids *indices, uint32_t index)
{
    ARRAY_EACH(const uint32_t, held, *indices) {
        if (*held == index)
            return true;
    }
    return false;
}

void indices_add_once(Ids *indices, uint32_t index)
{
    if (index != NAV_NONE && !indices_hold(indices, index))
        ARRAY_PUSH(*indices, index);
}

void write_areas(Text *out, const NavMesh *mesh, const Ids *areas)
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

void change_add_areas(Change *change, const MeshDiff *diff, Arm arm, const Ids *areas)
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
                         &(Ids){finding->areas, .count = finding->area_count});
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
                         &(Ids){(uint32_t[]){link->from, link->to}, .count = 2});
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
    changes_add_areas(&changes, diff);
    add_links(&changes, diff, ARM_BASE);
    add_links(&changes, diff, ARM_CHANGE);
    changes_add_attributes(&changes, diff);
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
