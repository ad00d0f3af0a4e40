//! `judge` on our own three problems.

use crate::harness::*;

/// Judges each known mistake that `is_chosen`, and returns its name and its counterexample's numbers.
fn judge_mistakes(problem: &str, is_chosen: fn(&str) -> bool) -> Vec<(String, Vec<String>)> {
    let (dir, mut results) = (TestDir::new(&[]), Vec::new());
    let setter = contest_problems::ALL.iter().find(|setter| setter.name == problem).unwrap();
    for mistake in setter.mistakes.iter().filter(|mistake| is_chosen(mistake.name)) {
        dir.put("a.rs", (mistake.solution.source)());
        let (name, verdict) = (mistake.name, mistake.verdict.to_string());
        // Where a program crashes or is slow, the judge needs its source to tell why.
        let rest = match &*verdict {
            "WA" => &format!("--time-limit 30 -- {}", dir.build("a.rs")),
            "TLE" => "--time-limit 1 a.rs",
            _ => "--time-limit 30 a.rs",
        };
        let report = dir.judge(&format!("{problem} {rest}"), &verdict);
        // These two print the same on every input.
        let twins = ["ignores-sundays", "turn-waits-on-sunday"];
        let named = if twins.contains(&name) { &twins[..] } else { &[name] };
        assert_eq!(each(&report["likely_mistakes"], "name"), named);
        let example = &report["counterexample"];
        assert_ne!(example["expected"], example["actual"]);
        let numbers = example["input"].as_str().unwrap().split_whitespace().map(String::from);
        results.push((name.into(), numbers.collect()));
    }
    assert!(!results.is_empty());
    results
}

#[test]
fn a_known_mistake_is_named_and_shrunk() {
    let found = judge_mistakes("oscar-votes", |name| name == "allows-zero-votes");
    assert!(found[0].1[1].len() <= 10, "{found:?}");
}

#[test]
#[ignore = "builds each of the known mistakes"]
fn every_known_mistake_is_named_and_shrunk() {
    for (name, numbers) in judge_mistakes("stepan-pens", |_| true) {
        assert!(numbers.len() <= if name == "day-by-day" { 30 } else { 8 }, "{name}: {numbers:?}");
    }
    for (name, numbers) in judge_mistakes("runner-up", |_| true) {
        assert!(numbers.iter().all(|n| n.parse::<u32>().unwrap() <= 32), "{name}: {numbers:?}");
    }
    for (name, numbers) in judge_mistakes("oscar-votes", |_| true) {
        // No shorter string can overflow 64 bits.
        let overflows = ["digits-in-64-bits", "long-piece-overflows"].contains(&&*name);
        assert!(numbers[1].len() <= if overflows { 26 } else { 10 }, "{name}: {numbers:?}");
    }
}

/// The built independent solution of `problem`, with one edit.
fn edited(problem: &str, from: &str, to: &str) -> TestDir {
    let source = has(own_file(&format!("problems/{problem}/solutions/independent.rs")), &[from]);
    let dir = TestDir::new(&[("a.rs", &source.replace(from, to))]);
    dir.build("a.rs");
    dir
}

#[test]
fn an_unknown_mistake_shrinks_from_a_large_test_and_gets_no_name() {
    let dir = edited("stepan-pens", "% n + 1)", "% n + 1 + n / 60)");
    let report = dir.judge("pens --time-limit 30 --save kept -- ./program", "WA");
    let input = format!("60\n{}\n", ["1"; 60].join(" "));
    assert!(report["counterexample"]["input"] == input && report["likely_mistakes"][0].is_null());
    dir.judge("pens --save kept -- echo 0", "WA");
    let kept = ["1.in", "1.ans", "2.in"].map(|end| dir.read(&format!("kept/stepan-pens-{end}")));
    assert_eq!(kept, [&input, "1\n", "1\n1\n"]);
}

#[test]
fn a_stray_time_out_hides_no_name() {
    let source = own_file("problems/runner-up/solutions/wrong/counts_from_zero.rs");
    let hang = "while input.starts_with(\"1000 999\") { std::thread::park() } println!";
    let dir = TestDir::new(&[("a.rs", &source.replace("println!", hang))]);
    let report = dir.judge(&format!("runner --time-limit 0.5 -- {}", dir.build("a.rs")), "WA");
    assert_eq!(report["likely_mistakes"][0]["name"], "counts-from-zero");
}

#[test]
fn a_long_input_comes_with_a_command_and_full_marks_with_a_reason() {
    let dir = edited("stepan-pens", "% n + 1)", "% n + 1 + n / 5001)");
    let parts = ["judge pens --time-limit 30 --save . -- ./program 'моё слово'", "more than 5000"];
    dir.says("judge pens --time-limit 30 -- ./program 'моё слово'", 1, &parts);
    let dir = edited(
        "oscar-votes",
        "let mut verdicts",
        "if total == 300 { return Ok(2); } let mut verdicts",
    );
    let reason = "100 of 100.\nThe test that failed carries no points";
    dir.says("judge oscar --time-limit 30 -- ./program", 1, &[reason]);
}

#[test]
fn one_output_for_every_input_and_a_prompt_are_pointed_out() {
    let dir = TestDir::echoes(PLAIN, 1..=2, &[]);
    has(&dir.judge("runner -- echo 17", "WA")["fails_when"][0], &["It printed the same on all"]);
    has(note(&dir.script("printf \"Number: \"; cat")), &["prompt"]);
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
