#include "study/run/server.h"

#include "core/files.h"
#include "core/output.h"
#include "study/run/command_line.h"

#include <errno.h>
#include <inttypes.h>

enum { KEPT_MESSAGE_BYTES = 64 << 10, MEBIBYTE = 1 << 20 };

static const double GRACE_SECONDS = 2; // for a server, or ssh or srun, to end in good order
static const double GRACE_POLL_SECONDS = 0.005;

static char *path_in(const char *folder, const char *subfolder, RunMatch match, const char *ending)
{
    char *name =
        mem_format("%s/%s-%04zu%s", subfolder, RUN_ARM_NAMES[match.arm], match.pair, ending);
    char *path = path_join(folder, name);
    free(name);
    return path;
}

char *run_errors_path(const char *folder, RunMatch match, const char *ending)
{
    return path_in(folder, ERRORS_FOLDER, match, ending);
}

static void release(Server *server)
{
    os_remove(server->log_path);
    os_remove(server->messages_path);
    free(server->line);
    free(server->log_path);
    free(server->messages_path);
    free(server->why_stopped);
    *server = (Server){0};
}

static char *line_for(const Server *server, const RunPlan *plan, size_t slot)
{
    RunMatch match = server->match;
    char *seed = mem_format("%" PRIu64, run_seed(plan, match.pair));
    char *number = mem_format("%zu", slot);
    char *line = command_line(plan->commands[match.arm],
                              (const char *[]){[VALUE_SEED] = seed,
                                               [VALUE_MAP] = run_map(plan, match.pair),
                                               [VALUE_ARM] = RUN_ARM_NAMES[match.arm],
                                               [VALUE_SLOT] = number,
                                               [VALUE_LOG] = server->log_path});
    free(seed);
    free(number);
    return line;
}

// Its streams are files, not pipes, so no amount of output can block it.
bool server_start(Server *server, const char *folder, const RunPlan *plan, RunMatch match,
                  size_t slot, Error *error)
{
    *server = (Server){match, .log_path = path_in(folder, PLAYING_FOLDER, match, ".log"),
                       .messages_path = path_in(folder, PLAYING_FOLDER, match, ".txt"),
                       .started = os_steady_seconds()};
    os_use_own_separators(server->log_path);
    server->line = line_for(server, plan, slot);
    // A server that outlived a killed run may still be writing to files of these names.
    os_remove(server->log_path);
    os_remove(server->messages_path);
    FILE *messages = os_open(server->messages_path, OS_WRITE_NEW);
    FILE *output = !messages || command_uses(plan->commands[match.arm], VALUE_LOG)
                       ? messages
                       : os_open(server->log_path, OS_WRITE_NEW);
    bool ok = (output && os_process_start(&server->process, server->line, output, messages)) ||
              FAIL(error,
                   "%s: cannot start a match there: %s" HINT
                   "lower --jobs, or choose a folder that you can write to",
                   folder, strerror(errno));
    if (output && output != messages)
        fclose(output);
    if (messages)
        fclose(messages);
    if (!ok)
        release(server);
    return ok;
}

static void ask_to_stop(Server *server, RunEnding ending, char *why)
{
    server->match.ending = ending;
    server->why_stopped = why;
    server->stop_asked = os_steady_seconds();
    os_process_ask_to_end(&server->process);
}

static uint64_t bytes_written(const Server *server)
{
    return os_status(server->log_path).bytes + os_status(server->messages_path).bytes;
}

static bool has_stopped(Server *server)
{
    if (!os_process_has_ended(&server->process) &&
        !(server->process.was_asked_to_end &&
          os_steady_seconds() > server->stop_asked + GRACE_SECONDS))
        return false;
    server->status = os_process_finish(&server->process);
    return true;
}

bool server_has_ended(Server *server, MatchLimits limits)
{
    if (has_stopped(server)) {
        if (server->status != 0 && !server->why_stopped)
            server->match.ending = RUN_CRASHED;
        return true;
    }
    if (server->why_stopped)
        return false;
    if (os_steady_seconds() > server->started + limits.seconds) {
        ask_to_stop(server, RUN_HUNG, mem_format("was stopped after %g s", limits.seconds));
    } else if (bytes_written(server) > limits.output_bytes) {
        ask_to_stop(server, RUN_CRASHED,
                    mem_format("was stopped for writing over %" PRIu64 " MiB",
                               limits.output_bytes / MEBIBYTE));
        os_remove(server->log_path); // a few such logs would fill the disk
    }
    return false;
}

static void add_end_of_file(Text *text, const char *path)
{
    FILE *file = os_open(path, OS_READ);
    if (!file)
        return;
    if (os_stream_status(file).bytes > KEPT_MESSAGE_BYTES)
        fseeko(file, -KEPT_MESSAGE_BYTES, SEEK_END);
    char *bytes = mem_zeroed(KEPT_MESSAGE_BYTES, 1);
    text_add_slice(text, (Slice){bytes, fread(bytes, 1, KEPT_MESSAGE_BYTES, file)});
    free(bytes);
    fclose(file);
}

// A game that writes no error output has usually printed its complaint into the log.
static bool keep_messages(const Server *server, const char *path, Error *error)
{
    Text text = {0};
    if (server->why_stopped)
        text_format(&text, "`%s` %s.\n", server->line, server->why_stopped);
    else
        text_format(&text, "`%s` ended with status %d.\n", server->line, server->status);
    add_end_of_file(&text, os_status(server->messages_path).bytes ? server->messages_path
                                                                  : server->log_path);
    bool ok = output_write(path, (Slice){text.bytes, text.length}, error);
    text_free(&text);
    return ok;
}

bool server_keep_match(Server *server, const char *folder, Error *error)
{
    bool has_log = os_status(server->log_path).bytes;
    char *path = run_log_path(folder, server->match);
    char *messages = run_errors_path(folder, server->match, ".txt");
    os_remove(messages); // of an earlier try
    bool ok =
        (has_log && server->match.ending == RUN_FINISHED) || keep_messages(server, messages, error);
    if (ok && !has_log)
        ok = output_write(path, (Slice){0}, error);
    else if (ok && !os_rename(server->log_path, path))
        ok = FAIL(error, "%s: cannot write it: %s" HINT "choose a folder that you can write to",
                  path, strerror(errno));
    free(path);
    free(messages);
    release(server);
    return ok;
}

void servers_abandon(Server *servers, size_t count)
{
    for (Server *server = servers; server < servers + count; server++) {
        if (server->match.pair && !server->why_stopped)
            ask_to_stop(server, RUN_HUNG, NULL);
    }
    for (Server *server = servers; server < servers + count; server++) {
        if (!server->match.pair)
            continue;
        while (!has_stopped(server))
            os_sleep(GRACE_POLL_SECONDS);
        release(server);
    }
}
