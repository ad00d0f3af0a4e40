// Adds two numbers, and behaves as its argument says.
#include <process.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int count, char **arguments) {
    const char *mode = arguments[count - 1];
    for (volatile unsigned turn = 0; !strcmp(mode, "endless");) turn++;
    for (int megabytes = 0; !strcmp(mode, "greedy") && megabytes < 600; megabytes++) {
        volatile char *block = malloc(1 << 20);
        for (int at = 0; at < 1 << 20; at += 512) block[at] = 1;
    }
    if (!strcmp(mode, "parent")) _spawnl(_P_NOWAIT, arguments[0], "pupil", "endless", NULL);
    int a, b;
    return scanf("%d %d", &a, &b) != 2 || printf("%d\n", a + b + !strcmp(mode, "wrong")) < 0;
}
