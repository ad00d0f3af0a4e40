//! Problems as schools keep them: generated tests, old encodings, and what a folder says.

use crate::harness::*;

/// The task is to print the mark 5 for 85 points or more, and otherwise 4. Its tests are generated.
fn school_mark_problem(groups: &str) -> TestDir {
    let settings = format!("solution = 'right.sh'\nshape = 'p=0..10000'\n{groups}");
    TestDir::new(&[
        ("p/problem.toml", &settings),
        ("p/right.sh", "read p; [ $p -ge 85 ] && echo 5 || echo 4"),
    ])
}

fn generated_input_names(dir: &TestDir) -> Vec<String> {
    dir.run("gen ./p --out tests --force", 0);
    let mut names = dir.file_names("tests");
    names.retain(|name| name.ends_with(".in"));
    names
}

fn group_table(name: &str, settings: &str) -> String {
    format!("[[group]]\nname = '{name}'\n{settings}\n")
}

#[test]
fn generated_tests_catch_a_slip_at_a_limit() {
    let dir = school_mark_problem("");
    dir.put("work/Ли/A.sh", "read p; [ $p -gt 85 ] && echo 5 || echo 4");
    dir.put("work/Ким/A.sh", "read p; [ $p -gt 84 ] && echo 5 || echo 4");
    dir.assert_marks("--no-sandbox", "Ким 100, Ли 0", &["-85"]);
    assert_empty(&dir.results()["doubts"]);
}

#[test]
fn groups_without_a_count_share_what_is_left_of_eighty_tests() {
    let groups = [
        group_table("a", "points_each = 1"),
        group_table("b", "points = 9\nrandom = 7"),
        group_table("c", "points = 9"),
        group_table("d", "points = 9"),
    ];
    let inputs = generated_input_names(&school_mark_problem(&groups.concat()));
    let count = |prefix: &str| inputs.iter().filter(|name| name.starts_with(prefix)).count();
    assert_eq!(["a-", "b-", "c-", "d-"].map(count), [20, 7, 26, 26]);
}

#[test]
fn a_failed_program_is_not_run_on_generated_tests_that_cannot_help_it() {
    let dir = school_mark_problem("");
    dir.put("work/Ли/A.sh", "echo 5");
    dir.assert_marks("--no-sandbox", "Ли 0", &[]);
    let page = dir.read("out/pupils/Ли.html");
    let runs = page.matches("<td>AC</td>").count() + page.matches("<td>WA</td>").count();
    assert!((2..10).contains(&runs), "{runs} runs");
}

#[test]
fn a_solution_that_crashes_within_its_shape_is_a_doubt() {
    let dir = school_mark_problem("");
    dir.put("p/right.sh", "read p; echo $((1000 / (p - 77)))");
    dir.says("judge ./p --stress 0 -- sh p/right.sh", 0, &["right.sh fails on an input", ": 77 "]);
}

#[test]
fn a_failure_that_only_a_random_test_finds_can_be_added() {
    let dir = school_mark_problem("[[group]]\nname = 'all'\npoints = 100\nrandom = 1");
    dir.put("a.sh", "read p; [ $p -ge 3 ] && echo 5 || echo 4");
    dir.says("judge ./p a.sh --search 0", 1, &["tests miss this", "--save ./p/extra"]);
    dir.run("judge ./p a.sh --search 0 --save ./p/extra", 1);
    assert_eq!(dir.judge("./p a.sh", "WA")["score"], 0);
    assert_eq!(generated_input_names(&dir).len(), 2);
}

struct YesAndNo {
    yes: &'static [u8],
    no: &'static [u8],
}

/// The Russian words for "yes" and "no", in Windows-1251 and in UTF-8.
const ENCODINGS: [YesAndNo; 2] = [
    YesAndNo { yes: b"\xc4\xe0", no: b"\xcd\xe5\xf2" },
    YesAndNo { yes: "Да".as_bytes(), no: "Нет".as_bytes() },
];

/// The answer is "yes" for the input 1, and "no" for 2.
fn yes_or_no_problem(answers: &YesAndNo) -> TestDir {
    let dir = TestDir::with_echo_tests(PLAIN_PATHS, 1..=2, &[]);
    dir.put("p/1.ans", answers.yes);
    dir.put("p/2.ans", answers.no);
    dir
}

#[test]
fn text_in_windows_1251_earns_what_utf8_does() {
    for answers in &ENCODINGS {
        let dir = yes_or_no_problem(answers);
        for YesAndNo { yes, no } in ENCODINGS {
            dir.put("a.sh", [b"read n; [ $n = 1 ] && echo ", yes, b" || echo ", no].concat());
            dir.judge("./p a.sh", "AC");
            dir.put("a.sh", [b"read n; [ $n = 2 ] && echo ", yes, b" || echo ", no].concat());
            assert_eq!(dir.judge("./p a.sh", "WA")["counterexample"]["expected"], "Да");
        }
    }
}

#[test]
fn a_byte_order_mark_in_a_program_is_harmless() {
    for answers in &ENCODINGS {
        let dir = yes_or_no_problem(answers);
        dir.put("a.sh", "\u{feff}read n; printf '\u{feff}'; [ $n = 1 ] && echo Да || echo Нет");
        lacks(dir.says("judge ./p a.sh", 0, &[]), &["same answer"]);
    }
}

#[test]
fn an_input_gets_its_last_line_end() {
    TestDir::new(&[("p/1.in", "ab"), ("p/1.ans", "1")]).judge("./p -- wc -l", "AC");
}

#[test]
fn a_picture_needs_exact_spacing() {
    let dir = TestDir::new(&[
        ("p/1.in", ""),
        ("p/1.ans", " *\n**\n"),
        ("left.sh", "echo '*'; echo '**'"),
    ]);
    dir.says("judge ./p left.sh", 0, &["exact_spacing"]);
    dir.put("p/problem.toml", "exact_spacing = false");
    lacks(dir.says("judge ./p left.sh", 0, &[]), &["exact_spacing"]);
    dir.put("p/problem.toml", "exact_spacing = true");
    dir.judge("./p left.sh", "WA");
    dir.judge("./p -- printf ' * \\r\\n**'", "AC");
}

#[test]
fn a_test_in_no_group_is_refused() {
    let groups = group_table("1", "tests = '1'\npoints = 5");
    let dir = TestDir::with_echo_tests(PLAIN_PATHS, 1..=2, &[("p/problem.toml", &groups)]);
    dir.refuses(JUDGE_CAT, "test 2 is in no group");
}

#[test]
fn a_group_with_no_points_among_scored_groups_is_refused() {
    let groups = group_table("1", "tests = '1'\npoints = 5") + &group_table("2", "tests = '2'");
    let dir = TestDir::with_echo_tests(PLAIN_PATHS, 1..=2, &[("p/problem.toml", &groups)]);
    dir.refuses(JUDGE_CAT, "group 2 has no points");
}

#[test]
fn a_copy_of_a_grouped_test_may_lie_in_no_group() {
    let dir =
        TestDir::with_echo_tests(PLAIN_PATHS, [1], &[("p/g/1.in", "1\n"), ("p/g/1.ans", "1\n")]);
    dir.put("p/problem.toml", "[[group]]\nname = 'g'\npoints = 60");
    assert_eq!(dir.score_if_right_up_to(1), 60);
}

#[test]
fn a_checker_that_a_package_does_not_name_is_refused() {
    let xml = PolygonXml::with_tests(2).text();
    let files = [("p/problem.xml", &*xml), ("p/check.py", "")];
    let dir = TestDir::with_echo_tests(POLYGON_PATHS, 1..=2, &files);
    dir.refuses(JUDGE_CAT, "check.py looks like a checker");
}

fn tests_below_a_checker() -> TestDir {
    let paths = TestPaths { input: "p/tests/#.in", answer: "p/tests/#.ans" };
    TestDir::with_echo_tests(paths, 1..=2, &[("p/check.py", "")])
}

#[test]
fn a_checker_just_above_the_named_folder_is_refused() {
    tests_below_a_checker().refuses("judge p/tests -- cat", "check.py lies just above");
}

#[test]
fn a_checker_can_be_switched_off() {
    let dir = tests_below_a_checker();
    dir.put("p/problem.toml", "checker = false");
    dir.judge("./p -- cat", "AC");
}

#[test]
fn a_tolerance_among_several_problems_spares_whole_numbers() {
    let dir = TestDir::new(&[
        ("p/1.in", ""),
        ("p/1.ans", "100007"),
        ("q/1.in", ""),
        ("q/1.ans", "0.3333"),
    ]);
    dir.write(&[("work/Ли/A.sh", "echo 100000"), ("work/Ли/B.sh", "echo 0.33333")]);
    dir.grade("--no-sandbox --problem B=./q --tolerance 1e-3");
    has(dir.table(), &["Ли,0,100,100"]);
}

#[test]
fn a_tolerance_among_several_problems_spares_one_that_has_its_own() {
    let dir =
        TestDir::new(&[("p/1.in", ""), ("p/1.ans", "0.5"), ("p/problem.toml", "tolerance = 0.1")]);
    dir.write(&[("q/1.in", ""), ("q/1.ans", "0.5"), ("work/Ana/A.sh", "echo 0.55")]);
    assert_eq!(dir.grade("--no-sandbox --problem B=./q --tolerance 1e-3").marks, "Ana 100");
}

#[test]
fn a_checker_that_notepad_renamed_is_refused() {
    TestDir::with_echo_tests(PLAIN_PATHS, [1], &[("p/check.py.txt", "pass")])
        .refuses(JUDGE_CAT, "check.py.txt");
}

#[test]
fn a_test_that_two_programs_crash_on_is_a_doubt_unless_a_solution_passes_it() {
    let crashes = "read n; [ $n = 1 ] && echo 1";
    let dir = TestDir::with_echo_tests(PLAIN_PATHS, 1..=2, &[("work/Ли/A.sh", crashes)]);
    dir.put("work/Ким/A.sh", format!(": ; {crashes}"));
    dir.assert_marks("--no-sandbox", "Ким 0, Ли 0", &["crash on that test alone"]);
    dir.write(&[("p/problem.toml", "solution = 'right.sh'"), ("p/right.sh", "cat")]);
    dir.grade("--no-sandbox");
    assert_empty(&dir.results()["doubts"]);
}

#[test]
#[ignore = "needs Landlock and Python"]
fn an_unused_source_is_a_doubt_unless_it_passes_the_tests() {
    let dir = TestDir::with_echo_tests(
        PLAIN_PATHS,
        1..=2,
        &[("p/sol.py", "print(input())"), ("p/compare.py", "")],
    );
    lacks(dir.says("judge ./p -- echo 1", 1, &["Nothing uses compare.py"]), &["sol.py"]);
}

#[test]
fn a_checker_that_reads_the_wrong_file_is_a_doubt() {
    let checker = r#"[ $(wc -w < "$2") = $(wc -w < "$3") ] && cmp -s "$1" "$3""#;
    let dir = TestDir::with_echo_tests(
        PLAIN_PATHS,
        1..=2,
        &[("p/problem.toml", "checker = 'c.sh'"), ("p/c.sh", checker)],
    );
    dir.says(JUDGE_CAT, 0, &["accepts other values"]);
}

/// A student's own folder: a sample, a test, and an input with no answer.
fn folder_with_a_lone_input() -> TestDir {
    let files = [("p/sample-1.in", "1"), ("p/sample-1.ans", "1"), ("p/my.in", "7")];
    TestDir::with_echo_tests(PLAIN_PATHS, [2], &files)
}

#[test]
fn samples_are_known_by_their_file_names() {
    folder_with_a_lone_input().judge("./p --samples -- cat", "AC");
}

#[test]
fn a_lone_input_is_run_without_a_verdict() {
    let line = "judge ./p --input p/my.in -- sed s/7/seven/";
    let screen = folder_with_a_lone_input().says(line, 0, &["seven", "not checked"]);
    lacks(screen, &["AC", "time limit"]);
}

#[test]
fn grading_refuses_a_lone_input() {
    let dir = folder_with_a_lone_input();
    dir.put("work/Ли/A.sh", "cat");
    dir.refuses("grade work --problem A=./p --list", "my.in has no answer");
}

#[test]
fn the_failing_input_that_is_shown_has_its_name() {
    let dir = TestDir::with_echo_tests(PLAIN_PATHS, [3], &[("p/2.in", "2 000"), ("p/2.ans", "2")]);
    dir.says("judge ./p -- echo 0", 1, &["on test 2", "found (test 3)"]);
}

#[test]
fn the_standard_error_of_an_accepted_program_is_shown() {
    let dir = TestDir::with_echo_tests(PLAIN_PATHS, 1..=2, &[]);
    dir.says("judge ./p -- sh -c 'cat; echo debug >&2'", 0, &["(test 1)\n    debug"]);
}
