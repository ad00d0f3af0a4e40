#include <stdio.h>

int main(void) {
    int strength[32], best[2] = {0, 16};
    for (int team = 0; team < 32; team++) {
        if (scanf("%d", &strength[team]) != 1) return 1;
        if (strength[team] > strength[best[team / 16]]) best[team / 16] = team;
    }
    printf("%d\r\n", best[strength[best[0]] > strength[best[1]]] + 1);
    return 0;
}
