#include "cli/follower_options.h"

// snag.ini may set none of these: a file that came with someone's logs must not load code.
const Option FOLLOWER_OPTIONS[] = {
    {"follower", "NAME|FILE", "nextbot, argus, detour, walker or a plug-in (default: by the mesh)",
     0, 0},
    {"vs-follower", "NAME|FILE", "add an arm with this follower", 0, 0},
    {"vs-agent", "NAME,...", "add an arm in which the bots are this agent, for each name", 0, 0},
    {0},
};

bool read_follower_options(const Invocation *invocation, FollowerOptions *options, Error *error)
{
    const char *chosen = option_text(invocation, "follower");
    const char *other = option_text(invocation, "vs-follower");
    *options = (FollowerOptions){.other_agents = option_text(invocation, "vs-agent")};
    return (!chosen || (options->chosen = follower_named(chosen, error))) &&
           (!other || (options->other = follower_named(other, error)));
}
