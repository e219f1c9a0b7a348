#include "cli/parse.h"

#include "core/files.h"
#include "core/os.h"
#include "core/output.h"
#include "core/suggest.h"
#include "ingest/maps/axes.h"

#define USUAL_CONFIG "snag.ini"

enum { MOST_JOBS = 1024 };
static const size_t LARGEST_SEED = (size_t)1 << 53; // exact in JSON

typedef ARRAY(const Option *) OptionSet;

static void gather_options(const Command *command, OptionSet *set)
{
    for (const Option *const *list = command->options; list && *list; list++) {
        for (const Option *option = *list; option->name; option++)
            ARRAY_PUSH(*set, option);
    }
    for (const Command *const *sub = command->subcommands; sub && *sub; sub++)
        gather_options(*sub, set);
}

// Of one command, or of them all when it is NULL.
static OptionSet options_of(const Command *command)
{
    OptionSet set = {0};
    gather_options(command ? command : &(Command){.subcommands = COMMANDS}, &set);
    gather_options(&(Command){.options = (const Option *[]){COMMON_OPTIONS, NULL}}, &set);
    return set;
}

static const Option *find_option(const OptionSet *set, const char *name, char letter)
{
    ARRAY_EACH(const Option *const, option, *set) {
        if (letter ? (*option)->letter == letter : strcmp((*option)->name, name) == 0)
            return *option;
    }
    return NULL;
}

// The shortest name that begins so, or NULL.
static const char *option_beginning(const OptionSet *set, const char *start)
{
    const char *found = NULL;
    ARRAY_EACH(const Option *const, option, *set) {
        const char *name = (*option)->name;
        if (strncmp(name, start, strlen(start)) == 0 && (!found || strlen(name) < strlen(found)))
            found = name;
    }
    return found;
}

static void refuse_option(const Invocation *invocation, const OptionSet *set, const char *argument,
                          const char *name, Error *error)
{
    Suggestion suggestion = {.typed = name};
    ARRAY_EACH(const Option *const, option, *set)
        suggest_offer(&suggestion, (*option)->name);
    error_set(error, "%s: unknown option '%.60s'" HINT, invocation->name, argument);
    const char *meant = suggestion.nearest ? suggestion.nearest : option_beginning(set, name);
    if (meant)
        error_set(error, "%sdid you mean '--%s'?", error->text, meant);
    else
        error_set(error, "%ssee `snag %s --help`", error->text, invocation->name);
    suggest_free(&suggestion);
}

static bool takes_path(const Option *option)
{
    return option->value && (!strcmp(option->value, "FILE") || !strcmp(option->value, "DIR"));
}

// Windows reads \" as a quote mark, so "my maps\" runs on into the arguments that follow it.
static bool check_path(const char *path, Error *error)
{
    const char *quote = OS_SHELL == OS_SHELL_CMD ? strchr(path, '"') : NULL;
    return !quote ||
           FAIL(error,
                "%s: a path cannot hold a quote mark, which is how Windows reads \\\"" HINT
                "leave out the backslash at its end: \"%.*s\"",
                path, (int)(quote - path), path);
}

// Adds the paths that an argument stands for.
static bool take_paths(const char *argument, Strings *paths, Error *error)
{
    os_add_argument_paths(argument, paths);
    return check_path(argument, error);
}

// Neither need exist yet.
static bool is_one_file(const char *a, const char *b)
{
    if (path_exists(a))
        return path_is_regular(a) && path_same_file(a, b);
    char *folder_of_a = path_beside(a, "."), *folder_of_b = path_beside(b, ".");
    bool same = !strcmp(path_name(a), path_name(b)) && path_same_file(folder_of_a, folder_of_b);
    free(folder_of_a);
    free(folder_of_b);
    return same;
}

static bool check_output(const Invocation *invocation, const Option *option, const char *path,
                         Error *error)
{
    const char *why = os_why_not_a_name(path);
    if (why)
        return FAIL(error, "--%s \"%s\": %s" HINT "choose another name", option->name, path, why);
    ARRAY_EACH(const Given, given, invocation->given) {
        const Option *other = given->option;
        if (other != option && other->flags & OPTION_WRITES && !strcmp(other->value, "FILE") &&
            is_one_file(path, given->value))
            return FAIL(error, "--%s and --%s would both write %s" HINT "give each its own name",
                        other->name, option->name, path);
    }
    return true;
}

static bool take_value(Invocation *invocation, const Option *option, const char *value,
                       Error *error)
{
    Strings values = {0};
    bool ok = true;
    if (takes_path(option))
        ok = take_paths(value, &values, error);
    else
        strings_add(&values, value);
    if (ok && option->flags & OPTION_WRITES)
        ok = check_output(invocation, option, value, error);
    if (ok && values.count > 1 && !(option->flags & OPTION_REPEATS))
        ok = FAIL(error, "--%s takes one path, and '%s' fits %zu" HINT "name one, such as %s",
                  option->name, value, values.count, values.items[0]);
    ARRAY_EACH(char *const, each, values)
        ARRAY_PUSH(invocation->given, (Given){option, mem_string(*each),
                                              mem_format("--%s", option->name), .typed = true});
    strings_free(&values);
    return ok;
}

// Takes the option at `**arguments`, and its value if that is the next argument.
static bool take_option(Invocation *invocation, const OptionSet *set, char *const **arguments,
                        Error *error)
{
    const char *argument = **arguments;
    bool is_long = argument[1] == '-';
    size_t end = is_long ? strcspn(argument, "=") : 2;
    char *name = is_long ? mem_substring(argument + 2, end - 2) : mem_string(argument + 1);
    const Option *option = find_option(set, name, is_long ? 0 : argument[1]);
    if (!option)
        refuse_option(invocation, set, argument, name, error);
    free(name);
    if (!option)
        return false;

    const char *value = argument[end] ? argument + end + is_long : NULL;
    if (value && !option->value)
        return FAIL(error, "--%s takes no value" HINT "write it alone", option->name);
    if (!value && option->value && (*arguments)[1] && strncmp((*arguments)[1], "--", 2) != 0)
        value = *++*arguments;
    if (option->value && (!value || !*value))
        return FAIL(error, "--%s needs a value" HINT "write --%s %s", option->name, option->name,
                    option->value);
    if (!(option->flags & OPTION_REPEATS) && option_given(invocation, option->name))
        return FAIL(error, "--%s is given twice" HINT "keep one of the two", option->name);
    return take_value(invocation, option, value ? value : "", error);
}

// cmd.exe hands on the manual's single quotes as part of the word.
static void warn_of_single_quotes(char *const *arguments, Warnings *warnings)
{
    for (; OS_SHELL == OS_SHELL_CMD && *arguments; arguments++) {
        const char *closing = **arguments == '\'' ? strchr(*arguments + 1, '\'') : NULL;
        if (**arguments == '\'' && (!closing || !closing[1])) {
            warn(warnings, "single_quotes",
                 "%.60s keeps its ', because cmd.exe quotes only with \". Change each ' to \".",
                 *arguments);
            return;
        }
    }
}

bool parse_arguments(Invocation *invocation, char *const *arguments, Error *error)
{
    warn_of_single_quotes(arguments, &invocation->warnings);
    OptionSet set = options_of(invocation->command);
    bool ok = true, options_ended = false;
    for (; ok && *arguments; arguments++) {
        const char *argument = *arguments;
        if (options_ended || argument[0] != '-' || !argument[1])
            ok = take_paths(argument, &invocation->paths[option_given(invocation, "vs") != NULL],
                            error);
        else if (strcmp(argument, "--") == 0)
            options_ended = true;
        else
            ok = take_option(invocation, &set, &arguments, error);
    }
    ARRAY_FREE(set);
    if (ok && option_given(invocation, "vs") && !invocation->paths[1].count &&
        !option_given(invocation, "help"))
        return FAIL(error, "--vs: the second arm is missing" HINT
                           "follow --vs with that arm's logs or folders");
    return ok;
}

// A key is an option's name, with '_' or '-'. Any command's will do, since one file serves them
// all.
static bool check_option_keys(const IniSection *section, Error *error)
{
    OptionSet all = options_of(NULL);
    Strings keys = {0};
    ARRAY_EACH(const Option *const, option, all) {
        char *key =
            mem_format("%s%s", (*option)->name, (*option)->flags & OPTION_REPEATS ? "+" : "");
        if ((*option)->flags & OPTION_IN_INI && strings_find(&keys, key) == keys.count)
            strings_add(&keys, key);
        free(key);
    }
    ARRAY_PUSH(keys, NULL);
    ARRAY_EACH(const IniEntry, entry, section->entries) {
        for (char *at = entry->key; (at = strchr(at, '_'));)
            *at = '-';
    }
    bool ok = ini_check_keys(section, (const char *const *)keys.items, error);
    strings_free(&keys);
    ARRAY_FREE(all);
    return ok;
}

static bool take_entry(Invocation *invocation, const Option *option, const IniSection *section,
                       const IniEntry *entry, Error *error)
{
    bool on = true;
    if (!option->value && !ini_switch(section, entry->key, &on, error))
        return false;
    if (!on || option_typed(invocation, option->name))
        return true;
    if (!*entry->value)
        return FAIL_AT(error, section->path, entry->line,
                       "'%s' has no value" HINT "give it one, or remove the line", entry->key);
    char *value =
        takes_path(option) ? path_beside(section->path, entry->value) : mem_string(entry->value);
    ARRAY_PUSH(invocation->given,
               (Given){option, value, ini_origin(section, entry), .typed = false});
    return true;
}

static bool take_section(Invocation *invocation, const IniSection *section, Error *error)
{
    OptionSet set = options_of(invocation->command);
    bool ok = check_option_keys(section, error);
    ARRAY_EACH(const IniEntry, entry, section->entries) {
        const Option *option = find_option(&set, entry->key, 0);
        if (ok && option && option->flags & OPTION_IN_INI)
            ok = take_entry(invocation, option, section, entry, error);
    }
    ARRAY_FREE(set);
    return ok;
}

static bool read_config(Invocation *invocation, const char *path, Error *error)
{
    ARRAY(const char *) kinds = {0};
    ARRAY_PUSH(kinds, "options");
    for (const char *const *const *list = CONFIG_KINDS; *list; list++) {
        for (const char *const *kind = *list; *kind; kind++)
            ARRAY_PUSH(kinds, *kind);
    }
    ARRAY_PUSH(kinds, NULL);
    output_protect(path);
    bool ok = ini_load(path, &invocation->config, error) &&
              ini_check_kinds(&invocation->config, kinds.items, error);
    ARRAY_FREE(kinds);
    ARRAY_EACH(const IniSection, section, invocation->config.sections) {
        if (strcmp(section->kind, "options") == 0)
            ok = ok && take_section(invocation, section, error);
    }
    return ok;
}

static bool choose_axes(const Invocation *invocation, Error *error)
{
    const char *text = option_text(invocation, "axes");
    Axes axes = {0};
    if (text && !axes_parse(slice_of(text), &axes))
        return FAIL(error,
                    "%s: '%.60s' is not x, y and z in some order" HINT
                    "write them like x,-y,-z or z,x,y",
                    option_origin(invocation, "axes"), text);
    axes_choose(axes);
    return true;
}

bool parse_config(Invocation *invocation, Error *error)
{
    const char *path = option_text(invocation, "config");
    if ((path || path_exists(USUAL_CONFIG)) &&
        !read_config(invocation, path ? path : USUAL_CONFIG, error))
        return false;
    size_t format = FORMAT_TEXT, seed = 1, jobs = os_processors();
    bool ok = option_choice(invocation, "format", FORMAT_NAMES, FORMAT_COUNT, &format, error) &&
              option_count(invocation, "seed", 0, LARGEST_SEED, &seed, error) &&
              option_count(invocation, "jobs", 1, MOST_JOBS, &jobs, error) &&
              choose_axes(invocation, error);
    invocation->format = (Format)format;
    invocation->seed = seed;
    invocation->jobs = (unsigned)jobs;
    return ok;
}

void invocation_free(Invocation *invocation)
{
    free(invocation->name);
    strings_free(&invocation->paths[0]);
    strings_free(&invocation->paths[1]);
    ARRAY_EACH(Given, given, invocation->given) {
        free(given->value);
        free(given->origin);
    }
    ARRAY_FREE(invocation->given);
    ini_free(&invocation->config);
    warnings_free(&invocation->warnings);
    strings_free(&invocation->plots);
}
