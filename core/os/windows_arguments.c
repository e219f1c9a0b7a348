// Paths as Windows users type them.
#include "core/os/windows.h"

#include <string.h>
#include <wchar.h>

#define DEVICE_PREFIX "\\\\.\\"

static bool wide_matches(const wchar_t *name, const wchar_t *pattern)
{
    const wchar_t *after_star = NULL, *star_took_to = NULL;
    while (*name) {
        if (*pattern == L'*') {
            after_star = ++pattern;
            star_took_to = name;
        } else if (*pattern == L'?' || *pattern == *name) {
            pattern++;
            name++;
        } else if (after_star) {
            pattern = after_star;
            name = ++star_took_to;
        } else {
            return false;
        }
    }
    pattern += wcsspn(pattern, L"*");
    return !*pattern || wcscmp(pattern, L".*") == 0; // on Windows, *.* takes every name
}

// FindFirstFile's own matching also takes each file's short name, such as MATCH-~1.CSV for *1.csv.
static bool name_matches(const char *name, const char *pattern)
{
    wchar_t *wide_name = windows_wide(name), *wide_pattern = windows_wide(pattern);
    bool matches = wide_matches(CharUpperW(wide_name), CharUpperW(wide_pattern));
    free(wide_name);
    free(wide_pattern);
    return matches;
}

// Takes each part of the path that has a wildcard in turn.
static void add_matches(const char *pattern, Strings *paths)
{
    size_t start = strcspn(pattern, "*?"), end = start;
    if (!pattern[start]) {
        if (os_status(pattern).kind != OS_MISSING)
            strings_add(paths, pattern);
        return;
    }
    while (start && !os_is_separator(pattern[start - 1]))
        start--;
    while (pattern[end] && !os_is_separator(pattern[end]))
        end++;
    char *folder = mem_format("%.*s.", (int)start, pattern);
    char *part = mem_substring(pattern + start, end - start);
    Strings names = {0};
    os_list_folder(folder, &names);
    strings_sort(&names);
    ARRAY_EACH(char *const, name, names) {
        char *path = mem_format("%.*s%s%s", (int)start, pattern, *name, pattern + end);
        if (**name != '.' && !strpbrk(*name, "*?") && name_matches(*name, part))
            add_matches(path, paths);
        free(path);
    }
    strings_free(&names);
    free(folder);
    free(part);
}

static size_t drive_length(const char *path)
{
    return path[0] && path[1] == ':' ? 2 : 0;
}

void os_add_argument_paths(const char *argument, Strings *paths)
{
    // D:logs is in that drive's current folder, which nothing that splits or joins paths knows.
    size_t drive = drive_length(argument), before = paths->count;
    char *path = drive && !os_is_separator(argument[drive]) ? windows_full_path(argument)
                                                            : mem_string(argument);
    os_use_slashes(path);
    add_matches(path, paths);
    if (paths->count == before)
        strings_add(paths, path);
    free(path);
}

const char *os_why_not_a_name(const char *argument)
{
    char *path = mem_format("%s/", argument), *full = windows_full_path(argument);
    os_use_slashes(path);
    bool has_ending = strchr(argument, '.') && !strpbrk(strrchr(argument, '.'), "/\\");
    const char *why = NULL;
    if (strpbrk(path + drive_length(path), "*?:<>|"))
        why = "a name on Windows cannot hold * ? : < > or |";
    else if (strstr(path, " /"))
        why = "a name on Windows cannot end with a space";
    else if (has_ending && strncmp(full, DEVICE_PREFIX, strlen(DEVICE_PREFIX)) == 0)
        why = "Windows takes that name for a device, whatever its ending";
    free(path);
    free(full);
    return why;
}
