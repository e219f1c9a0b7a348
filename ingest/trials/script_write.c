#include "ingest/trials/script.h"

#include "ingest/maps/scene/sections.h"

static const char *const CUE_KEYS[] = {
    [NAV_CUE_RETARGET] = "goal", [NAV_CUE_WARP] = "warp", [NAV_CUE_MOVE] = "move"};

static void add_unless_zero(Text *text, const char *key, float value)
{
    if (value != 0)
        text_format(text, "%s = %.9g\n", key, value);
}

// Starts that come from logs share names, and a scene's may not.
static void add_name(Text *text, const Script *script, const Start *start)
{
    size_t namesakes = 0;
    ARRAY_EACH(const Start, other, script->starts)
        namesakes += strcmp(other->name, start->name) == 0;
    text_add(text, start->name);
    if (namesakes > 1)
        text_format(text, "_%td", start - script->starts.items + 1);
}

static void write_start(const Script *script, const Start *start, const NavMesh *mesh,
                        const Frame *frame, Text *text)
{
    const NavBotSetup *bot = &start->bot;
    text_add(text, "\n[start ");
    add_name(text, script, start);
    text_add(text, "]\n");
    scene_add_point(text, "at", frame, bot->position);
    text_format(text, "jitter = %g\n", frame_length_out(frame, start->jitter));
    if (nav_length(bot->velocity) > 0)
        scene_add_point(text, "velocity", frame, nav_raised(bot->velocity, frame->origin_height));
    if (start->has_yaw)
        text_format(text, "yaw = %.9g\n", bot->yaw);
    if (bot->crouched)
        text_add(text, "crouched = yes\n");
    if (bot->agent)
        text_format(text, "agent = %s\n", bot->agent->name);
    if (bot->last_area != NAV_NONE)
        text_format(text, "last_area = %u\n", mesh->areas[bot->last_area].id);
    if (script->group_count < script->starts.count)
        text_format(text, "group = %zu\n", start->group + 1);
    add_unless_zero(text, "enter_seconds", bot->enter_seconds);
    add_unless_zero(text, "frozen_seconds", bot->frozen_seconds);
    add_unless_zero(text, "replan_seconds", bot->replan_seconds);
    ARRAY_EACH(const NavGoal, goal, start->goals)
        scene_add_point(text, goal->cover ? "cover" : "goal", frame, goal->position);
}

void script_write(const Script *script, const NavMesh *mesh, const Frame *frame, Text *text)
{
    text_format(text, "\n[trial]\nrepeats = %u\n", script->repeats);
    add_unless_zero(text, "seconds", script->seconds);
    for (size_t i = 0; i < script->agents.count; i++)
        text_format(text, "%s%s%s", i ? ", " : "agents = ", script->agents.items[i],
                    i + 1 == script->agents.count ? "\n" : "");
    ARRAY_EACH(const Start, start, script->starts)
        write_start(script, start, mesh, frame, text);
    ARRAY_EACH(const NavCue, cue, script->cues) {
        text_format(text, "\n[event]\nseconds = %.9g\nstart = ", cue->seconds);
        add_name(text, script, &script->starts.items[cue->bot]);
        text_add_char(text, '\n');
        if (cue->kind == NAV_CUE_REPLAN)
            text_add(text, "replan = yes\n");
        else
            scene_add_point(text, CUE_KEYS[cue->kind], frame, cue->position);
    }
}
