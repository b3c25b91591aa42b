#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "system.h"

static char library[PATH_MAX];
static pid_t child;
// A socket, because writing to a dead child's pipe would kill the host with
// SIGPIPE. The child ends when this end closes.
static int channel = -1;

// find_library runs at loading, before the host can change its working directory.
__attribute__((constructor)) static void find_library(void) {
    Dl_info self;
    if (!dladdr(library, &self) || realpath(self.dli_fname, library) == NULL) {
        library[0] = '\0';
    }
}

static bool spawn(int child_end) {
    const char *slash = strrchr(library, '/');
    posix_spawn_file_actions_t actions;
    if (slash == NULL || posix_spawn_file_actions_init(&actions) != 0) {
        return false;
    }
    char program[PATH_MAX + sizeof PROGRAM];
    sprintf(program, "%.*s/" PROGRAM, (int)(slash - library), library);
    char *arguments[] = {program, "plugin", library, NULL};
    bool started = posix_spawn_file_actions_adddup2(&actions, child_end, STDIN_FILENO) == 0 &&
                   posix_spawn_file_actions_adddup2(&actions, child_end, STDOUT_FILENO) == 0 &&
                   posix_spawn(&child, program, &actions, NULL, arguments, environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    return started;
}

bool child_start(void) {
    int ends[2];
    if (channel < 0 && socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0) {
        if (spawn(ends[1])) {
            channel = ends[0];
        } else {
            close(ends[0]);
        }
        close(ends[1]);
    }
    return channel >= 0;
}

void child_stop(void) {
    close(channel);
    channel = -1;
    // If the host has reaped the child, its number may be another process's by now.
    if (waitpid(child, NULL, WNOHANG) == 0) {
        kill(child, SIGKILL);
        TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));
    }
}

bool child_write(const char *text) {
    while (*text != '\0') {
        ssize_t count = TEMP_FAILURE_RETRY(send(channel, text, strlen(text), MSG_NOSIGNAL));
        if (count < 0) {
            return false;
        }
        text += count;
    }
    return true;
}

size_t child_read(char *bytes, size_t room, Patience *patience) {
    struct pollfd input = {.fd = channel, .events = POLLIN};
    while (TEMP_FAILURE_RETRY(poll(&input, 1, TICK_MS)) == 0) {
        if (!bear_tick(patience)) {
            return 0;
        }
    }
    ssize_t count = TEMP_FAILURE_RETRY(read(channel, bytes, room));
    return count < 0 ? 0 : (size_t)count;
}

// Hosts on Linux use UTF-8 themselves.
void to_gui_encoding(char *text, size_t room) {
    (void)text;
    (void)room;
}
