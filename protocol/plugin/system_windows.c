#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "system.h"

enum { PATH_SIZE = 2048 };

static wchar_t library[PATH_SIZE];
static HANDLE job, process, to_child, from_child;

// DllMain pins the library: CheckerBoard unloads an engine even while its search is running.
BOOL WINAPI DllMain(HINSTANCE self, DWORD reason, LPVOID reserved) {
    (void)reserved;
    if (reason != DLL_PROCESS_ATTACH) {
        return TRUE;
    }
    DWORD flags = GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS;
    return GetModuleHandleExW(flags, library, &self) && GetModuleFileNameW(self, library, PATH_SIZE) < PATH_SIZE;
}

// spawn puts the child in a job that kills it when this process ends, however that happens.
static bool spawn(HANDLE input, HANDLE output) {
    const wchar_t *slash = wcsrchr(library, L'\\');
    if (slash == NULL) {
        return false;
    }
    wchar_t command[2 * PATH_SIZE + 32];
    swprintf(command, ARRAYSIZE(command), L"\"%.*ls\\" PROGRAM "\" plugin \"%ls\"", (int)(slash - library), library, library);
    STARTUPINFOW start = {.cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES, .hStdInput = input, .hStdOutput = output};
    PROCESS_INFORMATION child;
    if (!SetHandleInformation(input, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) ||
        !SetHandleInformation(output, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) ||
        !CreateProcessW(NULL, command, NULL, NULL, TRUE, CREATE_NO_WINDOW, NULL, NULL, &start, &child)) {
        return false;
    }
    // Should the job fail, the child still ends with its input.
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    job = CreateJobObjectW(NULL, NULL);
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, child.hProcess);
    CloseHandle(child.hThread);
    process = child.hProcess;
    return true;
}

static void close_handle(HANDLE *handle) {
    if (*handle != NULL) {
        CloseHandle(*handle);
        *handle = NULL;
    }
}

bool child_start(void) {
    if (to_child == NULL) {
        HANDLE input = NULL, output = NULL;
        if (!CreatePipe(&input, &to_child, NULL, 3 * REQUEST_SIZE) || !CreatePipe(&from_child, &output, NULL, 0) ||
            !spawn(input, output)) {
            child_stop();
        }
        close_handle(&input);
        close_handle(&output);
    }
    return to_child != NULL;
}

void child_stop(void) {
    if (process != NULL) {
        TerminateProcess(process, 1);
    }
    close_handle(&process);
    close_handle(&to_child);
    close_handle(&from_child);
    close_handle(&job);
}

// recode rewrites text in place from one code page to another. Paths need it.
static void recode(char *text, size_t room, UINT from, UINT to) {
    wchar_t *wide = calloc(room, sizeof *wide);
    if (wide != NULL && MultiByteToWideChar(from, 0, text, -1, wide, (int)room) > 0) {
        WideCharToMultiByte(to, 0, wide, -1, text, (int)room, NULL, NULL);
        text[room - 1] = '\0';
    }
    free(wide);
}

bool child_write(const char *text) {
    size_t room = 3 * strlen(text) + 1; // a byte in a code page takes at most three in UTF-8
    char *utf8 = malloc(room);
    if (utf8 == NULL) {
        return false;
    }
    recode(strcpy(utf8, text), room, CP_ACP, CP_UTF8);
    DWORD count;
    bool written = WriteFile(to_child, utf8, (DWORD)strlen(utf8), &count, NULL);
    free(utf8);
    return written;
}

static void CALLBACK on_tick(void *patience, BOOLEAN fired) {
    (void)fired;
    if (!bear_tick(patience)) {
        TerminateProcess(process, 1);
    }
}

// A read of a pipe takes no time limit, but it ends with the writer.
size_t child_read(char *bytes, size_t room, Patience *patience) {
    HANDLE timer;
    BOOL timed = CreateTimerQueueTimer(&timer, NULL, on_tick, patience, TICK_MS, TICK_MS, WT_EXECUTEINTIMERTHREAD);
    DWORD count;
    BOOL done = ReadFile(from_child, bytes, (DWORD)room, &count, NULL);
    if (timed) {
        DeleteTimerQueueTimer(NULL, timer, INVALID_HANDLE_VALUE); // waits for a tick that is under way
    }
    return done ? count : 0;
}

void to_gui_encoding(char *text, size_t room) { recode(text, room, CP_UTF8, CP_ACP); }
