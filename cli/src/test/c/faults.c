/*
 * Preloaded into a server under test, to make its disk misbehave. $FAULTS names a folder. While a link in it bears the
 * name of a fault, that fault strikes every file whose path matches the shell pattern that it points to.
 */
#define _GNU_SOURCE
#include <errno.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

static bool strikes(const char *fault, int descriptor) {
    const char *folder = getenv("FAULTS");
    char name[PATH_MAX];
    char pattern[PATH_MAX] = "";
    char path[PATH_MAX] = "";
    if (folder == NULL) {
        return false;
    }
    snprintf(name, sizeof name, "%s/%s", folder, fault);
    if (readlink(name, pattern, sizeof pattern - 1) < 0) {
        return false;
    }
    snprintf(name, sizeof name, "/proc/self/fd/%d", descriptor);
    return readlink(name, path, sizeof path - 1) > 0 && fnmatch(pattern, path, 0) == 0;
}

static int sync_unless_struck(long call, int descriptor) {
    if (strikes("FAILED_SYNCS", descriptor)) {
        errno = EIO;
        return -1;
    }
    return strikes("SKIPPED_SYNCS", descriptor) ? 0 : (int)syscall(call, descriptor);
}

int fsync(int descriptor) { return sync_unless_struck(SYS_fsync, descriptor); }

int fdatasync(int descriptor) { return sync_unless_struck(SYS_fdatasync, descriptor); }

/* Half of the bytes reach the file all the same. */
ssize_t write(int descriptor, const void *bytes, size_t count) {
    if (strikes("TORN_WRITES", descriptor)) {
        syscall(SYS_write, descriptor, bytes, count / 2);
        errno = EIO;
        return -1;
    }
    return syscall(SYS_write, descriptor, bytes, count);
}
