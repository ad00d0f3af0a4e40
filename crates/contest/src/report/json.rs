//! The report for programs. Its keys are a promise: see `docs/judging.md`.

use anyhow::Result;
use contest_diagnose::wording::Wording;
use contest_diagnose::{Diagnosis, Failure, Finding, Report};
use contest_grade::tables::{json_group, json_points};
use contest_judge::{Side, Turn};
use contest_problem::say;
use contest_run::CAVEAT;
use serde_json::{Value, json};

pub fn render(
    name: &str,
    wording: &Wording,
    report: &Report,
    caveat: Option<String>,
) -> Result<String> {
    let texts = &wording.texts;
    let Report { summary, diagnosis } = report;
    let mut findings =
        Vec::from_iter(diagnosis.inspection.findings.iter().map(|one| finding(wording, one)));
    findings.extend(
        wording.fix(diagnosis).map(|(line, message)| json!({ "line": line, "message": message })),
    );
    let compiler_messages = summary
        .compile_error
        .as_ref()
        .map(|error| [wording.advice(error), vec![error.messages.clone()]].concat().join("\n"));
    let caveats: Vec<_> = CAVEAT
        .map(|key| say!(texts, key))
        .into_iter()
        .chain(wording.checks_missing(diagnosis))
        .chain(caveat)
        .collect();
    let mut object = json!({
        "problem": name,
        "verdict": summary.verdict.to_string(),
        "failed_test": summary.failed_test.as_ref().map(ToString::to_string),
        "score": summary.score.map(|(points, _)| json_points(points)),
        "seconds": summary.cpu.as_secs_f64(),
        "wall_seconds": summary.wall.as_secs_f64(),
        "memory_bytes": summary.memory,
        "memory_is_upper_bound": summary.memory_is_bound,
        "groups": summary.groups.iter().map(json_group).collect::<Value>(),
        "counterexample": diagnosis.failure.as_ref().map(|one| counterexample(wording, diagnosis, one)).transpose()?,
        "likely_mistakes": diagnosis.mistakes.iter().map(|name| json!({ "name": name, "reason": wording.reason(name) })).collect::<Value>(),
        "fails_when": wording.patterns(diagnosis),
        "findings": findings,
        "search_note": wording.unfinished(diagnosis),
        "fix": diagnosis.fix.as_ref().map(|fix| json!({ "line": fix.line, "from": fix.from, "to": fix.to })),
        "compiler_messages": compiler_messages,
        "caveat": (!caveats.is_empty()).then(|| caveats.join(" ")),
    });
    if let Some(keys) = object.as_object_mut() {
        keys.retain(|_, value| !value.is_null());
    }
    Ok(crate::terminal::json_line(&object))
}

fn finding(wording: &Wording, finding: &Finding) -> Value {
    let [message, _] = wording.finding(finding);
    let mut object = json!({ "line": finding.line, "message": message });
    if let Some(test) = &finding.test {
        object["test"] = test.to_string().into();
        object["on_counterexample"] = finding.is_on_failure_shown.into();
        object["side_remark"] = finding.is_side_remark.into();
    }
    object
}

fn counterexample(
    wording: &Wording,
    diagnosis: &Diagnosis,
    Failure { test, outcome, seed, .. }: &Failure,
) -> Result<Value> {
    // Programs rely on these two being whole, though the test may lie in a large file.
    let mut object = json!({
        "input": test.input.text()?,
        "expected": test.answer.text()?,
        "actual": outcome.output,
        "stderr": outcome.stderr,
        "note": wording.notes(diagnosis).join(" "),
        "explanation": wording.explanation(test)?.unwrap_or_default(),
    });
    if let Some(difference) = &outcome.difference {
        object["difference"] = json!({ "line": difference.line, "expected": difference.expected, "actual": difference.found });
    }
    if let Some(seed) = seed {
        object["seed"] = (*seed).into();
    }
    if let Some(dialogue) = &outcome.dialogue {
        let turn = |turn: &Turn| json!({ "from": if turn.from == Side::Program { "program" } else { "jury" }, "text": turn.text });
        object["dialogue"] = dialogue.turns().map(turn).collect();
        object["turns_left_out"] = dialogue.left_out.into();
    }
    if !outcome.checker_message.is_empty() {
        object["checker_message"] = outcome.checker_message.clone().into();
    }
    Ok(object)
}
