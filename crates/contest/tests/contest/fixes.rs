//! The line to change: by one small change, or by where the time ran out.

use std::fs;

use serde_json::{Value, json};

use crate::{Desk, text};

/// The task is to count the numbers from 1 to n.
fn desk(tests: u32, file: &str, source: &str) -> Desk {
    let desk = Desk::new();
    (1..=tests).for_each(|n| {
        desk.write(&[
            (&format!("p/{n}.in"), &format!("{n}\n")),
            (&format!("p/{n}.ans"), &n.to_string()),
        ])
    });
    desk.write(&[(file, source)]);
    desk
}

/// Each loops on line 3, and stops one short.
const PROGRAMS: [(&str, &str, &str); 6] = [
    (
        "a.rs",
        "fn main() { let mut i = 1; let mut count = 0;\nlet n: u32 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();\nwhile i < n { i += 1; count += 1 }\nprintln!(\"{count}\") }",
        "",
    ),
    (
        "a.cpp",
        "#include <bits/stdc++.h>\nint main() { unsigned n, count = 0; std::cin >> n;\nfor (volatile unsigned i = 1; i < n; i += 1) count++;\nstd::cout << count; }",
        "i += 1",
    ),
    (
        "a.c",
        "#include <stdio.h>\nint main() { unsigned n, count = 0; scanf(\"%u\", &n);\nfor (volatile unsigned i = 1; i < n; i += 1) count++;\nprintf(\"%u\", count); }",
        "i += 1",
    ),
    (
        "a.py",
        "n = int(input())\ni, count = 1, 0\nwhile i < n: i += 1; count += 1\nprint(count)",
        "i += 1",
    ),
    (
        "a.pas",
        "var n, i, count: int64;\nbegin read(n); i := 1; count := 0;\nwhile i < n do begin i += 1; count += 1 end;\nwrite(count) end.",
        "i += 1",
    ),
    (
        "a.java",
        "class A { public static void main(String[] a) {\nlong n = new java.util.Scanner(System.in).nextLong(), count = 0;\nfor (long i = 1; i < n; i += 1) count++;\nSystem.out.println(count); } }",
        "i += 1",
    ),
];

fn is_put_right(file: &str, source: &str) {
    let desk = desk(12, file, source);
    let report = desk.judge(&["./p", file, "--search", "600"], "WA");
    assert_eq!(
        (&report["fix"], &report["findings"][0]["line"]),
        (&json!({ "line": 3, "from": "<", "to": "<=" }), &json!(3)),
        "{file}"
    );
    assert_eq!(fs::read_to_string(desk.path(file)).unwrap(), source);
    cures(&desk, file, &report["fix"]);
}

/// Makes the change in the user's own file, wherever on its line it fits, and judges that again.
fn cures(desk: &Desk, file: &str, fix: &Value) {
    let source = fs::read(desk.path(file)).unwrap();
    let [from, to] = ["from", "to"].map(|key| fix[key].as_str().unwrap().as_bytes());
    let line_of = |at: usize| 1 + source[..at].iter().filter(|&&byte| byte == b'\n').count();
    let mut places = (0..source.len())
        .filter(|&at| source[at..].starts_with(from) && fix["line"] == line_of(at));
    let is_cured = places.any(|at| {
        fs::write(desk.path(file), [&source[..at], to, &source[at + from.len()..]].concat())
            .unwrap();
        let judge = ["judge", "./p", file, "--search", "0", "--time-limit", "30"];
        desk.command(&judge).output().unwrap().status.success()
    });
    assert!(is_cured, "{file}: {fix}");
}

#[test]
fn a_change_is_shown_only_when_asked_and_only_with_enough_tests() {
    let (file, source, _) = PROGRAMS[0];
    is_put_right(file, source);
    let print = |tests, flags: &[&str]| {
        let output = desk(tests, file, source)
            .run(&[&["judge", "./p", file, "--search", "600"], flags].concat(), 1);
        text(&output.stdout).to_string()
    };
    assert!(print(12, &[]).ends_with("One small change on line 3 makes all 12 tests pass.\n"));
    assert!(print(12, &["--reveal"]).contains("while i <= n"));
    let with_few = print(3, &["--reveal"]);
    assert!(with_few.contains("No small change was looked for") && !with_few.contains("i <= n"));
}

#[test]
#[ignore = "needs C, Python and Landlock"]
fn a_copy_gives_no_false_fix_and_does_no_harm() {
    let search = |desk: &Desk, file| desk.judge(&["./p", file, "--search", "600"], "WA");
    // The fault is in the module, so no change to the program's own spacing or constants cures it.
    let desk = desk(
        12,
        "a.py",
        "try:\n    from debug import log\nexcept ImportError:\n    log = id\nn = int(input())\nlog(n)\nprint(n)\n",
    );
    desk.write(&[("debug.py", "log = print")]);
    cures(&desk, "a.py", &search(&desk, "a.py")["fix"]);

    // It is wrong only where it lies, as a copy in another folder would not show.
    desk.write(&[
        ("b.py", "import os\nprint(int(input()) + os.path.exists(__file__ + '.on'))"),
        ("b.py.on", ""),
    ]);
    let report = search(&desk, "b.py");
    assert!(
        report["fix"].is_null() && report["search_note"].to_string().contains("unchanged copy"),
        "{report}"
    );

    // It prints a word in Windows-1251 that a copy in UTF-8 would get right.
    (1..=12).for_each(|n| desk.write(&[(&format!("p/{n}.ans"), &format!("ответ {n}"))]));
    let c = b"#include <stdio.h>\nint main() { int n = 0; scanf(\"%d\", &n); printf(\"\xee\xf2\xe2\xe5\xf2 %d\", n); }";
    fs::write(desk.path("a.c"), c).unwrap();
    assert!(search(&desk, "a.c")["fix"].is_null());

    let notes = desk.path("notes.txt");
    desk.write(&[
        ("notes.txt", "mine"),
        ("c.py", &format!("LOCAL = False\nif LOCAL: open({notes:?}, 'w')\nprint(7)")),
    ]);
    assert!(search(&desk, "c.py")["fix"].is_null());
    assert_eq!(fs::read_to_string(notes).unwrap(), "mine");
}

#[test]
#[ignore = "needs C"]
fn an_array_that_is_overrun_gets_its_line_and_a_larger_size() {
    let c = "#include <stdio.h>\nint a[200];\nint main() { int n, count = 0; scanf(\"%d\", &n);\n\
        for (int i = 0; i < n; i++) a[i * i * i * i * i] = 1;\n\
        for (int i = 0; i < n; i++) count += a[i * i * i * i * i];\n\
        printf(\"%d\", count); }";
    let desk = desk(12, "a.c", c);
    let report = desk.judge(&["./p", "a.c", "--search", "600"], "RE");
    assert_eq!(report["findings"][0]["line"], 4, "{report}");
    assert_eq!(report["fix"], json!({ "line": 2, "from": "200", "to": "200000" }));
    cures(&desk, "a.c", &report["fix"]);
}

#[test]
#[ignore = "needs C and Python"]
fn a_finding_says_where_it_was_seen() {
    let c = "#include <stdio.h>\nint main() { int n, a[2]; scanf(\"%d\", &n);\n\
        volatile int big = 2147483647, more = big + n;\n\
        if (a[0] = n > 5) n = 0;\n\
        if (n == \"7\") n = 1;\n\
        if (n > 99) scanf(\"%d\", n);\n\
        printf(\"%d\", n); }";
    let desk = desk(12, "a.c", c);
    let report = desk.judge(&["./p", "a.c"], "WA");
    let findings = report["findings"].as_array().unwrap();
    assert_eq!(Vec::from_iter(findings.iter().map(|one| &one["line"])), [4, 5, 6, 3], "{report}");
    assert!(
        findings[0]["test"].is_null()
            && findings[3]["test"] == "6"
            && findings[3]["side_remark"] == true
    );

    let python = "import threading\ndef main():\n    n = int(input())\n    print(n // (n - 2) * 0 + n)\nthreading.Thread(target=main).start()";
    desk.write(&[("a.py", python)]);
    let finding = &desk.judge(&["./p", "a.py"], "WA")["findings"][0];
    assert!(
        finding["line"] == 4 && finding["test"] == "2" && finding["on_counterexample"] == true,
        "{finding}"
    );
}

#[test]
#[ignore = "needs their compilers"]
fn other_languages_get_the_change_and_the_line_of_an_endless_loop() {
    for (file, source, step) in &PROGRAMS[1..] {
        is_put_right(file, source);
        let report = desk(2, file, &source.replace(step, "i += 0").replace("i < n", "i <= n"))
            .judge(&["./p", file, "--time-limit", "1"], "TLE");
        assert_eq!(
            (&report["findings"][0]["line"], &report["counterexample"]["stderr"]),
            (&json!(3), &json!("")),
            "{file}"
        );
    }
}

#[test]
#[ignore = "needs C, C++ and Java"]
fn many_changes_share_one_build() {
    // Each adds the wrong variable, and dozens of other changes are tried before that one.
    let body =
        "for (int i = 1; i <= n; i++) { int unit = i - (i - 1); step = i * n + 7; count += step; }";
    let cpp = "#include <iostream>\n#define int long long\nint n, step, count;\nsigned main() { std::cin >> n; BODY std::cout << count; }";
    let java = "class A { public static void main(String[] a) { int step, count = 0;\n\
        int n = new java.util.Scanner(System.in).nextInt(); BODY System.out.println(count); } }";
    let c = "#include <stdio.h>\nint n, step, count;\nint main() { scanf(\"%d\", &n); BODY printf(\"%d\", count); }";
    // Built one by one, the changes would use up these budgets.
    for (file, frame, budget) in [("a.c", c, "4"), ("a.cpp", cpp, "20"), ("a.java", java, "40")] {
        let desk = desk(12, file, &frame.replace("BODY", body));
        let report = desk.judge(&["./p", file, "--search", budget], "WA");
        assert!(report["fix"].is_object(), "{file}: {report}");
    }
}

#[test]
#[ignore = "needs C++"]
fn a_program_whose_copies_would_not_fit_together_is_built_alone() {
    let (file, source, _) = PROGRAMS[1];
    // Filling a much larger vector takes a CPU time that varies too widely on a busy machine.
    is_put_right(file, &source.replace("int main", "std::vector<char> big(8000000); int main"));
}

#[test]
#[ignore = "needs Python"]
fn a_wrong_indent_is_told_in_words_and_a_surplus_is_a_pattern() {
    let source = "count = 0\nfor i in range(int(input())):\n    count += 1\n    print(count)\n";
    let said = |source: &str| {
        let output = desk(12, "a.py", source)
            .run(&["judge", "./p", "a.py", "--search", "600", "--reveal"], 1);
        text(&output.stdout).to_string()
    };
    assert!(said(source).contains("on line 4 makes all 12 tests pass.\n    Indent this line less"));
    let surplus = said("print(input())\nprint('done')\n");
    assert!(
        surplus.contains("the right answer, and then more") && surplus.contains("line 2"),
        "{surplus}"
    );
}

#[test]
#[ignore = "needs C++"]
fn a_damaged_or_unwritable_cache_of_headers_changes_nothing() {
    let desk = desk(
        1,
        "a.cpp",
        &PROGRAMS[1].1.replace("i < n", "i <= n").replace("count++", "count += 1"),
    );
    let is_accepted = |cache: &str| {
        desk.command(&["judge", "./p", "a.cpp"])
            .env("XDG_CACHE_HOME", desk.path(cache))
            .output()
            .unwrap()
            .status
            .success()
    };
    assert!(is_accepted("a.cpp") && is_accepted("cache"));
    let headers: Vec<_> = fs::read_dir(desk.path("cache/contest/headers"))
        .unwrap()
        .map(|one| one.unwrap().path().join("bits/stdc++.h.gch"))
        .collect();
    fs::File::options().write(true).open(&headers[0]).unwrap().set_len(1 << 20).unwrap();
    assert!(is_accepted("cache") && headers[0].metadata().unwrap().len() > 1 << 20);
}
