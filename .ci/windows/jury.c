// An interactor for Kattis. It says "1 2", and wants their sum.
#include <stdio.h>

int main(void) {
    int sum;
    puts("1 2");
    fflush(stdout);
    return scanf("%d", &sum) == 1 && sum == 3 ? 42 : 43;
}
