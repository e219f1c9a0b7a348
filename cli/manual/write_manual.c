// Prints snag's manual page, made from the same tables as --help. The build runs it.
#include "cli/help.h"

#include <stdio.h>

extern const unsigned char MANUAL_OPENING[], MANUAL_CLOSING[];

// Each line begins with \&, so that none is taken for a request. The other escapes keep options and
// quotes as they must be typed.
static void add_lines(Text *out, const char *prefix, const char *lines)
{
    for (Slice rest = slice_of(lines); rest.length;) {
        Slice line = slice_cut(&rest, '\n');
        text_format(out, "\\&%s", prefix);
        for (const char *at = line.start; at < line.start + line.length; at++) {
            if (*at == '-' || *at == '\\')
                text_add(out, *at == '-' ? "\\-" : "\\e");
            else if (*at == '\'' || *at == '`')
                text_add(out, *at == '`' ? "\\(ga" : "\\(aq");
            else
                text_add_char(out, *at);
        }
        text_add_char(out, '\n');
    }
}

static void add_options(Text *out, const Option *list)
{
    for (const Option *option = list; option->name; option++) {
        char *form = help_option_form(option);
        text_add(out, ".TP\n.B\n");
        add_lines(out, "", form);
        add_lines(out, "", option->help);
        free(form);
    }
}

static void add_command(Text *out, const char *name, const Command *command)
{
    text_format(out, ".SS %s\n.nf\n.ft B\n", name);
    add_lines(out, "snag ", command->usage);
    text_add(out, ".ft\n.fi\n.PP\n");
    char *prose = mem_format("%s.\n%s", command->summary, command->about ? command->about : "");
    add_lines(out, "", prose);
    free(prose);
    for (const Option *const *list = command->options; list && *list; list++)
        add_options(out, *list);
    if (command->examples) {
        text_add(out, ".PP\nExamples:\n.RS\n.nf\n");
        add_lines(out, "", command->examples);
        text_add(out, ".fi\n.RE\n");
    }
    for (const Command *const *sub = command->subcommands; sub && *sub; sub++) {
        char *full_name = mem_format("%s %s", name, (*sub)->name);
        add_command(out, full_name, *sub);
        free(full_name);
    }
}

int main(void)
{
    Text page = {0};
    text_format(&page, "%s.SH OPTIONS\nEvery command takes these.\n", MANUAL_OPENING);
    add_options(&page, COMMON_OPTIONS);
    text_add(&page, ".SH COMMANDS\n");
    for (const Command *const *command = COMMANDS; *command; command++)
        add_command(&page, (*command)->name, *command);
    text_format(&page, "%s", MANUAL_CLOSING);
    Error error;
    bool ok = print_text(&page, &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.text);
    text_free(&page);
    return !ok;
}
