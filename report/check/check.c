#include "report/check/check.h"

#include "core/files.h"
#include "core/sort.h"
#include "report/render/numbers.h"
#include "study/level/place.h"

const char *const SEVERITY_NAMES[] = {"error", "warning", "note"};

static Strings other_kinds(const NavFinding *const *members, size_t count)
{
    Strings kinds = {0};
    for (size_t i = 1; i < count; i++) {
        const char *kind = members[i]->check->kind;
        if (members[i]->check != members[0]->check && strings_find(&kinds, kind) == kinds.count)
            strings_add(&kinds, kind);
    }
    return kinds;
}

static void write_group(Text *out, const NavFinding *const *members, size_t count)
{
    size_t alike = 0;
    for (size_t i = 1; i < count; i++)
        alike += members[i]->check == members[0]->check;
    text_add(out, members[0]->text);
    if (alike)
        text_format(out, " And %zu more %s.", alike,
                    members[0]->severity == NAV_NOTE ? "of this kind" : "nearby");
    Strings others = other_kinds(members, count);
    for (size_t i = 0; i < others.count; i++)
        text_format(out, "%s%s%s", i ? ", " : " Also ", others.items[i],
                    i + 1 == others.count ? "." : "");
    strings_free(&others);
}

static json_t *areas_json(const NavFinding *const *members, size_t count, const NavMesh *mesh)
{
    json_t *ids = json_array();
    bool *listed = mem_zeroed(mesh->area_count, sizeof *listed);
    for (size_t i = 0; i < count; i++) {
        for (uint32_t j = 0; j < members[i]->area_count; j++) {
            uint32_t area = members[i]->areas[j];
            if (!listed[area])
                json_add(ids, json_count(mesh->areas[area].id));
            listed[area] = true;
        }
    }
    free(listed);
    return ids;
}

static json_t *group_json(const NavFinding *const *members, size_t count, const MeshFile *mesh)
{
    const NavFinding *first = members[0];
    Text text = {0};
    write_group(&text, members, count);
    json_t *object = json_object();
    json_put(object, "kind", json_text(first->check->kind));
    json_put(object, "severity", json_text(SEVERITY_NAMES[first->severity]));
    json_put_position(object, frame_out(&mesh->frame, first->position));
    json_put(object, "areas", areas_json(members, count, mesh->mesh));
    json_put(object, "ladder",
             first->ladder == NAV_NONE ? json_null()
                                       : json_count(mesh->mesh->ladders[first->ladder].id));
    json_put(object, "traffic", json_rounded(first->traffic, 4));
    json_put(object, "count", json_count(count));
    json_put(object, "text", json_taken(&text));
    json_put(object, "mend", json_text(first->check->hint));
    return object;
}

json_t *finding_json(const NavFinding *finding, const MeshFile *mesh)
{
    return group_json(&finding, 1, mesh);
}

json_t *findings_json(const CheckList *list, size_t top)
{
    json_t *array = json_array();
    for (size_t i = 0; i < count_shown(list->groups.count, top); i++) {
        const FindingGroup *group = &list->groups.items[i];
        json_add(array, group_json(group->items, group->count, list->checked->mesh));
    }
    return array;
}

void write_severity_counts(Text *out, const size_t counts[NAV_SEVERITY_COUNT])
{
    static const char *const before[NAV_SEVERITY_COUNT] = {"", ", ", " and "};
    if (!counts[NAV_ERROR] && !counts[NAV_WARNING] && !counts[NAV_NOTE]) {
        text_add(out, "no findings");
        return;
    }
    for (NavSeverity severity = 0; severity < NAV_SEVERITY_COUNT; severity++)
        text_format(out, "%s%zu %s%s", before[severity], counts[severity], SEVERITY_NAMES[severity],
                    plural(counts[severity]));
}

void write_check_summary(Text *out, const CheckList *list)
{
    const MeshFile *mesh = list->checked->mesh;
    text_format(out, "%s: ", path_name(mesh->path));
    write_severity_counts(out, list->by_severity);
    if (list->filter->radius > 0) {
        char *place = place_text(&mesh->frame, list->filter->near);
        text_add(out, " within ");
        write_length(out, list->filter->radius, &mesh->frame);
        text_format(out, " of %s", place);
        free(place);
    }
}

void write_agents(Text *out, const CheckResult *checked, const char *separator)
{
    for (size_t i = 0; i < checked->judged.count; i++)
        text_format(out, "%s%s", i ? separator : "", checked->judged.items[i]->name);
}

static size_t count_shapeless_props(const NavWorld *world)
{
    size_t count = 0;
    for (uint32_t i = 0; i < world->part_count; i++)
        count += world->parts[i].contents == NAV_PROP;
    return count;
}

static void add_scope(Document *document, const CheckList *list)
{
    const NavSubject *subject = &list->checked->subject;
    const NavMesh *mesh = subject->mesh;
    Text text = {0};
    text_format(&text, "Checked %u %s%s, %u link%s", mesh->area_count, mesh->kind->noun,
                plural(mesh->area_count), mesh->link_count, plural(mesh->link_count));
    if (mesh->ladder_count)
        text_format(&text, ", %u ladder%s", mesh->ladder_count, plural(mesh->ladder_count));
    text_add(&text, " for ");
    write_agents(&text, list->checked, ", ");
    if (subject->follower && subject->follower->keeps_to_mesh && subject->eroded.radius > 0 &&
        subject->eroded.radius == subject->eroded.baked_radius)
        text_add(&text, " (an agent of the radius that the mesh was baked for)");
    text_add(&text, subject->world
                        ? ", against the world."
                        : ", from the mesh alone. Give --world FILE to check floors, walls "
                          "and spawns too.");
    size_t unseen = subject->world ? count_shapeless_props(subject->world) : 0;
    if (unseen)
        text_format(&text,
                    " %zu solid prop%s no shape, and %s not seen; --game DIR gives the models.",
                    unseen, unseen == 1 ? " has" : "s have", unseen == 1 ? "is" : "are");
    document_take(document, BLOCK_PARAGRAPH, &text);
}

static void add_findings(Document *document, const CheckList *list, size_t count)
{
    Table table = TABLE({"#", CELL_NUMBER}, {"severity", CELL_TEXT}, {"kind", CELL_CODE},
                        {"at", CELL_CODE}, {"routes", CELL_NUMBER}, {"finding", CELL_TEXT});
    for (size_t i = 0; i < count; i++) {
        const FindingGroup *group = &list->groups.items[i];
        const NavFinding *first = group->items[0];

        Text text = {0};
        write_group(&text, group->items, group->count);
        table_cell(&table, "%zu", i + 1);
        table_cell(&table, "%s", SEVERITY_NAMES[first->severity]);
        table_cell(&table, "%s", first->check->kind);
        table_place(&table, &list->checked->mesh->frame, first->position);
        table_cell(&table, "%.1f %%", 100.0 * first->traffic);
        table_cell_take(&table, &text);
    }
    document_table(document, &table);
    if (count < list->groups.count)
        document_add(document, BLOCK_PARAGRAPH, "%zu more; --top 0 lists them all.",
                     list->groups.count - count);
}

void check_add_hint(Document *document, const NavCheck *check, Strings *kinds)
{
    if (strings_find(kinds, check->kind) < kinds->count)
        return;
    strings_add(kinds, check->kind);
    document_add(document, BLOCK_ITEM, "%s: %s", check->kind, check->hint);
}

static void add_mends(Document *document, const CheckList *list, size_t count)
{
    Strings kinds = {0};
    document_add(document, BLOCK_SUBHEADING, "What to do");
    for (size_t i = 0; i < count; i++)
        check_add_hint(document, list->groups.items[i].items[0]->check, &kinds);
    strings_free(&kinds);
    if (list->groups.count < list->findings.count)
        document_add(document, BLOCK_PARAGRAPH, "--kind NAME lists each finding of a group.");
}

static json_t *spawns_json(const CheckResult *checked)
{
    json_t *array = json_array();
    for (size_t i = 0; i < checked->spawns.count; i++) {
        const NavSpawn *spawn = &checked->subject.world->spawns[i];
        const NavSpawnReach *it = &checked->spawns.items[i];
        json_t *object = json_object();
        json_put(object, "name", json_text(spawn->name));
        json_put_position(object, frame_out(&checked->mesh->frame, spawn->position));
        json_put(object, "area", json_count(checked->subject.mesh->areas[it->start.index].id));
        json_put(object, "reaches", json_count(it->reach.areas));
        json_add(array, object);
    }
    return array;
}

// Rounded down, so that 100 % means all.
static void add_reach_cell(Table *table, const CheckResult *checked, uint32_t areas)
{
    uint32_t whole = checked->subject.mesh->area_count;
    table_cell(table, "%u of %u (%u %%)", areas, whole, (unsigned)(100.0 * areas / whole));
}

// A row for each amount of reach, least first.
static void add_spawns(Document *document, const CheckResult *checked)
{
    ARRAY(Keyed) spawns = {0};
    for (size_t i = 0; i < checked->spawns.count; i++)
        ARRAY_PUSH(spawns, (Keyed){checked->spawns.items[i].reach.areas, i});
    sort_by_key(spawns.items, spawns.count);
    Table table = TABLE(
        {checked->subject.mesh->kind->has_surface ? "areas reached" : "nodes reached", CELL_NUMBER},
        {"spawns", CELL_NUMBER}, {"such as", CELL_CODE});
    for (size_t first = 0, end = 0; first < spawns.count; first = end) {
        while (end < spawns.count && spawns.items[end].key == spawns.items[first].key)
            end++;
        const NavSpawn *spawn = &checked->subject.world->spawns[spawns.items[first].value];

        add_reach_cell(&table, checked, (uint32_t)spawns.items[first].key);
        table_cell(&table, "%zu", end - first);
        table_place(&table, &checked->mesh->frame, spawn->position);
    }
    document_add(document, BLOCK_SUBHEADING, "Reach from each spawn");
    document_table(document, &table);
    ARRAY_FREE(spawns);
}

static void put_totals(json_t *object, const CheckList *list)
{
    json_t *counts = json_object();
    for (const NavCheck *const *check = NAV_CHECKS; *check; check++)
        if (check_list_covers(list, *check))
            json_put(counts, (*check)->kind, json_count(check_list_count(list, *check)));
    const NavSpawnReach *worst = check_result_worst_spawn(list->checked);
    json_put(object, "mesh", json_text(list->checked->mesh->path));
    json_put(object, "areas", json_count(list->checked->subject.mesh->area_count));
    json_put(object, "worst_reach", worst ? json_count(worst->reach.areas) : json_null());
    json_put(object, "counts", counts);
}

void check_report(Result *result, const CheckList *list, size_t top, size_t top_for_scripts)
{
    static const char *const columns[] = {"kind",   "severity", "x",     "y",    "z",    "areas",
                                          "ladder", "traffic",  "count", "text", "mend", NULL};
    Document *document = &result->document;
    Text title = {0};
    write_check_summary(&title, list);
    document_take(document, BLOCK_HEADING, &title);
    add_scope(document, list);
    if (list->groups.count) {
        add_findings(document, list, count_shown(list->groups.count, top));
        add_mends(document, list, count_shown(list->groups.count, top));
    }
    if (list->checked->spawns.count && list->filter->radius == 0)
        add_spawns(document, list->checked);

    json_t *findings = findings_json(list, top_for_scripts);
    result->csv = table_from_json(findings, columns);
    put_totals(result->json, list);
    Text agents = {0};
    write_agents(&agents, list->checked, ",");
    json_put(result->json, "agent", json_taken(&agents));
    json_put(result->json, "findings", findings);
    json_put(result->json, "spawns", spawns_json(list->checked));
}

// A void with lava at the bottom is the one that kills.
static void add_count_cell(Table *table, const CheckList *list, const NavCheck *check)
{
    size_t count = check_list_count(list, check);
    size_t over_lava = strcmp(check->kind, "over_void") == 0
                           ? check_list_count_both(list, check->kind, "over_lava")
                           : 0;
    if (over_lava)
        table_cell(table, "%zu, %zu over lava", count, over_lava);
    else
        table_cell(table, "%zu", count);
}

void check_report_before_after(Result *result, const CheckList *before, const CheckList *after)
{
    const CheckList *lists[] = {before, after};
    Table table = TABLE({"", CELL_TEXT}, {"before", CELL_NUMBER}, {"after", CELL_NUMBER});
    table_cell(&table, "%s", after->checked->subject.mesh->kind->nouns);
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        table_cell(&table, "%u", lists[i]->checked->subject.mesh->area_count);
    if (after->filter->radius > 0) {
        table_cell(&table, "nearest");
        for (size_t i = 0; i < COUNT_OF(lists); i++)
            table_place(&table, &lists[i]->checked->mesh->frame,
                        nav_mesh_nearest_area(lists[i]->checked->subject.mesh, after->filter->near,
                                              INFINITY)
                            .point);
    }
    for (const NavCheck *const *check = NAV_CHECKS; *check; check++) {
        if (!check_list_count(before, *check) && !check_list_count(after, *check))
            continue;
        table_cell(&table, "%s", (*check)->kind);
        for (size_t i = 0; i < COUNT_OF(lists); i++)
            add_count_cell(&table, lists[i], *check);
    }
    if (before->checked->spawns.count && after->checked->spawns.count) {
        table_cell(&table, "worst spawn reach");
        for (size_t i = 0; i < COUNT_OF(lists); i++)
            add_reach_cell(&table, lists[i]->checked,
                           check_result_worst_spawn(lists[i]->checked)->reach.areas);
    }
    document_add(&result->document, BLOCK_HEADING, "%s -> %s",
                 path_name(before->checked->mesh->path), path_name(after->checked->mesh->path));
    document_table(&result->document, &table);
    json_t *totals = json_object();
    put_totals(totals, before);
    json_put(result->json, "before", totals);
}
