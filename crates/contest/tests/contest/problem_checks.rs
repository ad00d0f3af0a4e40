//! The checks on a problem's checker and settings before it gives a mark, and the command `check`.

use crate::harness::*;

#[test]
#[ignore = "needs Python"]
fn a_checker_in_another_style_is_refused_until_its_style_is_set() {
    let dir = TestDir::with_echo_tests(
        PLAIN_PATHS,
        1..=2,
        &[("p/checker.py", &format!("{READ_OUTPUT_AND_ANSWER}print(float(output == answer))"))],
    );
    dir.put("a.sh", "cat");
    let stress = "stress a.sh --against a.sh --shape n=1..9 --checker p/checker.py";
    for line in [JUDGE_CAT, "check ./p", "package ./p --format polygon --out o", stress] {
        dir.refuses(line, "checker_style = \"cms\"");
    }
    dir.put("p/problem.toml", "checker_style = 'cms'");
    dir.judge("./p -- cat", "AC");
    dir.judge("./p -- echo 7", "WA");
}

/// The task is to double a number. The answer files hold the number itself, as a hint for the checker.
fn problem_with_hints() -> TestDir {
    let checker = format!("{READ_OUTPUT_AND_ANSWER}sys.exit(output != [str(2 * int(answer[0]))])");
    TestDir::with_echo_tests(PLAIN_PATHS, 1..=2, &[("p/check.py", &checker)])
}

#[test]
#[ignore = "needs Python and Landlock"]
fn answers_that_are_hints_give_marks_once_an_output_is_accepted() {
    let dir = problem_with_hints();
    dir.put("work/Kim/A.py", "print(0)");
    dir.assert_marks("", "Kim -", &["may hold only hints"]);
    dir.put("work/Li/A.py", "print(2 * int(input()))");
    dir.assert_marks("", "Kim 0, Li 100", &[]);
}

#[test]
#[ignore = "needs Python and Landlock"]
fn answers_that_are_hints_give_verdicts_if_the_reference_solution_is_accepted() {
    let dir = problem_with_hints();
    dir.write(&[("p/s.py", "print(2 * int(input()))"), ("p/problem.toml", "solution = 's.py'")]);
    dir.judge("./p -- cat", "WA");
    dir.put("p/s.py", "print(input())");
    dir.refuses(JUDGE_CAT, "does not accept the jury's own answer");
}

#[test]
#[ignore = "needs their compilers"]
fn a_checker_that_quotes_a_traceback_has_not_crashed() {
    let quotes = format!(
        "{READ_OUTPUT_AND_ANSWER}print(*output, file=sys.stderr)\nsys.exit(output != answer)"
    );
    let dir = TestDir::with_echo_tests(PLAIN_PATHS, [1], &[("p/check.py", &quotes)]);
    dir.judge("./p -- echo 'Traceback (most recent call last):'", "WA");
}

#[test]
#[ignore = "needs their compilers"]
fn a_checkers_crash_is_noticed_in_each_language() {
    // Each checker accepts 1, crashes on 5, and rejects anything else.
    let py =
        "import sys\ns = open(sys.argv[2]).read().strip()\nassert s != '5'\nsys.exit(s != '1')";
    let js = "const s = require('fs').readFileSync(process.argv[3], 'utf8').trim();
        if (s == '5') null.x;\nprocess.exit(+(s != '1'));";
    let java = r#"class C { public static void main(String[] a) throws Exception {
        String s = java.nio.file.Files.readString(java.nio.file.Path.of(a[1])).trim();
        if (s.equals("5")) throw new Error(); System.exit(s.equals("1") ? 0 : 1); } }"#;
    let cs = r#"class C { static int Main(string[] a) { var s = System.IO.File.ReadAllText(a[1]).Trim();
        if (s == "5") throw new System.Exception(); return s == "1" ? 0 : 1; } }"#;
    let go = r#"package main; import "os"; func main() { s, _ := os.ReadFile(os.Args[2])
        if string(s) == "5\n" { panic(5) }; if string(s) != "1\n" { os.Exit(1) } }"#;
    for (extension, source) in [("py", py), ("js", js), ("java", java), ("cs", cs), ("go", go)] {
        let dir = TestDir::with_echo_tests(
            PLAIN_PATHS,
            [1],
            &[(&format!("p/check.{extension}"), source)],
        );
        dir.refuses("judge ./p -- echo 5", "checker failed");
    }
}

#[test]
fn unrelated_files_are_not_taken_for_another_judges_settings() {
    let files = [
        ("p/statement.xml", "<score/>"),
        ("p/fp.ini", "[Breakpoints]"),
        ("p/.vscode/a.json", "score"),
    ];
    let dir = TestDir::with_echo_tests(PLAIN_PATHS, 1..=3, &files);
    lacks(dir.says(JUDGE_CAT, 0, &[]), &["settings"]);
}

#[test]
fn another_judges_settings_are_named_until_a_problem_toml_describes_them() {
    let dir = TestDir::with_echo_tests(PLAIN_PATHS, 1..=3, &[("work/Kim/A.sh", "")]);
    dir.put("p/valuer.cfg", "group 0 { tests 1; score 40; }");
    dir.says(JUDGE_CAT, 0, &["valuer.cfg"]);
    dir.says("grade work --out out --problem A=./p", 2, &["valuer.cfg", "[[group]]"]);
    assert!(!dir.path("out").exists());
    let groups = "[[group]]\nname = 'a'\npoints = 40\ntests = '1-2'\n[[group]]\nname = 'b'\npoints = 60\ntests = '1, 3'";
    dir.put("p/problem.toml", groups);
    assert_eq!([dir.score_if_right_up_to(2), dir.score_if_right_up_to(3)], [40, 100]);
}

/// A problem with a right solution, and with `one.sh`, which earns 30 points and has this `expectation`.
fn problem_expecting(expectation: &str) -> TestDir {
    let settings = format!(
        "[[group]]\nname = 'a'\npoints = 30\ntests = '1, 3'\n[[group]]\nname = 'b'\npoints = 70\ntests = '2'\n\
         [expect]\n'echo.sh' = 'AC'\n'one.sh' = {expectation}"
    );
    let files = [("p/echo.sh", "cat"), ("p/one.sh", "echo 1"), ("p/3.in", "1"), ("p/3.ans", "1")];
    let dir = TestDir::with_echo_tests(PLAIN_PATHS, 1..=2, &files);
    dir.put("p/problem.toml", settings);
    dir
}

#[test]
fn check_shows_each_solution_beside_what_is_expected() {
    problem_expecting("30").says("check ./p", 0, &["one.sh    30  0 WA  30 WA"]);
}

#[test]
fn check_warns_of_a_group_with_one_answer() {
    problem_expecting("30").says("check ./p", 0, &["group a have the same answer"]);
}

#[test]
fn check_fails_if_a_solution_is_not_as_expected() {
    let json = problem_expecting("'TLE'").run("check ./p --json", 1);
    let report: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(column(&report["solutions"], "as_expected"), [true, false]);
}

#[test]
fn check_says_which_time_limit_kattis_would_choose() {
    let settings = ("p/problem.yaml", "limits: {time_multiplier: 1}");
    let dir = TestDir::with_echo_tests(KATTIS_PATHS, [1], &[settings]);
    dir.put("p/submissions/accepted/a.rs", "fn main() { println!(\"1\") }");
    dir.says("check ./p", 0, &["would choose 1 s"]);
}
