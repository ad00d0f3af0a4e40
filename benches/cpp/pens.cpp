// The formula of stepan-pens in C++. With -DFREAD it reads through an unchecked
// fread loop; otherwise through cin, with synchronisation off.
#include <cstdint>
#include <cstdio>

#ifdef FREAD
static char buffer[1 << 16];
static const char *next_byte = buffer, *buffer_end = buffer;

static inline int read_byte() {
    if (next_byte == buffer_end) {
        next_byte = buffer;
        buffer_end = buffer + std::fread(buffer, 1, sizeof buffer, stdin);
        if (next_byte == buffer_end) return 0;
    }
    return *next_byte++;
}

static inline uint64_t read_number() {
    int c = read_byte();
    while (c && c < '0') c = read_byte();
    uint64_t value = 0;
    for (; c >= '0'; c = read_byte()) value = value * 10 + (c - '0');
    return value;
}
#else
#include <iostream>

static inline uint64_t read_number() {
    uint64_t value;
    std::cin >> value;
    return value;
}
#endif

int main() {
#ifndef FREAD
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
#endif
    const uint64_t pens = read_number();
    uint64_t least[7], index[7] = {};
    for (uint64_t &ink : least) ink = UINT64_MAX;
    for (uint64_t i = 0, c = 0; i < pens; i++, c = c == 6 ? 0 : c + 1) {
        const uint64_t ink = read_number();
        if (ink < least[c]) least[c] = ink, index[c] = i;
    }
    uint64_t first_day = UINT64_MAX, first_pen = 0;
    for (uint64_t c = 0; c < 7 && c < pens; c++) {
        uint64_t paying[7], cost = 0;
        for (uint64_t turn = 0; turn < 7; turn++)
            if ((index[c] + turn * pens) % 7 != 6) paying[cost++] = turn;
        if (cost == 0) continue;
        const uint64_t turn = (least[c] - 1) / cost * 7 + paying[(least[c] - 1) % cost];
        const uint64_t day = index[c] + turn * pens;
        if (day < first_day) first_day = day, first_pen = index[c] + 1;
    }
    std::printf("%llu\n", static_cast<unsigned long long>(first_pen));
}
