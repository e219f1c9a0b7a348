// Links of a graph that no bot can cross, such as one through a wall. They give no reach.
#pragma once

#include "study/fix/reach.h"

// The caller frees them.
LinkList impassable_links(const Experiment *experiment, NavFixSet fixes);
