#include "core/os/windows.h"

#include "core/shell.h"

enum { ENDED_BY_FORCE = 137, JOB_END_PAUSE_MS = 5, JOB_END_TRIES = 400 };

// Other threads start programs too, so it is told exactly which handles to inherit.
static bool spawn(const char *line, const HANDLE streams[OS_STREAM_COUNT], DWORD flags,
                  PROCESS_INFORMATION *child)
{
    HANDLE self = GetCurrentProcess(), copies[OS_STREAM_COUNT] = {0};
    for (int i = 0; i < OS_STREAM_COUNT; i++)
        DuplicateHandle(self, streams[i], self, &copies[i], 0, TRUE, DUPLICATE_SAME_ACCESS);
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    STARTUPINFOEXW start = {{.cb = sizeof start,
                             .dwFlags = STARTF_USESTDHANDLES,
                             .hStdInput = copies[0],
                             .hStdOutput = copies[1],
                             .hStdError = copies[2]},
                            mem_zeroed(size, 1)};
    InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size);
    UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, copies,
                              sizeof copies, NULL, NULL);
    wchar_t *wide = windows_wide(line);
    bool ok = CreateProcessW(NULL, wide, NULL, NULL, TRUE, flags | EXTENDED_STARTUPINFO_PRESENT,
                             NULL, NULL, &start.StartupInfo, child) ||
              windows_fail();
    free(wide);
    DeleteProcThreadAttributeList(start.lpAttributeList);
    free(start.lpAttributeList);
    for (int i = 0; i < OS_STREAM_COUNT; i++)
        CloseHandle(copies[i]);
    return ok;
}

static int wait_for(HANDLE process)
{
    DWORD status = ENDED_BY_FORCE;
    WaitForSingleObject(process, INFINITE);
    GetExitCodeProcess(process, &status);
    CloseHandle(process);
    return (int)status;
}

bool os_run(const char *const *arguments, FILE *const streams[OS_STREAM_COUNT], int *status)
{
    Text line = {0};
    for (; *arguments; arguments++)
        shell_add_word(&line, *arguments, OS_SHELL_NONE);
    HANDLE handles[] = {windows_handle(streams[0]), windows_handle(streams[1]),
                        windows_handle(streams[2])};
    PROCESS_INFORMATION child;
    bool ok = spawn(text_string(&line) + 1, handles, 0, &child);
    text_free(&line);
    if (ok) {
        CloseHandle(child.hThread);
        *status = wait_for(child.hProcess);
    }
    return ok;
}

// The job holds all that the command starts, and ends it even if snag is killed.
bool os_process_start(OsProcess *process, const char *line, FILE *output, FILE *messages)
{
    FILE *nothing = os_open("NUL", OS_READ);
    if (!nothing)
        return false;
    char *command = mem_format("cmd.exe /d /e:on /v:off /s /c \"%s\"", line);
    HANDLE handles[] = {windows_handle(nothing), windows_handle(output), windows_handle(messages)};
    PROCESS_INFORMATION child;
    bool ok = spawn(command, handles, CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP, &child);
    free(command);
    fclose(nothing);
    if (!ok)
        return false;
    HANDLE job = CreateJobObjectW(NULL, NULL);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, child.hProcess);
    ResumeThread(child.hThread);
    CloseHandle(child.hThread);
    *process = (OsProcess){.handle = child.hProcess, .job = job};
    return true;
}

bool os_process_has_ended(const OsProcess *process)
{
    return WaitForSingleObject(process->handle, 0) != WAIT_TIMEOUT;
}

// Windows has no way to ask that every program heeds.
void os_process_ask_to_end(OsProcess *process)
{
    process->was_asked_to_end = true;
    TerminateJobObject(process->job, ENDED_BY_FORCE);
}

static bool is_empty(HANDLE job)
{
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION count;
    return !QueryInformationJobObject(job, JobObjectBasicAccountingInformation, &count,
                                      sizeof count, NULL) ||
           !count.ActiveProcesses;
}

// A log cannot be renamed until the last program that has it open is gone.
int os_process_finish(OsProcess *process)
{
    HANDLE job = process->job;
    TerminateJobObject(job, ENDED_BY_FORCE);
    TerminateProcess(process->handle, ENDED_BY_FORCE);
    for (int tries = 0; tries < JOB_END_TRIES && !is_empty(job); tries++)
        Sleep(JOB_END_PAUSE_MS);
    CloseHandle(job);
    return wait_for(process->handle);
}
