//! Why a program failed: notes, patterns and known mistakes.

use anyhow::Result;
use contest_diagnose::{Diagnosis, InputPattern, OutputPattern, Report};
use contest_judge::Note;
use contest_problem::{NamedFiles, TestKind};
use contest_run::CompileError;
use contest_texts::{excerpt, printable};

use crate::wording::{Section, Wording};

impl Wording {
    /// Everything about why it was not accepted.
    pub fn failure(&self, Report { summary, diagnosis }: &Report) -> Result<Vec<Section>> {
        let mut sections = Vec::new();
        if let Some(error) = &summary.compile_error {
            let start = error.messages.lines().take(40).map(excerpt).collect();
            sections.push(self.data("heading-compiler", start));
            sections.extend(self.prose("heading-note", self.advice(error)));
        }
        if let Some(failure) = &diagnosis.failure {
            let mut shown = self.run("heading-smallest-input", &failure.test, &failure.outcome)?;
            let is_named_by_verdict = summary.failed_test == Some(failure.test.full_name());
            if !failure.is_shrunk && failure.test.kind != TestKind::Random && !is_named_by_verdict {
                let test = printable(&self.test(&failure.test.full_name()));
                shown[0].heading += &format!(" {}", say!(self.texts, "heading-which-test", test));
            }
            sections.extend(shown);
        }
        let reasons = diagnosis.mistakes.iter().flat_map(|name| [name.clone(), self.reason(name)]);
        let heading =
            if diagnosis.mistakes.len() > 1 { "heading-mistakes" } else { "heading-mistake" };
        sections.extend(self.prose("heading-note", self.notes(diagnosis)));
        sections.extend(self.prose("heading-pattern", self.patterns(diagnosis)));
        sections.extend(self.prose(heading, reasons.collect()));
        Ok(sections)
    }

    /// What a known mistake is.
    pub fn reason(&self, mistake: &str) -> String {
        say!(self.texts, format!("mistake-{mistake}"))
    }

    pub fn advice(&self, error: &CompileError) -> Vec<String> {
        let encoding =
            error.encoding.as_ref().map(|name| say!(self.texts, "encoding", encoding = name));
        let mut advice: Vec<String> = encoding.into_iter().collect();
        advice.extend(error.advice.iter().map(|key| say!(self.texts, key)));
        if error.may_need_other_compiler && error.advice.is_empty() {
            advice.push(self.with_option("advice-other-compiler", "option-languages"));
        }
        advice
    }

    /// A note, and for whoever ran the command the option that goes with it.
    fn with_option(&self, note: &str, option: &str) -> String {
        let note = say!(self.texts, note);
        if self.is_for_pupil { note } else { format!("{note} {}", say!(self.texts, option)) }
    }

    pub fn notes(&self, diagnosis: &Diagnosis) -> Vec<String> {
        let Some(failure) = &diagnosis.failure else { return Vec::new() };
        let texts = &self.texts;
        let note = failure.outcome.note.as_ref().map(|note| match note {
            Note::ExitCode(code) => say!(texts, "note-exit-code", code),
            Note::Signal(signal) => say!(texts, "note-signal", signal),
            Note::StackOverflow => say!(texts, "note-stack-overflow"),
            Note::Waited => say!(texts, "note-waited"),
            Note::BothWaited => say!(texts, "note-both-waited"),
            Note::NotFlushed(code) if code.is_empty() => say!(texts, "note-not-flushed"),
            Note::NotFlushed(code) => {
                say!(texts, "note-not-flushed")
                    + " "
                    + &say!(texts, "note-flush-with")
                    + "\n  "
                    + code
            }
            Note::Signature => say!(texts, "advice-signature"),
            Note::NoOutputFile => say!(texts, "note-no-output-file"),
            Note::ByteOrderMark => say!(texts, "note-byte-order-mark"),
            Note::Invisible => say!(texts, "note-invisible"),
            Note::Prompt => say!(texts, "note-prompt"),
            Note::Rounding => self.with_option("note-rounding", "option-tolerance"),
            Note::FewDigits => say!(texts, "note-few-digits"),
            Note::LetterCase => self.with_option("note-letter-case", "option-ignore-case"),
            Note::AnswerEncoding => say!(texts, "note-answer-encoding"),
            Note::PartlyRight => {
                say!(texts, "note-partly-right", points = self.points(failure.outcome.points))
            }
            Note::MissingPackage(package) => say!(texts, "note-missing-package", package),
            Note::VoidMain => say!(texts, "advice-void-main"),
            Note::Confined => say!(texts, "note-confined"),
            Note::Pried => say!(texts, "note-pried"),
            Note::SourceEncoding(name) => say!(texts, "note-source-encoding", encoding = name),
        });
        let files = diagnosis.needs_files.as_ref().map(|NamedFiles { input, output, .. }| {
            let [input, output] = [input, output].map(|name| name.as_deref().unwrap_or("-"));
            // On a line of its own, it is never wrapped.
            say!(texts, "needs-files", option = format!("\n--files {input} {output}"))
                .replace(" \n", "\n")
        });
        let flaky = failure.is_flaky.then(|| say!(texts, "note-flaky"));
        note.into_iter().chain(flaky).chain(files).collect()
    }

    pub fn patterns(&self, diagnosis: &Diagnosis) -> Vec<String> {
        let sentence = |pattern: &InputPattern| {
            let InputPattern { key, threshold, tests, failed, all_failed } = pattern;
            let shared = say!(self.texts, key, size = in_groups(threshold.unwrap_or(0)));
            let key = if failed == all_failed { "pattern-all" } else { "pattern-some" };
            say!(self.texts, key, shared, tests, failed, all = all_failed)
        };
        let of_outputs =
            diagnosis.output_pattern.as_ref().map(|pattern| self.output_pattern(pattern));
        // What the failures of such a program share says more of the tests than of it.
        let is_constant = matches!(diagnosis.output_pattern, Some(OutputPattern::Constant(_)));
        let patterns = if is_constant { &[] } else { &diagnosis.patterns[..] };
        patterns.iter().map(sentence).chain(of_outputs).collect()
    }

    fn output_pattern(&self, pattern: &OutputPattern) -> String {
        let texts = &self.texts;
        match pattern {
            OutputPattern::Constant(tests) => say!(texts, "pattern-one-output", tests),
            OutputPattern::OneAnswer(answer, tests) => {
                say!(texts, "pattern-one-answer", answer = printable(answer), tests)
            }
            OutputPattern::OneOutput(output) if output.is_empty() => {
                say!(texts, "pattern-no-output")
            }
            OutputPattern::OneOutput(output) => {
                say!(texts, "pattern-one-wrong-output", output = printable(output))
            }
            OutputPattern::OutBy(by @ 0..) => say!(texts, "pattern-more-by", by),
            OutputPattern::OutBy(by) => say!(texts, "pattern-less-by", by = by.unsigned_abs()),
            OutputPattern::Surplus => say!(texts, "pattern-surplus"),
            OutputPattern::Mirrored(sum) => say!(texts, "pattern-mirrored", sum),
            OutputPattern::PassesOnly(answer) => {
                say!(texts, "pattern-passes-only", answer = printable(answer))
            }
            OutputPattern::TooLarge => say!(texts, "pattern-too-large"),
            OutputPattern::TooSmall => say!(texts, "pattern-too-small"),
        }
    }
}

/// `50 000`. All three languages read that rightly, as they would not a comma.
fn in_groups(number: u128) -> String {
    if number < 10_000 {
        return number.to_string();
    }
    let digits = number.to_string();
    Vec::from_iter(digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy)).join(" ")
}
