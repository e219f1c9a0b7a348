// One match being played by the user's command.
#pragma once

#include "core/os.h"
#include "ingest/run_folder.h"

#define PLAYING_FOLDER ".playing" // in a run's folder, for what is not yet a match
#define ERRORS_FOLDER "errors"

typedef struct {
    double seconds;
    uint64_t output_bytes;
} MatchLimits;

typedef struct {
    RunMatch match; // its pair is 0 while the slot is free
    OsProcess process;
    char *line, *log_path, *messages_path;
    double started, stop_asked; // s on the steady clock; the second is 0 until then
    char *why_stopped;          // or NULL
    int status;
} Server;

// `folder` is absolute, since the command may change its own.
bool server_start(Server *server, const char *folder, const RunPlan *plan, RunMatch match,
                  size_t slot, Error *error);

// Holds it to the limits, and never waits. Once it has ended, `match.ending` says how.
bool server_has_ended(Server *server, MatchLimits limits);

// Gives the log its name, keeps what an unfinished match printed, and frees the slot.
bool server_keep_match(Server *server, const char *folder, Error *error);

// Ends those that still play, keeps nothing of them, and frees their slots.
void servers_abandon(Server *servers, size_t count);

// With ".txt", where the end of a match's error output is kept. The caller frees it.
char *run_errors_path(const char *folder, RunMatch match, const char *ending);
