#include "study/arm_names.h"

#include <strings.h>

static const char *const USUAL_NAMES[][2] = {
    {"base", "change"},        {"before", "after"},      {"old", "new"},      {"master", "pr"},
    {"main", "branch"},        {"stock", "fixed"},       {"without", "with"}, {"off", "on"},
    {"baseline", "candidate"}, {"control", "treatment"}, {"a", "b"},          {"upstream", "fix"},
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
