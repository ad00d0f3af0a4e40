//! The report for programs. Its keys are a promise: see `docs/judging.md`.

use anyhow::Result;
use contest_judge::{CAVEAT, Failure, Finding, GroupResult, Report};
use contest_problem::{Mistake, Verdict, say};
use serde_json::{Value, json};

use crate::wording::Wording;

pub fn render(wording: &Wording, report: &Report) -> Result<String> {
    let texts = &wording.texts;
    let mistake =
        |one: &&Mistake| json!({ "name": one.name, "reason": say!(texts, one.reason_key()) });
    let finding =
        |one: &Finding| json!({ "line": one.line, "message": say!(texts, one.fault.key()) });
    let compiler_messages = report.compile_error.as_ref().map(|error| {
        wording.encoding_advice(error).map_or(String::new(), |advice| advice + "\n")
            + &error.messages
    });
    let scores_nothing =
        report.verdict == Verdict::CompileError && wording.problem.full_score().is_some();
    let caveats: Vec<_> = CAVEAT
        .map(|key| say!(texts, key))
        .into_iter()
        .chain(wording.checks_missing(report))
        .collect();
    let mut object = json!({
        "problem": wording.problem.name,
        "verdict": report.verdict.to_string(),
        "failed_test": report.failed_test,
        "score": report.score().map(|(points, _)| points).or(scores_nothing.then_some(0)),
        "seconds": report.cpu.as_secs_f64(),
        "wall_seconds": report.wall.as_secs_f64(),
        "memory_bytes": report.memory,
        "memory_is_upper_bound": report.memory_is_bound,
        "groups": report.groups.iter().map(group).collect::<Value>(),
        "counterexample": report.failure.as_ref().map(|one| counterexample(wording, report, one)).transpose()?,
        "likely_mistakes": report.mistakes.iter().map(mistake).collect::<Value>(),
        "fails_when": wording.patterns(report),
        "findings": report.findings.iter().map(finding).collect::<Value>(),
        "compiler_messages": compiler_messages,
        "caveat": (!caveats.is_empty()).then(|| caveats.join(" ")),
    });
    if let Some(keys) = object.as_object_mut() {
        keys.retain(|_, value| !value.is_null());
    }
    // JSON lets DEL and the second set of control codes through, and terminals act on them.
    let escape =
        |c: char| if c.is_control() { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() };
    Ok(object.to_string().chars().map(escape).collect::<String>() + "\n")
}

fn group(group: &GroupResult) -> Value {
    json!({ "name": group.name, "tests": group.tests, "run": group.run, "passed": group.passed })
}

fn counterexample(
    wording: &Wording,
    report: &Report,
    Failure { test, outcome, .. }: &Failure,
) -> Result<Value> {
    Ok(json!({
        "input": test.input_text(),
        "expected": test.answer_text(),
        "actual": outcome.output,
        "stderr": outcome.stderr,
        "note": wording.notes(report).join(" "),
        "explanation": wording.explanation(test)?.unwrap_or_default(),
    }))
}
