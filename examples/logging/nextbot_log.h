// Logs a Source game's NextBots for snag. Copy this file and snag_log.h into the server's sources,
// and include it after cbase.h. Start the server with -snag_arm NAME -snag_pair NUMBER.
//
// In the game rules:
//     LevelInitPostEntity   SnagBeginMatch();
//     a round begins        SnagMatchEvent( "round_start" ); and "round_live" when bots may move
//     the match is over     SnagEndMatch();
//
// In the bot's own class, which sees each event once (every action in its stack would too):
//     Update                if ( IsAlive() ) SnagBot( this, NULL );
//     Spawn                 SnagBot( this, "spawn" );
//     OnStuck               SnagBot( this, "stuck" );
//     OnMoveToSuccess       SnagBot( this, "arrived" );
//     OnMoveToFailure       SnagMoveFailure( this, reason );
//     Event_Killed          SnagDeath( this, info );
#ifndef NEXTBOT_LOG_H
#define NEXTBOT_LOG_H

#include "NextBot/NextBotInterface.h"
#include "NextBot/Path/NextBotPathFollow.h"
#include "fmtstr.h"
#include "tier0/icommandline.h"

#include "snag_log.h"

inline SnagLog *SnagMatchLog()
{
    static SnagLog log;
    return &log;
}

inline void SnagMatchEvent(const char *event)
{
    snag_log_match_event(SnagMatchLog(), gpGlobals->curtime, event, NULL);
}

inline void SnagBeginMatch()
{
    SnagLog *log = SnagMatchLog();
    const char *map = STRING(gpGlobals->mapname);
    snag_log_close(log);
    if (!snag_log_open_new(log, CFmtStr("snag_%s", V_UnqualifiedFileName(map))))
        Warning("Cannot create a log for snag in the working folder.\n");
    snag_log_fact(log, "map", map);
    snag_log_fact(log, "arm", CommandLine()->ParmValue("-snag_arm"));
    snag_log_fact(log, "pair", CommandLine()->ParmValue("-snag_pair"));
    snag_log_columns(log, "goal,team,move,health");
}

inline void SnagEndMatch()
{
    SnagMatchEvent("match_end");
    snag_log_close(SnagMatchLog());
}

// With no event, a sample. Add your game's class and behaviour with snag_log_set, as `move` is.
inline void SnagBot(INextBot *bot, const char *event, const char *detail = NULL)
{
    SnagLog *log = SnagMatchLog();
    CBaseCombatCharacter *entity = bot->GetEntity();
    ILocomotion *mover = bot->GetLocomotionInterface();
    const PathFollower *path = bot->GetCurrentPath();
    if (path && path->IsValid()) {
        const Vector &goal = path->GetEndPosition();
        snag_log_set_goal(log, goal.x, goal.y, goal.z);
    }
    snag_log_set_number(log, "team", entity->GetTeamNumber());
    snag_log_set_number(log, "health", entity->GetHealth());
    snag_log_set(log, "move",
                 entity->GetMoveType() == MOVETYPE_LADDER ? "ladder"
                 : mover->IsOnGround()                    ? "walk"
                                                          : "air");
    const Vector &feet = mover->GetFeet();
    snag_log_event(log, gpGlobals->curtime, CFmtStr("bot%d", entity->entindex()), feet.x, feet.y,
                   feet.z, event, detail);
}

inline void SnagMoveFailure(INextBot *bot, MoveToFailureType reason)
{
    SnagBot(bot, reason == FAIL_FELL_OFF ? "fell_off"
                 : reason == FAIL_STUCK  ? "fail_stuck"
                                         : "no_path");
}

inline void SnagDeath(INextBot *bot, const CTakeDamageInfo &info)
{
    CBaseEntity *killer = info.GetAttacker();
    if (killer && killer->IsPlayer())
        SnagBot(bot, "death", CFmtStr("bot%d", killer->entindex()));
    else
        SnagBot(bot, "death", "world");
}

#endif
