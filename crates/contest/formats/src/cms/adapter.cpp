// Lets CMS call the checker below, which is written in testlib's style.
//
// CMS passes INPUT ANSWER OUTPUT, and reads a share of the points from standard output. The checker
// takes INPUT OUTPUT ANSWER, and gives its verdict as an exit code. So one function runs before
// main and swaps the two names, and another runs at exit and prints the share. Both need glibc.
#ifdef CMS
#undef CMS
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

namespace cms_adapter {
int real_stdout, real_stderr;

void print_share(int code, void *) {
    bool is_right = code == 0;
    bool is_wrong = code == 1 || code == 2 || code == 4 || code == 8;
    if (!is_right && !is_wrong) {
        dprintf(real_stderr, "the checker failed with exit code %d\n", code);
        _exit(1);
    }
    dprintf(real_stdout, is_right ? "1.0\n" : "0.0\n");
    dprintf(real_stderr, is_right ? "translate:success\n" : "translate:wrong\n");
    _exit(0);
}

// The priority 101 puts it before the checker's own static objects.
__attribute__((constructor(101))) void before_main(int count, char **arguments) {
    if (count < 4) _exit(1);
    char *answer = arguments[2];
    arguments[2] = arguments[3];
    arguments[3] = answer;
    // CMS shows a checker's message to the contestant, and that may quote the answer.
    real_stdout = dup(STDOUT_FILENO);
    real_stderr = dup(STDERR_FILENO);
    int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    on_exit(print_share, nullptr);
}
}  // namespace cms_adapter
#endif

