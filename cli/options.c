#include "cli/command.h"
#include "core/number.h"
#include "core/suggest.h"
#include "ingest/record.h"

const Option COMMON_OPTIONS[] = {
    {"format", "KIND", "text (the default), markdown, csv or json", 0, 0},
    {"config", "FILE", "settings to read in place of ./snag.ini", 0, 0},
    {"seed", "N", "for all that is drawn at random (default 1)", OPTION_IN_INI, 0},
    {"jobs", "N", "threads to use (default: one per processor); results do not depend on it",
     OPTION_IN_INI, 'j'},
    {"game", "DIR", "where a Source map's models are: the folder with gameinfo.txt (repeatable)",
     OPTION_REPEATS | OPTION_IN_INI, 0},
    {"axes", "A,B,C", "the game's x, y and z in terms of the mesh file's, as in x,-y,-z",
     OPTION_IN_INI, 0},
    {"help", NULL, "show this help", 0, 'h'},
    {0},
};

const Given *option_given(const Invocation *invocation, const char *name)
{
    ARRAY_EACH(const Given, given, invocation->given) {
        if (strcmp(given->option->name, name) == 0)
            return given;
    }
    return NULL;
}

const char *option_text(const Invocation *invocation, const char *name)
{
    const Given *given = option_given(invocation, name);
    return given ? given->value : NULL;
}

const char *option_origin(const Invocation *invocation, const char *name)
{
    const Given *given = option_given(invocation, name);
    return given ? given->origin : "";
}

bool option_typed(const Invocation *invocation, const char *name)
{
    const Given *given = option_given(invocation, name);
    return given && given->typed;
}

void option_list(const Invocation *invocation, const char *name, bool split, Strings *values)
{
    ARRAY_EACH(const Given, given, invocation->given) {
        if (strcmp(given->option->name, name) != 0)
            continue;
        if (split)
            strings_split(values, given->value, ',');
        else
            strings_add(values, given->value);
    }
}

static bool read_number(const Given *given, double least, double most, bool whole, double *value,
                        Error *error)
{
    if (number_parse(slice_of(given->value), value) && *value >= least && *value <= most &&
        (!whole || *value == floor(*value)))
        return true;
    return FAIL(error, "%s: '%.60s' will not do for %s" HINT "give a %snumber from %.16g to %.16g",
                given->origin, given->value, given->option->name, whole ? "whole " : "", least,
                most);
}

bool option_number(const Invocation *invocation, const char *name, double least, double most,
                   double *value, Error *error)
{
    const Given *given = option_given(invocation, name);
    return !given || read_number(given, least, most, false, value, error);
}

bool option_count(const Invocation *invocation, const char *name, size_t least, size_t most,
                  size_t *value, Error *error)
{
    const Given *given = option_given(invocation, name);
    double number;
    if (!given || !read_number(given, (double)least, (double)most, true, &number, error))
        return !given;
    *value = (size_t)number;
    return true;
}

bool choose_word(const char *word, const char *origin, const char *const *choices, size_t count,
                 size_t *value, Error *error)
{
    Suggestion suggestion = {.typed = word};
    size_t index = 0;
    for (; index < count && strcmp(word, choices[index]) != 0; index++)
        suggest_offer(&suggestion, choices[index]);
    if (index < count)
        *value = index;
    else
        error_set(error, "%s: '%.60s' is not one of the choices" HINT "%s", origin, word,
                  suggest_advice(&suggestion));
    suggest_free(&suggestion);
    return index < count;
}

bool option_choice(const Invocation *invocation, const char *name, const char *const *choices,
                   size_t count, size_t *value, Error *error)
{
    const Given *given = option_given(invocation, name);
    return !given || choose_word(given->value, given->origin, choices, count, value, error);
}

bool option_point(const Invocation *invocation, const char *name, NavVec *value, Error *error)
{
    const Given *given = option_given(invocation, name);
    double axes[3];
    if (!given)
        return true;
    if (!number_parse_list(slice_of(given->value), axes, COUNT_OF(axes)) ||
        !position_from_axes(axes, value))
        return FAIL(error, "%s: '%.60s' is not a position" HINT "write it like -1100,912,255",
                    given->origin, given->value);
    return true;
}

bool refuse_usage(const Invocation *invocation, const char *problem, Error *error)
{
    const char *usage = invocation->command->usage;
    return FAIL(error, "%s: %s" HINT "snag %.*s (see `snag %s --help`)", invocation->name, problem,
                (int)strcspn(usage, "\n"), usage, invocation->name);
}
