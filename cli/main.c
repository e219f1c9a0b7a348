#include "cli/help.h"
#include "cli/parse.h"
#include "core/os.h"
#include "ingest/maps/source/game_files.h"
#include "stats/infer/distribution.h"

#include <stdio.h>

enum { STATUS_DONE, STATUS_GATE_FAILED, STATUS_BAD_INPUT };
enum { MOST_WARNINGS_PRINTED = 40 };

static const Command PROGRAM = {
    .summary = "Finds where game bots get stuck, from their logs, and whether a change helped",
    .usage = "COMMAND [ARGUMENT...]\nCOMMAND --help\n--version",
    .about = "Exit status: 0 done, 1 a gate failed, 2 bad usage or input.\n",
    .examples = "snag demo\nsnag report runs/master --vs runs/branch --maps maps -o out\n",
    .subcommands = COMMANDS,
};

static bool is_help(const char *argument)
{
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0 ||
           strcmp(argument, "help") == 0;
}

static bool print_help(const Command *command, Error *error)
{
    Text help = {0};
    help_write(command, &help);
    bool ok = print_text(&help, error);
    text_free(&help);
    return ok;
}

// Steps from the invocation's command to the subcommand that `word` names.
static bool descend(Invocation *invocation, const char *word, Error *error)
{
    ARRAY(const char *) names = {0};
    for (const Command *const *sub = invocation->command->subcommands; *sub; sub++)
        ARRAY_PUSH(names, (*sub)->name);
    size_t index;
    bool ok = choose_word(word, invocation->name ? invocation->name : "command", names.items,
                          names.count, &index, error);
    ARRAY_FREE(names);
    if (!ok)
        return false;
    char *name = invocation->name ? mem_format("%s %s", invocation->name, word) : mem_string(word);
    free(invocation->name);
    invocation->name = name;
    invocation->command = invocation->command->subcommands[index];
    return true;
}

static bool refuse_no_command(const Invocation *invocation, Error *error)
{
    Text names = {0};
    for (const Command *const *sub = invocation->command->subcommands; *sub; sub++)
        text_add_item(&names, ", ", (*sub)->name);
    error_set(error, "a command is missing" HINT "use one of: %s (see `snag %s%s--help`)",
              text_string(&names), invocation->name ? invocation->name : "",
              invocation->name ? " " : "");
    text_free(&names);
    return false;
}

static bool add_game_files(Invocation *invocation, Error *error)
{
    Strings places = {0};
    option_list(invocation, "game", false, &places);
    bool ok = true;
    for (size_t i = 0; ok && i < places.count; i++)
        ok = game_files_add(places.items[i], &invocation->warnings, error);
    strings_free(&places);
    return ok;
}

static bool run(Invocation *invocation, char *const *arguments, Error *error)
{
    if (*arguments && strcmp(*arguments, "--version") == 0)
        return print_text(&(Text){.bytes = "snag " SNAG_VERSION "\n",
                                  .length = strlen("snag " SNAG_VERSION "\n")},
                          error);
    bool wants_help = false;
    for (; invocation->command->subcommands && *arguments; arguments++) {
        if (is_help(*arguments))
            wants_help = true;
        else if (!descend(invocation, *arguments, error))
            return false;
    }
    if (wants_help)
        return print_help(invocation->command, error);
    if (invocation->command->subcommands)
        return refuse_no_command(invocation, error);
    if (!parse_arguments(invocation, arguments, error))
        return false;
    if (option_given(invocation, "help"))
        return print_help(invocation->command, error);
    return parse_config(invocation, error) && add_game_files(invocation, error) &&
           invocation->command->run(invocation, error);
}

static void print_warnings(const Warnings *warnings)
{
    for (size_t i = 0; i < warnings->count && i < MOST_WARNINGS_PRINTED; i++)
        fprintf(stderr, "warning: %s\n", warnings->items[i].text);
    if (warnings->count > MOST_WARNINGS_PRINTED)
        fprintf(stderr, "warning: %zu more; --format json lists them all.\n",
                warnings->count - MOST_WARNINGS_PRINTED);
}

int main(int count, char **arguments)
{
    distributions_init();
    char *const *after_name = os_begin(arguments) + (count > 0);
    Invocation invocation = {.command = &PROGRAM};
    Error error;
    bool ok = run(&invocation, after_name, &error);
    print_warnings(&invocation.warnings);
    if (!ok)
        print_error(&error);
    int status = !ok ? STATUS_BAD_INPUT : invocation.gate_failed ? STATUS_GATE_FAILED : STATUS_DONE;
    invocation_free(&invocation);
    game_files_clear();
    return status;
}
