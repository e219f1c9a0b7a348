#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for POSIX_SPAWN_SETSID
#include "core/os.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): only glibc declares it

enum { SIGNAL_STATUS_BASE = 128 };

// A stream that is NULL reads nothing. Gives 0 on failure.
static pid_t spawn(const char *const *arguments, FILE *const streams[OS_STREAM_COUNT], int flags)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < OS_STREAM_COUNT; i++) {
        if (streams[i])
            posix_spawn_file_actions_adddup2(&actions, fileno(streams[i]), i);
        else
            posix_spawn_file_actions_addopen(&actions, i, "/dev/null", O_RDONLY, 0);
    }
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t none; // so that it does not inherit a hold on interrupts
    sigemptyset(&none);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, (short)(flags | POSIX_SPAWN_SETSIGMASK));
    pid_t child;
    int failure = posix_spawnp(&child, arguments[0], &actions, &attributes,
                               (char *const *)arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    errno = failure;
    return failure ? 0 : child;
}

static int wait_for(pid_t child)
{
    int raw = 0;
    while (waitpid(child, &raw, 0) < 0 && errno == EINTR)
        continue;
    return WIFEXITED(raw) ? WEXITSTATUS(raw) : SIGNAL_STATUS_BASE + WTERMSIG(raw);
}

bool os_run(const char *const *arguments, FILE *const streams[OS_STREAM_COUNT], int *status)
{
    pid_t child = spawn(arguments, streams, 0);
    if (child)
        *status = wait_for(child);
    return child;
}

bool os_process_start(OsProcess *process, const char *line, FILE *output, FILE *messages)
{
    signal(SIGCHLD, SIG_DFL); // if it is ignored, exit statuses are lost
    *process = (OsProcess){.id = spawn((const char *[]){"/bin/sh", "-c", line, NULL},
                                       (FILE *[]){NULL, output, messages}, POSIX_SPAWN_SETSID)};
    return process->id;
}

// It is not reaped, so that its number cannot pass to a stranger before the rest of it is ended.
bool os_process_has_ended(const OsProcess *process)
{
    siginfo_t ended = {0};
    return waitid(P_PID, (id_t)process->id, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           ended.si_pid;
}

// `timeout` and shells with job control leave the process group, but stay in the session.
static void signal_all_of(const OsProcess *process, int number)
{
    pid_t leader = (pid_t)process->id;
    kill(-leader, number);
    Strings names = {0};
    if (process->was_asked_to_end)
        os_list_folder("/proc", &names);
    ARRAY_EACH(char *const, name, names) {
        pid_t id = (pid_t)strtol(*name, NULL, 10);
        if (id > 0 && getsid(id) == leader && getpgid(id) != leader)
            kill(id, number);
    }
    strings_free(&names);
}

void os_process_ask_to_end(OsProcess *process)
{
    process->was_asked_to_end = true;
    signal_all_of(process, SIGTERM);
}

int os_process_finish(OsProcess *process)
{
    signal_all_of(process, SIGKILL);
    return wait_for((pid_t)process->id);
}
