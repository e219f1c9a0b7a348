#include "study/check/check_filter.h"

#include "core/suggest.h"

#define LADDER "ladder"

static const NavCheck *find_check(const char *kind, const char *origin, const Strings *also_known,
                                  Error *error)
{
    Suggestion suggestion = {.typed = kind};
    const NavCheck *const *check = NAV_CHECKS;
    for (; *check && strcmp((*check)->kind, kind) != 0; check++)
        suggest_offer(&suggestion, (*check)->kind);
    ARRAY_EACH(char *const, name, *also_known)
        suggest_offer(&suggestion, *name);
    if (!*check)
        error_set(error, "%s: no finding is of the kind '%.60s'" HINT "%s", origin, kind,
                  suggest_advice(&suggestion));
    suggest_free(&suggestion);
    return *check;
}

const NavCheck *check_named(const char *kind, const char *origin, Error *error)
{
    return find_check(kind, origin, &(Strings){0}, error);
}

bool check_filter_add_kind(CheckFilter *filter, const char *kind, Error *error)
{
    Strings ways = {0}; // by NavLinkKind, and then ladders
    for (NavLinkKind link = 0; link <= NAV_LINK_DOOR_JUMP; link++) {
        strings_add(&ways, nav_link_kind_name(link));
        for (char *space = ARRAY_LAST(ways); (space = strchr(space, ' '));)
            *space = '_';
    }
    strings_add(&ways, LADDER);
    size_t way = strings_find(&ways, kind);
    const NavCheck *check = way < ways.count ? NULL : find_check(kind, "--kind", &ways, error);
    if (check)
        ARRAY_PUSH(filter->checks, check);
    else if (strcmp(kind, LADDER) == 0)
        filter->ladders = true;
    else if (way < ways.count)
        filter->link_kinds |= 1U << way;
    bool known = check || way < ways.count;
    strings_free(&ways);
    return known;
}

bool check_filter_has_kinds(const CheckFilter *filter)
{
    return filter->checks.count || filter->ladders || filter->link_kinds;
}

bool check_filter_takes_check(const CheckFilter *filter, const NavCheck *check)
{
    ARRAY_EACH(const NavCheck *const, wanted, filter->checks) {
        if (*wanted == check)
            return true;
    }
    return !check_filter_has_kinds(filter) || (filter->ladders && check->of_ladders);
}

bool check_filter_takes(const CheckFilter *filter, const NavFinding *finding, const NavMesh *mesh)
{
    bool by_kind = check_filter_takes_check(filter, finding->check) ||
                   (filter->ladders && finding->ladder != NAV_NONE) ||
                   (finding->link && filter->link_kinds >> finding->link->kind & 1);
    return by_kind &&
           (filter->radius == 0 || finding_distance(finding, mesh, filter->near) <= filter->radius);
}
