//! `judge` on our own three problems.

use crate::harness::*;

/// A known mistake, and the numbers in the smallest failing input that was found for it.
#[derive(Debug)]
struct ShrunkMistake {
    name: String,
    numbers: Vec<String>,
}

/// Judges each known mistake that `is_chosen`, and checks that the report names that mistake.
fn judge_mistakes(problem: &str, is_chosen: fn(&str) -> bool) -> Vec<ShrunkMistake> {
    let dir = TestDir::new(&[]);
    let built_in = contest_problems::ALL.iter().find(|known| known.name == problem).unwrap();
    let mut shrunk = Vec::new();
    for mistake in built_in.mistakes.iter().filter(|mistake| is_chosen(mistake.name)) {
        dir.put("a.rs", (mistake.solution.source)());
        let verdict = mistake.verdict.to_string();
        // Where a program crashes or is slow, the judge needs its source to tell why.
        let arguments = match &*verdict {
            "WA" => &format!("--time-limit 30 -- {}", dir.build_rust("a.rs")),
            "TLE" => "--time-limit 1 a.rs",
            _ => "--time-limit 30 a.rs",
        };
        let report = dir.judge(&format!("{problem} {arguments}"), &verdict);
        assert_eq!(likely_mistakes(&report), names_reported_for(mistake.name));
        let example = &report["counterexample"];
        assert_ne!(string(&example["expected"]), string(&example["actual"]));
        let numbers: Vec<String> =
            string(&example["input"]).split_whitespace().map(String::from).collect();
        assert!(!numbers.is_empty(), "{report}");
        shrunk.push(ShrunkMistake { name: mistake.name.into(), numbers });
    }
    assert!(!shrunk.is_empty());
    shrunk
}

fn names_reported_for(mistake: &str) -> Vec<&str> {
    // These two mistakes print the same on every input, so no report can tell them apart.
    let twins = vec!["ignores-sundays", "turn-waits-on-sunday"];
    if twins.contains(&mistake) { twins } else { vec![mistake] }
}

#[test]
fn a_known_mistake_is_recognised_on_a_small_input() {
    let shrunk = judge_mistakes("oscar-votes", |name| name == "allows-zero-votes");
    let digits = &shrunk[0].numbers[1];
    assert!(digits.len() <= 10, "{shrunk:?}");
}

#[test]
#[ignore = "builds each of the known mistakes"]
fn every_mistake_in_stepan_pens_is_recognised_on_a_small_input() {
    for mistake in judge_mistakes("stepan-pens", |_| true) {
        let max_count = if mistake.name == "day-by-day" { 30 } else { 8 };
        assert!(mistake.numbers.len() <= max_count, "{mistake:?}");
    }
}

#[test]
#[ignore = "builds each of the known mistakes"]
fn every_mistake_in_runner_up_is_recognised_on_a_small_input() {
    for mistake in judge_mistakes("runner-up", |_| true) {
        let is_small = |number: &String| number.parse::<u32>().unwrap() <= 32;
        assert!(mistake.numbers.iter().all(is_small), "{mistake:?}");
    }
}

#[test]
#[ignore = "builds each of the known mistakes"]
fn every_mistake_in_oscar_votes_is_recognised_on_a_small_input() {
    for mistake in judge_mistakes("oscar-votes", |_| true) {
        // No shorter string can overflow 64 bits.
        let overflows = ["digits-in-64-bits", "long-piece-overflows"].contains(&&*mistake.name);
        let max_digits = if overflows { 26 } else { 10 };
        assert!(mistake.numbers[1].len() <= max_digits, "{mistake:?}");
    }
}

/// Builds the independent solution of `problem`, with one edit, as `./program`.
fn build_edited_solution(problem: &str, old: &str, new: &str) -> TestDir {
    let source = own_file(&format!("problems/{problem}/solutions/independent.rs"));
    let dir = TestDir::new(&[("a.rs", &edited(&source, old, new))]);
    dir.build_rust("a.rs");
    dir
}

#[test]
fn an_unknown_mistake_shrinks_from_a_large_test_without_a_name() {
    let dir = build_edited_solution("stepan-pens", "% n + 1)", "% n + 1 + n / 60)");
    let report = dir.judge("pens --time-limit 30 --save kept -- ./program", "WA");
    let input = format!("60\n{}\n", ["1"; 60].join(" "));
    assert_eq!(report["counterexample"]["input"], input);
    assert_empty(&report["likely_mistakes"]);
    assert_eq!(dir.read("kept/stepan-pens-1.in"), input);
    assert_eq!(dir.read("kept/stepan-pens-1.ans"), "1\n");
}

#[test]
fn a_saved_test_takes_the_next_free_number() {
    let earlier = [("kept/stepan-pens-1.in", "2\n1 1\n"), ("kept/stepan-pens-1.ans", "1\n")];
    let dir = TestDir::new(&earlier);
    dir.judge("pens --save kept -- echo 0", "WA");
    assert_eq!(dir.read("kept/stepan-pens-2.in"), "1\n1\n");
    for (file, text) in earlier {
        assert_eq!(dir.read(file), text);
    }
}

#[test]
fn a_stray_time_out_hides_no_name() {
    let source = own_file("problems/runner-up/solutions/wrong/counts_from_zero.rs");
    let hang = "while input.starts_with(\"1000 999\") { std::thread::park() } println!";
    let dir = TestDir::new(&[("a.rs", &edited(&source, "println!", hang))]);
    let report = dir.judge(&format!("runner --time-limit 0.5 -- {}", dir.build_rust("a.rs")), "WA");
    assert_eq!(report["likely_mistakes"][0]["name"], "counts-from-zero");
}

#[test]
fn a_long_input_comes_with_a_command_that_saves_it() {
    let dir = build_edited_solution("stepan-pens", "% n + 1)", "% n + 1 + n / 5001)");
    let parts = ["judge pens --time-limit 30 --save . -- ./program 'моё слово'", "more than 5000"];
    dir.says("judge pens --time-limit 30 -- ./program 'моё слово'", 1, &parts);
}

#[test]
fn full_marks_despite_a_failure_come_with_a_reason() {
    let with_fault = "if total == 300 { return Ok(2); } let mut verdicts";
    let dir = build_edited_solution("oscar-votes", "let mut verdicts", with_fault);
    let reason = "100 of 100.\nThe test that failed carries no points";
    dir.says("judge oscar --time-limit 30 -- ./program", 1, &[reason]);
}

#[test]
fn one_output_for_every_input_is_pointed_out() {
    let report = TestDir::new(&[]).judge("runner -- echo 17", "WA");
    has(&report["fails_when"][0], &["It printed the same on all"]);
}

#[test]
fn a_prompt_in_the_output_is_pointed_out() {
    let dir = TestDir::with_echo_tests(PLAIN_PATHS, 1..=2, &[]);
    has(failure_note(&dir.judge_script("printf \"Number: \"; cat")), &["prompt"]);
}

#[test]
fn what_cannot_be_run_is_no_verdict() {
    let dir = TestDir::new(&[("a.doc", ""), ("a.cpp", "")]);
    for (line, reason) in [
        ("pens missing.rs", "missing.rs"),
        ("pens a.doc", "--languages"),
        ("pens -- ./missing", "missing"),
        ("pens", "SOURCE"),
        ("chess a.cpp", "the problems are"),
        ("pens a.cpp --time-limit NaN", "3600"),
        ("pens a.cpp --files ../in out", "../in"),
    ] {
        dir.refuses(&format!("judge --json {line}"), reason);
    }
}
