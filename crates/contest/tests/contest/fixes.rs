//! The line to change: by one small change, or by where the time ran out.

use std::fs;

use serde_json::{Value, json};

use crate::harness::*;

/// The task is to count the numbers from 1 to n.
fn counting(tests: u32, file: &str, source: &str) -> TestDir {
    TestDir::echoes(PLAIN, 1..=tests, &[(file, source)])
}

// Each loops on line 3, and stops one short.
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

fn search(dir: &TestDir, file: &str) -> Value {
    dir.report("judge", &format!("./p {file} --search 600"))
}

fn is_put_right(file: &str, source: &str) {
    let dir = counting(12, file, source);
    let report = search(&dir, file);
    assert_eq!(report["fix"], json!({ "line": 3, "from": "<", "to": "<=" }), "{file}");
    assert!(report["findings"][0]["line"] == 3 && dir.read(file) == source);
}

#[test]
fn a_change_is_shown_only_when_asked_and_only_with_enough_tests() {
    let (dir, line) = (counting(12, "a.rs", RUST), "judge ./p a.rs --search 600");
    assert!(dir.run(line, 1).ends_with("One small change on line 3 makes all 12 tests pass.\n"));
    let line = &format!("{line} --reveal");
    dir.says(line, 1, &["while i <= n"]);
    let with_few = counting(3, "a.rs", RUST).says(line, 1, &["No small change was looked for"]);
    assert!(!with_few.contains("i <= n"));
}

#[test]
#[ignore = "needs C, Python and Landlock"]
fn a_copy_gives_no_false_fix_and_does_no_harm() {
    // The fault is in the module, so no change to the program's own spacing or constants cures it.
    let source = "try: from debug import log\nexcept ImportError: log = id\nn = int(input())\nlog(n)\nprint(n)\n";
    let dir = counting(12, "a.py", source);
    dir.put("debug.py", "log = print");
    let fix = &search(&dir, "a.py")["fix"];
    assert!(fix["line"] == 4 || fix["line"] == 5, "{fix}");

    // It is wrong only where it lies, as a copy in another folder would not show.
    dir.put("b.py", "import os\nprint(int(input()) + os.path.exists(__file__ + '.on'))");
    dir.put("b.py.on", "");
    let report = search(&dir, "b.py");
    assert!(report["fix"].is_null(), "{report}");
    has(&report["search_note"], &["unchanged copy"]);

    // It prints a word in Windows-1251 that a copy in UTF-8 would get right.
    (1..=12).for_each(|n| dir.put(&format!("p/{n}.ans"), format!("ответ {n}")));
    dir.put("a.c", b"#include <stdio.h>\nint main() { int n = 0; scanf(\"%d\", &n); printf(\"\xee\xf2\xe2\xe5\xf2 %d\", n); }");
    assert!(search(&dir, "a.c")["fix"].is_null());

    let harms = format!("LOCAL = False\nif LOCAL: open({:?}, 'w')\nprint(7)", dir.path("notes"));
    dir.write(&[("notes", "mine"), ("c.py", &harms)]);
    assert!(search(&dir, "c.py")["fix"].is_null() && dir.read("notes") == "mine");
}

#[test]
#[ignore = "needs C"]
fn an_array_that_is_overrun_gets_its_line_and_a_larger_size() {
    let c = "#include <stdio.h>\nint a[200];\nint main() { int n, count = 0; scanf(\"%d\", &n);
        for (int i = 0; i < n; i++) a[i * i * i * i * i] = 1;
        for (int i = 0; i < n; i++) count += a[i * i * i * i * i];\nprintf(\"%d\", count); }";
    let report = search(&counting(12, "a.c", c), "a.c");
    assert_eq!(report["findings"][0]["line"], 4, "{report}");
    assert_eq!(report["fix"], json!({ "line": 2, "from": "200", "to": "200000" }));
}

#[test]
#[ignore = "needs C and Python"]
fn a_finding_says_where_it_was_seen() {
    let c = "#include <stdio.h>\nint main() { int n, a[2]; scanf(\"%d\", &n);
        volatile int big = 2147483647, more = big + n;
        if (a[0] = n > 5) n = 0;
        if (n == \"7\") n = 1;
        if (n > 99) scanf(\"%d\", n);\nprintf(\"%d\", n); }";
    let dir = counting(12, "a.c", c);
    let found = &dir.judge("./p a.c", "WA")["findings"];
    assert_eq!(each(found, "line"), [4, 5, 6, 3], "{found}");
    assert!(
        found[0]["test"].is_null() && found[3]["test"] == "6" && found[3]["side_remark"] == true
    );

    dir.put("a.py", "import threading\ndef main():\n n = int(input())\n print(n // (n - 2) * 0 + n)\nthreading.Thread(target=main).start()");
    let one = &dir.judge("./p a.py", "WA")["findings"][0];
    assert!(one["line"] == 4 && one["test"] == "2" && one["on_counterexample"] == true, "{one}");
}

#[test]
#[ignore = "needs their compilers"]
fn other_languages_get_the_change_and_the_line_of_an_endless_loop() {
    for (file, source) in
        [("a.cpp", CPP), ("a.c", C), ("a.py", PYTHON), ("a.pas", PASCAL), ("a.java", JAVA)]
    {
        is_put_right(file, source);
        let dir = counting(1, file, &source.replace("i += 1", "i += 0").replace("i < n", "i <= n"));
        let report = dir.judge(&format!("./p {file} --time-limit 1"), "TLE");
        assert!(
            report["findings"][0]["line"] == 3 && report["counterexample"]["stderr"] == "",
            "{report}"
        );
    }
    // Copies of this one would not fit together. Filling a much larger vector takes a CPU time that
    // varies too widely on a busy machine.
    is_put_right("a.cpp", &CPP.replace("int main", "std::vector<char> big(8000000); int main"));
}

#[test]
#[ignore = "needs C, C++ and Java"]
fn many_changes_share_one_build() {
    // Each adds the wrong variable, and dozens of other changes are tried before that one.
    let body =
        "for (int i = 1; i <= n; i++) { int unit = i - (i - 1); step = i * n + 7; count += step; }";
    let cpp = "#include <iostream>\n#define int long long\nint n, step, count;\nsigned main() { std::cin >> n; BODY std::cout << count; }";
    let java = "class A { public static void main(String[] a) { int step, count = 0;
        int n = new java.util.Scanner(System.in).nextInt(); BODY System.out.println(count); } }";
    let c = "#include <stdio.h>\nint n, step, count;\nint main() { scanf(\"%d\", &n); BODY printf(\"%d\", count); }";
    // Built one by one, the changes would use up these budgets.
    for (file, frame, budget) in [("a.c", c, 4), ("a.cpp", cpp, 20), ("a.java", java, 40)] {
        let dir = counting(12, file, &frame.replace("BODY", body));
        let report = dir.judge(&format!("./p {file} --search {budget}"), "WA");
        assert!(report["fix"].is_object(), "{file}: {report}");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_change_is_told_in_words_and_a_surplus_is_a_pattern() {
    let indented = "count = 0\nfor i in range(int(input())):\n    count += 1\n    print(count)\n";
    for (source, parts) in [
        (indented, ["on line 4 makes all 12 tests pass.", "Indent this line less"]),
        ("print(input())\nprint('done')\n", ["the right answer, and then more", "line 2"]),
    ] {
        counting(12, "a.py", source).says("judge ./p a.py --search 600 --reveal", 1, &parts);
    }
}

#[test]
#[ignore = "needs C++"]
fn a_damaged_or_unwritable_cache_of_headers_changes_nothing() {
    let dir =
        counting(1, "a.cpp", &CPP.replace("i < n", "i <= n").replace("count++", "count += 1"));
    let status =
        |cache| dir.finish(dir.command("judge ./p a.cpp").env("XDG_CACHE_HOME", dir.path(cache))).0;
    assert_eq!([status("a.cpp"), status("cache")], [0, 0]);
    let kept = dir.path("cache/contest/headers").read_dir().unwrap().next().unwrap().unwrap();
    let header = kept.path().join("bits/stdc++.h.gch");
    fs::File::options().write(true).open(&header).unwrap().set_len(1 << 20).unwrap();
    assert!(status("cache") == 0 && header.metadata().unwrap().len() > 1 << 20);
}
