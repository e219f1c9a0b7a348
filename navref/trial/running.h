// A trial in progress, as its follower sees it. The trial decides who is present, which goal each
// bot holds and how it fared; the follower moves the bodies and reports what it does.
#pragma once

#include "navref/printf_like.h"
#include "navref/trial/random.h"
#include "navref/trial/trial.h"

// The trial's own notes on a bot.
typedef struct {
    bool finished, gave_up;
    uint32_t goal;      // index into the setup's goals
    double entered;     // s, like the times below
    double anchor_time; // when it last got clear of `anchor`
    NavVec anchor;
    double failed[NAV_FAILURE_COUNT];   // when it last did
    double fix_acted[NAV_MOST_FIXES];   // likewise
    NavFixSet fixes_awaiting_aftermath; // no stuck event has followed their last act
} NavLedger;

// The same for a bot that roams; it lasts from life to life.
typedef struct {
    bool under_way, dead;
    bool unroutable;                             // the last goal that it tried
    uint32_t number, refused;                    // goals drawn; those in a row that it did not take
    double began, ended, deadline, respawn_time; // s
    float distance;                              // u to the goal when it began
} NavTrip;

typedef struct {
    const NavBotSetup *setup;
    bool present, frozen;
    NavRandom random; // its own, so that a fix which acts on one bot leaves the others' luck alone

    // The follower keeps these up to date, but for the body's goal.
    NavBody body;
    bool must_replan;    // set by the trial and cleared by the follower
    NavVec shove;        // likewise: an offset to move it by, in followers that keep to the mesh
    bool arrived;        // it has stopped as near its goal as it means to come
    bool judges_arrival; // only `arrived` counts, and not being near the goal
    bool lacks_route;    // its last plan did not lead to the goal
    uint32_t link;       // that it is trying to cross, or NAV_NONE
    float health;        // it dies at 0; 100 on entering

    NavResult *result; // the follower adds its traces
    NavLedger ledger;
    NavTrip trip;
} NavBot;

struct NavTrial {
    const NavTrialSetup *setup;
    const NavLevel *level;
    NavBot *bots;
    uint32_t bot_count;
    uint32_t tick;
    double seconds;
    uint32_t spawns_used;
    bool out_of_memory;
};

static inline NavBox nav_bot_bounds(const NavBot *bot)
{
    return nav_box_moved(nav_agent_hull(bot->setup->agent, bot->body.crouched), bot->body.position);
}

static inline bool nav_bot_has_goal(const NavBot *bot)
{
    return bot->trip.under_way || bot->ledger.goal < bot->setup->goal_count;
}

// For a follower that chooses the goals of its roaming bots. A kill is not the world's doing: the
// bot has found that it is `trapped`, or else another player has killed it.
void nav_trial_take_goal(NavTrial *trial, NavBot *bot, NavVec goal);
void nav_trial_kill(NavTrial *trial, NavBot *bot, bool trapped);

// Moves a bot that seeks cover on to its next pick. When there is none, or it is the same place,
// the bot gives the errand up and this returns false.
bool nav_trial_pick_again(NavTrial *trial, NavBot *bot);

// These two end the bot's trial, or only its trip if it roams.

// Its route needs `lacking`, a string literal such as "a ladder".
void nav_trial_cannot_simulate(NavTrial *trial, NavBot *bot, const char *lacking);

// The game's bot would now drop its goal for another.
void nav_trial_drop_goal(NavTrial *trial, NavBot *bot, NavOutcome outcome);

void nav_trial_report_failure(NavTrial *trial, NavBot *bot, NavFailure failure);
void nav_trial_report_fix(NavTrial *trial, NavBot *bot, uint32_t fix);
void nav_trial_report_event(const NavTrial *trial, const NavBot *bot, const char *name);

// Only the caller knows the game's own coordinates, so a position goes in `place`, never the text.
NAV_PRINTF_LIKE(4)
void nav_trial_narrate(const NavTrial *trial, const NavBot *bot, const NavVec *place,
                       const char *format, ...);
