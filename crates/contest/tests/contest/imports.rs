//! Other people's tests as the problem. The program is `cat`, so an answer equals its input.

use crate::harness::*;

#[test]
fn a_flag_that_cannot_apply_is_an_error() {
    let dir = TestDir::with_echo_tests(PLAIN_PATHS, [1], &[]);
    for (flag, value) in [("--stress", "5"), ("--seed", "2"), ("--samples", "")] {
        dir.refuses(&format!("judge ./p {flag} {value} -- cat"), flag);
    }
}

#[test]
fn a_near_miss_names_the_flag_that_accepts_it() {
    for (output, answer, flag, value) in
        [("0.5000001", "0.5", "--tolerance", "1e-6"), ("Yes", "YES", "--ignore-case", "")]
    {
        let dir = TestDir::new(&[("p/1.in", output), ("p/1.ans", answer)]);
        has(failure_note(&dir.judge("./p -- cat", "WA")), &[flag]);
        dir.judge(&format!("./p {flag} {value} -- cat"), "AC");
        dir.put("p/problem.toml", "tolerance = 1e-6\nignore_case = true");
        dir.judge("./p -- cat", "AC");
    }
}

#[test]
fn the_control_characters_of_windows_files_are_harmless() {
    let dir = TestDir::new(&[("p/1.in", "a 3\r\n\x1a"), ("p/1.ans", "\u{feff}a\r\n3\r\n\x1a\x1a")]);
    dir.judge("./p -- cat", "AC");
}

#[test]
fn an_answer_in_an_old_encoding_is_pointed_out() {
    let dir = TestDir::new(&[("p/1.in", "a 3\r\n\x1a")]);
    dir.put("p/1.ans", b"\xC4\xE0");
    has(failure_note(&dir.judge("./p -- echo Да", "WA")), &["not in UTF-8"]);
}

#[test]
fn a_late_difference_is_shown_with_its_line() {
    let answer: String = (1..=50_000).map(|number| format!("{number}\n")).collect();
    let dir = TestDir::new(&[("p/1.in", &answer.replace("47777", "4777")), ("p/1.ans", &answer)]);
    dir.says(
        JUDGE_CAT,
        1,
        &["line 47777 of the output\n    expected: 47777\n    actual:   4777\n"],
    );
}

#[test]
fn a_folder_that_holds_a_problem_wins_over_a_built_in_name() {
    let paths = TestPaths { input: "pens/#.in", answer: "pens/#.ans" };
    let dir = TestDir::with_echo_tests(paths, [1], &[]);
    assert_eq!(dir.judge("pens -- cat", "AC")["problem"], "pens");
}

#[test]
fn a_built_in_name_wins_over_a_folder_that_holds_no_problem() {
    let dir = TestDir::new(&[("oscar/my.py", "")]);
    for name in ["oscar", "osc", "Оскар"] {
        assert_eq!(dir.judge(&format!("{name} --samples -- cat"), "WA")["problem"], "oscar-votes");
    }
}

#[test]
fn kattis_ignores_letter_case_unless_told() {
    let dir = TestDir::new(&[("p/data/secret/1.in", "Yes"), ("p/data/secret/1.ans", "YES")]);
    for (settings, verdict) in [("name: x", "AC"), ("validator_flags: case_sensitive", "WA")] {
        dir.put("p/problem.yaml", settings);
        dir.judge("./p -- cat", verdict);
    }
}

#[test]
fn a_scored_package_of_the_first_release_keeps_its_settings() {
    let paths = TestPaths { input: "p/data/secret/1-a/0#.in", answer: "p/data/secret/1-a/0#.ans" };
    let dir = TestDir::with_echo_tests(paths, 1..=2, &[]);
    dir.put("p/problem.yaml", "name: \"Oscar Votes\"\nlimits:\n  memory: 256\ntype: scoring\n");
    dir.put("p/.timelimit", "7\n");
    let if_any = "accept_if_any_accepted";
    for (folder, flag) in [(".", "ignore_sample"), ("secret", if_any), ("secret/1-a", if_any)] {
        let text =
            format!("accept_score: 2\nrange: 0 4\ngrader_flags: sum {flag}\non_reject: continue\n");
        dir.put(&format!("p/data/{folder}/testdata.yaml"), text);
    }
    dir.says("judge ./p -- echo 1", 1, &["7 s and 256 MB", "Score: 2 of 4"]);
}

/// Exports `oscar` with each command, and checks that a wrong program fares the same on the export.
fn assert_exports_judge_alike(commands: &[&str]) {
    let dir = TestDir::new(&[("ties.rs", &oscar_solution_that_ignores_ties())]);
    let program = dir.build_rust("ties.rs");
    let judge = |problem: &str| dir.judge(&format!("{problem} --time-limit 30 -- {program}"), "WA");
    let original = judge("oscar");
    for &command in commands {
        dir.run(&format!("{command} oscar --out out --force"), 0);
        // `gen` writes a folder of tests that carry no points.
        let (export, key) =
            if command == "gen" { ("out", "failed_test") } else { ("out.zip", "score") };
        assert_eq!(field(&judge(export), key), field(&original, key), "{command}");
    }
}

#[test]
fn our_own_exports_load() {
    assert_exports_judge_alike(&["gen", "package --scored", "package --format dmoj"]);
}

#[test]
#[ignore = "needs C++"]
fn our_own_polygon_package_loads() {
    assert_exports_judge_alike(&["package --format polygon"]);
}
