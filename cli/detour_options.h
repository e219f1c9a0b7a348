// What the commands that ask a Detour mesh share.
#pragma once

#include "cli/command.h"
#include "study/mesh/detour_query.h"
#include "study/level/loaded_level.h"

extern const Option AREA_FILTER_OPTIONS[]; // --exclude, --cost, --exclude-flags

bool filter_is_given(const Invocation *invocation);

// Opens the one mesh or scene that the command names. Free the venue in either case.
bool read_venue(Invocation *invocation, Venue *venue, Error *error);

// `agent` may be NULL. Close the inquiry in either case.
bool read_inquiry(const Invocation *invocation, const Venue *venue, const NavAgent *agent,
                  Inquiry *inquiry, Error *error);
