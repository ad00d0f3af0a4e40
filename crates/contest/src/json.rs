//! The report for programs. Its keys are a promise: see `docs/judging.md`.

use serde_json::{Value, json};

use contest_judge::os;
use contest_problem::say;

use super::report::{Failure, GroupResult, Report};

pub fn render(report: &Report) -> String {
    let mistakes = report
        .mistakes
        .iter()
        .map(|m| json!({ "name": m.name, "reason": say!(report.texts, m.reason_key()) }));
    let mut object = json!({
        "problem": report.problem.name,
        "verdict": report.verdict.to_string(),
        "failed_test": report.failed_test,
        "score": report.score(),
        "seconds": report.time.as_secs_f64(),
        "memory_bytes": report.memory,
        "memory_is_upper_bound": report.memory_is_bound(),
        "groups": report.groups.iter().map(group).collect::<Value>(),
        "counterexample": report.failure.as_ref().map(counterexample),
        "likely_mistakes": mistakes.collect::<Value>(),
        "compiler_messages": report.compiler_messages,
        "caveat": os::CAVEAT,
    });
    if let Some(keys) = object.as_object_mut() {
        keys.retain(|_, value| !value.is_null());
    }
    // JSON lets DEL and the second set of control codes through, and terminals act on them.
    let escape =
        |c: char| if c.is_control() { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() };
    object.to_string().chars().map(escape).collect::<String>() + "\n"
}

fn group(group: &GroupResult) -> Value {
    json!({ "name": group.name, "tests": group.tests, "run": group.run, "passed": group.passed })
}

fn counterexample(Failure { test, outcome, explanation }: &Failure) -> Value {
    json!({
        "input": test.input_text(),
        "expected": test.answer_text(),
        "actual": outcome.output,
        "stderr": outcome.stderr,
        "note": outcome.note.as_deref().unwrap_or_default(),
        "explanation": explanation,
    })
}
