#include "core/output.h"

#include "core/files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static const int FATAL_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};

// Process-wide because a signal handler reads it. Changed only while those signals are held.
static ARRAY(const char *) temporaries;
static Strings inputs;

static void remove_temporaries(void)
{
    for (size_t i = 0; i < temporaries.count; i++)
        unlink(temporaries.items[i]);
}

static void on_fatal_signal(int number)
{
    remove_temporaries();
    raise(number); // the handler was reset on entry
}

static void arrange_cleanup(void)
{
    static bool arranged;
    if (arranged)
        return;
    arranged = true;
    atexit(remove_temporaries);
    signal(SIGXFSZ, SIG_IGN); // a size limit then shows as a write error
    for (size_t i = 0; i < COUNT_OF(FATAL_SIGNALS); i++) {
        struct sigaction previous;
        struct sigaction action = {.sa_handler = on_fatal_signal, .sa_flags = (int)SA_RESETHAND};
        if (sigaction(FATAL_SIGNALS[i], NULL, &previous) == 0 && previous.sa_handler != SIG_IGN)
            sigaction(FATAL_SIGNALS[i], &action, NULL);
    }
}

static sigset_t hold_signals(void)
{
    sigset_t held, previous;
    sigemptyset(&held);
    for (size_t i = 0; i < COUNT_OF(FATAL_SIGNALS); i++)
        sigaddset(&held, FATAL_SIGNALS[i]);
    pthread_sigmask(SIG_BLOCK, &held, &previous);
    return previous;
}

static void release_signals(const sigset_t *previous)
{
    pthread_sigmask(SIG_SETMASK, previous, NULL);
}

static bool cannot_write(const char *path, int failure, Error *error)
{
    return FAIL(error, "%s: cannot write it: %s" HINT "%s", path, strerror(failure),
                failure == ENOSPC || failure == EFBIG || failure == EDQUOT
                    ? "free some space, or write to another disk"
                    : "choose a folder that exists and that you can write to");
}

// Returns 0 or an errno value.
static int write_and_close(int descriptor, Slice contents)
{
    int failure = 0;
    for (size_t done = 0; done < contents.length && !failure;) {
        ssize_t written = write(descriptor, contents.start + done, contents.length - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno != EINTR)
            failure = errno;
    }
    return close(descriptor) != 0 && !failure ? errno : failure;
}

static int create_temporary(Outputs *outputs, const char *path)
{
    static unsigned serial;
    char *temporary = mem_format("%.*s.snag-%ld-%u.tmp", (int)(path_name(path) - path), path,
                                 (long)getpid(), serial++);
    arrange_cleanup();
    sigset_t previous = hold_signals();
    ARRAY_PUSH(temporaries, temporary);
    ARRAY_PUSH(*outputs, (StagedFile){mem_string(path), temporary});
    release_signals(&previous);
    return open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
}

// A rename would replace a device, a pipe or a link, or the file that standard output goes to.
static int open_existing(Outputs *outputs, const char *path, const struct stat *status)
{
    struct stat standard;
    if (fstat(STDOUT_FILENO, &standard) == 0 && standard.st_dev == status->st_dev &&
        standard.st_ino == status->st_ino)
        return fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    if (!S_ISREG(status->st_mode))
        return open(path, O_WRONLY | O_CLOEXEC);
    char target[PATH_MAX];
    return realpath(path, target) ? create_temporary(outputs, target) : -1;
}

void output_protect(const char *input_path)
{
    strings_add(&inputs, input_path);
}

bool outputs_stage(Outputs *outputs, const char *path, Slice contents, Error *error)
{
    struct stat status;
    bool exists = stat(path, &status) == 0;
    for (size_t i = 0; exists && i < inputs.count; i++) {
        if (path_same_file(path, inputs.items[i]))
            return FAIL(error, "%s: is one of the inputs" HINT "write to another name", path);
    }
    int descriptor =
        exists ? open_existing(outputs, path, &status) : create_temporary(outputs, path);
    int failure = descriptor < 0 ? errno : write_and_close(descriptor, contents);
    return !failure || cannot_write(path, failure, error);
}

static void forget_temporary(const char *temporary)
{
    for (size_t i = temporaries.count; i-- > 0;) {
        if (temporaries.items[i] == temporary) {
            temporaries.items[i] = temporaries.items[--temporaries.count];
            return;
        }
    }
}

void outputs_discard(Outputs *outputs)
{
    sigset_t previous = hold_signals();
    for (size_t i = outputs->count; i-- > 0;) {
        StagedFile *file = &outputs->items[i];
        unlink(file->temporary);
        forget_temporary(file->temporary);
        free(file->temporary);
        free(file->target);
    }
    ARRAY_FREE(*outputs);
    release_signals(&previous);
}

bool outputs_commit(Outputs *outputs, Error *error)
{
    sigset_t previous = hold_signals(); // so that Ctrl-C cannot leave half of a set renamed
    bool ok = true;
    for (size_t i = 0; ok && i < outputs->count; i++) {
        const StagedFile *file = &outputs->items[i];
        ok = rename(file->temporary, file->target) == 0 || cannot_write(file->target, errno, error);
    }
    outputs_discard(outputs);
    release_signals(&previous);
    return ok;
}

bool output_write(const char *path, Slice contents, Error *error)
{
    Outputs outputs = {0};
    bool ok = outputs_stage(&outputs, path, contents, error) && outputs_commit(&outputs, error);
    outputs_discard(&outputs);
    return ok;
}
