//! A judge's report in words, for a terminal, a page and JSON alike.

use anyhow::Result;
use contest_io::terminal::printable;
use contest_problem::{
    Lang, NamedFiles, Problem, SAMPLES, STRESS, Test, Texts, Verdict, rounded, say, tr,
};

use crate::diagnose::outputs::OutputPattern;
use crate::diagnose::patterns::Pattern;
use crate::verdict::compare::Difference;
use crate::verdict::outcome::{Note, Outcome};
use crate::{CAVEAT, CompileError, GroupResult, Report};

pub struct Wording<'a> {
    pub problem: &'a Problem,
    pub texts: Texts,
    /// Whether to show a small change itself, and not only its line.
    pub reveals: bool,
    /// It is false where no program gave a right answer to show.
    pub has_answers: bool,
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

/// An error with its causes. The system's own commonest ones are put in the reader's language.
pub fn error_text(error: &anyhow::Error) -> String {
    let cause = |cause: &(dyn std::error::Error + 'static)| {
        let system =
            cause.downcast_ref::<std::io::Error>().filter(|error| error.raw_os_error().is_some());
        let key = system
            .map(|error| format!("system-{:?}", error.kind()))
            .filter(|key| Texts::of_messages().has(key));
        key.map_or_else(|| cause.to_string(), |key| tr!(key))
    };
    error.chain().map(cause).collect::<Vec<_>>().join(": ")
}

impl<'a> Wording<'a> {
    pub fn new(problem: &'a Problem, lang: Lang) -> Result<Self> {
        Ok(Wording { problem, texts: problem.texts(lang)?, reveals: false, has_answers: true })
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
            problem = self.problem.title.as_ref().unwrap_or(&self.problem.name),
            seconds = seconds,
            megabytes = report.limits.megabytes()
        )
    }

    pub fn verdict(&self, verdict: Verdict, test: Option<&str>) -> String {
        let words = say!(self.texts, verdict.key());
        test.map_or(words.clone(), |test| {
            // The group is called what the table calls it.
            let test = match test.split_once('-') {
                Some((STRESS, number)) if self.problem.name.is_empty() => {
                    return say!(
                        self.texts,
                        "verdict-on-random-test",
                        verdict = words,
                        test = number
                    );
                }
                Some((group, number)) if [SAMPLES, STRESS].contains(&group) => {
                    format!("{}-{number}", self.texts.group_name(group))
                }
                _ => self.problem.setter.and_then(|_| self.in_words(test)).unwrap_or(test.into()),
            };
            say!(self.texts, "verdict-on-test", verdict = words, test = test)
        })
    }

    /// A crate's test has its group's name within its own, as in `07-sundays-seven-pens`.
    fn in_words(&self, name: &str) -> Option<String> {
        let test = self.problem.tests.all_tests().into_iter().find(|test| test.name == name)?;
        let (number, _) =
            name.split_once('-').filter(|_| self.texts.group_name(&test.group) != test.group)?;
        Some(format!("{number} ({})", self.texts.group_name(&test.group)))
    }

    pub fn points(&self, points: f64) -> String {
        self.texts.decimal(&rounded(points).to_string())
    }

    /// The name of a group, its passed tests, its points, and a remark on those.
    pub fn group(&self, group: &GroupResult) -> [String; 4] {
        let texts = &self.texts;
        let points = group.points.map(|(points, most)| {
            say!(texts, "group-points", points = self.points(points), most = self.points(most))
        });
        let remark = match (&group.blocked_by, group.first_failure) {
            (Some(need), None) => say!(texts, "group-needs", group = texts.group_name(need)),
            (_, None) if group.run == 0 => say!(texts, "group-not-run"),
            (_, None) if group.run < group.tests => say!(texts, "group-stopped"),
            _ => String::new(),
        };
        [
            texts.group_name(&group.name),
            format!("{}/{}", group.passed, group.tests),
            points.unwrap_or_default(),
            remark,
        ]
        .map(|cell| printable(&cell))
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
        lines.extend(report.memory.is_none().then(|| say!(texts, "figures-no-memory")));
        let score = report.score;
        lines.extend(score.map(|(points, most)| {
            say!(texts, "score", points = self.points(points), most = self.points(most))
        }));
        let sum = rounded(
            report.groups.iter().filter_map(|group| group.points).map(|points| points.0).sum(),
        );
        let remarks = [
            (score.is_some_and(|(points, _)| (points - sum).abs() > 1e-4), "score-is-no-sum"),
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

    /// One run: its input, both answers, and the reason for ours.
    pub fn run(&self, heading: &str, test: &Test, outcome: &Outcome) -> Result<Vec<Section>> {
        let answer = test.answer_text();
        let mut sections = vec![self.data(heading, excerpt(&test.input_text()))];
        sections.extend(self.has_answers.then(|| self.data("heading-expected", excerpt(&answer))));
        sections.push(self.data("heading-actual", excerpt(&outcome.output)));
        // In a line or two of a few words, the difference is plain to see.
        let is_short = |text: &str| text.len() < 40 && text.lines().count() <= 2;
        if let Some(difference) =
            outcome.difference.as_ref().filter(|_| !is_short(&answer) || !is_short(&outcome.output))
        {
            sections.push(self.data("heading-difference", self.difference(difference)));
        }
        if !outcome.checker_message.is_empty() {
            sections.push(self.data("heading-checker", excerpt(&outcome.checker_message)));
        }
        if !outcome.stderr.is_empty() {
            sections.push(self.data("heading-stderr", excerpt(outcome.stderr.trim())));
        }
        let explanation = self.problem.explanation(test, &self.texts)?;
        sections.extend(explanation.map(|text| self.data("heading-explanation", text)));
        Ok(sections)
    }

    fn difference(&self, Difference { line, expected, found, .. }: &Difference) -> String {
        let shown = |text: &Option<String>| {
            text.as_deref().map_or_else(|| say!(self.texts, "end-of-output"), printable)
        };
        say!(
            self.texts,
            "difference",
            line = line,
            expected = shown(expected),
            found = shown(found)
        )
    }

    /// Everything about why it was not accepted.
    pub fn failure(&self, report: &Report) -> Result<Vec<Section>> {
        let mut sections = Vec::new();
        if let Some(error) = &report.compile_error {
            let start: Vec<&str> = error.messages.lines().take(40).collect();
            sections.push(
                self.data("heading-compiler", start.iter().map(|line| excerpt(line)).collect()),
            );
            sections.extend(self.prose("heading-note", self.advice(error)));
        }
        if let Some(failure) = &report.failure {
            sections.extend(self.run("heading-smallest-input", &failure.test, &failure.outcome)?);
        }
        let reasons = report.mistakes.iter().flat_map(|name| [name.clone(), self.reason(name)]);
        let heading =
            if report.mistakes.len() > 1 { "heading-mistakes" } else { "heading-mistake" };
        sections.extend(self.prose("heading-note", self.notes(report)));
        sections.extend(self.prose("heading-pattern", self.patterns(report)));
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
        encoding.into_iter().chain(error.advice.iter().map(|key| say!(self.texts, key))).collect()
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
            Note::LetterCase => say!(texts, "note-letter-case"),
            Note::AnswerEncoding => say!(texts, "note-answer-encoding"),
            Note::PartlyRight => {
                say!(texts, "note-partly-right", points = self.points(failure.outcome.points))
            }
            Note::VoidMain => say!(texts, "advice-void-main"),
            Note::Confined => say!(texts, "note-confined"),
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
        let of_outputs = report.output_pattern.as_ref().map(|pattern| self.output_pattern(pattern));
        // What the failures of such a program share says more of the tests than of it.
        let is_constant = matches!(report.output_pattern, Some(OutputPattern::Constant(_)));
        report.patterns.iter().filter(|_| !is_constant).map(sentence).chain(of_outputs).collect()
    }

    fn output_pattern(&self, pattern: &OutputPattern) -> String {
        let texts = &self.texts;
        match pattern {
            OutputPattern::Constant(tests) => say!(texts, "pattern-one-output", tests = tests),
            OutputPattern::OneAnswer(answer, tests) => {
                say!(texts, "pattern-one-answer", answer = printable(answer), tests = tests)
            }
            OutputPattern::OneOutput(output) if output.is_empty() => {
                say!(texts, "pattern-no-output")
            }
            OutputPattern::OneOutput(output) => {
                say!(texts, "pattern-one-wrong-output", output = printable(output))
            }
            OutputPattern::OutBy(by @ 0..) => say!(texts, "pattern-more-by", by = by),
            OutputPattern::OutBy(by) => say!(texts, "pattern-less-by", by = by.unsigned_abs()),
            OutputPattern::Surplus => say!(texts, "pattern-surplus"),
            OutputPattern::Mirrored(sum) => say!(texts, "pattern-mirrored", sum = sum),
            OutputPattern::PassesOnly(answer) => {
                say!(texts, "pattern-passes-only", answer = printable(answer))
            }
            OutputPattern::FewOutputs(outputs, answers) => {
                say!(
                    texts,
                    "pattern-few-outputs",
                    outputs = printable(&outputs.join("; ")),
                    answers = answers
                )
            }
            OutputPattern::TooLarge => say!(texts, "pattern-too-large"),
            OutputPattern::TooSmall => say!(texts, "pattern-too-small"),
        }
    }

    pub fn checks_missing(&self, report: &Report) -> Option<String> {
        report
            .checks_missing
            .as_ref()
            .map(|name| say!(self.texts, "checks-missing", language = name))
    }

    /// The number of the line that a small change puts right, and what to say of it.
    pub fn fix(&self, report: &Report) -> Option<(u32, String)> {
        let fix = report.fix.as_ref()?;
        let mut message = say!(self.texts, "fix-found", line = fix.line, count = fix.tests);
        if self.reveals {
            let key = match (fix.from.trim() == fix.to.trim(), fix.to.len() > fix.from.len()) {
                (true, true) => "fix-indent-more",
                (true, false) => "fix-indent-less",
                _ if fix.to.is_empty() => "fix-remove",
                _ => "fix-revealed",
            };
            let [from, to] = [&fix.from, &fix.to]
                .map(|code| code.split_whitespace().collect::<Vec<_>>().join(" "));
            let code = format!("{:.200}", fix.changed_code);
            // A new line is best shown as it will stand.
            let key = if fix.to.contains('\n') { "fix-rewrite" } else { key };
            message += &format!("\n{}", say!(self.texts, key, from = from, to = to, code = code));
        }
        Some((fix.line, message))
    }

    pub fn small_change(&self, report: &Report) -> Option<Section> {
        let (line, message) = self.fix(report)?;
        let code = &report.fix.as_ref()?.code;
        Some(self.data(
            "heading-fix",
            format!("{}: {code:.200}\n{message}", say!(self.texts, "line", number = line)),
        ))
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
