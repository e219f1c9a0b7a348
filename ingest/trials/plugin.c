#include "ingest/trials/plugin.h"

#include "core/files.h"
#include "core/os.h"
#include "core/suggest.h"
#include "ingest/trials/followers.h"

#define ENTRY_POINT "navref_follower"

enum { MOST_MEMORY_BYTES = 1 << 20 };

// Their libraries are never unloaded, so these last as long as the program.
static ARRAY(NavFollower *) loaded;

static const NavFollower *find_built_in(const char *name)
{
    const NavFollower *const *follower = FOLLOWERS;
    while (*follower && strcmp((*follower)->name, name) != 0)
        follower++;
    return *follower;
}

static bool check_plugin(const NavrefFollower *plugin, const char *path, Error *error)
{
    if (!plugin)
        return FAIL(error,
                    "%s: " ENTRY_POINT "() returned NULL" HINT
                    "return the address of a static NavrefFollower",
                    path);
    if (plugin->version != NAVREF_FOLLOWER_VERSION)
        return FAIL(error,
                    "%s: this plug-in is of version %d, and snag takes version %d" HINT
                    "set its version to NAVREF_FOLLOWER_VERSION, and build it against this "
                    "snag's navref/follower.h",
                    path, plugin->version, NAVREF_FOLLOWER_VERSION);
    const NavFollower *stock = plugin->stock ? find_built_in(plugin->stock) : NULL;
    if (!stock || !stock->takes_plugins)
        return FAIL(error,
                    "%s: a plug-in cannot build on the follower '%.80s'" HINT
                    "set its stock to \"nextbot\" for a Source mesh, or \"walker\" for polygons",
                    path, plugin->stock ? plugin->stock : "");
    if (!plugin->think)
        return FAIL(error, "%s: this plug-in's think is NULL" HINT "set it to your function", path);
    return plugin->memory_bytes <= MOST_MEMORY_BYTES ||
           FAIL(error,
                "%s: this plug-in asks for %zu bytes for each bot, and the limit is %d" HINT
                "lower its memory_bytes",
                path, plugin->memory_bytes, MOST_MEMORY_BYTES);
}

static bool load_plugin(const char *path, const NavrefFollower **plugin, Error *error)
{
    const char *why;
    OsLibrary *library = os_load_library(path, &why);
    if (!library)
        return FAIL(error,
                    "%s: this cannot be loaded as a plug-in (%s)" HINT
                    "build a shared library for this machine, as with cc -shared -fPIC",
                    path, why);
    OsFunction *entry = os_library_function(library, ENTRY_POINT);
    if (!entry)
        return FAIL(error,
                    "%s: this library has no function " ENTRY_POINT "()" HINT
                    "include <navref/follower.h>, and define the function that it declares",
                    path);
    *plugin = ((const NavrefFollower *(*)(void))entry)();
    return check_plugin(*plugin, path, error);
}

static const NavFollower *follower_from_file(const char *path, Error *error)
{
    const NavrefFollower *plugin = NULL;
    if (!load_plugin(path, &plugin, error))
        return NULL;
    NavFollower *follower = mem_copy(find_built_in(plugin->stock), 1, sizeof *follower);
    follower->plugin = plugin;
    follower->plugin_path = mem_string(path);
    ARRAY_PUSH(loaded, follower);
    return follower;
}

const NavFollower *follower_named(const char *name, Error *error)
{
    if (find_built_in(name))
        return find_built_in(name);
    if (path_is_regular(name))
        return follower_from_file(name, error);
    Suggestion suggestion = {.typed = name};
    for (const NavFollower *const *follower = FOLLOWERS; *follower; follower++)
        suggest_offer(&suggestion, (*follower)->name);
    error_set(error, "'%.200s' is neither a built-in follower nor a plug-in's file" HINT "%s", name,
              suggest_advice(&suggestion));
    suggest_free(&suggestion);
    return NULL;
}

const char *follower_label(const NavFollower *follower)
{
    return follower->plugin ? path_name(follower->plugin_path) : follower->name;
}

char *follower_describe(const NavFollower *follower)
{
    return follower->plugin ? mem_format("the plug-in %s on the %s follower",
                                         follower_label(follower), follower->name)
                            : mem_format("the %s follower", follower->name);
}

NavGameFrame frame_for_plugins(const Frame *frame)
{
    return (NavGameFrame){frame_direction_in(frame, (NavVec){1, 0, 0}),
                          frame_direction_in(frame, (NavVec){0, 1, 0}),
                          frame_direction_in(frame, (NavVec){0, 0, 1}), frame_length_in(frame, 1),
                          frame->origin_height};
}
