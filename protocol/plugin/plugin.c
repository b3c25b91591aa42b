// The CheckerBoard plug-in. It forwards CheckerBoard's two calls to a child
// process, so that a fault in the engine cannot take the GUI with it.
//
// Each request is a line, and gets one line back within a few milliseconds. A
// child that falls silent is ended, as if it had died.
// ../plugin.go is the other end, and does all the thinking.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "system.h"

// The first character of a reply.
enum { HANDLED = '+', REFUSED = '-', SEARCHING = '.', MOVED = '=' };

enum {
    REPLY_SIZE = 4096,
    TEXT_SIZE = 250,   // many of CheckerBoard's buffers hold 256 bytes, not the promised 1024
    MOVE_INTS = 67,    // the size of struct CBmove
    RESULT_UNKNOWN = 3,
};

static mutex child_mutex = MUTEX_INIT, queue_mutex = MUTEX_INIT, search_mutex = MUTEX_INIT;

// read_reply drops whatever does not fit.
static bool read_reply(char reply[REPLY_SIZE], Patience *patience) {
    size_t length = 0;
    for (;;) {
        size_t count = child_read(reply + length, REPLY_SIZE - length, patience);
        if (count == 0) {
            return false;
        }
        length += count;
        if (reply[length - 1] == '\n') {
            reply[length - 1] = '\0';
            to_gui_encoding(reply, REPLY_SIZE);
            return true;
        }
        if (length == REPLY_SIZE) {
            length = REPLY_SIZE / 2;
        }
    }
}

// child_was_lost is true from a child's failure until the next child has been told of it.
static bool child_was_lost;

// exchange sends one request to the child, and reads its reply.
static bool exchange(const char *request, char reply[REPLY_SIZE], Patience *patience) {
    if (child_was_lost && !(child_write("restarted\n") && read_reply(reply, patience))) {
        return false;
    }
    child_was_lost = !(child_write(request) && read_reply(reply, patience));
    return !child_was_lost;
}

// ask fills reply with the child's answer, or with a refusal that says why there is none.
// It waits less long while playnow, which may be NULL, is raised.
static void ask(const char *request, int attempts, const volatile int *playnow, char reply[REPLY_SIZE]) {
    // Whoever waits holds the queue, so a search that polls without pause cannot starve the GUI's thread.
    lock(&queue_mutex);
    lock(&child_mutex);
    unlock(&queue_mutex);
    while (attempts-- > 0) {
        Patience patience = {.playnow = playnow};
        if (!child_start()) {
            strcpy(reply, "-Kelso cannot start " PROGRAM ", which must be in the same folder as the plug-in.");
        } else if (exchange(request, reply, &patience)) {
            break;
        } else {
            child_stop();
            sprintf(reply, "-Kelso's engine stopped %s. A new one will start on the next move.",
                    patience.exhausted ? "answering" : "unexpectedly");
        }
    }
    unlock(&child_mutex);
}

// give keeps the buffer terminated throughout, because the GUI reads the status without a lock.
static void give(volatile char *buffer, const char *text) {
    int i = 0;
    for (; i < TEXT_SIZE - 1 && text[i] != '\0'; i++) {
        if (buffer[i] == '\0') {
            buffer[i + 1] = '\0';
        }
        buffer[i] = text[i];
    }
    buffer[i] = '\0';
}

static int next_int(char **text) { return (int)strtol(*text, text, 10); }

EXPORT int enginecommand(const char *command, char *answer) {
    char reply[REPLY_SIZE];
    size_t size = strlen(command) + sizeof "enginecommand \n";
    char *request = size <= REQUEST_SIZE ? malloc(size) : NULL;
    if (request == NULL) {
        give(answer, "The command is too long.");
        return 0;
    }
    int length = sprintf(request, "enginecommand %s\n", command);
    for (int i = 0; i < length - 1; i++) {
        request[i] = request[i] == '\n' ? ' ' : request[i];
    }
    ask(request, 2, NULL, reply); // the second attempt replaces a child that died or hung while idle
    free(request);
    give(answer, reply + 1);
    return reply[0] == HANDLED;
}

EXPORT int getmove(int board[8][8], int color, double maxtime, char *status, volatile int *playnow,
                   int info, int moreinfo, int *move) {
    char request[2048], reply[REPLY_SIZE];
    // Whole milliseconds, because the GUI's locale may write a decimal comma.
    int length = sprintf(request, "getmove %.0f %d %d %d", maxtime * 1000, color, info, moreinfo);
    for (int i = 0; i < 64; i++) {
        length += sprintf(request + length, " %d", board[i / 8][i % 8]);
    }
    strcpy(request + length, "\n");

    lock(&search_mutex);
    ask(request, 2, NULL, reply);
    while (reply[0] == SEARCHING) {
        give(status, reply + 1);
        ask(*playnow ? "poll 1\n" : "poll 0\n", 1, playnow, reply);
    }
    unlock(&search_mutex);

    char *text = reply + 1;
    int result = RESULT_UNKNOWN;
    if (reply[0] == MOVED) {
        result = next_int(&text);
        for (int i = 0; i < 64; i++) {
            board[i / 8][i % 8] = next_int(&text);
        }
        for (int i = 0; i < MOVE_INTS; i++) {
            int field = next_int(&text);
            if (move != NULL) {
                move[i] = field;
            }
        }
        text += strspn(text, " ");
    }
    give(status, text);
    return result;
}
