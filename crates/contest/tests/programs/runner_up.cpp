#include <iostream>
#include <vector>

static int descend(int depth) {
    volatile int frame[4] = {depth};
    return depth == 0 ? 0 : descend(depth - 1) + frame[1];
}

int main() {
#ifdef ONLINE_JUDGE
    std::vector<int> strength(32);
#endif
    int best[2] = {descend(400000), 16};
    for (int team = 0; team < 32; team++) {
        std::cin >> strength[team]; // stores
        if (strength[team] > strength[best[team / 16]]) best[team / 16] = team;
    }
    std::cout << best[strength[best[0]] > strength[best[1]]] + 1;
}
