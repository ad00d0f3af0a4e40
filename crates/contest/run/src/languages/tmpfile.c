/* The C library's tmpfile always uses /tmp, which a confined program may not write.
   This one uses the program's own folder. It is valid as C and as C++. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

FILE *tmpfile(void) {
    char name[] = ".tmpfileXXXXXX";
    int file = mkstemp(name);
    if (file < 0) return NULL;
    unlink(name);
    return fdopen(file, "w+b");
}
