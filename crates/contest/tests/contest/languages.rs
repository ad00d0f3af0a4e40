//! Every language, and the habits that go with each. All but Rust need their compiler, so
//! they are ignored unless asked for: `.ci/run` does.

use serde_json::Value;

use crate::harness::*;

/// Each of these recurses 400 000 deep, and prints nothing without `ONLINE_JUDGE`.
fn program(extension: &str) -> String {
    own_file(&format!("tests/programs/runner_up.{extension}"))
}

#[track_caller]
fn judge(problem: &str, file: &str, source: impl AsRef<[u8]>, verdict: &str) -> Value {
    let dir = TestDir::new(&[]);
    dir.put(file, source);
    dir.judge(&format!("{problem} '{file}' --time-limit 30"), verdict)
}

fn lines(report: &Value) -> Vec<Value> {
    each(&report["findings"], "line")
}

fn is_judged_fairly(extension: &str) {
    let right = program(extension);
    let file = format!("моё решение.{}.txt", extension.to_uppercase()).replace(".C.", ".c.");
    let report = judge("runner --samples", &file, &right, "AC");
    assert!(lines(&report).is_empty() && report["caveat"].is_null(), "{report}");
    has(judge("runner --samples", &file, right.replace("400000", "-1"), "RE"), &["recursion"]);
    assert!(judge("runner", &file, format!(")(\n{right}"), "CE")["compiler_messages"].is_string());

    // It may pass or fail by luck.
    let dir = TestDir::new(&[(&file, &right.replace("(32)", "(31)").replace("[32]", "[31]"))]);
    let report = dir.report("judge", &format!("runner '{file}' --samples --time-limit 30"));
    assert_eq!(
        lines(&report),
        [right.lines().position(|one| one.ends_with(" stores")).unwrap() + 1]
    );
}

#[test]
fn rust() {
    is_judged_fairly("rs");
    let chain =
        program("rs").replace("fn main() {", "fn main() { if let [x] = [1] && x > 1 { return; }");
    judge("runner --samples", "edition-2024.rs", chain, "AC");
}

macro_rules! others {
    ($($extension:ident),*) => {$(
        #[test]
        #[ignore = "needs its compiler"]
        fn $extension() {
            is_judged_fairly(stringify!($extension));
        }
    )*};
}
others!(c, cpp, cs, go, java, js, pas, py);

#[test]
#[ignore = "needs PyPy"]
fn pypy() {
    let source = "import __pypy__\n".to_string() + &program("py").replace("400000", "9");
    judge("runner --samples", "a.py3", &source, "RE");
    judge("runner --samples --pypy", "a.py3", &source, "AC");
}

#[test]
#[ignore = "needs Java"]
fn java_pays_for_its_data_alone() {
    let garbage = "int[][] kept = new int[40][]; for (int i = 0; i < 800; i++) kept[i % 40] = new int[250000];";
    for (first, verdict) in [
        (garbage, "AC"),
        ("byte[] all = new byte[180 << 20];", "AC"),
        ("byte[] all = new byte[300 << 20];", "MLE"),
    ] {
        let source = program("java").replace("Scanner input", &format!("{first} Scanner input"));
        judge("runner --samples", "a.java", source, verdict);
    }
}

#[test]
#[ignore = "needs C++ and Python"]
fn an_encoding_is_blamed_only_when_it_is_the_cause() {
    let says = |report: Value| report["compiler_messages"].to_string();
    let utf16: Vec<u8> =
        format!("\u{feff}{}", program("cpp")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(says(judge("runner", "a.cpp", utf16, "CE")).contains("UTF-16"));
    let comment = b"\xF0\xE5\xF8\xE5\xED\xE8\xE5\n";
    let python = [b"\n\n# ", &comment[..], program("py").as_bytes()].concat();
    assert!(says(judge("runner", "a.py", python, "CE")).contains("windows-1251"));
    let broken = [b"// ", &comment[..], b"int main() { oops }"].concat();
    assert!(!says(judge("runner", "a.cpp", broken, "CE")).contains("1251"));
}

#[test]
#[ignore = "needs C++"]
fn overflow_is_named_however_it_wraps() {
    let source = "#include <iostream>\nint main() { int n, ink, best = 2147483647, answer = 1; std::cin >> n;
        for (int pen = 0; pen < n; pen++) { std::cin >> ink; int paying[7], cost = 0;
            for (int turn = 0; turn < 7; turn++) if ((pen + turn * n) % 7 != 6) paying[cost++] = turn;
            if (cost == 0) continue;
            int day = pen + ((ink - 1) / cost * 7 + paying[(ink - 1) % cost]) * n;
            if (day < best) best = day, answer = pen + 1; }
        std::cout << answer; }";
    let report = judge("pens", "a.cpp", source, "WA");
    assert_eq!(each(&report["likely_mistakes"], "name"), ["day-in-32-bits"]);
    assert_eq!(lines(&report), [6]);
    // A small "infinity" fails on large inputs too, but nothing overflows.
    let look_alike = source.replace("int n,", "long long n,").replace("int day", "long long day");
    let report = judge("pens", "a.cpp", look_alike, "WA");
    assert_eq!(each(&report["likely_mistakes"], "name"), ["infinity-too-small"]);
    assert!(lines(&report).is_empty());
    assert!(report["fails_when"][0].as_str().unwrap().contains("day"), "{report}");
}

#[test]
#[ignore = "needs C++"]
fn long_digits_are_told_from_long_pieces() {
    let source = "#include <bits/stdc++.h>\nusing namespace std; set<int> leaders;
        void cut(string s, long long k, vector<long long> c) {
            if (c.size() == 5) { auto top = max_element(c.begin(), c.end());
                if (s.empty() && k == 0) leaders.insert(count(top, c.end(), *top) > 1 ? -1 : top - c.begin() + 1);
                return; }
            for (size_t n = 1; n <= s.size() && n <= 9 && s[0] != '0'; n++) {
                auto d = c; d.push_back(stoll(s.substr(0, n))); cut(s.substr(n), k - d.back(), d); } }
        int main() { long long k; string s; cin >> k >> s; cut(s, k, {}); cout << (leaders.size() == 1 ? *leaders.begin() : -1); }";
    let pieces = judge("oscar", "a.cpp", source.replace(" && n <= 9", ""), "RE");
    assert_eq!(each(&pieces["likely_mistakes"], "name"), ["long-piece-throws"]);
    let number = source
        .replace("string s; cin", "long long s; cin")
        .replace("cut(s, k", "cut(to_string(s), k");
    assert_eq!(
        each(&judge("oscar", "a.cpp", number, "WA")["likely_mistakes"], "name"),
        ["digits-in-64-bits"]
    );
}

#[test]
#[ignore = "needs C++"]
fn an_unset_variable_is_found() {
    let source = program("cpp").replace("int best[2] = {descend(400000), 16};", "int unset;\nint best[2] = {descend(0) + unset % 1000 / 2000, 16};\nif (unset == 7) return 1;");
    assert_eq!(lines(&judge("runner --samples", "a.cpp", source, "AC")).len(), 1);
}
