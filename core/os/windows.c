#include "core/os/windows.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <stdatomic.h>
#include <wchar.h>

enum { MILLISECONDS = 1000, MESSAGE_BUFFER_BYTES = 4096 };

const OsShell OS_SHELL = OS_SHELL_CMD;

wchar_t *windows_wide(const char *text)
{
    int count = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = mem_zeroed((size_t)count + 1, sizeof *wide);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, count);
    return wide;
}

char *windows_narrow(const wchar_t *text)
{
    int count = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *narrow = mem_zeroed((size_t)count + 1, 1);
    WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, count, NULL, NULL);
    return narrow;
}

bool windows_fail(void)
{
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
        errno = ENOENT;
        break;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        errno = EEXIST;
        break;
    case ERROR_DISK_FULL:
        errno = ENOSPC;
        break;
    case ERROR_SHARING_VIOLATION:
        errno = EBUSY;
        break;
    default:
        errno = EACCES;
    }
    return false;
}

HANDLE windows_handle(FILE *stream)
{
    return (HANDLE)_get_osfhandle(_fileno(stream)); // NOLINT(performance-no-int-to-ptr)
}

static UINT code_page_before;
static char **utf8_arguments, *home_folder;

static void restore_console(void)
{
    fflush(NULL);
    SetConsoleOutputCP(code_page_before);
}

static SRWLOCK interrupt_lock = SRWLOCK_INIT;
static void (*interrupt_clean_up)(void);
static unsigned holds;
static atomic_bool interrupt_is_waiting;

static void end_by_interrupt(void)
{
    if (interrupt_clean_up)
        interrupt_clean_up();
    restore_console();
    ExitProcess(CONTROL_C_EXIT);
}

// Windows calls this on a thread of its own.
static BOOL WINAPI on_interrupt(DWORD kind)
{
    (void)kind;
    AcquireSRWLockExclusive(&interrupt_lock);
    if (!holds)
        end_by_interrupt();
    interrupt_is_waiting = true;
    ReleaseSRWLockExclusive(&interrupt_lock);
    return TRUE;
}

void os_on_interrupt(void (*clean_up)(void))
{
    AcquireSRWLockExclusive(&interrupt_lock);
    interrupt_clean_up = clean_up;
    ReleaseSRWLockExclusive(&interrupt_lock);
}

void os_hold_interrupts(void)
{
    AcquireSRWLockExclusive(&interrupt_lock);
    holds++;
    ReleaseSRWLockExclusive(&interrupt_lock);
}

void os_release_interrupts(void)
{
    AcquireSRWLockExclusive(&interrupt_lock);
    if (--holds == 0 && interrupt_is_waiting)
        end_by_interrupt();
    ReleaseSRWLockExclusive(&interrupt_lock);
}

bool os_interrupt_is_waiting(void)
{
    return interrupt_is_waiting;
}

static void prepare_streams(void)
{
    FILE *const streams[] = {stdin, stdout, stderr};
    for (size_t i = 0; i < COUNT_OF(streams); i++)
        _setmode(_fileno(streams[i]), _O_BINARY);
    // Unbuffered, it would write a byte at a time, and the console would not join them.
    setvbuf(stderr, NULL, _IOFBF, MESSAGE_BUFFER_BYTES);
    code_page_before = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    atexit(restore_console);
}

char **os_begin(char **arguments)
{
    (void)arguments; // they are in the ANSI code page, which cannot hold every name
    prepare_streams();
    SetConsoleCtrlHandler(on_interrupt, TRUE);
    // A crash of a game that snag started must end it, and not wait in a dialog box.
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    int count = 0;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
    utf8_arguments = mem_zeroed((size_t)count + 1, sizeof *utf8_arguments);
    for (int i = 0; i < count; i++)
        utf8_arguments[i] = windows_narrow(wcscmp(wide[i], L"/?") ? wide[i] : L"--help");
    LocalFree(wide);
    const wchar_t *home = _wgetenv(L"USERPROFILE");
    home_folder = home ? windows_narrow(home) : NULL;
    return utf8_arguments;
}

const char *os_home_folder(void)
{
    return home_folder;
}

const char *os_program(void)
{
    os_use_own_separators(utf8_arguments[0]);
    return utf8_arguments[0];
}

void os_with_utf8_locale(void (*work)(void *context), void *context)
{
    work(context); // this C library has none
}

char *os_utf8_name(const char *narrow, const wchar_t *wide)
{
    if (narrow && MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, narrow, -1, NULL, 0))
        return mem_string(narrow);
    return wide ? windows_narrow(wide) : NULL;
}

size_t os_utf16_to_utf8(OsByteOrder order, const char *units, size_t *size, char *text)
{
    size_t count = *size / sizeof(wchar_t), high = order == OS_BIG_ENDIAN ? 0 : 1;
    wchar_t *wide = mem_zeroed(count, sizeof *wide);
    const unsigned char *bytes = (const unsigned char *)units;
    for (size_t i = 0; i < count; i++)
        wide[i] = (wchar_t)(bytes[2 * i + high] << 8 | bytes[2 * i + 1 - high]);
    count -= count && IS_HIGH_SURROGATE(wide[count - 1]);
    // A game that cuts a name short can leave half of a surrogate pair.
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (i + 1 < count && IS_SURROGATE_PAIR(wide[i], wide[i + 1]))
            wide[kept++] = wide[i++];
        else if (IS_HIGH_SURROGATE(wide[i]) || IS_LOW_SURROGATE(wide[i]))
            continue;
        wide[kept++] = wide[i];
    }
    int length =
        WideCharToMultiByte(CP_UTF8, 0, wide, (int)kept, text, (int)(2 * *size), NULL, NULL);
    *size = count * sizeof *wide;
    free(wide);
    return (size_t)length;
}

double os_steady_seconds(void)
{
    LARGE_INTEGER now, rate;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&rate);
    return (double)now.QuadPart / (double)rate.QuadPart;
}

void os_sleep(double seconds)
{
    Sleep((DWORD)(seconds * MILLISECONDS) + 1);
}

// Only one that takes the codes which redraw a line.
bool os_is_terminal(FILE *stream)
{
    DWORD mode;
    return GetConsoleMode(windows_handle(stream), &mode) &&
           SetConsoleMode(windows_handle(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

unsigned long os_process_id(void)
{
    return GetCurrentProcessId();
}

unsigned os_processors(void)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}
