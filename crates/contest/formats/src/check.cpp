// Compares an output with the answer, word by word. It needs no testlib.h.
//
// Polygon, Codeforces and ejudge: check INPUT OUTPUT ANSWER, and the exit code is the verdict.
// CMS, which defines CMS:         check INPUT ANSWER OUTPUT, and it prints the score.
#include <cctype>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <string>

// The absolute or relative error that a number may have. If it is negative, numbers are text.
static const double TOLERANCE = -1;
static const bool IGNORES_CASE = false;

enum Verdict { RIGHT = 0, WRONG = 1, OUR_FAULT = 3 };

static bool is_number(const std::string &word, double &value) {
    char *end;
    value = std::strtod(word.c_str(), &end);
    return !word.empty() && !*end && std::isfinite(value) && word.find_first_of("xX") == word.npos;
}

static bool matches(std::string expected, std::string found) {
    double right, given;
    if (TOLERANCE >= 0 && is_number(expected, right) && is_number(found, given))
        return std::fabs(right - given) <= TOLERANCE * std::fmax(1, std::fabs(right)) + 1e-15;
    for (std::string *word : {&expected, &found})
        for (char &letter : *word)
            if (IGNORES_CASE) letter = std::tolower(static_cast<unsigned char>(letter));
    return expected == found;
}

static int report(Verdict verdict, const std::string &message) {
    std::cerr << message << "\n";
#ifdef CMS
    if (verdict != OUR_FAULT) {
        std::cout << (verdict == RIGHT ? "1.0" : "0.0") << "\n";
        return 0;
    }
#endif
    return verdict;
}

int main(int count, char **arguments) {
    if (count < 4) return report(OUR_FAULT, "FAIL expected three file names");
#ifdef CMS
    std::ifstream answer(arguments[2]), output(arguments[3]);
#else
    std::ifstream output(arguments[2]), answer(arguments[3]);
#endif
    if (!answer) return report(OUR_FAULT, "FAIL cannot read the answer");
    for (long number = 1;; number++) {
        std::string expected, found;
        answer >> expected;
        output >> found;
        // Some judges show the message to the contestant, so it never holds the answer.
        if (!matches(expected, found)) return report(WRONG, "wrong answer at word " + std::to_string(number));
        if (expected.empty()) return report(RIGHT, "ok");
    }
}
