// Compares an output with the answer, word by word. It needs no testlib.h, but is called in the
// same way: check INPUT OUTPUT ANSWER, and the exit code is the verdict.
#include <cctype>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <string>

// With a tolerance, a number is right if it is within either error. Without one, it is text.
static const bool HAS_TOLERANCE = false;
static const double ABSOLUTE_ERROR = 0;
static const double RELATIVE_ERROR = 0;
static const bool IGNORES_CASE = false;
// Whether lines and spaces have to match too, except at the end of a line and of the text.
static const bool SPACES_COUNT = false;
// An interactor's log is compared with the answer only if neither is empty.
static const bool COMPARES_LOGS = false;

enum Verdict { RIGHT = 0, WRONG = 1, JURY_FAULT = 3 };

struct Word {
    // The line ends before the word, and the spaces that follow the last of them.
    long line_ends = 0;
    std::string indent;
    // It is empty at the end of the file.
    std::string text;
};

static Word next_word(std::istream &file) {
    Word word;
    while (std::isspace(file.peek())) {
        char space = static_cast<char>(file.get());
        word.indent += space;
        if (space == '\n') {
            word.line_ends++;
            word.indent.clear();
        }
    }
    file >> word.text;
    return word;
}

static bool is_number(const std::string &word, double &value) {
    char *end;
    value = std::strtod(word.c_str(), &end);
    return !word.empty() && !*end && std::isfinite(value) && word.find_first_of("xX") == word.npos;
}

// Unicode keeps the small Russian letters 32 or 80 places after the capitals, and the further
// Kazakh ones in pairs that start at an even place.
static int small_cyrillic(int letter) {
    if (letter >= 0x400 && letter < 0x410) return letter + 80;
    if (letter >= 0x410 && letter < 0x430) return letter + 32;
    if ((letter >= 0x48a && letter < 0x4c0) || (letter >= 0x4d0 && letter < 0x500)) return letter | 1;
    return letter;
}

// Latin and Cyrillic letters in UTF-8, where a Cyrillic one is the two bytes 110100xx 10xxxxxx.
static std::string in_small_letters(std::string word) {
    for (size_t at = 0; at < word.size(); at++) {
        int first = static_cast<unsigned char>(word[at]);
        if (first >> 2 == 0x34 && at + 1 < word.size()) {
            int letter = small_cyrillic((first & 0x1f) << 6 | (word[at + 1] & 0x3f));
            word[at] = static_cast<char>(0xc0 | letter >> 6);
            word[++at] = static_cast<char>(0x80 | (letter & 0x3f));
        } else {
            word[at] = static_cast<char>(std::tolower(first));
        }
    }
    return word;
}

static bool matches(const Word &expected, const Word &found) {
    bool is_spaced_alike = expected.line_ends == found.line_ends && expected.indent == found.indent;
    if (SPACES_COUNT && !expected.text.empty() && !is_spaced_alike) return false;
    double right, given;
    if (HAS_TOLERANCE && is_number(expected.text, right) && is_number(found.text, given))
        return std::fabs(right - given) <= std::fmax(ABSOLUTE_ERROR, RELATIVE_ERROR * std::fabs(right)) + 1e-15;
    if (IGNORES_CASE) return in_small_letters(expected.text) == in_small_letters(found.text);
    return expected.text == found.text;
}

static int report(Verdict verdict, const std::string &message) {
    std::cerr << message << "\n";
    return verdict;
}

int main(int count, char **arguments) {
    if (count < 4) return report(JURY_FAULT, "FAIL expected three file names");
    std::ifstream output(arguments[2]), answer(arguments[3]);
    if (!answer) return report(JURY_FAULT, "FAIL cannot read the answer");
    // An output may start with a byte-order mark.
    char start[3] = {};
    if (!output.read(start, 3) || std::string(start, 3) != "\xef\xbb\xbf") {
        output.clear();
        output.seekg(0);
    }
    for (long number = 1;; number++) {
        Word expected = next_word(answer), found = next_word(output);
        if (COMPARES_LOGS && number == 1 && (expected.text.empty() || found.text.empty())) return report(RIGHT, "ok");
        // Some judges show the message to the contestant, so it never holds the answer.
        if (!matches(expected, found)) return report(WRONG, "wrong answer at word " + std::to_string(number));
        if (expected.text.empty()) return report(RIGHT, "ok");
    }
}
