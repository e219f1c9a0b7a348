#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for sched_getaffinity
#include "core/os.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <locale.h>
#include <sched.h>
#include <signal.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static const double NANOSECONDS = 1e9; // in a second

const OsShell OS_SHELL = OS_SHELL_POSIX;

static const char *program;

char **os_begin(char **arguments)
{
    program = arguments[0];
    return arguments;
}

const char *os_program(void)
{
    return program;
}

const char *os_home_folder(void)
{
    return getenv("HOME");
}

void os_add_argument_paths(const char *argument, Strings *paths)
{
    strings_add(paths, argument);
}

const char *os_why_not_a_name(const char *argument)
{
    (void)argument;
    return NULL;
}

bool os_is_separator(char byte)
{
    return byte == '/';
}

bool os_path_is_absolute(const char *path)
{
    return path[0] == '/';
}

void os_use_slashes(char *path) // NOLINT(readability-non-const-parameter)
{
    (void)path;
}

void os_use_own_separators(char *path) // NOLINT(readability-non-const-parameter)
{
    (void)path;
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

FILE *os_open_locked(const char *path)
{
    FILE *file = fopen(path, "ae");
    // Some network file systems have no locks, which is no reason to refuse.
    if (!file || flock(fileno(file), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
        return file;
    fclose(file);
    return NULL;
}

FILE *os_open_temporary(void)
{
    return tmpfile();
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

const char *os_why_not_replaceable(const char *path)
{
    (void)path;
    return NULL;
}

bool os_rename(const char *path, const char *target)
{
    return rename(path, target) == 0;
}

void os_remove(const char *path)
{
    unlink(path);
}

static const int INTERRUPTS[] = {SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGPIPE};
static void (*interrupt_clean_up)(void);
static unsigned holds;
static sigset_t mask_before_holds;

static void on_interrupt(int number)
{
    interrupt_clean_up();
    raise(number); // the handler was reset on entry
}

static bool is_ignored(int number)
{
    struct sigaction action;
    return sigaction(number, NULL, &action) != 0 || action.sa_handler == SIG_IGN;
}

void os_on_interrupt(void (*clean_up)(void))
{
    interrupt_clean_up = clean_up;
    signal(SIGXFSZ, SIG_IGN); // a size limit then shows as a write error
    for (size_t i = 0; i < COUNT_OF(INTERRUPTS); i++) {
        struct sigaction action = {.sa_handler = on_interrupt, .sa_flags = (int)SA_RESETHAND};
        if (!is_ignored(INTERRUPTS[i]))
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

bool os_interrupt_is_waiting(void)
{
    sigset_t waiting;
    sigpending(&waiting);
    for (size_t i = 0; i < COUNT_OF(INTERRUPTS); i++) {
        if (sigismember(&waiting, INTERRUPTS[i]) && !is_ignored(INTERRUPTS[i]))
            return true;
    }
    return false;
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

char *os_utf8_name(const char *narrow, const wchar_t *wide)
{
    (void)wide;
    return narrow ? mem_string(narrow) : NULL;
}

size_t os_utf16_to_utf8(OsByteOrder order, const char *units, size_t *size, char *text)
{
    // A game that cuts a name short can leave half of a surrogate pair.
    iconv_t converter =
        iconv_open("UTF-8//IGNORE", order == OS_BIG_ENDIAN ? "UTF-16BE" : "UTF-16LE");
    if ((intptr_t)converter == -1)
        return SIZE_MAX;
    char *in = (char *)units, *out = text;
    size_t left = *size, room = 2 * *size;
    iconv(converter, &in, &left, &out, &room);
    iconv_close(converter);
    *size -= left;
    return (size_t)(out - text);
}

double os_steady_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / NANOSECONDS;
}

void os_sleep(double seconds)
{
    time_t whole = (time_t)seconds;
    nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * NANOSECONDS)}, NULL);
}

OsLibrary *os_load_library(const char *path, const char **why)
{
    char *whole = os_real_path(path); // a bare name would be looked for among the system's
    OsLibrary *library = whole ? dlopen(whole, RTLD_NOW | RTLD_LOCAL) : NULL;
    *why = whole ? dlerror() : strerror(errno);
    free(whole);
    return library;
}

OsFunction *os_library_function(OsLibrary *library, const char *name)
{
    void *address = dlsym(library, name);
    OsFunction *function;
    memcpy(&function, &address, sizeof function);
    return function;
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
