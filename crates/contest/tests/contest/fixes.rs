//! The search for one small change that fixes a program, and the faulty lines that are reported.

use std::fs;

use serde_json::{Value, json};

use crate::harness::*;

/// The task is to count the numbers from 1 to n.
fn counting_problem(test_count: u32, file: &str, source: &str) -> TestDir {
    TestDir::with_echo_tests(PLAIN_PATHS, 1..=test_count, &[(file, source)])
}

// Each of these programs loops on line 3, and stops one short.
const RUST: &str = "fn main() { let mut i = 1; let mut count = 0;
    let n: u32 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();
    while i < n { i += 1; count += 1 }\nprintln!(\"{count}\") }";
const CPP: &str = "#include <bits/stdc++.h>\nint main() { unsigned n, count = 0; std::cin >> n;
    for (volatile unsigned i = 1; i < n; i += 1) count++;\nstd::cout << count; }";
const C: &str = "#include <stdio.h>\nint main() { unsigned n, count = 0; scanf(\"%u\", &n);
    for (volatile unsigned i = 1; i < n; i += 1) count++;\nprintf(\"%u\", count); }";
const PYTHON: &str = "n = int(input())\ni, c = 1, 0\nwhile i < n: i += 1; c += 1\nprint(c)";
const PASCAL: &str = "var n, i, count: int64;\nbegin read(n); i := 1; count := 0;
    while i < n do begin i += 1; count += 1 end;\nwrite(count) end.";
const JAVA: &str = "class A { public static void main(String[] a) {
    long n = new java.util.Scanner(System.in).nextLong(), count = 0;
    for (long i = 1; i < n; i += 1) count++;\nSystem.out.println(count); } }";
const OTHER_LANGUAGES: [(&str, &str); 5] =
    [("a.cpp", CPP), ("a.c", C), ("a.py", PYTHON), ("a.pas", PASCAL), ("a.java", JAVA)];

/// The report on a program that builds but gives a wrong answer, with ample time for the search.
#[track_caller]
fn search_for_fix(dir: &TestDir, file: &str) -> Value {
    dir.judge(&format!("./p {file} --search 600"), "WA")
}

#[track_caller]
fn assert_loop_bound_is_fixed(file: &str, source: &str) {
    let dir = counting_problem(12, file, source);
    let report = search_for_fix(&dir, file);
    assert_eq!(report["fix"], json!({ "line": 3, "from": "<", "to": "<=" }), "{file}");
    assert_eq!(report["findings"][0]["line"], 3, "{file}");
    assert_eq!(dir.read(file), source);
}

#[test]
fn a_change_is_shown_only_when_asked() {
    let dir = counting_problem(12, "a.rs", RUST);
    let screen = dir.run("judge ./p a.rs --search 600", 1);
    assert!(screen.ends_with("One small change on line 3 makes all 12 tests pass.\n"), "{screen}");
    dir.says("judge ./p a.rs --search 600 --reveal", 1, &["while i <= n"]);
}

#[test]
fn no_change_is_looked_for_with_too_few_tests() {
    let dir = counting_problem(3, "a.rs", RUST);
    let line = "judge ./p a.rs --search 600 --reveal";
    lacks(dir.says(line, 1, &["No small change was looked for"]), &["i <= n"]);
}

#[test]
#[ignore = "needs C, Python and Landlock"]
fn a_changed_copy_imports_the_programs_own_modules() {
    // The fault is in the module, so no change to the program's own spacing or constants cures it.
    let source = "try: from debug import log\nexcept ImportError: log = id\nn = int(input())\nlog(n)\nprint(n)\n";
    let dir = counting_problem(12, "a.py", source);
    dir.put("debug.py", "log = print");
    let fix = &search_for_fix(&dir, "a.py")["fix"];
    assert!(fix["line"] == 4 || fix["line"] == 5, "{fix}");
}

#[test]
#[ignore = "needs C, Python and Landlock"]
fn no_fix_is_offered_if_an_unchanged_copy_passes() {
    // The program is wrong only in its own folder, so any copy elsewhere would pass.
    let source = "import os\nprint(int(input()) + os.path.exists(__file__ + '.on'))";
    let dir = counting_problem(12, "a.py", source);
    dir.put("a.py.on", "");
    let report = search_for_fix(&dir, "a.py");
    assert_eq!(report.get("fix"), None, "{report}");
    has(&report["search_note"], &["unchanged copy"]);
}

/// A C program in Windows-1251 that prints a Russian word and `number`. The answers are in UTF-8.
fn program_in_windows_1251(number: &str) -> TestDir {
    let dir = TestDir::with_echo_tests(PLAIN_PATHS, 1..=12, &[]);
    for test in 1..=12 {
        dir.put(&format!("p/{test}.ans"), format!("ответ {test}"));
    }
    let start: &[u8] = b"#include <stdio.h>\nint main() { int n = 0; scanf(\"%d\", &n);\n\
        printf(\"\xee\xf2\xe2\xe5\xf2 %d\", ";
    dir.put("a.c", [start, number.as_bytes(), b"); }"].concat());
    dir
}

#[test]
#[ignore = "needs C, Python and Landlock"]
fn a_right_program_in_windows_1251_needs_no_fix() {
    let report = program_in_windows_1251("n").judge("./p a.c --search 600", "AC");
    assert_eq!(report.get("fix"), None, "{report}");
}

#[test]
#[ignore = "needs C, Python and Landlock"]
fn a_wrong_program_in_windows_1251_gets_its_fix() {
    let report = search_for_fix(&program_in_windows_1251("n + 1"), "a.c");
    assert_eq!(report["fix"]["line"], 3, "{report}");
}

#[test]
#[ignore = "needs C, Python and Landlock"]
fn a_changed_copy_cannot_harm_the_users_files() {
    let dir = TestDir::with_echo_tests(PLAIN_PATHS, 1..=12, &[("notes", "mine")]);
    let notes = dir.path("notes");
    dir.put("a.py", format!("LOCAL = False\nif LOCAL: open({notes:?}, 'w')\nprint(7)"));
    let report = search_for_fix(&dir, "a.py");
    assert_eq!(report.get("fix"), None, "{report}");
    assert_eq!(report.get("search_note"), None, "the search did not run to its end");
    assert_eq!(dir.read("notes"), "mine");
}

#[test]
#[ignore = "needs C"]
fn an_overrun_leads_to_a_larger_array() {
    let c = "#include <stdio.h>\nint a[200];\nint main() { int n, count = 0; scanf(\"%d\", &n);
        for (int i = 0; i < n; i++) a[i * i * i * i * i] = 1;
        for (int i = 0; i < n; i++) count += a[i * i * i * i * i];\nprintf(\"%d\", count); }";
    // What an overrun does is a matter of luck, so the verdict is not checked.
    let report = counting_problem(12, "a.c", c).json_report("judge", "./p a.c --search 600");
    assert_eq!(report["findings"][0]["line"], 4, "{report}");
    assert_eq!(report["fix"], json!({ "line": 2, "from": "200", "to": "200000" }));
}

#[test]
#[ignore = "needs C and Python"]
fn an_overflow_on_passing_tests_is_a_side_remark_after_the_warnings() {
    let c = "#include <stdio.h>\nint main() { int n, a[2]; scanf(\"%d\", &n);
        volatile int big = 2147483647, more = big + n;
        if (a[0] = n > 5) n = 0;
        if (n == \"7\") n = 1;
        if (n > 99) scanf(\"%d\", n);\nprintf(\"%d\", n); }";
    let report = counting_problem(12, "a.c", c).judge("./p a.c", "WA");
    assert_eq!(faulty_lines(&report), [4, 5, 6, 3], "{report}");
    let warning = &report["findings"][0];
    assert_eq!(warning.get("test"), None);
    let overflow = &report["findings"][3];
    assert_eq!(overflow["test"], "6");
    assert_eq!(overflow["side_remark"], true);
}

#[test]
#[ignore = "needs C and Python"]
fn a_crash_in_a_thread_says_on_which_test_it_was_seen() {
    let source = "import threading\ndef main():\n n = int(input())\n print(n // (n - 2) * 0 + n)\n\
        threading.Thread(target=main).start()";
    let report = counting_problem(12, "a.py", source).judge("./p a.py", "WA");
    let finding = &report["findings"][0];
    assert_eq!(finding["line"], 4);
    assert_eq!(finding["test"], "2");
    assert_eq!(finding["on_counterexample"], true);
}

#[test]
#[ignore = "needs their compilers"]
fn other_languages_get_the_change() {
    for (file, source) in OTHER_LANGUAGES {
        assert_loop_bound_is_fixed(file, source);
    }
}

#[test]
#[ignore = "needs their compilers"]
fn other_languages_get_the_line_of_an_endless_loop() {
    for (file, source) in OTHER_LANGUAGES {
        let endless = edited(&edited(source, "i += 1", "i += 0"), "i < n", "i <= n");
        let dir = counting_problem(1, file, &endless);
        let report = dir.judge(&format!("./p {file} --time-limit 1"), "TLE");
        assert_eq!(report["findings"][0]["line"], 3, "{report}");
        assert_eq!(report["counterexample"]["stderr"], "", "{report}");
    }
}

#[test]
#[ignore = "needs their compilers"]
fn a_program_too_large_to_share_a_build_gets_the_change() {
    // Copies of this vector would not fit in memory together. Filling a much larger one takes a CPU
    // time that varies too widely on a busy machine.
    let source = edited(CPP, "int main", "std::vector<char> big(8000000); int main");
    assert_loop_bound_is_fixed("a.cpp", &source);
}

#[test]
#[ignore = "needs C, C++ and Java"]
fn many_changes_share_one_build() {
    // The loop adds the wrong variable, and dozens of other changes are tried before that one.
    let body =
        "for (int i = 1; i <= n; i++) { int unit = i - (i - 1); step = i * n + 7; count += step; }";
    let cpp = "#include <iostream>\n#define int long long\nint n, step, count;\nsigned main() { std::cin >> n; BODY std::cout << count; }";
    let java = "class A { public static void main(String[] a) { int step, count = 0;
        int n = new java.util.Scanner(System.in).nextInt(); BODY System.out.println(count); } }";
    let c = "#include <stdio.h>\nint n, step, count;\nint main() { scanf(\"%d\", &n); BODY printf(\"%d\", count); }";
    // Built one by one, the changes would use up these budgets.
    for (file, template, budget) in [("a.c", c, 4), ("a.cpp", cpp, 20), ("a.java", java, 40)] {
        let dir = counting_problem(12, file, &edited(template, "BODY", body));
        let report = dir.judge(&format!("./p {file} --search {budget}"), "WA");
        assert!(report["fix"].is_object(), "{file}: {report}");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_change_of_indentation_is_told_in_words() {
    let source = "count = 0\nfor i in range(int(input())):\n    count += 1\n    print(count)\n";
    let parts = ["on line 4 makes all 12 tests pass.", "Indent this line less"];
    counting_problem(12, "a.py", source).says("judge ./p a.py --search 600 --reveal", 1, &parts);
}

#[test]
#[ignore = "needs Python"]
fn surplus_output_is_traced_to_its_line() {
    let source = "print(input())\nprint('done')\n";
    let parts = ["the right answer, and then more", "line 2"];
    counting_problem(12, "a.py", source).says("judge ./p a.py --search 600 --reveal", 1, &parts);
}

fn right_cpp_program() -> TestDir {
    counting_problem(1, "a.cpp", &edited(CPP, "i < n", "i <= n"))
}

#[track_caller]
fn assert_accepted_with_cache(dir: &TestDir, cache: &str) {
    let mut judge = dir.command("judge ./p a.cpp");
    dir.execute(judge.env("XDG_CACHE_HOME", dir.path(cache))).with_status(0);
}

#[test]
#[ignore = "needs C++"]
fn an_unwritable_cache_of_headers_changes_nothing() {
    // No folder can be created under a file.
    assert_accepted_with_cache(&right_cpp_program(), "a.cpp");
}

#[test]
#[ignore = "needs C++"]
fn a_corrupted_precompiled_header_is_built_again() {
    const TRUNCATED_SIZE: u64 = 1 << 20;
    let dir = right_cpp_program();
    assert_accepted_with_cache(&dir, "cache");
    let entry = &dir.file_names("cache/contest/headers")[0];
    let header = dir.path(&format!("cache/contest/headers/{entry}/bits/stdc++.h.gch"));
    fs::File::options().write(true).open(&header).unwrap().set_len(TRUNCATED_SIZE).unwrap();
    assert_accepted_with_cache(&dir, "cache");
    assert!(header.metadata().unwrap().len() > TRUNCATED_SIZE);
}
