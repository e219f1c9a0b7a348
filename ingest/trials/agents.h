// The agents that a user can name: a follower's presets, and [agent NAME] sections.
#pragma once

#include "core/ini.h"
#include "core/text.h"
#include "ingest/maps/mesh_file.h"
#include "navref/trial/follower.h"

// The kinds of snag.ini section that agents_read reads, ended by NULL.
extern const char *const AGENT_CONFIG_KINDS[];

// Set `follower` and zero the rest.
typedef struct {
    const NavFollower *follower;
    ARRAY(NavAgent *) defined;
    Strings skipped; // the names of those defined for other followers
    ARRAY(const NavFollower *) their_followers;
} Agents;

// Adds the file's [agent] sections, whose lengths are in `frame`'s units. A later one hides an
// earlier one, or a preset, of the same name. Those that are `like` another follower's are skipped.
bool agents_read(Agents *agents, const Ini *ini, const Frame *frame, Error *error);

// Adds the names of the agents that run on this mesh when the user names none.
void agents_name_usual(const NavFollower *follower, const MeshFile *mesh, Strings *names);

// Valid until agents_free. NULL on error.
const NavAgent *agents_find(const Agents *agents, const char *name, Error *error);

// Another follower that has an agent of this name, or NULL.
const NavFollower *agents_other_follower(const Agents *agents, const char *name);

// Adds a section that defines the agent.
void agents_write(const Agents *agents, const NavAgent *agent, const Frame *frame, Text *text);

void agents_free(Agents *agents);
