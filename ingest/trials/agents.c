#include "ingest/trials/agents.h"

#include "core/suggest.h"
#include "ingest/trials/followers.h"

#include <stdio.h>

const char *const AGENT_CONFIG_KINDS[] = {"agent", NULL};

void agents_name_usual(const NavFollower *follower, const MeshFile *mesh, Strings *names)
{
    if (mesh->usual_agent && nav_preset_named(follower, mesh->usual_agent)) {
        strings_add(names, mesh->usual_agent);
        return;
    }
    for (uint32_t i = 0; i < follower->usual_preset_count; i++)
        strings_add(names, follower->presets[i]->name);
}

const NavFollower *agents_other_follower(const Agents *agents, const char *name)
{
    size_t skipped = strings_find(&agents->skipped, name);
    if (skipped < agents->skipped.count)
        return agents->their_followers.items[skipped];
    for (const NavFollower *const *follower = FOLLOWERS; *follower; follower++)
        if (*follower != agents->follower && nav_preset_named(*follower, name))
            return *follower;
    return NULL;
}

const NavAgent *agents_find(const Agents *agents, const char *name, Error *error)
{
    for (size_t i = agents->defined.count; i-- > 0;)
        if (strcmp(agents->defined.items[i]->name, name) == 0)
            return agents->defined.items[i];
    const NavAgent *preset = nav_preset_named(agents->follower, name);
    if (preset)
        return preset;

    const NavFollower *owner = agents_other_follower(agents, name);
    if (owner) {
        error_set(error,
                  "the agent '%.80s' belongs to the %s follower, and this is the %s follower" HINT
                  "add --follower %s if the mesh suits it, or use an agent such as %s",
                  name, owner->name, agents->follower->name, owner->name,
                  agents->follower->presets[0]->name);
        return NULL;
    }
    Suggestion suggestion = {.typed = name};
    for (uint32_t i = 0; i < agents->follower->preset_count; i++)
        suggest_offer(&suggestion, agents->follower->presets[i]->name);
    ARRAY_EACH(NavAgent *, agent, agents->defined)
        suggest_offer(&suggestion, (*agent)->name);
    error_set(error, "there is no agent '%.80s'" HINT "%s", name, suggest_advice(&suggestion));
    suggest_free(&suggestion);
    return NULL;
}

// Followers that share a preset share their agents, and each skips the keys that are the other's.
static bool check_keys(const NavFollower *follower, const IniSection *section, Error *error)
{
    ARRAY(const char *) keys = {0};
    ARRAY_PUSH(keys, "like");
    for (const NavFollower *const *kin = FOLLOWERS; *kin; kin++) {
        bool shares = nav_preset_named(*kin, follower->presets[0]->name);
        for (uint32_t i = 0; shares && i < (*kin)->setting_count; i++)
            ARRAY_PUSH(keys, (*kin)->settings[i].name);
    }
    ARRAY_PUSH(keys, NULL);
    bool ok = ini_check_keys(section, keys.items, error);
    ARRAY_FREE(keys);
    return ok;
}

// The size of the user's unit for this setting.
static double unit_of(const NavSetting *setting, const Frame *frame)
{
    return nav_setting_scale(setting, UNITS[frame->unit].size);
}

static bool read_text(const IniSection *section, const IniEntry *entry, char *text, Error *error)
{
    return snprintf(text, NAV_SETTING_TEXT_BYTES, "%s", entry->value) < NAV_SETTING_TEXT_BYTES ||
           FAIL_AT(error, section->path, entry->line,
                   "this line is too long" HINT "keep it under %d bytes", NAV_SETTING_TEXT_BYTES);
}

static bool read_setting(const NavSetting *setting, const IniSection *section, const Frame *frame,
                         NavAgent *agent, Error *error)
{
    const IniEntry *entry = ini_find(section, setting->name);
    void *member = (char *)agent + setting->offset;
    if (!entry)
        return true;
    if (setting->kind == NAV_SETTING_SWITCH)
        return ini_switch(section, setting->name, member, error);
    if (setting->kind == NAV_SETTING_TEXT)
        return read_text(section, entry, member, error);
    double value = 0, unit = unit_of(setting, frame);
    if (!ini_numbers(section, setting->name, &value, 1, error))
        return false;
    if (value * unit < setting->least || value * unit > setting->most)
        return FAIL_AT(error, section->path, entry->line,
                       "%s is %g, which is out of range" HINT "give a number from %g to %g",
                       setting->name, value, setting->least / unit, setting->most / unit);
    *(float *)member = (float)(value * unit);
    return true;
}

static bool read_agent(Agents *agents, const IniSection *section, const Frame *frame, Error *error)
{
    const NavFollower *follower = agents->follower;
    const IniEntry *like = ini_find(section, "like");
    if (!*section->name || strchr(section->name, ',') || !like)
        return FAIL_AT(error, section->path, section->line,
                       "an agent needs a name without commas, and an agent to start from" HINT
                       "write [agent NAME], then a line such as like = %s",
                       follower->presets[0]->name);
    const NavAgent *model = agents_find(agents, like->value, error);
    const NavFollower *other = model ? NULL : agents_other_follower(agents, like->value);
    if (other) {
        ARRAY_PUSH(agents->their_followers, other);
        strings_add(&agents->skipped, section->name);
        return true;
    }
    if (!model)
        return FAIL_AT(error, section->path, like->line, "%s", error->text);

    NavAgent *agent = mem_copy(model, 1, follower->agent_size);
    agent->name = mem_string(section->name);
    ARRAY_PUSH(agents->defined, agent);
    bool ok = check_keys(follower, section, error);
    for (uint32_t i = 0; ok && i < follower->setting_count; i++)
        ok = read_setting(&follower->settings[i], section, frame, agent, error);
    if (ok && agent->crouch_height > agent->height)
        return FAIL_AT(error, section->path, section->line,
                       "agent '%.80s' is taller crouched than standing" HINT
                       "set crouch_height to %g or less",
                       agent->name, frame_length_out(frame, agent->height));
    return ok;
}

bool agents_read(Agents *agents, const Ini *ini, const Frame *frame, Error *error)
{
    ARRAY_EACH(const IniSection, section, ini->sections)
        if (section_is(section, "agent") && !read_agent(agents, section, frame, error))
            return false;
    return true;
}

void agents_write(const Agents *agents, const NavAgent *agent, const Frame *frame, Text *text)
{
    const NavFollower *follower = agents->follower;
    text_format(text, "\n[agent %s]\nlike = %s\n", agent->name, follower->presets[0]->name);
    for (uint32_t i = 0; i < follower->setting_count; i++) {
        const NavSetting *setting = &follower->settings[i];
        const void *member = (const char *)agent + setting->offset;
        if (setting->kind == NAV_SETTING_SWITCH)
            text_format(text, "%s = %s\n", setting->name, *(const bool *)member ? "yes" : "no");
        else if (setting->kind == NAV_SETTING_TEXT)
            text_format(text, "%s = %s\n", setting->name, (const char *)member);
        else

            text_format(text, "%s = %.9g\n", setting->name,
                        *(const float *)member / unit_of(setting, frame));
    }
}

void agents_free(Agents *agents)
{
    ARRAY_EACH(NavAgent *, agent, agents->defined) {
        free((char *)(*agent)->name);
        free(*agent);
    }
    ARRAY_FREE(agents->defined);
    strings_free(&agents->skipped);
    ARRAY_FREE(agents->their_followers);
}
