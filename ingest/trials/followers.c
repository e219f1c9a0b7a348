#include "ingest/trials/followers.h"

#include "core/suggest.h"
#include "navref/argus/argus.h"
#include "navref/detour/follower.h"
#include "navref/nextbot/nextbot.h"
#include "navref/walker/walker.h"

const NavFollower *const FOLLOWERS[] = {&NAV_NEXTBOT, &NAV_DETOUR, &NAV_ARGUS, &NAV_WALKER, NULL};

const NavFollower *follower_for_mesh(const NavMesh *mesh)
{
    for (const NavFollower *const *follower = FOLLOWERS; *follower; follower++)
        if (!(*follower)->is_generic && (*follower)->accepts(mesh))
            return *follower;
    return NULL;
}

static bool refuse_fix(const NavFollower *follower, const char *name, Error *error)
{
    Suggestion suggestion = {.typed = name};
    for (uint32_t i = 0; i < follower->fix_count; i++)
        suggest_offer(&suggestion, follower->fixes[i].name);
    error_set(error,
              "the %s follower has no fix '%.80s'" HINT
              "%s (snag replay --list-fixes explains each)",
              follower->name, name, suggest_advice(&suggestion));
    suggest_free(&suggestion);
    return false;
}

bool fixes_parse(const NavFollower *follower, const char *names, NavFixSet *fixes, Error *error)
{
    Strings list = {0};
    strings_split(&list, names, ',');
    bool ok = list.count || refuse_fix(follower, names, error);
    *fixes = 0;
    for (size_t i = 0; ok && i < list.count; i++)
        ok = nav_fixes_add_named(follower, list.items[i], fixes) ||
             refuse_fix(follower, list.items[i], error);
    strings_free(&list);
    return ok;
}

char *fixes_describe(const NavFollower *follower, NavFixSet fixes)
{
    Text names = {0};
    for (uint32_t i = 0; i < follower->fix_count; i++)
        if (fixes >> i & 1)
            text_add_item(&names, ",", follower->fixes[i].name);
    if (!fixes)
        text_add(&names, "stock");
    return text_take(&names);
}
