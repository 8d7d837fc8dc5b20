/* Starts COMMAND, at its ENTRY_POINT, on the Python that lies beside this program. */

#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

int main(int argc, char **argv) {
    /* This follows links, and works in a chroot with no /proc. */
    char *self = realpath((const char *)getauxval(AT_EXECFN), NULL);
    if (!self) {
        perror(COMMAND);
        return 1;
    }
    char python[PATH_MAX + 32];
    snprintf(python, sizeof python, "%s/runtime/bin/python3", dirname(self));

    char *start[] = {python, "-I", "-X", "utf8", "-m", "overtick_launch", COMMAND, ENTRY_POINT};
    size_t count = sizeof start / sizeof *start;
    char *arguments[count + argc];
    memcpy(arguments, start, sizeof start);
    memcpy(arguments + count, argv + 1, argc * sizeof *argv);
    execv(python, arguments);
    fprintf(stderr, COMMAND ": cannot start %s: %m. Unpack the whole archive.\n", python);
    return 1;
}
