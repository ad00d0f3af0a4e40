//! A round as a coach writes it: a booklet, subtasks of their own kinds, and other compilers.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::harness::*;

/// Problem A is an ordinary one. Problem B is interactive: the jury says 4, and wants to hear 5.
fn round_with_a_dialogue() -> TestDir {
    let interactor = "import sys\nprint(open(sys.argv[1]).read()[0], flush=True)\n\
        sys.exit(sys.stdin.readline() != '5\\n')";
    let files = [
        ("r/A/statement.md", "# Apples"),
        ("r/B/statement.md", "# Boats"),
        ("r/B/problem.toml", "solution = 'right.py'"),
        ("r/B/right.py", "print(int(input()) + 1)"),
        ("r/B/interactor.py", interactor),
        ("r/B/samples/1.in", "4 secret"),
        ("r/B/1.in", "4 again"),
    ];
    TestDir::with_echo_tests(ROUND_PATHS, [1], &files)
}

#[test]
#[ignore = "needs Python and C++"]
fn a_rounds_statements_show_the_sample_dialogue() {
    let parts = ["A. Apples", "jury:\n    4\nprogram:\n    5\n"];
    round_with_a_dialogue().says("statement r", 0, &parts);
}

#[test]
#[ignore = "needs Python and C++"]
fn checking_a_round_gives_a_report_for_each_problem() {
    assert_eq!(round_with_a_dialogue().run("check r --json", 0).lines().count(), 2);
}

#[test]
#[ignore = "needs Python and C++"]
fn an_interactive_problem_survives_export_to_polygon() {
    let dir = round_with_a_dialogue();
    dir.run("package r/B --format polygon --out b", 0);
    dir.judge("b.zip r/B/right.py", "AC");
    dir.judge("b.zip -- cat", "WA");
}

/// Two tests in the group `g`, which has these `settings`.
fn problem_with_group(settings: &str) -> TestDir {
    let toml = format!("[[group]]\nname = 'g'\n{settings}");
    let files = [("p/statement.md", "# T"), ("p/problem.toml", &toml)];
    TestDir::with_echo_tests(GROUP_G_PATHS, 1..=2, &files)
}

#[test]
fn a_group_may_award_points_for_each_test() {
    let dir = problem_with_group("points_each = 7");
    assert_eq!([dir.score_if_right_up_to(1), dir.score_if_right_up_to(2)], [7, 14]);
}

#[test]
fn a_statement_gets_a_table_of_subtasks() {
    for (settings, row) in [
        ("points_each = 7\nabout = 'Small | odd'", "g | 14, test by test | Small | odd"),
        ("points = 7\nshape = 'n=1..5'", "g | 7 | 1 ≤ n ≤ 5"),
    ] {
        problem_with_group(settings).says("statement ./p", 0, &[row]);
    }
}

#[test]
fn a_statement_with_its_own_subtasks_gets_no_table() {
    let dir = problem_with_group("points = 7\nshape = 'n=1..5'");
    dir.put("p/statement.md", "# T\n## Subtasks\nMine.");
    lacks(dir.says("statement ./p", 0, &["Mine."]), &["≤ 5"]);
}

/// The task is to say whether one number of a list is twice another, which a random list seldom has.
/// The group `wide` has a shape of its own, with `least` as its least number.
fn problem_with_generated_groups(least: u32) -> TestDir {
    let toml = format!(
        "solution = 's.py'\nshape = 'n=2..99; a[n]=1..10^9 distinct'\n\
         [[group]]\nname = 'wide'\nrandom = 9\nshape = 'n=2..9; a[n]={least}..10^9 distinct'\n\
         [[group]]\nname = 'own'\nrandom = 2\ngenerator = 'g.py'"
    );
    TestDir::new(&[
        ("p/problem.toml", &toml),
        ("p/g.py", "import sys\nprint('2\\n1', sys.argv[1])"),
        (
            "p/s.py",
            "input()\na = set(map(int, input().split()))\nprint(any(2 * x in a for x in a))",
        ),
    ])
}

/// Each generated file's text, by its name. Generating is slow, so two tests share the files.
static GENERATED_FILES: LazyLock<BTreeMap<String, String>> = LazyLock::new(|| {
    let dir = problem_with_generated_groups(5);
    dir.run("gen ./p --out t", 0);
    let mut files = BTreeMap::new();
    for name in dir.file_names("t") {
        let text = dir.read(&format!("t/{name}"));
        files.insert(name, text);
    }
    files
});

#[test]
#[ignore = "needs Python"]
fn generated_tests_follow_their_group() {
    let count = |suffix| GENERATED_FILES.keys().filter(|name| name.ends_with(suffix)).count();
    assert_eq!(count(".in"), 11);
    assert_eq!(count("seed-10002.in"), 1);
}

#[test]
#[ignore = "needs Python"]
fn generated_tests_include_a_rare_answer() {
    let answers = GENERATED_FILES.iter().filter(|(name, _)| name.ends_with(".ans"));
    assert!(answers.filter(|(_, text)| *text == "True\n").count() > 1);
}

#[test]
#[ignore = "needs Python"]
fn a_groups_shape_must_lie_within_the_problems() {
    problem_with_generated_groups(0).refuses("gen ./p --out t", "group wide");
}

/// A class that writes in shell, Kotlin, C and Ruby.
fn class_of_many_languages() -> TestDir {
    let work = [
        ("work/An/A $(x).sh", "cat"),
        ("work/Bek/A.sh", "if"),
        ("work/Cho/A.kt", ""),
        ("work/Dan/A.c", "#include <stdio.h>\nint main() { puts(\"1\"); }"),
        ("work/Eva/A.rb", ""),
    ];
    TestDir::with_echo_tests(PLAIN_PATHS, [1], &work)
}

#[test]
#[ignore = "needs Landlock and C"]
fn an_unknown_language_comes_with_the_lines_that_add_it() {
    let dir = TestDir::with_echo_tests(PLAIN_PATHS, [1], &[("work/Cho/A.kt", "")]);
    has(dir.grade("").text, &["extensions = [\"kt\"]"]);
}

#[test]
#[ignore = "needs Landlock and C"]
fn an_added_language_gives_marks_only_if_it_works() {
    let toml = "[[language]]\nname = 'Shell'\nextensions = ['sh']\nbuild = 'sh -n {source}'\nrun = 'sh {source}'\n\
        [[language]]\nname = 'Lost'\nextensions = ['kt']\nrun = 'no-such-kotlin {source}'\n\
        [[language]]\nname = 'Broken'\nextensions = ['c', 'rb']\nbuild = 'false'\nrun = '{stem}'";
    let dir = class_of_many_languages();
    dir.put("l.toml", toml);
    let marks = "An 100, Bek 0, Cho -, Dan 100, Eva -";
    dir.assert_marks("--languages l.toml", marks, &["no-such-kotlin"]);
}

#[test]
#[ignore = "needs Landlock and C"]
fn a_source_for_a_newer_compiler_is_pointed_to_the_languages_flag() {
    let dir =
        TestDir::with_echo_tests(PLAIN_PATHS, [1], &[("a.cs", "System.Console.WriteLine(1);")]);
    dir.says("judge ./p a.cs", 1, &["CE", "--languages"]);
}
