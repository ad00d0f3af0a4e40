//! Turns the report on one program into the line of JSON that `contest judge` and `contest stress`
//! print.

use anyhow::Result;
use contest_diagnose::{Diagnosis, Failure, Finding, Report};
use contest_judge::{Dialogue, Difference};
use contest_run::{CAVEAT, CompileError};

use crate::json;
use crate::wording::Wording;

impl Wording {
    /// Returns `report` as one line of JSON. `problem` is the problem's name. `caveat` is an extra
    /// warning from the calling command about something that it could not check.
    pub fn json(&self, problem: &str, report: &Report, caveat: Option<String>) -> Result<String> {
        let Report { summary, diagnosis } = report;
        let mut value = serde_json::to_value(json::Report {
            problem,
            verdict: summary.verdict.to_string(),
            failed_test: summary.failed_test.as_ref().map(ToString::to_string),
            score: summary.score.map(|(earned, _)| json::Points(earned)),
            seconds: summary.cpu.as_secs_f64(),
            wall_seconds: summary.wall.as_secs_f64(),
            memory_bytes: summary.memory,
            memory_is_upper_bound: summary.memory_is_upper_bound,
            groups: json::groups(&summary.groups),
            counterexample: self.json_counterexample(diagnosis)?,
            likely_mistakes: self.json_mistakes(diagnosis),
            fails_when: self.patterns(diagnosis),
            findings: self.json_findings(diagnosis),
            search_note: self.unfinished_search_note(diagnosis),
            fix: diagnosis.fix.as_ref().map(|fix| json::Fix {
                line: fix.line,
                from: &fix.from,
                to: &fix.to,
            }),
            compiler_messages: summary
                .compile_error
                .as_ref()
                .map(|error| self.advice_and_messages(error)),
            caveat: self.all_caveats(diagnosis, caveat),
        })?;
        // Omit the top-level keys that do not apply, rather than writing null.
        if let Some(object) = value.as_object_mut() {
            object.retain(|_, value| !value.is_null());
        }
        Ok(json::line(&value))
    }

    /// Returns the smallest failing input and the program's run on it, if the program failed a
    /// test.
    fn json_counterexample<'a>(
        &self,
        diagnosis: &'a Diagnosis,
    ) -> Result<Option<json::Counterexample<'a>>> {
        let Some(Failure { test, outcome, seed, .. }) = &diagnosis.failure else { return Ok(None) };
        let checker_message = outcome.checker_message.as_str();
        Ok(Some(json::Counterexample {
            // Scripts rely on the input and the answer being whole, however large the test is.
            input: test.input.text()?,
            expected: test.answer.text()?,
            actual: &outcome.output,
            stderr: &outcome.stderr,
            note: self.notes(diagnosis).join(" "),
            explanation: self.explanation(test)?.unwrap_or_default(),
            difference: outcome.difference.as_ref().map(json_difference),
            seed: *seed,
            checker_message: if checker_message.is_empty() { None } else { Some(checker_message) },
            dialogue: outcome.dialogue.as_ref().map(json_dialogue),
        }))
    }

    fn json_mistakes<'a>(&self, diagnosis: &'a Diagnosis) -> Vec<json::Mistake<'a>> {
        diagnosis
            .mistakes
            .iter()
            .map(|name| json::Mistake { name, reason: self.reason(name) })
            .collect()
    }

    /// Returns the findings (faulty lines of the source). If a small edit fixes the program, its
    /// line is added as the last finding.
    fn json_findings(&self, diagnosis: &Diagnosis) -> Vec<json::Finding> {
        let mut findings = Vec::new();
        for finding in &diagnosis.inspection.findings {
            let message = self.fault_message(finding);
            findings.push(json::Finding { line: finding.line, message, seen: json_seen(finding) });
        }
        if let Some((line, message)) = self.fix(diagnosis) {
            findings.push(json::Finding { line, message, seen: None });
        }
        findings
    }

    fn advice_and_messages(&self, error: &CompileError) -> String {
        let mut lines = self.compile_advice(error);
        lines.push(error.messages.clone());
        lines.join("\n")
    }

    /// Joins three optional warnings into one text: what the judge cannot do on this operating
    /// system, that run-time checks were unavailable, and `from_command`.
    fn all_caveats(&self, diagnosis: &Diagnosis, from_command: Option<String>) -> Option<String> {
        let mut caveats = Vec::new();
        caveats.extend(CAVEAT.map(|key| say!(self.texts, key)));
        caveats.extend(self.checks_missing_note(diagnosis));
        caveats.extend(from_command);
        if caveats.is_empty() { None } else { Some(caveats.join(" ")) }
    }
}

/// Returns the test on which `finding` was seen, or `None` for a compiler warning.
fn json_seen(finding: &Finding) -> Option<json::Seen> {
    Some(json::Seen {
        test: finding.test.as_ref()?.to_string(),
        on_counterexample: finding.is_on_failure_shown,
        side_remark: finding.is_side_remark,
    })
}

fn json_difference(difference: &Difference) -> json::Difference<'_> {
    json::Difference {
        line: difference.line,
        expected: difference.expected.as_deref(),
        actual: difference.found.as_deref(),
    }
}

fn json_dialogue(dialogue: &Dialogue) -> json::Dialogue<'_> {
    json::Dialogue { dialogue: dialogue.turns().collect(), turns_left_out: dialogue.left_out }
}
