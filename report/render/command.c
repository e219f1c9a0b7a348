#include "report/render/command.h"

#include "core/files.h"
#include "core/shell.h"
#include "report/render/home.h"

enum { MOST_PATHS_LISTED = 4 };

// Quoted, with no blank before it.
static void add_piece(Text *command, const char *start, size_t length)
{
    char *piece = mem_substring(start, length);
    Text word = {0};
    text_add_shell_word(&word, piece);
    text_add(command, length ? word.bytes + 1 : "");
    text_free(&word);
    free(piece);
}

// Pieces that are quoted apart would not join there, so one pair of quotes holds all.
static void add_word_for_cmd(Text *command, const char *word)
{
    size_t length;
    if (home_find(word, &length) != word) {
        text_add_shell_word(command, word);
        return;
    }
    text_add(command, " \"%USERPROFILE%");
    shell_add_value(command, word + length, &(ShellNesting){(char[]){'"'}, 1, 1}, OS_SHELL_CMD);
    text_add_char(command, '"');
}

void command_add_word(Text *command, const char *word)
{
    if (OS_SHELL == OS_SHELL_CMD) {
        add_word_for_cmd(command, word);
        return;
    }
    text_add(command, *word ? " " : " ''");
    const char *rest = word;
    size_t length;
    for (const char *home; (home = home_find(rest, &length));) {
        add_piece(command, rest, (size_t)(home - rest));
        rest = home + length;
        bool tilde_will_do = home == word && *rest == '/';
        text_add(command, tilde_will_do ? "~/" : "\"$HOME\"");
        rest += tilde_will_do;
    }
    add_piece(command, rest, strlen(rest));
}

void command_add_option(Text *command, const char *name, const char *value)
{
    if (value && strncmp(value, "--", 2) == 0) { // alone, it would be taken for the next option
        text_format(command, " --%s=", name);
        add_piece(command, value, strlen(value));
        return;
    }
    text_format(command, " --%s", name);
    if (value)
        command_add_word(command, value);
}

void command_add_path(Text *command, const char *path)
{
    char *safe = mem_format("%s%s", path[0] == '-' && path[1] ? "./" : "", path);
    command_add_word(command, safe);
    free(safe);
}

// A start, a star, and an ending.
typedef struct {
    char *folder, *start;
    const char *ending;
} Pattern;

static bool name_fits(const Pattern *pattern, Slice name)
{
    size_t start = strlen(pattern->start), ending = strlen(pattern->ending);
    return name.length >= start + ending && memcmp(name.start, pattern->start, start) == 0 &&
           memcmp(name.start + name.length - ending, pattern->ending, ending) == 0;
}

// Windows ignores case, so there it may take more.
static bool takes_more_here(const Pattern *pattern, size_t count)
{
    char *whole = mem_format("%s%s*%s", pattern->folder, pattern->start, pattern->ending);
    Strings taken = {0};
    os_add_argument_paths(whole, &taken);
    bool more = taken.count > count;
    strings_free(&taken);
    free(whole);
    return more;
}

// Whether the shell would turn it into exactly these paths.
static bool pattern_gives(const Pattern *pattern, const Strings *paths)
{
    const char *folder = *pattern->folder ? pattern->folder : "./";
    Strings files = {0}, wanted = {0};
    Warnings unused = {0};
    Error error;
    bool same = folder_list(folder, &files, &unused, &error) && !unused.count;
    ARRAY_EACH(char *const, path, *paths)
        ARRAY_PUSH(wanted, path_join(folder, *path + strlen(pattern->folder)));
    strings_sort(&wanted);
    size_t found = 0;
    ARRAY_EACH(char *const, file, files) {
        Slice inside = slice_of(*file + strlen(folder));
        if (name_fits(pattern, slice_cut(&inside, '/')))
            same = same && found < wanted.count && strcmp(*file, wanted.items[found++]) == 0;
    }
    same = same && found == wanted.count && !takes_more_here(pattern, found);
    strings_free(&files);
    strings_free(&wanted);
    warnings_free(&unused);
    return same;
}

static bool add_pattern(Text *command, const Strings *paths)
{
    const char *first = paths->items[0], *name = path_name(first), *dot = strrchr(name, '.');
    size_t shared = strlen(first), in_folder = (size_t)(name - first);
    ARRAY_EACH(char *const, path, *paths) {
        while (strncmp(*path, first, shared) != 0)
            shared--;
    }
    if (shared < in_folder)
        return false;
    Pattern pattern = {mem_substring(first, in_folder), mem_substring(name, shared - in_folder),
                       dot ? dot : ""};
    bool fits = pattern_gives(&pattern, paths);
    if (fits) {
        char *start = mem_format("%s%s", shared ? pattern.folder : "./", pattern.start);
        command_add_path(command, start);
        text_add_char(command, '*');
        add_piece(command, pattern.ending, strlen(pattern.ending));
        free(start);
    }
    free(pattern.folder);
    free(pattern.start);
    return fits;
}

void command_add_paths(Text *command, const Strings *paths)
{
    if (paths->count > MOST_PATHS_LISTED && add_pattern(command, paths))
        return;
    ARRAY_EACH(char *const, path, *paths)
        command_add_path(command, *path);
}
