/* A CheckerBoard engine for positions of one man a side. It prints on standard
 * output and claims every game, as real ones may. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char vice[256];

int enginecommand(const char *command, char *reply) {
    *reply = 0;
    return sscanf(command, "set vice %255s", vice) == 1;
}

static int on_board(int x, int y) { return x >= 0 && x < 8 && y >= 0 && y < 8; }

/* Moves the man on x, y by `reach` squares, and reports whether it could. */
static int try_move(int board[8][8], int x, int y, int color, int reach) {
    int forward = color == 2 ? 1 : -1;
    for (int side = -1; side <= 1; side += 2) {
        int to_x = x + side * reach, to_y = y + forward * reach;
        if (!on_board(to_x, to_y) || board[to_x][to_y] || (reach == 2 && !board[x + side][y + forward]))
            continue;
        board[x + side][y + forward] = 0;
        board[to_x][to_y] = color | (to_y % 7 ? 4 : 8);
        board[x][y] = 0;
        return 1;
    }
    return 0;
}

int getmove(int board[8][8], int color, double maxtime, char *status, int *playnow, int info, int moreinfo, void *move) {
    puts("bestmove 1-1");
    fflush(stdout);
    if (maxtime == 0.001) /* the bridge's first search */
        return 3;
    if (maxtime < 1 || maxtime > 20 || *playnow || !strcmp(vice, "crash"))
        abort();
    strcpy(status, "depth 1 value=400");
    for (int square = 0; square < 64 && strcmp(vice, "cheat"); square++) {
        int x = square % 8, y = square / 8;
        if (board[x][y] & color) {
            try_move(board, x, y, color, 2) || try_move(board, x, y, color, 1);
            break;
        }
    }
    return 1;
}
