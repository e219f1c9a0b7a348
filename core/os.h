// All that differs between operating systems. Paths and arguments are UTF-8, and every stream is
// binary. A call that fails leaves the reason in errno.
#pragma once

#include "core/array.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

// Call it first, with main's arguments. Gives them in UTF-8.
char **os_begin(char **arguments);

const char *os_program(void); // what to put in a command to start this program again

const char *os_home_folder(void); // may be NULL

// Adds the paths that an argument stands for, where the shell leaves wildcards to the program.
void os_add_argument_paths(const char *argument, Strings *paths);

// Why no file or folder can be made under that name, or NULL.
const char *os_why_not_a_name(const char *argument);

// OS_SHELL_NONE is a Windows program's own reading of its command line.
typedef enum { OS_SHELL_POSIX, OS_SHELL_CMD, OS_SHELL_NONE } OsShell;

extern const OsShell OS_SHELL; // the user's, and that of os_process_start

bool os_is_separator(char byte); // of a path's folders
bool os_path_is_absolute(const char *path);

// A path gets slashes as it comes in, so that it has one spelling on every system.
void os_use_slashes(char *path);
void os_use_own_separators(char *path); // cmd.exe takes a slash for the start of an option

// With links resolved. The caller frees it; NULL on failure.
char *os_real_path(const char *path);

typedef enum { OS_MISSING, OS_REGULAR, OS_FOLDER, OS_PIPE_OR_DEVICE } OsFileKind;

typedef struct {
    uint64_t device, number;
} OsFileId; // equal for all names of one file

typedef struct {
    OsFileKind kind; // of what a link leads to
    uint64_t bytes;
    OsFileId id;
} OsFileStatus;

OsFileStatus os_status(const char *path);
OsFileStatus os_stream_status(FILE *stream);

static inline bool os_same_file(OsFileStatus a, OsFileStatus b)
{
    return a.kind != OS_MISSING && b.kind != OS_MISSING && a.id.device == b.id.device &&
           a.id.number == b.id.number;
}

typedef enum {
    OS_READ,
    OS_WRITE_NEW,      // fails if the file exists
    OS_WRITE_EXISTING, // for a pipe or a device
} OsAccess;

// Child processes do not inherit it. NULL on failure.
FILE *os_open(const char *path, OsAccess access);

// Creates the file if need be. NULL while another process has it open in this way.
FILE *os_open_locked(const char *path);

FILE *os_open_temporary(void); // nameless, for writing and reading

// Adds the names in `folder`, in no order.
bool os_list_folder(const char *folder, Strings *names);
bool os_make_folder(const char *folder);

// Windows does not replace a file that is open or read-only. Gives the reason and a hint, or NULL.
const char *os_why_not_replaceable(const char *path);

// In one step, even when `target` exists.
bool os_rename(const char *path, const char *target);
void os_remove(const char *path); // safe in the clean-up below

// Calls `clean_up` when Ctrl-C or the like is about to end the program, but never between a hold
// and its release. Holds may nest. For the main thread only.
void os_on_interrupt(void (*clean_up)(void));
void os_hold_interrupts(void);
void os_release_interrupts(void);
bool os_interrupt_is_waiting(void); // for the release

// Runs `work` with this thread's C library taking text as UTF-8.
void os_with_utf8_locale(void (*work)(void *context), void *context);

// A name that a library gives in both forms, of which either may be NULL. Windows has no UTF-8
// locale, so there only `wide` may be right. The caller frees it; NULL when there is no name.
char *os_utf8_name(const char *narrow, const wchar_t *wide);

typedef enum { OS_LITTLE_ENDIAN, OS_BIG_ENDIAN } OsByteOrder;

// Converts the whole characters among `*size` bytes, and leaves in `*size` how many that took.
// `text` has room for twice as many. Gives its length, or SIZE_MAX on failure.
size_t os_utf16_to_utf8(OsByteOrder order, const char *units, size_t *size, char *text);

double os_steady_seconds(void);
void os_sleep(double seconds);

typedef struct OsLibrary OsLibrary;
typedef void OsFunction(void); // cast it to its real type

// Loads the shared library in that very file, for good. NULL on failure, and `*why` then holds the
// system's reason until the next call.
OsLibrary *os_load_library(const char *path, const char **why);
OsFunction *os_library_function(OsLibrary *library, const char *name); // NULL when it has none

bool os_is_terminal(FILE *stream);
unsigned long os_process_id(void);
unsigned os_processors(void); // that this process may use; at least 1

enum { OS_STREAM_COUNT = 3 }; // input, output and messages

// Runs a program from the search path, never through a shell, and waits. `*status` is its exit
// status, or 128 plus the signal that ended it. False when it could not be started.
bool os_run(const char *const *arguments, FILE *const streams[OS_STREAM_COUNT], int *status);

// A shell command that runs beside this program, and all that it starts in turn.
typedef struct {
    long id;            // on POSIX
    void *handle, *job; // on Windows
    bool was_asked_to_end;
} OsProcess;

// It has no input and no terminal, so Ctrl-C does not reach it.
bool os_process_start(OsProcess *process, const char *line, FILE *output, FILE *messages);
bool os_process_has_ended(const OsProcess *process);
void os_process_ask_to_end(OsProcess *process);

// Ends by force whatever of it is left, and gives its status as os_run does.
int os_process_finish(OsProcess *process);
