//! A problem is tried before it gives a mark.

use crate::harness::*;

#[test]
#[ignore = "needs Python"]
fn a_checker_in_another_style_is_stopped_and_the_style_is_named() {
    let dir =
        TestDir::echoes(PLAIN, 1..=2, &[("p/checker.py", &format!("{TWO}print(float(a == b))"))]);
    dir.put("a.sh", "cat");
    let stress = "stress a.sh --against a.sh --shape n=1..9 --checker p/checker.py";
    for line in [JUDGE, "check ./p", "package ./p --format polygon --out o", stress] {
        dir.refuses(line, "checker_style = \"cms\"");
    }
    dir.put("p/problem.toml", "checker_style = 'cms'");
    dir.judge("./p -- cat", "AC");
    dir.judge("./p -- echo 7", "WA");
}

#[test]
#[ignore = "needs Python and Landlock"]
fn answers_that_are_hints_need_a_solution_or_an_accepted_output() {
    let doubles = format!("{TWO}sys.exit(a != [str(2 * int(b[0]))])");
    let dir =
        TestDir::echoes(PLAIN, 1..=2, &[("p/check.py", &doubles), ("work/Kim/A.py", "print(0)")]);
    dir.gives("", "Kim -", &["may hold only hints"]);
    dir.put("work/Li/A.py", "print(2 * int(input()))");
    dir.gives("", "Kim 0, Li 100", &[]);
    dir.write(&[("p/s.py", "print(2 * int(input()))"), ("p/problem.toml", "solution = 's.py'")]);
    dir.judge("./p -- cat", "WA");
    dir.put("p/s.py", "print(input())");
    dir.refuses(JUDGE, "does not accept the jury's own answer");
}

#[test]
#[ignore = "needs their compilers"]
fn a_checkers_crash_is_told_by_how_it_ended() {
    let quotes = format!("{TWO}print(*a, file=sys.stderr)\nsys.exit(a != b)");
    let dir = TestDir::echoes(PLAIN, [1], &[("p/check.py", &quotes)]);
    dir.judge("./p -- echo 'Traceback (most recent call last):'", "WA");
    // Each accepts 1, crashes on 5, and rejects anything else.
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
    for (end, source) in [("py", py), ("js", js), ("java", java), ("cs", cs), ("go", go)] {
        let dir = TestDir::echoes(PLAIN, [1], &[(&format!("p/check.{end}"), source)]);
        dir.refuses("judge ./p -- echo 5", "checker failed");
    }
}

#[test]
fn another_judges_settings_are_named_until_a_problem_toml_describes_them() {
    let dir =
        TestDir::echoes(PLAIN, 1..=3, &[("work/Kim/A.sh", ""), ("p/statement.xml", "<score/>")]);
    dir.write(&[("p/fp.ini", "[Breakpoints]"), ("p/.vscode/a.json", "score")]);
    assert!(!dir.says(JUDGE, 0, &[]).contains("settings"));
    dir.put("p/valuer.cfg", "group 0 { tests 1; score 40; }");
    dir.says(JUDGE, 0, &["valuer.cfg"]);
    dir.says("grade work --out out --problem A=./p", 2, &["valuer.cfg", "[[group]]"]);
    assert!(!dir.path("out").exists());
    let groups = "[[group]]\nname = 'a'\npoints = 40\ntests = '1-2'\n[[group]]\nname = 'b'\npoints = 60\ntests = '1, 3'";
    dir.put("p/problem.toml", groups);
    assert_eq!([dir.score(2), dir.score(3)], [40, 100]);
}

#[test]
fn check_shows_each_solution_beside_what_is_expected() {
    let settings = "[[group]]\nname = 'a'\npoints = 30\ntests = '1, 3'\n[[group]]\nname = 'b'\npoints = 70\ntests = '2'\n\
        [expect]\n'echo.sh' = 'AC'\n'one.sh' = ";
    let files = [("p/echo.sh", "cat"), ("p/one.sh", "echo 1"), ("p/3.in", "1"), ("p/3.ans", "1")];
    let dir = TestDir::echoes(PLAIN, 1..=2, &files);
    dir.put("p/problem.toml", format!("{settings}30"));
    dir.says("check ./p", 0, &["one.sh    30  0 WA  30 WA", "group a have the same answer"]);
    dir.put("p/problem.toml", format!("{settings}'TLE'"));
    let report: serde_json::Value = serde_json::from_str(&dir.run("check ./p --json", 1)).unwrap();
    assert_eq!(each(&report["solutions"], "as_expected"), [true, false]);

    let dir = TestDir::echoes(KATTIS, [1], &[("p/problem.yaml", "limits: {time_multiplier: 1}")]);
    dir.put("p/submissions/accepted/a.rs", "fn main() { println!(\"1\") }");
    dir.says("check ./p", 0, &["would choose 1 s"]);
}
