#include "study/matches/arm_names.h"

#include <string.h>
#include <strings.h>

static const char *const USUAL_NAMES[][2] = {
    {"base", "change"},       {"before", "after"},  {"old", "new"},
    {"master", "pr"},         {"main", "branch"},   {"stock", "fixed"},
    {"without", "with"},      {"off", "on"},        {"baseline", "candidate"},
    {"control", "treatment"}, {"a", "b"},           {"upstream", "fix"},
    {"unpatched", "patched"}, {"unfixed", "patch"}, {"original", "modified"},
    {"pre", "post"},
};

int arm_name_lean(const char *name, const Strings *labels)
{
    size_t label = strings_find(labels, name);
    if (label < labels->count)
        return label ? 2 : -2;
    for (size_t i = 0; i < COUNT_OF(USUAL_NAMES); i++) {
        if (strcasecmp(name, USUAL_NAMES[i][0]) == 0)
            return -1;
        if (strcasecmp(name, USUAL_NAMES[i][1]) == 0)
            return 1;
    }
    return 0;
}

int arm_name_hint(const char *name)
{
    static const char GAPS[] = " _-/#.";
    int lean = 0;
    while (!lean && *(name += strspn(name, GAPS))) {
        size_t length = strcspn(name, GAPS);
        char *word = mem_substring(name, length);
        lean = arm_name_lean(word, &(Strings){0});
        free(word);
        name += length;
    }
    return lean;
}
