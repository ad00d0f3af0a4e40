//! Every language, and the habits that go with each. The tests of all but Rust need a compiler, so
//! they are ignored unless asked for, as `.ci/run` does.

use serde_json::Value;

use crate::harness::*;

/// A right solution of `runner-up`. It recurses 400 000 deep, and prints nothing without
/// `ONLINE_JUDGE`.
fn right_program(extension: &str) -> String {
    own_file(&format!("tests/programs/runner_up.{extension}"))
}

#[track_caller]
fn judge_source(problem: &str, file: &str, source: impl AsRef<[u8]>, verdict: &str) -> Value {
    let dir = TestDir::new(&[]);
    dir.put(file, source);
    dir.judge(&format!("{problem} '{file}' --time-limit 30"), verdict)
}

/// A name as Notepad may leave it. `.C` would mean C++, so that extension stays in lower case.
fn awkward_file_name(extension: &str) -> String {
    let extension = if extension == "c" { "c".into() } else { extension.to_uppercase() };
    format!("моё решение.{extension}.txt")
}

#[track_caller]
fn assert_right_program_is_accepted(extension: &str) {
    let file = awkward_file_name(extension);
    let report = judge_source("runner --samples", &file, right_program(extension), "AC");
    assert_empty(&report["findings"]);
    assert_eq!(report.get("caveat"), None);
}

#[track_caller]
fn assert_endless_recursion_is_named(extension: &str) {
    let source = edited(&right_program(extension), "400000", "-1");
    let report = judge_source("runner --samples", &awkward_file_name(extension), source, "RE");
    has(report, &["recursion"]);
}

#[track_caller]
fn assert_syntax_error_is_shown(extension: &str) {
    let source = format!(")(\n{}", right_program(extension));
    let report = judge_source("runner", &awkward_file_name(extension), source, "CE");
    assert!(!string(&report["compiler_messages"]).is_empty());
}

#[track_caller]
fn assert_overrun_gets_its_line(extension: &str) {
    let file = awkward_file_name(extension);
    let right = right_program(extension);
    let with_short_array = right.replace("(32)", "(31)").replace("[32]", "[31]");
    let dir = TestDir::new(&[(&file, &with_short_array)]);
    // The program may pass or fail by luck, so the verdict is not checked.
    let report = dir.json_report("judge", &format!("runner '{file}' --samples --time-limit 30"));
    // A comment that ends in "stores" marks the line that writes to the array.
    let index = right.lines().position(|line| line.ends_with(" stores")).unwrap();
    assert_eq!(faulty_lines(&report), [index + 1]);
}

/// A module of the same four tests for each extension. Its attributes go on every test.
macro_rules! language_tests {
    ($($(#[$attribute:meta])* $extension:ident,)*) => {$(
        mod $extension {
            #[test]
            $(#[$attribute])*
            fn a_right_program_is_accepted() {
                super::assert_right_program_is_accepted(stringify!($extension));
            }

            #[test]
            $(#[$attribute])*
            fn endless_recursion_is_named() {
                super::assert_endless_recursion_is_named(stringify!($extension));
            }

            #[test]
            $(#[$attribute])*
            fn a_syntax_error_is_shown() {
                super::assert_syntax_error_is_shown(stringify!($extension));
            }

            #[test]
            $(#[$attribute])*
            fn an_overrun_gets_its_line() {
                super::assert_overrun_gets_its_line(stringify!($extension));
            }
        }
    )*};
}

language_tests! {
    rs,
    #[ignore = "needs its compiler"] c,
    #[ignore = "needs its compiler"] cpp,
    #[ignore = "needs its compiler"] cs,
    #[ignore = "needs its compiler"] go,
    #[ignore = "needs its compiler"] java,
    #[ignore = "needs its compiler"] js,
    #[ignore = "needs its compiler"] pas,
    #[ignore = "needs its compiler"] py,
}

#[test]
fn rust_may_use_edition_2024() {
    let let_chain = "fn main() { if let [x] = [1] && x > 1 { return; }";
    let source = edited(&right_program("rs"), "fn main() {", let_chain);
    judge_source("runner --samples", "edition-2024.rs", source, "AC");
}

#[test]
#[ignore = "needs PyPy"]
fn pypy_runs_only_when_asked_for() {
    let source = "import __pypy__\n".to_string() + &edited(&right_program("py"), "400000", "9");
    judge_source("runner --samples", "a.py3", &source, "RE");
    judge_source("runner --samples --pypy", "a.py3", &source, "AC");
}

#[test]
#[ignore = "needs Java"]
fn only_javas_live_data_counts_as_memory() {
    let garbage = "int[][] kept = new int[40][]; for (int i = 0; i < 800; i++) kept[i % 40] = new int[250000];";
    for (allocation, verdict) in [
        (garbage, "AC"),
        ("byte[] all = new byte[180 << 20];", "AC"),
        ("byte[] all = new byte[300 << 20];", "MLE"),
    ] {
        let source =
            edited(&right_program("java"), "Scanner input", &format!("{allocation} Scanner input"));
        judge_source("runner --samples", "a.java", source, verdict);
    }
}

#[track_caller]
fn compiler_messages(file: &str, source: Vec<u8>) -> String {
    string(&judge_source("runner", file, source, "CE")["compiler_messages"]).to_string()
}

#[test]
#[ignore = "needs C++ and Python"]
fn an_encoding_is_blamed_only_when_it_is_the_cause() {
    let cpp = format!("\u{feff}{}", right_program("cpp"));
    let in_utf16 = cpp.encode_utf16().flat_map(u16::to_le_bytes).collect();
    has(compiler_messages("a.cpp", in_utf16), &["UTF-16"]);

    let comment_in_1251: &[u8] = b"\xF0\xE5\xF8\xE5\xED\xE8\xE5\n";
    let python = [b"\n\n# ", comment_in_1251, right_program("py").as_bytes()].concat();
    has(compiler_messages("a.py", python), &["windows-1251"]);

    let with_syntax_error = [b"// ", comment_in_1251, b"int main() { oops }"].concat();
    lacks(compiler_messages("a.cpp", with_syntax_error), &["1251"]);
}

/// A solution of `stepan-pens` whose `day`, on line 6, overflows.
const PENS_IN_32_BITS: &str = "#include <iostream>\nint main() { int n, ink, best = 2147483647, answer = 1; std::cin >> n;
        for (int pen = 0; pen < n; pen++) { std::cin >> ink; int paying[7], cost = 0;
            for (int turn = 0; turn < 7; turn++) if ((pen + turn * n) % 7 != 6) paying[cost++] = turn;
            if (cost == 0) continue;
            int day = pen + ((ink - 1) / cost * 7 + paying[(ink - 1) % cost]) * n;
            if (day < best) best = day, answer = pen + 1; }
        std::cout << answer; }";

#[test]
#[ignore = "needs C++"]
fn overflow_is_named_however_it_wraps() {
    let report = judge_source("pens", "a.cpp", PENS_IN_32_BITS, "WA");
    assert_eq!(likely_mistakes(&report), ["day-in-32-bits"]);
    assert_eq!(faulty_lines(&report), [6]);
}

#[test]
#[ignore = "needs C++"]
fn a_small_infinity_is_not_taken_for_an_overflow() {
    // This program fails on large inputs too, but nothing in it overflows.
    let source = edited(PENS_IN_32_BITS, "int n,", "long long n,");
    let source = edited(&source, "int day", "long long day");
    let report = judge_source("pens", "a.cpp", source, "WA");
    assert_eq!(likely_mistakes(&report), ["infinity-too-small"]);
    assert_empty(&report["findings"]);
    has(&report["fails_when"][0], &["day"]);
}

const RIGHT_OSCAR: &str = "#include <bits/stdc++.h>\nusing namespace std; set<int> leaders;
        void cut(string s, long long k, vector<long long> c) {
            if (c.size() == 5) { auto top = max_element(c.begin(), c.end());
                if (s.empty() && k == 0) leaders.insert(count(top, c.end(), *top) > 1 ? -1 : top - c.begin() + 1);
                return; }
            for (size_t n = 1; n <= s.size() && n <= 9 && s[0] != '0'; n++) {
                auto d = c; d.push_back(stoll(s.substr(0, n))); cut(s.substr(n), k - d.back(), d); } }
        int main() { long long k; string s; cin >> k >> s; cut(s, k, {}); cout << (leaders.size() == 1 ? *leaders.begin() : -1); }";

#[test]
#[ignore = "needs C++"]
fn a_piece_too_long_for_stoll_is_named() {
    let report = judge_source("oscar", "a.cpp", edited(RIGHT_OSCAR, " && n <= 9", ""), "RE");
    assert_eq!(likely_mistakes(&report), ["long-piece-throws"]);
}

#[test]
#[ignore = "needs C++"]
fn reading_all_digits_as_one_number_is_named() {
    let source = edited(RIGHT_OSCAR, "string s; cin", "long long s; cin");
    let source = edited(&source, "cut(s, k", "cut(to_string(s), k");
    let report = judge_source("oscar", "a.cpp", source, "WA");
    assert_eq!(likely_mistakes(&report), ["digits-in-64-bits"]);
}

#[test]
#[ignore = "needs C++"]
fn an_unset_variable_is_found() {
    let reads_unset = "int unset;\nint best[2] = {descend(0) + unset % 1000 / 2000, 16};\n\
        if (unset == 7) return 1;";
    let source = edited(&right_program("cpp"), "int best[2] = {descend(400000), 16};", reads_unset);
    assert_eq!(faulty_lines(&judge_source("runner --samples", "a.cpp", source, "AC")).len(), 1);
}
