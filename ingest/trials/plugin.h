// Finds the follower that a user names, and loads it if it is a plug-in.
#pragma once

#include "core/error.h"
#include "ingest/frame.h"
#include "navref/trial/trial.h"

// `name` is a built-in follower or a shared library, which stays loaded. Loading runs its code, so
// the name must come from the command line, never from a file. NULL on error.
const NavFollower *follower_named(const char *name, Error *error);

// As a user names it: "walker", or "rim.so".
const char *follower_label(const NavFollower *follower);

// "the walker follower", or "the plug-in rim.so on the nextbot follower". The caller frees it.
NEVER_NULL char *follower_describe(const NavFollower *follower);

NavGameFrame frame_for_plugins(const Frame *frame);
