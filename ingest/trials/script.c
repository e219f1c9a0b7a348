#include "ingest/trials/script.h"

#include "ingest/maps/scene/parts.h"

static const float LARGEST_JITTER = 1000; // u
static const float LARGEST_SPEED = 3500;  // u/s

typedef struct {
    Script *script;
    const Scene *scene;
    const Agents *agents;
    const Frame *frame;
    bool has_trial;
    Strings groups; // by index; "" for a start that is alone
} Reader;

Start *script_add_start(Script *script, const char *name, const char *origin, NavVec position)
{
    Start start = {.name = mem_string(name),
                   .origin = mem_string(origin),
                   .group = script->group_count++,
                   .jitter = USUAL_JITTER,
                   .bot = {.position = position, .last_area = NAV_NONE}};
    ARRAY_PUSH(script->starts, start);
    return &ARRAY_LAST(script->starts);
}

static bool read_seconds(const IniSection *section, const char *key, float *value, Error *error)
{
    return scene_number(section, key, 0, NAV_LONGEST_TRIAL, value, error);
}

static bool read_point(const Reader *reader, const IniSection *section, const IniEntry *entry,
                       NavVec *point, Error *error)
{
    return entry && scene_points(reader->frame, section, entry, point, 1, error);
}

static bool read_trial(Reader *reader, const IniSection *section, Error *error)
{
    static const char *const KEYS[] = {"agents", "repeats", "seconds", NULL};
    Script *script = reader->script;
    if (reader->has_trial)
        return FAIL_AT(error, section->path, section->line,
                       "this is a second [trial]" HINT "put its lines in the first");
    reader->has_trial = true;
    float repeats = 0;
    if (!ini_check_keys(section, KEYS, error) ||
        !scene_number(section, "repeats", 1, MOST_REPEATS, &repeats, error) ||
        !scene_number(section, "seconds", 1, NAV_LONGEST_TRIAL, &script->seconds, error))
        return false;
    if (repeats != floorf(repeats))
        return FAIL_AT(error, section->path, ini_find(section, "repeats")->line,
                       "repeats is %g" HINT "give a whole number", repeats);
    script->repeats = (unsigned)repeats;

    const IniEntry *agents = ini_find(section, "agents");
    if (agents)
        strings_split(&script->agents, agents->value, ',');
    for (size_t i = 0; agents && i < script->agents.count; i++)
        if (!agents_find(reader->agents, script->agents.items[i], error))
            return FAIL_AT(error, section->path, agents->line, "%s", error->text);
    return true;
}

static bool read_goals(const Reader *reader, const IniSection *section, Start *start, Error *error)
{
    ARRAY_EACH(const IniEntry, entry, section->entries) {
        NavGoal goal = {.cover = strcmp(entry->key, "cover") == 0};
        if (!goal.cover && strcmp(entry->key, "goal") != 0)
            continue;
        if (!read_point(reader, section, entry, &goal.position, error))
            return false;
        ARRAY_PUSH(start->goals, goal);
    }
    return true;
}

static bool read_motion(const Reader *reader, const IniSection *section, Start *start, Error *error)
{
    NavBotSetup *bot = &start->bot;
    const IniEntry *velocity = ini_find(section, "velocity");
    if (velocity) {
        if (!read_point(reader, section, velocity, &bot->velocity, error))
            return false;
        bot->velocity.z += reader->frame->origin_height;
        if (nav_length(bot->velocity) > LARGEST_SPEED)
            return FAIL_AT(error, section->path, velocity->line,
                           "this velocity is too great" HINT "keep the speed under %g",
                           frame_length_out(reader->frame, LARGEST_SPEED));
    }
    float jitter = (float)frame_length_out(reader->frame, start->jitter);
    float most = (float)frame_length_out(reader->frame, LARGEST_JITTER);
    if (!scene_number(section, "jitter", 0, most, &jitter, error))
        return false;
    start->jitter = frame_length_in(reader->frame, jitter);
    start->has_yaw = ini_find(section, "yaw") != NULL;
    return scene_number(section, "yaw", -360, 360, &bot->yaw, error) &&
           ini_switch(section, "crouched", &bot->crouched, error);
}

static bool read_names(Reader *reader, const IniSection *section, Start *start, Error *error)
{
    const IniEntry *group = ini_find(section, "group"), *agent = ini_find(section, "agent");
    const char *group_name = group ? group->value : "";
    start->group = *group_name ? strings_find(&reader->groups, group_name) : reader->groups.count;
    if (start->group == reader->groups.count)
        strings_add(&reader->groups, group_name);
    reader->script->group_count = reader->groups.count;

    start->bot.agent = agent ? agents_find(reader->agents, agent->value, error) : NULL;
    if (agent && !start->bot.agent)
        return FAIL_AT(error, section->path, agent->line, "%s", error->text);
    const IniEntry *area = ini_find(section, "last_area");
    return !area || scene_find_area(reader->scene, slice_of(area->value), area->line,
                                    &start->bot.last_area, error);
}

static size_t find_start(const Script *script, const char *name)
{
    size_t index = 0;
    while (index < script->starts.count && strcmp(script->starts.items[index].name, name) != 0)
        index++;
    return index;
}

static bool read_start(Reader *reader, const IniSection *section, Error *error)
{
    static const char *const KEYS[] = {"at",
                                       "goal+",
                                       "cover+",
                                       "jitter",
                                       "velocity",
                                       "yaw",
                                       "crouched",
                                       "agent",
                                       "group",
                                       "last_area",
                                       "enter_seconds",
                                       "frozen_seconds",
                                       "replan_seconds",
                                       NULL};
    Script *script = reader->script;
    NavVec position;
    if (!ini_check_keys(section, KEYS, error) ||
        !read_point(reader, section, ini_need(section, "at", "60, 0, 256", error), &position,
                    error))
        return false;
    if (!*section->name || find_start(script, section->name) < script->starts.count)
        return FAIL_AT(error, section->path, section->line,
                       "this start has no name of its own" HINT
                       "write [start NAME], with a different name for each");

    char *origin = mem_format("%s:%zu", section->path, section->line);
    Start *start = script_add_start(script, section->name, origin, position);
    free(origin);
    return read_goals(reader, section, start, error) &&
           read_motion(reader, section, start, error) &&
           read_names(reader, section, start, error) &&
           read_seconds(section, "enter_seconds", &start->bot.enter_seconds, error) &&
           read_seconds(section, "frozen_seconds", &start->bot.frozen_seconds, error) &&
           read_seconds(section, "replan_seconds", &start->bot.replan_seconds, error);
}

void script_add_cue(Script *script, NavCue cue)
{
    ARRAY_PUSH(script->cues, cue);
    NavCue *slot = &ARRAY_LAST(script->cues);
    for (; slot > script->cues.items && slot[-1].seconds > cue.seconds; slot--)
        slot[0] = slot[-1];
    *slot = cue;
}

static bool read_event(Reader *reader, const IniSection *section, Error *error)
{
    static const char *const KEYS[] = {"seconds", "start", "goal", "warp", "move", "replan", NULL};
    NavCue cue = {.kind = NAV_CUE_REPLAN};
    bool replan = false;
    if (!ini_check_keys(section, KEYS, error) || !ini_need(section, "seconds", "2.5", error) ||
        !read_seconds(section, "seconds", &cue.seconds, error) ||
        !ini_switch(section, "replan", &replan, error))
        return false;
    const IniEntry *start = ini_need(section, "start", "NAME", error);
    if (!start)
        return false;
    cue.bot = (uint32_t)find_start(reader->script, start->value);
    if (cue.bot == reader->script->starts.count)
        return FAIL_AT(error, section->path, start->line,
                       "there is no [start %.60s]" HINT "name one of the scene's starts",
                       start->value);

    const IniEntry *goal = ini_find(section, "goal"), *warp = ini_find(section, "warp");
    const IniEntry *move = ini_find(section, "move");
    if (move && !(reader->scene->mesh.mesh && reader->scene->mesh.mesh->tiles))
        return FAIL_AT(error, section->path, move->line,
                       "only an agent on a Detour mesh can be moved" HINT "use warp = X, Y, Z");
    if ((goal != NULL) + (warp != NULL) + (move != NULL) + replan != 1)
        return FAIL_AT(
            error, section->path, section->line,
            "an event does one thing" HINT
            "give it one of goal = X, Y, Z, warp = X, Y, Z, move = X, Y, Z and replan = yes");
    if (!replan) {
        cue.kind = goal ? NAV_CUE_RETARGET : warp ? NAV_CUE_WARP : NAV_CUE_MOVE;
        if (!read_point(reader, section, goal ? goal : warp ? warp : move, &cue.position, error))
            return false;
    }
    script_add_cue(reader->script, cue);
    return true;
}

bool script_read(Script *script, const Scene *scene, const Agents *agents, Error *error)
{
    // Events name starts, so they come last.
    static const struct {
        const char *kind;
        bool (*read)(Reader *reader, const IniSection *section, Error *error);
    } SECTIONS[] = {{"trial", read_trial}, {"start", read_start}, {"event", read_event}};

    Reader reader = {script, scene, agents, .frame = &scene->mesh.frame};
    bool ok = true;
    for (size_t i = 0; i < COUNT_OF(SECTIONS); i++)
        ARRAY_EACH(const IniSection, section, scene->ini.sections)
            if (ok && section_is(section, SECTIONS[i].kind))
                ok = SECTIONS[i].read(&reader, section, error);
    strings_free(&reader.groups);
    return ok && changes_read(&script->changes, scene, error);
}

void script_clear_starts(Script *script)
{
    ARRAY_EACH(Start, start, script->starts) {
        free(start->name);
        free(start->origin);
        ARRAY_FREE(start->goals);
    }
    ARRAY_FREE(script->starts);
    ARRAY_FREE(script->cues);
    ARRAY_FREE(script->changes);
    script->group_count = 0;
}

void script_free(Script *script)
{
    script_clear_starts(script);
    strings_free(&script->agents);
    *script = (Script){0};
}
