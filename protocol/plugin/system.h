// What the plug-in needs of the operating system: a lock, and one
// child process with a line of text each way.
#ifndef KELSO_SYSTEM_H
#define KELSO_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>

#ifdef _WIN32
#include <windows.h>
#define EXPORT __declspec(dllexport)
#define PROGRAM "kelso.exe"
typedef SRWLOCK mutex;
#define MUTEX_INIT SRWLOCK_INIT
#define lock AcquireSRWLockExclusive
#define unlock ReleaseSRWLockExclusive
#else
#include <pthread.h>
#define EXPORT __attribute__((visibility("default")))
#define PROGRAM "kelso"
typedef pthread_mutex_t mutex;
#define MUTEX_INIT PTHREAD_MUTEX_INITIALIZER
#define lock pthread_mutex_lock
#define unlock pthread_mutex_unlock
#endif

// child_start runs "PROGRAM plugin LIBRARY" from this library's folder, unless
// it is running already. The child cannot outlive this process.
bool child_start(void);

// child_stop ends a child that was started.
void child_stop(void);

// child_write sends text that is in the GUI's encoding.
bool child_write(const char *text);

// child_read waits for some bytes, and returns their number, or 0 if the child is gone.
size_t child_read(char *bytes, size_t room);

// to_gui_encoding rewrites UTF-8 text in place.
void to_gui_encoding(char *text, size_t room);

#endif
