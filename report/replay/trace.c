// One trial's decisions, in words.
#include "report/replay/replay.h"
#include "study/level/place.h"
#include "study/trials/watch.h"

enum { MOST_REMARKS = 200 };

// The first that went wrong in the first arm, else in any, else the first of all.
static const Attempt *telling_attempt(const Replay *replay)
{
    ARRAY_EACH(const ReplayArm, arm, replay->arms)
        ARRAY_EACH(const Attempt, attempt, arm->attempts)
            if (attempt->troubled)
                return attempt;
    return replay->arms.items[0].attempts.items;
}

static json_t *story_json(const ReplayArm *arm, const Story *story)
{
    json_t *json = json_object(), *decisions = json_array();
    ARRAY_EACH(const Remark, remark, *story) {
        json_t *decision = json_object();
        json_put(decision, "t", json_finite(round(remark->seconds * 1000) / 1000));
        json_put(decision, "bot", json_text(remark->bot));
        json_put_position(decision, remark->position);
        json_put(decision, "text", json_text(remark->text));
        json_put(decision, "times", json_count(remark->times));
        json_add(decisions, decision);
    }
    json_put(json, "arm", json_text(arm->variant.name));
    json_put(json, "decisions", decisions);
    return json;
}

static void add_story(Document *document, const Story *story, const Frame *frame)
{
    bool several_bots = false;
    ARRAY_EACH(const Remark, remark, *story)
        several_bots |= remark->bot != story->items[0].bot;
    Table table = {0};
    table_column(&table, "s", CELL_NUMBER);
    table_column(&table, "at", CELL_CODE);
    table_column(&table, several_bots ? "decision" : "the bot", CELL_TEXT);
    for (size_t i = 0; i < story->count && i < MOST_REMARKS; i++) {
        const Remark *remark = &story->items[i];
        char *place = place_coordinates(remark->position, frame, ",");
        Text text = {0};
        if (several_bots)
            text_format(&text, "%s ", remark->bot);
        text_add(&text, remark->text);
        if (remark->times > 1)
            text_format(&text, " (%zu times, until %.1f s)", remark->times, remark->until);
        table_cell(&table, "%.2f", remark->seconds);
        table_cell(&table, "%s", place);
        table_cell_take(&table, &text);
        free(place);
    }
    document_table(document, &table);
    if (story->count > MOST_REMARKS)
        document_add(document, BLOCK_PARAGRAPH, "%zu more, which --format json lists.",
                     story->count - MOST_REMARKS);
}

void replay_report_trace(Result *result, const Replay *replay)
{
    json_t *stories = json_array();
    const Attempt *attempt = replay->arms.count ? telling_attempt(replay) : NULL;
    ARRAY_EACH(const ReplayArm, arm, replay->arms) {
        if (replay_arm_is_idle(replay, arm))
            continue;
        Story story = watch_story(&replay->experiment, &arm->variant, attempt->trial);
        document_add(&result->document, BLOCK_SUBHEADING, "Trial %zu (%s, from %s): %s",
                     attempt->trial + 1, attempt->agent->name, attempt->start->name,
                     arm->variant.name);
        add_story(&result->document, &story, &replay->experiment.frame);
        json_add(stories, story_json(arm, &story));
        story_free(&story);
    }
    json_put(result->json, "trace", stories);
}
