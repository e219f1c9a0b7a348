// The follower's constant tables.
#pragma once

#include "navref/nextbot/nextbot.h"

enum { NEXTBOT_PRESET_COUNT = 7, NEXTBOT_USUAL_PRESET_COUNT = 3, NEXTBOT_SETTING_COUNT = 38 };

extern const NavAgent *const NAV_NEXTBOT_PRESETS[NEXTBOT_PRESET_COUNT];
extern const NavSetting NAV_NEXTBOT_SETTINGS[NEXTBOT_SETTING_COUNT];
extern const NavFix NAV_NEXTBOT_FIXES[NAV_NEXTBOT_FIX_COUNT];
