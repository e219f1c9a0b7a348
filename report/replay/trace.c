// One trial's decisions, in words.
#include "report/replay/replay.h"
#include "study/level/place.h"
#include "study/trials/decisions.h"

enum { MOST_DECISIONS = 200 };

// The first that went wrong in the first arm, else in any, else the first of all.
static const Attempt *telling_attempt(const Replay *replay)
{
    ARRAY_EACH(const ReplayArm, arm, replay->arms)
        ARRAY_EACH(const Attempt, attempt, arm->attempts)
            if (attempt->troubled)
                return attempt;
    return replay->arms.items[0].attempts.items;
}

static json_t *decisions_json(const ReplayArm *arm, const Decisions *decisions)
{
    json_t *json = json_object(), *list = json_array();
    ARRAY_EACH(const Decision, decision, *decisions) {
        json_t *item = json_object();
        json_put(item, "t", json_rounded(decision->seconds, 3));
        json_put(item, "bot", json_text(decision->bot));
        json_put_position(item, decision->position);
        json_put(item, "text", json_text(decision->text));
        json_put(item, "times", json_count(decision->times));
        json_add(list, item);
    }
    json_put(json, "arm", json_text(arm->variant.name));
    json_put(json, "decisions", list);
    return json;
}

static void add_decisions(Document *document, const Decisions *decisions, const Frame *frame)
{
    bool several_bots = false;
    ARRAY_EACH(const Decision, decision, *decisions)
        several_bots |= decision->bot != decisions->items[0].bot;
    Table table = TABLE({"s", CELL_NUMBER}, {"at", CELL_CODE},
                        {several_bots ? "decision" : "the bot", CELL_TEXT});
    for (size_t i = 0; i < decisions->count && i < MOST_DECISIONS; i++) {
        const Decision *decision = &decisions->items[i];
        char *place = place_coordinates(decision->position, frame, ",");
        Text text = {0};
        if (several_bots)
            text_format(&text, "%s ", decision->bot);
        text_add(&text, decision->text);
        if (decision->times > 1)
            text_format(&text, " (%zu times, until %.1f s)", decision->times, decision->until);
        table_cell(&table, "%.2f", decision->seconds);
        table_cell(&table, "%s", place);
        table_cell_take(&table, &text);
        free(place);
    }
    document_table(document, &table);
    if (decisions->count > MOST_DECISIONS)
        document_add(document, BLOCK_PARAGRAPH, "%zu more, which --format json lists.",
                     decisions->count - MOST_DECISIONS);
}

void replay_report_trace(Result *result, const Replay *replay)
{
    json_t *stories = json_array();
    const Attempt *attempt = replay->arms.count ? telling_attempt(replay) : NULL;
    ARRAY_EACH(const ReplayArm, arm, replay->arms) {
        if (replay_arm_is_idle(replay, arm))
            continue;
        Decisions decisions =
            decisions_of_trial(&replay->experiment, &arm->variant, attempt->trial);
        document_add(&result->document, BLOCK_SUBHEADING, "Trial %zu (%s, from %s): %s",
                     attempt->trial + 1, attempt->agent->name, attempt->start->name, arm->label);
        add_decisions(&result->document, &decisions, &replay->experiment.frame);
        json_add(stories, decisions_json(arm, &decisions));
        decisions_free(&decisions);
    }
    json_put(result->json, "trace", stories);
}
