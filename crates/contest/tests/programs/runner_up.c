#include <stdio.h>

#ifdef ONLINE_JUDGE
static int strength[32];
#endif

static int descend(int depth) {
    volatile int frame[4] = {depth};
    return depth == 0 ? 0 : descend(depth - 1) + frame[1];
}

int main(void) {
    int best[2] = {descend(400000), 16};
    for (int team = 0; team < 32; team++) {
        int value;
        if (scanf("%d", &value) != 1) return 1;
        strength[team] = value; // stores
        if (value > strength[best[team / 16]]) best[team / 16] = team;
    }
    printf("%d\r\n", best[strength[best[0]] > strength[best[1]]] + 1);
    return 0;
}
