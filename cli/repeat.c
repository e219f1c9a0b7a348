#include "cli/repeat.h"

#include "report/render/command.h"

#define NEW_FOLDER "snag-report"

static bool is_named(const Given *given, const char *name)
{
    return strcmp(given->option->name, name) == 0;
}

static void add_given(Text *command, const Given *given)
{
    command_add_option(command, given->option->name, given->option->value ? given->value : NULL);
}

static void add_logs(Text *command, const Invocation *invocation)
{
    command_add_paths(command, &invocation->paths[0]);
    text_add(command, invocation->paths[1].count ? " --vs" : "");
    command_add_paths(command, &invocation->paths[1]);
}

char *repeat_command(const Invocation *invocation, LogSource source)
{
    Text command = {0};
    text_format(&command, "snag %s", invocation->name);
    if (source == LOGS_NAMED)
        add_logs(&command, invocation);
    ARRAY_EACH(const Given, given, invocation->given) {
        if (given->typed && !is_named(given, "vs") && !is_named(given, "jobs") &&
            !is_named(given, "output"))
            add_given(&command, given);
    }
    text_add(&command, " -o");
    command_add_word(&command,
                     source == LOGS_NAMED ? NEW_FOLDER : option_text(invocation, "output"));
    return text_take(&command);
}

static const Option *find_in(const Option *list, const Given *given)
{
    while (list->name && !is_named(given, list->name))
        list++;
    return list->name ? list : NULL;
}

// What came from snag.ini is left to the other command, if it reads that there too.
static bool must_be_told(const Command *other, const Given *given)
{
    const Option *option = find_in(COMMON_OPTIONS, given);
    for (const Option *const *list = other->options; !option && *list; list++)
        option = find_in(*list, given);
    return option && (given->typed || !(option->flags & OPTION_IN_INI));
}

static bool is_among(const Given *given, const char *const *names)
{
    while (*names && !is_named(given, *names))
        names++;
    return *names;
}

void repeat_options(Text *command, const Command *other, const Invocation *invocation,
                    const char *const *except)
{
    static const char *const NEVER[] = {"vs", "jobs", "format", "output", "plot", NULL};
    ARRAY_EACH(const Given, given, invocation->given) {
        if (!is_among(given, NEVER) && !is_among(given, except) && must_be_told(other, given))
            add_given(command, given);
    }
}

Text repeat_as(const Command *other, const Invocation *invocation, LogSource source)
{
    Text command = {0};
    text_format(&command, "snag %s", other->name);
    add_logs(&command, invocation);
    repeat_options(&command, other, invocation,
                   (const char *[]){source == LOGS_PLAYED ? "map" : NULL, NULL});
    return command;
}
