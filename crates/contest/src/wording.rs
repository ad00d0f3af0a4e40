//! A judge's report in words, for a terminal, a page and JSON alike.

use anyhow::{Error, Result};
use contest_io::terminal::printable;
use contest_judge::{
    CAVEAT, CompileError, MissingTool, NamedFiles, Note, Outcome, Pattern, Report,
};
use contest_problem::{Lang, Problem, Test, Texts, Verdict, say};

pub struct Wording<'a> {
    pub problem: &'a Problem,
    pub texts: Texts,
}

pub struct Section {
    pub heading: String,
    pub body: String,
    /// Prose may be wrapped. Anything else keeps its lines and columns.
    pub is_prose: bool,
}

/// A short text whole, or the start of a long one, with invisible characters spelled out.
pub fn excerpt(text: &str) -> String {
    let is_short = text.len() <= 2000 && text.lines().count() <= 60;
    let (most_lines, most_columns) = if is_short { (usize::MAX, usize::MAX) } else { (12, 200) };
    let mut shown = String::new();
    for line in text.lines().take(most_lines) {
        let start: String = line.chars().take(most_columns).collect();
        shown += &printable(&start.replace('\t', "    "));
        shown += if start.len() < line.len() { " ...\n" } else { "\n" };
    }
    shown + if text.lines().count() > most_lines { "...\n" } else { "" }
}

/// An error in words. Only a missing compiler, which a student may well meet, is translated.
pub fn error(error: &Error, lang: Lang) -> String {
    if let Some(MissingTool { tool, package }) = error.downcast_ref()
        && let Ok(texts) = Texts::new(lang)
    {
        return say!(texts, "missing-tool", tool = tool, package = package);
    }
    format!("{error:#}")
}

impl<'a> Wording<'a> {
    pub fn new(problem: &'a Problem, lang: Lang) -> Result<Self> {
        Ok(Wording { problem, texts: problem.texts(lang)? })
    }

    pub fn data(&self, heading: &str, body: String) -> Section {
        let body = if body.trim().is_empty() { say!(self.texts, "nothing") } else { body };
        Section { heading: say!(self.texts, heading), body, is_prose: false }
    }

    fn prose(&self, heading: &str, lines: Vec<String>) -> Option<Section> {
        (!lines.is_empty())
            .then(|| Section { is_prose: true, ..self.data(heading, lines.join("\n")) })
    }

    pub fn title(&self, report: &Report) -> String {
        let seconds = self.texts.decimal(&report.limits.time.as_secs_f64().to_string());
        say!(
            self.texts,
            "report-title",
            problem = self.problem.name,
            seconds = seconds,
            megabytes = report.limits.megabytes()
        )
    }

    pub fn verdict(&self, verdict: Verdict, test: Option<&str>) -> String {
        let words = say!(self.texts, verdict.key());
        test.map_or(words.clone(), |test| {
            say!(self.texts, "verdict-on-test", verdict = words, test = test)
        })
    }

    pub fn figures(&self, report: &Report) -> Vec<String> {
        let texts = &self.texts;
        let seconds = texts.decimal(&format!("{:.3}", report.cpu.as_secs_f64()));
        let mut lines = vec![say!(texts, "figures-time", seconds = seconds)];
        if let Some(bytes) = report.memory {
            let key =
                if report.memory_is_bound { "figures-memory-bound" } else { "figures-memory" };
            lines[0] += &format!(" {}", say!(texts, key, megabytes = bytes.div_ceil(1 << 20)));
        }
        let score = report.score();
        lines
            .extend(score.map(|(points, most)| say!(texts, "score", points = points, most = most)));
        let remarks = [
            (
                score.is_some_and(|(points, most)| points == most)
                    && report.verdict != Verdict::Accepted,
                "score-despite-failure",
            ),
            (report.gave_up, "gave-up"),
            (report.verdict == Verdict::OutputLimit, "output-limit"),
        ];
        let keys = remarks.into_iter().filter_map(|(applies, key)| applies.then_some(key));
        lines.extend(keys.chain(CAVEAT).map(|key| say!(texts, key)));
        lines
    }

    pub fn explanation(&self, test: &Test) -> Result<Option<String>> {
        self.problem.setter.map_or(Ok(None), |setter| setter.explanation(&test.input, &self.texts))
    }

    /// One run: its input, both answers, and the reason for ours.
    pub fn run(&self, heading: &str, test: &Test, outcome: &Outcome) -> Result<Vec<Section>> {
        let mut sections = vec![
            self.data(heading, excerpt(&test.input_text())),
            self.data("heading-expected", excerpt(&test.answer_text())),
            self.data("heading-actual", excerpt(&outcome.output)),
        ];
        if !outcome.stderr.is_empty() {
            sections.push(self.data("heading-stderr", excerpt(outcome.stderr.trim())));
        }
        sections.extend(self.explanation(test)?.map(|text| self.data("heading-explanation", text)));
        Ok(sections)
    }

    /// Everything about why it was not accepted.
    pub fn failure(&self, report: &Report) -> Result<Vec<Section>> {
        let mut sections = Vec::new();
        if let Some(error) = &report.compile_error {
            let start: Vec<&str> = error.messages.lines().take(40).collect();
            sections.push(
                self.data("heading-compiler", start.iter().map(|line| excerpt(line)).collect()),
            );
            sections.extend(
                self.prose("heading-note", self.encoding_advice(error).into_iter().collect()),
            );
        }
        if let Some(failure) = &report.failure {
            sections.extend(self.run("heading-smallest-input", &failure.test, &failure.outcome)?);
        }
        let reasons = report
            .mistakes
            .iter()
            .flat_map(|one| [one.name.into(), say!(self.texts, one.reason_key())]);
        let heading =
            if report.mistakes.len() > 1 { "heading-mistakes" } else { "heading-mistake" };
        sections.extend(self.prose("heading-note", self.notes(report)));
        sections.extend(self.prose("heading-pattern", self.patterns(report)));
        sections.extend(self.prose(heading, reasons.collect()));
        Ok(sections)
    }

    pub fn encoding_advice(&self, error: &CompileError) -> Option<String> {
        error.encoding.map(|name| say!(self.texts, "encoding", encoding = name))
    }

    pub fn notes(&self, report: &Report) -> Vec<String> {
        let Some(failure) = &report.failure else { return Vec::new() };
        let texts = &self.texts;
        let note = failure.outcome.note.as_ref().map(|note| match note {
            Note::ExitCode(code) => say!(texts, "note-exit-code", code = code),
            Note::Signal(signal) => say!(texts, "note-signal", signal = signal),
            Note::StackOverflow => say!(texts, "note-stack-overflow"),
            Note::Waited => say!(texts, "note-waited"),
            Note::NoOutputFile => say!(texts, "note-no-output-file"),
            Note::ByteOrderMark => say!(texts, "note-byte-order-mark"),
            Note::Invisible => say!(texts, "note-invisible"),
            Note::Prompt => say!(texts, "note-prompt"),
            Note::Rounding => say!(texts, "note-rounding"),
        });
        let files = report.needs_files.as_ref().map(|NamedFiles { input, output }| {
            let [input, output] = [input, output].map(|name| name.as_deref().unwrap_or("-"));
            // On a line of its own, it is never wrapped.
            say!(texts, "needs-files", option = format!("\n--files {input} {output}"))
                .replace(" \n", "\n")
        });
        [note, failure.is_flaky.then(|| say!(texts, "note-flaky")), files]
            .into_iter()
            .flatten()
            .collect()
    }

    pub fn patterns(&self, report: &Report) -> Vec<String> {
        let sentence = |pattern: &Pattern| {
            let Pattern { key, threshold, tests, failed, all_failed } = pattern;
            let values = [
                ("trait", say!(self.texts, key, size = in_groups(threshold.unwrap_or(0)))),
                ("tests", tests.to_string()),
                ("failed", failed.to_string()),
                ("all", all_failed.to_string()),
            ];
            self.texts
                .say(if failed == all_failed { "pattern-all" } else { "pattern-some" }, &values)
        };
        // What the failures of such a program share says more of the tests than of it.
        match report.one_output_on {
            Some(tests) => vec![say!(self.texts, "pattern-one-output", tests = tests)],
            None => report.patterns.iter().map(sentence).collect(),
        }
    }

    pub fn checks_missing(&self, report: &Report) -> Option<String> {
        report.checks_missing.map(|name| say!(self.texts, "checks-missing", language = name))
    }

    pub fn findings(&self, report: &Report) -> Vec<Section> {
        let lines = report.findings.iter().map(|finding| {
            let place = say!(self.texts, "line", number = finding.line);
            format!("{place}: {:.200}\n{}", finding.code, say!(self.texts, finding.fault.key()))
        });
        let lines: Vec<String> = lines.collect();
        let found = (!lines.is_empty()).then(|| self.data("heading-findings", lines.join("\n")));
        found
            .into_iter()
            .chain(self.prose("heading-note", self.checks_missing(report).into_iter().collect()))
            .collect()
    }
}

/// `50 000`. All three languages read that rightly, as they would not a comma.
fn in_groups(number: u128) -> String {
    match number {
        0..10_000 => number.to_string(),
        _ => {
            let digits = number.to_string();
            let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
            groups.collect::<Vec<_>>().join(" ")
        }
    }
}
