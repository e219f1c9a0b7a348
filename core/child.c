#include "core/child.h"

#include <errno.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>

extern char **environ;

enum { STREAM_COUNT = 3, SIGNAL_STATUS_BASE = 128, CHUNK_BYTES = 1 << 14 };

static void collect(FILE *stream, Text *text)
{
    char chunk[CHUNK_BYTES];
    rewind(stream);
    for (size_t got; (got = fread(chunk, 1, sizeof chunk, stream)) > 0;)
        text_add_slice(text, (Slice){chunk, got});
}

static bool spawn_and_wait(const char *const *arguments, FILE *const *streams, int *status)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < STREAM_COUNT; i++)
        posix_spawn_file_actions_adddup2(&actions, fileno(streams[i]), i);
    pid_t child;
    int failure =
        posix_spawnp(&child, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (failure)
        return false;
    int raw = 0;
    while (waitpid(child, &raw, 0) < 0) {
        if (errno != EINTR)
            return false;
    }
    *status = WIFEXITED(raw) ? WEXITSTATUS(raw) : SIGNAL_STATUS_BASE + WTERMSIG(raw);
    return true;
}

// The streams are unnamed files, not pipes: neither side can block, and nothing is left behind.
ChildResult child_run(const char *const *arguments, Slice input)
{
    ChildResult result = {0};
    FILE *streams[STREAM_COUNT] = {tmpfile(), tmpfile(), tmpfile()};
    bool ready = streams[0] && streams[1] && streams[2] &&
                 (!input.length || fwrite(input.start, input.length, 1, streams[0]) == 1) &&
                 fseek(streams[0], 0, SEEK_SET) == 0;
    if (ready && spawn_and_wait(arguments, streams, &result.status)) {
        result.started = true;
        collect(streams[1], &result.output);
        collect(streams[2], &result.messages);
    }
    for (int i = 0; i < STREAM_COUNT; i++) {
        if (streams[i])
            fclose(streams[i]);
    }
    return result;
}

void child_result_free(ChildResult *result)
{
    text_free(&result->output);
    text_free(&result->messages);
}
