#include "navref/nextbot/tables.h"

// clang-format off
#define NEO_RULES                                                                      \
    .weapon_factor = 0.8f, .crouch_factor = 0.75f, .gravity = 800, .duck_seconds = 0.4f, \
    .safe_fall_speed = 580, .fall_damage_per_speed = 0.25f * 100 / 444,                \
    .death_drop = 1000, .portal_margin = 20, .least_gap = 38, .skip_range = 300,       \
    .backward_factor = 0.75f, .air_control = true, .sprint = true, .neo_rules = true

#define SDK_RULES                                                                          \
    .weapon_factor = 1, .crouch_factor = 1.0f / 3, .portal_margin = 25, .least_gap = 47.5f, \
    .skip_range = 300, .backward_factor = 1, .air_control = true, .solid_bodies = true

static const NavNextbotAgent RECON = {
    {"recon", 32, 64, 46, 18}, .eye_height = 57, .crouch_eye_height = 41,
    .speed = 200, .sprint_speed = 270, .run_speed = 270, .power_regain = 5, .super_jump = true,
    .jump_speed = 293.94f, .air_duck_rise = 11, .air_stand_drop = 18, .max_jump = 65,
    .drown_damage = 8, NEO_RULES,
};

static const NavNextbotAgent ASSAULT = {
    {"assault", 32, 65, 48, 18}, .eye_height = 57.5f, .crouch_eye_height = 41,
    .speed = 160, .sprint_speed = 256, .run_speed = 256, .jump_slows = true,
    .sprint_drain = 5, .power_regain = 2.5f,
    .jump_speed = 240, .air_duck_rise = 11, .air_stand_drop = 17, .max_jump = 46,
    .drown_damage = 7, NEO_RULES,
};

static const NavNextbotAgent SUPPORT = {
    {"support", 32, 70, 59, 18}, .eye_height = 60, .crouch_eye_height = 50,
    .speed = 160, .sprint_speed = 160, .run_speed = 216, .jump_slows = true,
    .jump_speed = 240, .air_duck_rise = 11, .air_stand_drop = 11, .max_jump = 40,
    .drown_damage = 4, NEO_RULES,
};

static const NavNextbotAgent JUGGERNAUT = {
    {"juggernaut", 32, 88, 75, 18}, .eye_height = 75, .crouch_eye_height = 63,
    .speed = 160, .sprint_speed = 256, .run_speed = 270, .jump_slows = true,
    .sprint_drain = 5, .power_regain = 10, .air_friction = 0.5f, .crouches_when_stuck = true,
    .jump_speed = 283.97f, .air_duck_rise = 7, .air_stand_drop = 13, .max_jump = 56.4f, NEO_RULES,
};

static const NavNextbotAgent HL2MP = {
    {"hl2mp", 32, 72, 36, 18}, .eye_height = 64, .crouch_eye_height = 28,
    .speed = 190, .sprint_speed = 320, .run_speed = 190, .gravity = 600, .duck_seconds = 0.4f,
    .jump_speed = 160, .air_duck_rise = 36, .air_stand_drop = 36, .max_jump = 56,
    .safe_fall_speed = 526.5f, .fall_damage = 10, .death_drop = 100000, SDK_RULES,
};

// For the next two, speeds and ducking are the commonly quoted values, and falls do no harm.
static const NavNextbotAgent TF2 = {
    {"tf2", 48, 82, 62, 18}, .eye_height = 72, .crouch_eye_height = 45,
    .speed = 300, .sprint_speed = 300, .run_speed = 300, .gravity = 800, .duck_seconds = 0.2f,
    .jump_speed = 289, .air_duck_rise = 20, .air_stand_drop = 20, .max_jump = 72,
    .death_drop = 1000, .trusts_climbs = true, SDK_RULES,
};

// Counter-Strike's bots are no NextBots, so this is NEO's bot in their body.
static const NavNextbotAgent CSS = {
    {"css", 32, 62, 45, 18}, .eye_height = 64, .crouch_eye_height = 47,
    .speed = 250, .sprint_speed = 250, .run_speed = 250, .gravity = 800, .duck_seconds = 0.4f,
    .jump_speed = 302, .air_duck_rise = 8.5f, .air_stand_drop = 8.5f, .max_jump = 58,
    .death_drop = 200, .neo_rules = true, SDK_RULES,
};
// clang-format on

const NavAgent *const NAV_NEXTBOT_PRESETS[NEXTBOT_PRESET_COUNT] = {
    &RECON.base, &ASSAULT.base, &SUPPORT.base, &JUGGERNAUT.base, &HL2MP.base, &TF2.base, &CSS.base,
};

#define AT(member) offsetof(NavNextbotAgent, member)

const NavSetting NAV_NEXTBOT_SETTINGS[NEXTBOT_SETTING_COUNT] = {
    {"width", NAV_SETTING_LENGTH, AT(base.width), 4, 256},
    {"height", NAV_SETTING_LENGTH, AT(base.height), 8, 512},
    {"crouch_height", NAV_SETTING_LENGTH, AT(base.crouch_height), 8, 512},
    {"step_height", NAV_SETTING_LENGTH, AT(base.step_height), 1, 128},
    {"eye_height", NAV_SETTING_LENGTH, AT(eye_height), 1, 512},
    {"crouch_eye_height", NAV_SETTING_LENGTH, AT(crouch_eye_height), 1, 512},
    {"speed", NAV_SETTING_LENGTH, AT(speed), 55, 2000},
    {"sprint_speed", NAV_SETTING_LENGTH, AT(sprint_speed), 55, 2000},
    {"weapon_factor", NAV_SETTING_NUMBER, AT(weapon_factor), 0.1f, 2},
    {"crouch_factor", NAV_SETTING_NUMBER, AT(crouch_factor), 0.1f, 1},
    {"backward_factor", NAV_SETTING_NUMBER, AT(backward_factor), 0.1f, 1},
    {"sprint", NAV_SETTING_SWITCH, AT(sprint), 0, 1},
    {"sprint_drain", NAV_SETTING_NUMBER, AT(sprint_drain), 0, 1000},
    {"power_regain", NAV_SETTING_NUMBER, AT(power_regain), 0, 1000},
    {"super_jump", NAV_SETTING_SWITCH, AT(super_jump), 0, 1},
    {"solid_bodies", NAV_SETTING_SWITCH, AT(solid_bodies), 0, 1},
    {"gravity", NAV_SETTING_LENGTH, AT(gravity), 50, 4000},
    {"jump_speed", NAV_SETTING_LENGTH, AT(jump_speed), 0, 2000},
    {"jump_slows", NAV_SETTING_SWITCH, AT(jump_slows), 0, 1},
    {"air_control", NAV_SETTING_SWITCH, AT(air_control), 0, 1},
    {"air_friction", NAV_SETTING_NUMBER, AT(air_friction), 0, 10},
    {"duck_seconds", NAV_SETTING_NUMBER, AT(duck_seconds), 0, 5},
    {"air_duck_rise", NAV_SETTING_LENGTH, AT(air_duck_rise), 0, 256},
    {"air_stand_drop", NAV_SETTING_LENGTH, AT(air_stand_drop), 0, 256},
    {"safe_fall_speed", NAV_SETTING_LENGTH, AT(safe_fall_speed), 0, 3500},
    {"fall_damage", NAV_SETTING_NUMBER, AT(fall_damage), 0, 100},
    {"fall_damage_per_speed", NAV_SETTING_NUMBER, AT(fall_damage_per_speed), 0, 100},
    {"drown_damage", NAV_SETTING_NUMBER, AT(drown_damage), 0, 100},
    {"max_jump", NAV_SETTING_LENGTH, AT(max_jump), 1, 1024},
    {"death_drop", NAV_SETTING_LENGTH, AT(death_drop), 0, 100000},
    {"run_speed", NAV_SETTING_LENGTH, AT(run_speed), 55, 2000},
    {"portal_margin", NAV_SETTING_LENGTH, AT(portal_margin), 0, 256},
    {"least_gap", NAV_SETTING_LENGTH, AT(least_gap), 0, 1024},
    {"trusts_climbs", NAV_SETTING_SWITCH, AT(trusts_climbs), 0, 1},
    {"skip_range", NAV_SETTING_LENGTH, AT(skip_range), 0, 10000},
    {"route_noise", NAV_SETTING_SWITCH, AT(route_noise), 0, 1},
    {"crouches_when_stuck", NAV_SETTING_SWITCH, AT(crouches_when_stuck), 0, 1},
    {"neo_rules", NAV_SETTING_SWITCH, AT(neo_rules), 0, 1},
};
