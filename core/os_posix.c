#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for sched_getaffinity
#include "core/os.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): only glibc declares it

enum { SIGNAL_STATUS_BASE = 128 };

bool os_is_separator(char byte)
{
    return byte == '/';
}

bool os_path_is_absolute(const char *path)
{
    return path[0] == '/';
}

char *os_real_path(const char *path)
{
    return realpath(path, NULL);
}

static OsFileStatus status_of(const struct stat *status)
{
    return (OsFileStatus){.kind = S_ISREG(status->st_mode)   ? OS_REGULAR
                                  : S_ISDIR(status->st_mode) ? OS_FOLDER
                                                             : OS_PIPE_OR_DEVICE,
                          .bytes = (uint64_t)status->st_size,
                          .id = {(uint64_t)status->st_dev, (uint64_t)status->st_ino}};
}

OsFileStatus os_status(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? status_of(&status) : (OsFileStatus){0};
}

OsFileStatus os_stream_status(FILE *stream)
{
    struct stat status;
    return fstat(fileno(stream), &status) == 0 ? status_of(&status) : (OsFileStatus){0};
}

FILE *os_open(const char *path, OsAccess access)
{
    static const int flags[] = {[OS_READ] = O_RDONLY,
                                [OS_WRITE_NEW] = O_WRONLY | O_CREAT | O_EXCL,
                                [OS_WRITE_EXISTING] = O_WRONLY};
    int descriptor = open(path, flags[access] | O_CLOEXEC, 0666);
    return descriptor < 0 ? NULL : fdopen(descriptor, access == OS_READ ? "r" : "w");
}

bool os_list_folder(const char *folder, Strings *names)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return false;
    for (const struct dirent *entry; (entry = readdir(listing));)
        strings_add(names, entry->d_name);
    closedir(listing);
    return true;
}

bool os_make_folder(const char *folder)
{
    return mkdir(folder, 0777) == 0;
}

bool os_rename(const char *path, const char *target)
{
    return rename(path, target) == 0;
}

void os_remove(const char *path)
{
    unlink(path);
}

static const int INTERRUPTS[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
static void (*interrupt_clean_up)(void);
static unsigned holds;
static sigset_t mask_before_holds;

static void on_interrupt(int number)
{
    interrupt_clean_up();
    raise(number); // the handler was reset on entry
}

void os_on_interrupt(void (*clean_up)(void))
{
    interrupt_clean_up = clean_up;
    signal(SIGXFSZ, SIG_IGN); // a size limit then shows as a write error
    for (size_t i = 0; i < COUNT_OF(INTERRUPTS); i++) {
        struct sigaction previous;
        struct sigaction action = {.sa_handler = on_interrupt, .sa_flags = (int)SA_RESETHAND};
        if (sigaction(INTERRUPTS[i], NULL, &previous) == 0 && previous.sa_handler != SIG_IGN)
            sigaction(INTERRUPTS[i], &action, NULL);
    }
}

void os_hold_interrupts(void)
{
    sigset_t held;
    sigemptyset(&held);
    for (size_t i = 0; i < COUNT_OF(INTERRUPTS); i++)
        sigaddset(&held, INTERRUPTS[i]);
    if (holds++ == 0)
        pthread_sigmask(SIG_BLOCK, &held, &mask_before_holds);
}

void os_release_interrupts(void)
{
    if (--holds == 0)
        pthread_sigmask(SIG_SETMASK, &mask_before_holds, NULL);
}

void os_with_utf8_locale(void (*work)(void *context), void *context)
{
    locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    locale_t previous = uselocale(unicode);
    work(context);
    uselocale(previous);
    if (unicode)
        freelocale(unicode);
}

bool os_is_terminal(FILE *stream)
{
    return isatty(fileno(stream));
}

unsigned long os_process_id(void)
{
    return (unsigned long)getpid();
}

unsigned os_processors(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (unsigned)CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (unsigned)online : 1;
}

bool os_run(const char *const *arguments, FILE *const streams[OS_STREAM_COUNT], int *status)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < OS_STREAM_COUNT; i++)
        posix_spawn_file_actions_adddup2(&actions, fileno(streams[i]), i);
    pid_t child;
    errno = posix_spawnp(&child, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    bool started = errno == 0;
    posix_spawn_file_actions_destroy(&actions);
    int raw = 0;
    while (started && waitpid(child, &raw, 0) < 0)
        started = errno == EINTR;
    *status = WIFEXITED(raw) ? WEXITSTATUS(raw) : SIGNAL_STATUS_BASE + WTERMSIG(raw);
    return started;
}
