//! The report for programs. Its keys are a promise: see `docs/judging.md`.

use anyhow::Result;
use contest_grade::tables::{json_group, json_points};
use contest_judge::wording::Wording;
use contest_judge::{CAVEAT, Failure, Report};
use contest_problem::{Verdict, say};
use serde_json::{Value, json};

pub fn render(
    name: &str,
    wording: &Wording,
    report: &Report,
    caveat: Option<String>,
) -> Result<String> {
    let texts = &wording.texts;
    let findings = report
        .findings
        .iter()
        .map(|finding| (finding.line, say!(texts, finding.fault.key())))
        .chain(wording.fix(report));
    let compiler_messages = report
        .compile_error
        .as_ref()
        .map(|error| [wording.advice(error), vec![error.messages.clone()]].concat().join("\n"));
    let scores_nothing =
        report.verdict == Verdict::CompileError && wording.problem.full_score().is_some();
    let caveats: Vec<_> = CAVEAT
        .map(|key| say!(texts, key))
        .into_iter()
        .chain(wording.checks_missing(report))
        .chain(caveat)
        .collect();
    let mut object = json!({
        "problem": name,
        "verdict": report.verdict.to_string(),
        "failed_test": report.failed_test,
        "score": report.score.map(|(points, _)| points).or(scores_nothing.then_some(0.0)).map(json_points),
        "seconds": report.cpu.as_secs_f64(),
        "wall_seconds": report.wall.as_secs_f64(),
        "memory_bytes": report.memory,
        "memory_is_upper_bound": report.memory_is_bound,
        "groups": report.groups.iter().map(json_group).collect::<Value>(),
        "counterexample": report.failure.as_ref().map(|one| counterexample(wording, report, one)).transpose()?,
        "likely_mistakes": report.mistakes.iter().map(|name| json!({ "name": name, "reason": wording.reason(name) })).collect::<Value>(),
        "fails_when": wording.patterns(report),
        "findings": findings.map(|(line, message)| json!({ "line": line, "message": message })).collect::<Value>(),
        "fix": report.fix.as_ref().map(|fix| json!({ "line": fix.line, "from": fix.from, "to": fix.to })),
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

fn counterexample(
    wording: &Wording,
    report: &Report,
    Failure { test, outcome, .. }: &Failure,
) -> Result<Value> {
    // Programs rely on these two being whole, though the test may lie in a large file.
    let [input, expected] = [&test.input, &test.answer]
        .map(|data| data.bytes().map(|bytes| String::from_utf8_lossy(&bytes).into_owned()));
    let mut object = json!({
        "input": input?,
        "expected": expected?,
        "actual": outcome.output,
        "stderr": outcome.stderr,
        "note": wording.notes(report).join(" "),
        "explanation": wording.problem.explanation(test, &wording.texts)?.unwrap_or_default(),
    });
    if let Some(difference) = &outcome.difference {
        object["difference"] = json!({ "line": difference.line, "expected": difference.expected, "actual": difference.found });
    }
    if !outcome.checker_message.is_empty() {
        object["checker_message"] = outcome.checker_message.clone().into();
    }
    Ok(object)
}
