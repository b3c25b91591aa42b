// A mock of egdb64.dll. The name of the folder that it is to read says how it misbehaves.
#include <string.h>
#include <windows.h>

enum { CAKE_VALUES = 2, DRAW = 3 };

typedef struct Driver {
    int (*lookup)(struct Driver *, void *position, int color, int cached_only);
    void *unused[3];
    int (*close)(struct Driver *);
    char folder[MAX_PATH];
    void (*log)(const char *);
} Driver;

static int *volatile nowhere;

static int lookup(Driver *driver, void *position, int color, int cached_only) {
    (void)position, (void)color, (void)cached_only;
    if (strstr(driver->folder, "crash-in-lookup")) {
        *nowhere = 1;
    }
    if (strstr(driver->folder, "bad-disk")) {
        driver->log("read failed\n");
    }
    return DRAW;
}

static int close_driver(Driver *driver) {
    free(driver);
    return 0;
}

__declspec(dllexport) int egdb_identify(const char *folder, int *type, int *pieces) {
    *type = strstr(folder, "italian") ? 7 : CAKE_VALUES;
    *pieces = 8;
    return 0;
}

__declspec(dllexport) Driver *egdb_open(int bitboards, int pieces, int cache_mb, const char *folder, void (*log)(const char *)) {
    (void)bitboards, (void)pieces, (void)cache_mb;
    if (strstr(folder, "crash-in-open")) {
        *nowhere = 1;
    }
    if (strstr(folder, "exit")) {
        ExitProcess(0);
    }
    if (strstr(folder, "hang")) {
        Sleep(INFINITE);
    }
    Driver *driver = calloc(1, sizeof *driver);
    *driver = (Driver){.lookup = lookup, .close = close_driver, .log = log};
    lstrcpynA(driver->folder, folder, MAX_PATH);
    return driver;
}
