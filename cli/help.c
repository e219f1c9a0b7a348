#include "cli/help.h"

#include "core/os.h"

enum { OPTION_COLUMN = 26, COMMAND_COLUMN = 11 };

static void add_lines(Text *out, const char *first_prefix, const char *prefix, const char *lines)
{
    for (Slice rest = slice_of(lines); rest.length; first_prefix = prefix) {
        Slice line = slice_cut(&rest, '\n');
        text_format(out, "%s%.*s\n", first_prefix, (int)line.length, line.start);
    }
}

char *help_option_form(const Option *option)
{
    Text form = {0};
    if (option->letter)
        text_format(&form, "-%c, ", option->letter);
    text_format(&form, "--%s%s%s", option->name, option->value ? " " : "",
                option->value ? option->value : "");
    return text_take(&form);
}

static void add_options(Text *out, const Option *list)
{
    text_add_char(out, '\n');
    for (const Option *option = list; option->name; option++) {
        char *form = help_option_form(option);
        text_format(out, "  %-*s %s\n", OPTION_COLUMN - 3, form, option->help);
        free(form);
    }
}

void help_write(const Command *command, Text *out)
{
    add_lines(out, "Usage: snag ", "       snag ", command->usage);
    text_format(out, "\n%s.\n%s", command->summary, command->about ? command->about : "");
    if (command->subcommands) {
        text_add(out, "\nCommands:\n");
        for (const Command *const *sub = command->subcommands; *sub; sub++)
            text_format(out, "  %-*s %s\n", COMMAND_COLUMN, (*sub)->name, (*sub)->summary);
    } else {
        text_add(out, "\nOptions:");
        for (const Option *const *list = command->options; list && *list; list++)
            add_options(out, *list);
        add_options(out, COMMON_OPTIONS);
    }
    if (command->examples) {
        text_add(out, "\nExamples:\n");
        size_t start = out->length;
        add_lines(out, "  ", "  ", command->examples);
        os_use_own_separators(out->bytes + start);
        for (char *quote = out->bytes + start; (quote = strchr(quote, '\'')); quote++)
            *quote = OS_SHELL == OS_SHELL_CMD ? '"' : *quote;
    }
}
