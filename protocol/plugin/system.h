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

// Patience is how long one reply has been waited for. It counts ticks and reads no
// clock, so that a computer's sleep is not taken for a hang.
typedef struct {
    const volatile int *playnow; // may be NULL
    int waited_ms;
    bool exhausted;
} Patience;

enum {
    TICK_MS = 100,
    // The slowest requests load a book or clear a table of gigabytes.
    PATIENCE_MS = 10000,
    HURRIED_PATIENCE_MS = 2000,
};

// bear_tick notes a tick of silence, and reports whether to wait on.
static inline bool bear_tick(Patience *patience) {
    bool hurried = patience->playnow != NULL && *patience->playnow;
    patience->waited_ms += TICK_MS;
    patience->exhausted |= patience->waited_ms >= (hurried ? HURRIED_PATIENCE_MS : PATIENCE_MS);
    return !patience->exhausted;
}

// The longest request. It fits the channel's buffer in any encoding, so a write never waits.
enum { REQUEST_SIZE = 32 << 10 };

// child_start runs "PROGRAM plugin LIBRARY" from this library's folder, unless
// it is running already. The child cannot outlive this process.
bool child_start(void);

// child_stop ends a child that was started, whatever state it is in.
void child_stop(void);

// child_write sends text that is in the GUI's encoding.
bool child_write(const char *text);

// child_read waits for some bytes, and returns their number, or 0 if the child
// is gone or patience is exhausted.
size_t child_read(char *bytes, size_t room, Patience *patience);

// to_gui_encoding rewrites UTF-8 text in place.
void to_gui_encoding(char *text, size_t room);

#endif
