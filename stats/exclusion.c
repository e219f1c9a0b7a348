#include "stats/exclusion.h"

#include "core/number.h"

static const double USUAL_SPAWN_CROWD_SECONDS = 10, USUAL_FIGHT_SECONDS = 5;

bool exclusions_add(Exclusions *exclusions, FilterRule rule, const char *text, const char *origin,
                    Scope *scope, Error *error)
{
    rule.filter = filter_parse(text, origin, scope, error);
    ARRAY_PUSH(exclusions->filters, rule);
    return rule.filter;
}

static bool read_choice(const IniSection *section, const char *key, Choice *choice, Error *error)
{
    bool on = true;
    if (!ini_find(section, key))
        return true;
    if (!ini_switch(section, key, &on, error))
        return false;
    *choice = on ? ALWAYS : NEVER;
    return true;
}

// "yes", "no", or a number of seconds.
static bool read_timed_choice(const IniSection *section, const char *key, Choice *choice,
                              double *seconds, Error *error)
{
    const IniEntry *entry = ini_find(section, key);
    double number;
    if (!entry || !number_parse(slice_of(entry->value), &number) || number <= 0)
        return read_choice(section, key, choice, error) ||
               FAIL(error, "%s, or a number of seconds", error->text);
    *choice = ALWAYS;
    *seconds = number;
    return true;
}

static bool read_fights(Exclusions *exclusions, const IniSection *section, Scope *scope,
                        Error *error)
{
    Choice fights = NEVER;
    double seconds = USUAL_FIGHT_SECONDS;
    if (!read_timed_choice(section, "fights", &fights, &seconds, error))
        return false;
    if (fights == NEVER)
        return true;
    char *text = mem_format("after(engage, %g) or after(attack, %g) or after(hurt, %g)", seconds,
                            seconds, seconds);
    bool ok = exclusions_add(exclusions, (FilterRule){mem_string("fights"), .faults_only = true},
                             text, NULL, scope, error);
    free(text);
    return ok;
}

// `names` is a list between commas, in which a name with blanks need not be quoted.
static char *filter_of_behaviors(const char *names)
{
    if (strpbrk(names, "\"'"))
        return mem_format("behavior == %s", names);
    Strings list = {0};
    Text filter = {0};
    strings_split(&list, names, ',');
    text_add(&filter, "behavior == ");
    for (size_t i = 0; i < list.count; i++) {
        const char *quote = strchr(list.items[i], ' ') ? "\"" : "";
        text_format(&filter, "%s%s%s%s", i ? ", " : "", quote, list.items[i], quote);
    }
    strings_free(&list);
    return text_take(&filter);
}

// Frees `text`, which is the rule's filter.
static bool add_entry(Exclusions *exclusions, const IniSection *section, const IniEntry *entry,
                      char *text, FilterRule rule, Scope *scope, Error *error)
{
    char *origin = ini_origin(section, entry);
    rule.name = mem_string(*section->name ? section->name : text);
    bool ok = exclusions_add(exclusions, rule, text, origin, scope, error);
    free(text);
    free(origin);
    return ok;
}

bool exclusions_read(Exclusions *exclusions, const IniSection *section, Scope *scope, Error *error)
{
    static const char *const keys[] = {"dead",   "freeze",     "spawn_crowd", "waits",
                                       "fights", "behaviors+", "behaviours+", "region+",
                                       "where+", NULL};
    Choice crowd = BY_FORMAT;
    double crowd_seconds = USUAL_SPAWN_CROWD_SECONDS;
    bool ok = ini_check_keys(section, keys, error) &&
              read_choice(section, "dead", &exclusions->dead, error) &&
              read_timed_choice(section, "freeze", &exclusions->freeze, &exclusions->freeze_seconds,
                                error) &&
              read_timed_choice(section, "spawn_crowd", &crowd, &crowd_seconds, error) &&
              read_choice(section, "waits", &exclusions->waits, error) &&
              read_fights(exclusions, section, scope, error);
    if (crowd != BY_FORMAT)
        exclusions->spawn_crowd_seconds = crowd == ALWAYS ? crowd_seconds : 0;
    ARRAY_EACH(const IniEntry, entry, section->entries) {
        if (strcmp(entry->key, "behaviors") == 0 || strcmp(entry->key, "behaviours") == 0)
            ok = ok && add_entry(exclusions, section, entry, filter_of_behaviors(entry->value),
                                 (FilterRule){.faults_only = true}, scope, error);
        else if (strcmp(entry->key, "region") == 0)
            ok = ok && add_entry(exclusions, section, entry, mem_format("in %s", entry->value),
                                 (FilterRule){0}, scope, error);
        else if (strcmp(entry->key, "where") == 0)
            ok = ok && add_entry(exclusions, section, entry, mem_string(entry->value),
                                 (FilterRule){0}, scope, error);
    }
    return ok;
}

size_t exclusions_count(const Exclusions *exclusions)
{
    return FIXED_RULE_COUNT + exclusions->filters.count;
}

const char *exclusions_name(const Exclusions *exclusions, size_t rule)
{
    static const char *const fixed[FIXED_RULE_COUNT] = {
        "dead bots",         "the pre-round freeze",
        "the spawn crowd",   "lift and train waits",
        "waiting at a goal", "standing that looks deliberate"};
    return rule < FIXED_RULE_COUNT ? fixed[rule]
                                   : exclusions->filters.items[rule - FIXED_RULE_COUNT].name;
}

void exclusions_free(Exclusions *exclusions)
{
    ARRAY_EACH(FilterRule, rule, exclusions->filters) {
        free(rule->name);
        filter_free(rule->filter);
    }
    ARRAY_FREE(exclusions->filters);
}
