//! Problems as schools keep them: generated tests, old encodings, and what a folder says.

use serde_json::json;

use crate::harness::*;

/// A mark of 5 from 85 points on.
fn scale(groups: &str) -> TestDir {
    let settings = format!("solution = 'right.sh'\nshape = 'p=0..10000'\n{groups}");
    TestDir::new(&[
        ("p/problem.toml", &settings),
        ("p/right.sh", "read p; [ $p -ge 85 ] && echo 5 || echo 4"),
    ])
}

fn generated_inputs(dir: &TestDir) -> Vec<String> {
    dir.run("gen ./p --out tests --force", 0);
    let names = dir.path("tests").read_dir().unwrap().map(|file| file.unwrap().file_name());
    let mut inputs: Vec<String> = names.map(|name| name.into_string().unwrap()).collect();
    inputs.retain(|name| name.ends_with(".in"));
    inputs
}

#[test]
fn generated_tests_catch_a_slip_at_a_limit() {
    let dir = scale("");
    dir.put("work/Ли/A.sh", "read p; [ $p -gt 85 ] && echo 5 || echo 4");
    dir.put("work/Ким/A.sh", "read p; [ $p -gt 84 ] && echo 5 || echo 4");
    dir.gives("--no-sandbox", "Ким 100, Ли 0", &["-85"]);
    assert_eq!(dir.results()["doubts"], json!([]));
}

#[test]
fn groups_share_eighty_tests_and_keep_their_own_counts() {
    let group = |name: &str, more: &str| format!("[[group]]\nname = '{name}'\n{more}\n");
    let groups = [
        group("a", "points_each = 1"),
        group("b", "points = 9\nrandom = 7"),
        group("c", "points = 9"),
        group("d", "points = 9"),
    ];
    let inputs = generated_inputs(&scale(&groups.concat()));
    let count = |start: &str| inputs.iter().filter(|name| name.starts_with(start)).count();
    assert_eq!(["a-", "b-", "c-", "d-"].map(count), [20, 7, 26, 26]);
}

#[test]
fn a_failed_program_is_not_run_on_generated_tests_that_cannot_help_it() {
    let dir = scale("");
    dir.put("work/Ли/A.sh", "echo 5");
    dir.gives("--no-sandbox", "Ли 0", &[]);
    let page = dir.read("out/pupils/Ли.html");
    let runs = page.matches("<td>AC</td>").count() + page.matches("<td>WA</td>").count();
    assert!((2..10).contains(&runs), "{runs} runs");
}

#[test]
fn a_solution_that_crashes_within_its_shape_is_a_doubt() {
    let dir = scale("");
    dir.put("p/right.sh", "read p; echo $((1000 / (p - 77)))");
    dir.says("judge ./p --stress 0 -- sh p/right.sh", 0, &["right.sh fails on an input", ": 77 "]);
}

#[test]
fn a_failure_that_only_a_random_test_finds_can_be_added() {
    let dir = scale("[[group]]\nname = 'all'\npoints = 100\nrandom = 1");
    dir.put("a.sh", "read p; [ $p -ge 3 ] && echo 5 || echo 4");
    dir.says("judge ./p a.sh --search 0", 1, &["tests miss this", "--save ./p/extra"]);
    dir.run("judge ./p a.sh --search 0 --save ./p/extra", 1);
    assert_eq!(dir.judge("./p a.sh", "WA")["score"], 0);
    assert_eq!(generated_inputs(&dir).len(), 2);
}

#[test]
fn text_in_windows_1251_or_with_a_mark_earns_what_utf8_does() {
    let in_1251: [&[u8]; 2] = [b"\xc4\xe0", b"\xcd\xe5\xf2"];
    let in_utf8 = ["Да", "Нет"].map(str::as_bytes);
    for answers in [in_1251, in_utf8] {
        let dir = TestDir::echoes(PLAIN, 1..=2, &[]);
        dir.put("p/1.ans", answers[0]);
        dir.put("p/2.ans", answers[1]);
        for [yes, no] in [in_1251, in_utf8] {
            dir.put("a.sh", [b"read n; [ $n = 1 ] && echo ", yes, b" || echo ", no].concat());
            dir.judge("./p a.sh", "AC");
            dir.put("a.sh", [b"read n; [ $n = 2 ] && echo ", yes, b" || echo ", no].concat());
            assert_eq!(dir.judge("./p a.sh", "WA")["counterexample"]["expected"], "Да");
        }
        dir.put("a.sh", "\u{feff}read n; printf '\u{feff}'; [ $n = 1 ] && echo Да || echo Нет");
        assert!(!dir.says("judge ./p a.sh", 0, &[]).contains("same answer"));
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
    assert!(!dir.says("judge ./p left.sh", 0, &[]).contains("exact_spacing"));
    dir.put("p/problem.toml", "exact_spacing = true");
    dir.judge("./p left.sh", "WA");
    dir.judge("./p -- printf ' * \\r\\n**'", "AC");
}

#[test]
fn a_test_in_no_group_and_a_group_with_no_points_are_refused() {
    let group =
        |name: &str, more: &str| format!("[[group]]\nname = '{name}'\ntests = '{name}'\n{more}\n");
    let dir = TestDir::echoes(PLAIN, 1..=2, &[("p/problem.toml", &group("1", "points = 5"))]);
    dir.refuses(JUDGE, "test 2 is in no group");
    dir.put("p/problem.toml", group("1", "points = 5") + &group("2", ""));
    dir.refuses(JUDGE, "group 2 has no points");
}

#[test]
fn a_copy_of_a_grouped_test_may_lie_in_no_group() {
    let dir = TestDir::echoes(PLAIN, [1], &[("p/g/1.in", "1\n"), ("p/g/1.ans", "1\n")]);
    dir.put("p/problem.toml", "[[group]]\nname = 'g'\npoints = 60");
    assert_eq!(dir.score(1), 60);
}

#[test]
fn a_checker_that_would_not_be_used_is_refused() {
    let dir = TestDir::echoes(
        POLYGON,
        1..=2,
        &[("p/problem.xml", &polygon(2, "", "", "")), ("p/check.py", "")],
    );
    dir.refuses(JUDGE, "check.py looks like a checker");
    let dir = TestDir::echoes(["p/tests/#.in", "p/tests/#.ans"], 1..=2, &[("p/check.py", "")]);
    dir.refuses("judge p/tests -- cat", "check.py lies just above");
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
    dir.marks("--no-sandbox --problem B=./q --tolerance 1e-3");
    has(dir.table(), &["Ли,0,100,100"]);
}

#[test]
fn a_tolerance_among_several_problems_spares_one_that_has_its_own() {
    let dir =
        TestDir::new(&[("p/1.in", ""), ("p/1.ans", "0.5"), ("p/problem.toml", "tolerance = 0.1")]);
    dir.write(&[("q/1.in", ""), ("q/1.ans", "0.5"), ("work/Ana/A.sh", "echo 0.55")]);
    assert_eq!(dir.marks("--no-sandbox --problem B=./q --tolerance 1e-3").0, "Ana 100");
}

#[test]
fn a_checker_that_notepad_renamed_is_refused() {
    TestDir::echoes(PLAIN, [1], &[("p/check.py.txt", "pass")]).refuses(JUDGE, "check.py.txt");
}

#[test]
fn a_test_that_two_programs_crash_on_is_a_doubt_unless_a_solution_passes_it() {
    let crashes = "read n; [ $n = 1 ] && echo 1";
    let dir = TestDir::echoes(PLAIN, 1..=2, &[("work/Ли/A.sh", crashes)]);
    dir.put("work/Ким/A.sh", format!(": ; {crashes}"));
    dir.gives("--no-sandbox", "Ким 0, Ли 0", &["crash on that test alone"]);
    dir.write(&[("p/problem.toml", "solution = 'right.sh'"), ("p/right.sh", "cat")]);
    dir.marks("--no-sandbox");
    assert_eq!(dir.results()["doubts"], json!([]));
}

#[test]
#[ignore = "needs Landlock and Python"]
fn an_unused_source_is_a_doubt_unless_it_passes_the_tests() {
    let dir =
        TestDir::echoes(PLAIN, 1..=2, &[("p/sol.py", "print(input())"), ("p/compare.py", "")]);
    let said = dir.says("judge ./p -- echo 1", 1, &["Nothing uses compare.py"]);
    assert!(!said.contains("sol.py"), "{said}");
}

#[test]
fn a_checker_that_reads_the_wrong_file_is_a_doubt() {
    let checker = r#"[ $(wc -w < "$2") = $(wc -w < "$3") ] && cmp -s "$1" "$3""#;
    let dir = TestDir::echoes(
        PLAIN,
        1..=2,
        &[("p/problem.toml", "checker = 'c.sh'"), ("p/c.sh", checker)],
    );
    dir.says(JUDGE, 0, &["accepts other values"]);
}

#[test]
fn a_students_own_folder_has_samples_and_lone_inputs() {
    let dir = TestDir::echoes(
        PLAIN,
        [2],
        &[("p/sample-1.in", "1"), ("p/sample-1.ans", "1"), ("p/my.in", "7")],
    );
    dir.judge("./p --samples -- cat", "AC");
    let said =
        dir.says("judge ./p --input p/my.in -- sed s/7/seven/", 0, &["seven", "not checked"]);
    assert!(!said.contains("AC") && !said.contains("time limit"), "{said}");
    dir.put("work/Ли/A.sh", "cat");
    dir.refuses("grade work --problem A=./p --list", "my.in has no answer");
}

#[test]
fn the_failing_input_that_is_shown_has_its_name() {
    let dir = TestDir::echoes(PLAIN, [3], &[("p/2.in", "2 000"), ("p/2.ans", "2")]);
    dir.says("judge ./p -- echo 0", 1, &["on test 2", "found (test 3)"]);
}

#[test]
fn the_standard_error_of_an_accepted_program_is_shown() {
    TestDir::echoes(PLAIN, 1..=2, &[]).says(
        "judge ./p -- sh -c 'cat; echo debug >&2'",
        0,
        &["(test 1)\n    debug"],
    );
}
