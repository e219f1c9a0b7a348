// The words of the edit language. Each list is indexed by the value that its words stand for.
#pragma once

#include "ingest/maps/edit/edit.h"

extern const char *const EDIT_VERBS[EDIT_DELETE_LADDER + 1];
extern const char *const EDIT_SIDES[NAV_NO_SIDE];
extern const char *const EDIT_SLOTS[LADDER_TOP + 1];
extern const char *const EDIT_LINK_KINDS[NAV_LINK_DOOR_JUMP + 1];
