#include "core/os/windows.h"

#include "core/error.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <string.h>

#define LONG_PREFIX "\\\\?\\"

enum {
    LONGEST_PLAIN_PATH = MAX_PATH - 16,
    SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE
};

// Such as Thumbs.db and desktop.ini, which Explorer puts in a folder and does not show.
enum { WINDOWS_OWN = FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_SYSTEM };

// A virus scanner holds a new file for a moment.
enum { RENAME_TRIES = 20, RENAME_PAUSE_MS = 25 };

bool os_is_separator(char byte)
{
    return byte == '/' || byte == '\\';
}

bool os_path_is_absolute(const char *path)
{
    return os_is_separator(path[0]) || (path[0] && path[1] == ':');
}

void os_use_slashes(char *path)
{
    size_t prefix = strlen(LONG_PREFIX); // wide_path puts it back where it is needed
    if (strncmp(path, LONG_PREFIX, prefix) == 0 && path[prefix] && path[prefix + 1] == ':')
        memmove(path, path + prefix, strlen(path + prefix) + 1);
    while ((path = strchr(path, '\\')))
        *path = '/';
}

void os_use_own_separators(char *path)
{
    while ((path = strchr(path, '/')))
        *path = '\\';
}

char *windows_full_path(const char *path)
{
    wchar_t *wide = windows_wide(path);
    DWORD room = GetFullPathNameW(wide, 0, NULL, NULL);
    wchar_t *full = mem_zeroed((size_t)room + 1, sizeof *full);
    char *narrow = windows_narrow(GetFullPathNameW(wide, room, full, NULL) ? full : wide);
    free(wide);
    free(full);
    return narrow;
}

// With the prefix that lifts the limit on its length, where that is needed.
static wchar_t *wide_path(const char *path)
{
    char *full = windows_full_path(path);
    bool is_shared = strncmp(full, "\\\\", 2) == 0;
    bool is_plain = strlen(full) <= LONGEST_PLAIN_PATH || (is_shared && full[2] == '?');
    char *lifted =
        is_shared ? mem_format(LONG_PREFIX "UNC%s", full + 1) : mem_format(LONG_PREFIX "%s", full);
    wchar_t *wide = windows_wide(is_plain ? path : lifted);
    free(full);
    free(lifted);
    return wide;
}

// A link is not resolved, since few are made on Windows.
char *os_real_path(const char *path)
{
    if (os_status(path).kind == OS_MISSING)
        return NULL;
    char *full = windows_full_path(path);
    os_use_slashes(full);
    return full;
}

static HANDLE open_handle(const char *path, DWORD access, DWORD sharing, DWORD creation,
                          DWORD flags)
{
    wchar_t *wide = wide_path(path);
    HANDLE handle = CreateFileW(wide, access, sharing, NULL, creation, flags, NULL);
    if (handle == INVALID_HANDLE_VALUE)
        windows_fail();
    free(wide);
    return handle;
}

static OsFileStatus status_of(HANDLE handle)
{
    BY_HANDLE_FILE_INFORMATION file;
    if (handle == INVALID_HANDLE_VALUE)
        return (OsFileStatus){0};
    if (GetFileType(handle) != FILE_TYPE_DISK || !GetFileInformationByHandle(handle, &file))
        return (OsFileStatus){OS_PIPE_OR_DEVICE, .id.number = (uintptr_t)handle};
    return (OsFileStatus){
        file.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? OS_FOLDER : OS_REGULAR,
        (uint64_t)file.nFileSizeHigh << 32 | file.nFileSizeLow,
        {file.dwVolumeSerialNumber, (uint64_t)file.nFileIndexHigh << 32 | file.nFileIndexLow}};
}

OsFileStatus os_status(const char *path)
{
    HANDLE handle = open_handle(path, 0, SHARE_ALL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    OsFileStatus status = status_of(handle);
    if (handle != INVALID_HANDLE_VALUE)
        CloseHandle(handle);
    return status;
}

OsFileStatus os_stream_status(FILE *stream)
{
    return status_of(windows_handle(stream));
}

static FILE *stream_of(HANDLE handle, const char *mode)
{
    return handle == INVALID_HANDLE_VALUE
               ? NULL
               : _fdopen(_open_osfhandle((intptr_t)handle, _O_BINARY), mode);
}

FILE *os_open(const char *path, OsAccess access)
{
    return stream_of(open_handle(path, access == OS_READ ? GENERIC_READ : GENERIC_WRITE, SHARE_ALL,
                                 access == OS_WRITE_NEW ? CREATE_NEW : OPEN_EXISTING, 0),
                     access == OS_READ ? "rb" : "wb");
}

FILE *os_open_locked(const char *path)
{
    return stream_of(open_handle(path, GENERIC_WRITE, 0, OPEN_ALWAYS, 0), "wb");
}

// tmpfile would put it at the root of the drive, where few users may write.
FILE *os_open_temporary(void)
{
    wchar_t folder[MAX_PATH + 1], path[MAX_PATH + 1];
    if (!GetTempPathW(COUNT_OF(folder), folder) || !GetTempFileNameW(folder, L"snag", 0, path))
        return NULL;
    return stream_of(CreateFileW(path, GENERIC_READ | GENERIC_WRITE, SHARE_ALL, NULL, OPEN_EXISTING,
                                 FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, NULL),
                     "w+b");
}

bool os_list_folder(const char *folder, Strings *names)
{
    char *pattern = mem_format("%s\\*", folder);
    wchar_t *wide = wide_path(pattern);
    WIN32_FIND_DATAW entry;
    HANDLE listing = FindFirstFileW(wide, &entry);
    bool ok = listing != INVALID_HANDLE_VALUE || windows_fail();
    for (bool more = ok; more; more = FindNextFileW(listing, &entry)) {
        if ((entry.dwFileAttributes & WINDOWS_OWN) != WINDOWS_OWN)
            ARRAY_PUSH(*names, windows_narrow(entry.cFileName));
    }
    if (ok)
        FindClose(listing);
    free(wide);
    free(pattern);
    return ok;
}

bool os_make_folder(const char *folder)
{
    wchar_t *wide = wide_path(folder);
    bool ok = CreateDirectoryW(wide, NULL) || windows_fail();
    free(wide);
    return ok;
}

static bool is_in_use(const char *path)
{
    for (int tries = 0; tries < RENAME_TRIES; tries++) {
        HANDLE handle = open_handle(path, DELETE, 0, OPEN_EXISTING, 0);
        if (handle != INVALID_HANDLE_VALUE)
            CloseHandle(handle);
        if (handle != INVALID_HANDLE_VALUE || errno != EBUSY)
            return false;
        Sleep(RENAME_PAUSE_MS);
    }
    return true;
}

const char *os_why_not_replaceable(const char *path)
{
    wchar_t *wide = wide_path(path);
    DWORD attributes = GetFileAttributesW(wide);
    free(wide);
    if (attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_READONLY)
        return "it is read-only" HINT "make it writable";
    return is_in_use(path) ? "another program has it open" HINT "close it there" : NULL;
}

bool os_rename(const char *path, const char *target)
{
    wchar_t *from = wide_path(path), *to = wide_path(target);
    bool ok;
    for (int tries = 1;
         !(ok = MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING) || windows_fail()) &&
         (errno == EACCES || errno == EBUSY) && tries < RENAME_TRIES;
         tries++)
        Sleep(RENAME_PAUSE_MS);
    free(from);
    free(to);
    return ok;
}

void os_remove(const char *path)
{
    wchar_t *wide = wide_path(path);
    DeleteFileW(wide);
    free(wide);
}

OsLibrary *os_load_library(const char *path, const char **why)
{
    char *whole = windows_full_path(path); // a bare name would be looked for among the system's
    wchar_t *wide = windows_wide(whole);
    HMODULE library = LoadLibraryExW(wide, NULL, LOAD_WITH_ALTERED_SEARCH_PATH);
    *why = GetLastError() == ERROR_MOD_NOT_FOUND ? "it is missing, or a DLL that it needs is"
                                                 : "it is not a DLL for 64-bit Windows";
    free(wide);
    free(whole);
    return (OsLibrary *)library;
}

OsFunction *os_library_function(OsLibrary *library, const char *name)
{
    return (OsFunction *)GetProcAddress((HMODULE)library, name);
}
