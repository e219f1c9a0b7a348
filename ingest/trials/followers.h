// The followers that snag can simulate, and their fixes by name.
#pragma once

#include "core/error.h"
#include "navref/trial/follower.h"

extern const NavFollower *const FOLLOWERS[]; // ended by NULL

// The one that runs on this kind of mesh unless another is named, or NULL.
const NavFollower *follower_for_mesh(const NavMesh *mesh);

// `names` are fixes and sets of fixes, separated by commas; "all" and "none" are sets too.
bool fixes_parse(const NavFollower *follower, const char *names, NavFixSet *fixes, Error *error);

// The names with commas between them, or "stock". The caller frees the result.
NEVER_NULL char *fixes_describe(const NavFollower *follower, NavFixSet fixes);
