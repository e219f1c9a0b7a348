// What a bot remembers about ladders. Times are in s since the trial began.
#pragma once

#include "navref/nextbot/nextbot.h"

typedef struct {
    const NavLadder *ladder;
    bool up;
} LadderWay;

typedef struct {
    uint32_t area; // may be NAV_NONE
    NavVec aim;
    bool must_land; // the dismount lasts until the bot stands there
} LadderExit;

typedef enum {
    CLAIM_NONE,
    CLAIM_APPROACHING,
    CLAIM_CLIMBING,
    CLAIM_LEAVING_TOP,
    CLAIM_LEAVING_FOOT,
} ClaimState;

// The locomotor's idea of what it is doing with a ladder.
typedef struct {
    ClaimState state;
    LadderWay way;
    LadderExit exit;
    bool adopted; // nobody asked for it
    double leaving_ends;
    double contact_began, contact_lapses; // with a ladder that nobody claimed
} LadderClaim;

typedef enum { ACTION_NONE, ACTION_APPROACH, ACTION_CLIMB } ActionKind;

typedef struct {
    bool over_top;
    NavNextbotFix over_top_fix; // that sends it that way
    NavVec moved_at;            // where it was at `moved`, when it last got anywhere
    double moved, catch_ends;
} ApproachAction;

typedef struct {
    LadderExit exit;
    float checked_height;
    double next_check, next_teammate_check, dismount_ends;
    uint32_t shimmies, shimmy_key;
    bool dismounting, kicked;
} ClimbAction;

// While an action runs, the follower is frozen.
typedef struct {
    ActionKind kind;
    LadderWay way;
    double ends;
    ApproachAction approach;
    ClimbAction climb;
} LadderAction;
