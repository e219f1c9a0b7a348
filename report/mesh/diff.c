#include "report/mesh/diff.h"

#include "core/files.h"
#include "report/check/check.h"
#include "report/render/numbers.h"

typedef struct {
    const char *key, *title;
    size_t values[ARM_COUNT];
} Total;

void write_diff_title(Text *out, const MeshDiff *diff)
{
    const char *before = diff->revisions[ARM_BASE].checked->mesh->path;
    const char *after = diff->revisions[ARM_CHANGE].checked->mesh->path;
    bool names_differ = strcmp(path_name(before), path_name(after)) != 0;
    text_format(out, "%s -> %s", names_differ ? path_name(before) : before,
                names_differ ? path_name(after) : after);
}

bool change_is_shown(const Changes *changes, size_t index, size_t top)
{
    return !top || index < top || changes->items[index - top].topic != changes->items[index].topic;
}

static size_t count_severity(const Revision *revision, NavSeverity severity)
{
    size_t count = 0;
    for (uint32_t i = 0; i < revision->checked->findings.count; i++)
        count += revision->checked->findings.items[i].severity == severity;
    return count;
}

static void add_totals(Result *result, const MeshDiff *diff)
{
    const Revision *a = &diff->revisions[ARM_BASE], *b = &diff->revisions[ARM_CHANGE];
    const Total totals[] = {
        {"areas", b->mesh->kind->nouns, {a->mesh->area_count, b->mesh->area_count}},
        {"reachable", "within reach", {a->reachable_areas, b->reachable_areas}},
        {"links", "links", {a->mesh->link_count, b->mesh->link_count}},
        {"ladders", "ladders", {a->mesh->ladder_count, b->mesh->ladder_count}},
        {"components", "components", {a->component_count, b->component_count}},
        {"errors", "errors", {count_severity(a, NAV_ERROR), count_severity(b, NAV_ERROR)}},
        {"warnings", "warnings", {count_severity(a, NAV_WARNING), count_severity(b, NAV_WARNING)}},
    };
    Table table = TABLE({"", CELL_TEXT}, {"before", CELL_NUMBER}, {"after", CELL_NUMBER});
    json_t *objects[ARM_COUNT] = {json_object(), json_object()};
    for (const Total *total = totals; total < totals + COUNT_OF(totals); total++) {
        table_cell(&table, "%s", total->title);
        for (Arm arm = 0; arm < ARM_COUNT; arm++) {
            table_cell(&table, "%zu", total->values[arm]);
            json_put(objects[arm], total->key, json_count(total->values[arm]));
        }
    }
    document_table(&result->document, &table);
    json_put(result->json, "before", objects[ARM_BASE]);
    json_put(result->json, "after", objects[ARM_CHANGE]);
}

static void add_summary(Result *result, const MeshDiff *diff, const Changes *changes)
{
    const NavMesh *before = diff->revisions[ARM_BASE].mesh;
    Text text = {0};
    if (diff->regenerated)
        text_add(&text,
                 "The mesh was generated afresh, so single areas and links are not listed. ");
    if (!changes->count)
        text_add(&text, diff->regenerated ? "No reach, finding or ladder changed. "
                                          : "No area, link or ladder changed. ");
    const char *noun = before->kind->noun;
    if (diff->kept_areas && diff->kept_areas < before->area_count)
        text_format(&text, "%u of the %u old %ss are kept", diff->kept_areas, before->area_count,
                    noun);
    else
        text_format(&text, "%s old %s keeps its shape", diff->kept_areas ? "Every" : "No", noun);
    if (diff->renumbered_areas)
        text_format(&text, ", %u under a new id", diff->renumbered_areas);
    if (diff->reused_ids)
        text_format(&text, "; %u old id%s now belong%s to a new or reshaped %s", diff->reused_ids,
                    plural(diff->reused_ids), diff->reused_ids == 1 ? "s" : "", noun);
    const CheckResult *checked = diff->revisions[ARM_CHANGE].checked;
    if (checked->judged.count > 1)
        text_format(&text, ". Reach is for %s. Findings are for ", checked->subject.agent->name);
    else
        text_add(&text, ". Reach and findings are for ");
    write_agents(&text, checked, ", ");
    text_add(&text, checked->subject.world ? ", against the world." : ", from the meshes alone.");
    document_take(&result->document, BLOCK_PARAGRAPH, &text);
    json_put(result->json, "regenerated", json_boolean(diff->regenerated));
    json_put(result->json, "kept_areas", json_count(diff->kept_areas));
    json_put(result->json, "renumbered_areas", json_count(diff->renumbered_areas));
    json_put(result->json, "reused_ids", json_count(diff->reused_ids));
}

// The rows are numbered on from `*number`, as the picture's marks are.
static void add_topic(Document *document, const MeshFile *mesh, const Changes *changes,
                      ChangeTopic topic, size_t top, size_t *number)
{
    static const char *const headings[CHANGE_TOPICS] = {"Findings", "Reach", "Edits"};
    Table table = TABLE({"#", CELL_NUMBER}, {"at", CELL_CODE}, {"change", CELL_TEXT});
    size_t hidden = 0;
    for (size_t i = 0; i < changes->count; i++) {
        if (changes->items[i].topic != topic)
            continue;
        if (!change_is_shown(changes, i, top)) {
            hidden++;
            continue;
        }

        table_cell(&table, "%zu", ++*number);
        table_place(&table, &mesh->frame, changes->items[i].position);
        table_cell(&table, "%s", changes->items[i].text);
    }
    document_headed_table(document, BLOCK_SUBHEADING, headings[topic], &table);
    if (hidden)
        document_add(document, BLOCK_PARAGRAPH, "%zu more; --top 0 lists them all.", hidden);
}

static json_t *changes_json(const Changes *changes, const Frame *frame)
{
    json_t *array = json_array();
    ARRAY_EACH(const Change, change, *changes) {
        json_t *object = json_object();
        json_put(object, "kind", json_text(change->kind));
        json_put_position(object, frame_out(frame, change->position));
        json_put(object, "old_areas", json_ids(&change->ids[ARM_BASE]));
        json_put(object, "new_areas", json_ids(&change->ids[ARM_CHANGE]));
        json_put(object, "text", json_text(change->text));
        json_add(array, object);
    }
    return array;
}

void diff_report(Result *result, const MeshDiff *diff, const Changes *changes, size_t top)
{
    static const char *const columns[] = {"kind",      "x",         "y",    "z",
                                          "old_areas", "new_areas", "text", NULL};
    const MeshFile *mesh = diff->revisions[ARM_CHANGE].checked->mesh;
    Text title = {0};
    write_diff_title(&title, diff);
    document_take(&result->document, BLOCK_HEADING, &title);
    add_totals(result, diff);
    add_summary(result, diff, changes);
    size_t number = 0;
    for (ChangeTopic topic = 0; topic < CHANGE_TOPICS; topic++)
        add_topic(&result->document, mesh, changes, topic, top, &number);
    json_t *list = changes_json(changes, &mesh->frame);
    result->csv = table_from_json(list, columns);
    json_put(result->json, "changes", list);
}
