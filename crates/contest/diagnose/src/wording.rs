//! A report in words, for a terminal, a page and JSON alike.

use anyhow::Result;
use contest_io::terminal::printable;
use contest_judge::{Dialogue, Difference, GroupResult, Note, Outcome, Side, Summary};
use contest_problem::{
    GroupName, Lang, Limits, NamedFiles, Problem, Setter, Test, TestKind, TestName, Texts, Verdict,
    rounded, say, tr,
};
use contest_run::{CAVEAT, CompileError};

pub use crate::excerpt::excerpt;
use crate::findings::Finding;
use crate::outputs::OutputPattern;
use crate::patterns::InputPattern;
use crate::report::{Diagnosis, Report};

pub struct Wording {
    /// It is empty where there is no problem, as in `stress`.
    title: String,
    setter: Option<&'static Setter>,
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

impl Wording {
    pub fn new<T>(problem: &Problem<T>, lang: Lang) -> Result<Self> {
        Ok(Wording {
            title: problem.title.as_ref().unwrap_or(&problem.name).clone(),
            setter: problem.setter,
            texts: problem.texts(lang)?,
            reveals: false,
            has_answers: true,
        })
    }

    pub fn data(&self, heading: &str, body: String) -> Section {
        let body = if body.trim().is_empty() { say!(self.texts, "nothing") } else { body };
        Section { heading: say!(self.texts, heading), body, is_prose: false }
    }

    fn prose(&self, heading: &str, lines: Vec<String>) -> Option<Section> {
        (!lines.is_empty())
            .then(|| Section { is_prose: true, ..self.data(heading, lines.join("\n")) })
    }

    pub fn title(&self, limits: Limits) -> String {
        let seconds = self.texts.decimal(&limits.time.as_secs_f64().to_string());
        say!(
            self.texts,
            "report-title",
            problem = self.title,
            seconds = seconds,
            megabytes = limits.megabytes()
        )
    }

    pub fn verdict(&self, verdict: Verdict, test: Option<&TestName>) -> String {
        let texts = &self.texts;
        let words = say!(texts, verdict.key());
        match test {
            Some(TestName { kind: TestKind::Random, name }) if self.title.is_empty() => {
                say!(texts, "verdict-on-random-test", verdict = words, test = name)
            }
            Some(test) => say!(texts, "verdict-on-test", verdict = words, test = self.test(test)),
            None => words,
        }
    }

    /// A test's group is called what the table calls it.
    fn test(&self, TestName { kind, name }: &TestName) -> String {
        match kind {
            TestKind::Random => format!("{}-{name}", self.texts.group_name(&GroupName::Random)),
            TestKind::Sample => format!("{}-{name}", self.texts.group_name(&GroupName::Samples)),
            TestKind::Secret => self.in_words(name).unwrap_or(name.clone()),
        }
    }

    /// A crate's test has its group's name within its own, as in `07-sundays-seven-pens`.
    fn in_words(&self, name: &str) -> Option<String> {
        self.setter?;
        let (number, rest) = name.split_once('-')?;
        let mut groups = rest.rmatch_indices('-').map(|(end, _)| &rest[..end]);
        let group = groups.find(|group| self.texts.has(&format!("group-name-{group}")))?;
        let words = self.texts.group_name(&GroupName::Own(group.into()));
        (words != group).then(|| format!("{number} ({words})"))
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

    pub fn figures(&self, summary: &Summary) -> Vec<String> {
        let texts = &self.texts;
        let seconds = texts.decimal(&format!("{:.3}", summary.cpu.as_secs_f64()));
        let mut lines = vec![say!(texts, "figures-time", seconds = seconds)];
        if let Some(bytes) = summary.memory {
            let key =
                if summary.memory_is_bound { "figures-memory-bound" } else { "figures-memory" };
            lines[0] += &format!(" {}", say!(texts, key, megabytes = bytes.div_ceil(1 << 20)));
        } else {
            lines.push(say!(texts, "figures-no-memory"));
        }
        if let Some((points, most)) = summary.score {
            lines.push(say!(
                texts,
                "score",
                points = self.points(points),
                most = self.points(most)
            ));
            let sum: f64 = summary.groups.iter().filter_map(|group| Some(group.points?.0)).sum();
            if (points - sum).abs() > 1e-4 {
                lines.push(say!(texts, "score-is-no-sum"));
            }
            if points == most && summary.verdict != Verdict::Accepted {
                lines.push(say!(texts, "score-despite-failure"));
            }
        }
        if summary.gave_up {
            lines.push(say!(texts, "gave-up"));
        }
        if summary.verdict == Verdict::OutputLimit && summary.limits.output.is_none() {
            lines.push(say!(texts, "output-limit"));
        }
        lines.extend(CAVEAT.map(|key| say!(texts, key)));
        lines
    }

    /// One run: its input, both answers, and the reason for ours.
    pub fn run(&self, heading: &str, test: &Test, outcome: &Outcome) -> Result<Vec<Section>> {
        let answer = test.answer.start()?;
        let mut sections = vec![self.data(heading, excerpt(&test.input.start()?))];
        if let Some(dialogue) = &outcome.dialogue {
            sections.push(self.data("heading-dialogue", self.dialogue(dialogue)));
        } else {
            if self.has_answers {
                sections.push(self.data("heading-expected", excerpt(&answer)));
            }
            sections.push(self.data("heading-actual", excerpt(&outcome.output)));
        }
        // In a line or two of a few words, the difference is plain to see.
        let is_short = |text: &str| text.len() < 40 && text.lines().count() <= 2;
        if let Some(difference) = &outcome.difference
            && !(is_short(&answer) && is_short(&outcome.output))
        {
            sections.push(self.data("heading-difference", self.difference(difference)));
        }
        if !outcome.checker_message.is_empty() {
            let heading =
                if outcome.dialogue.is_some() { "heading-interactor" } else { "heading-checker" };
            sections.push(self.data(heading, excerpt(&outcome.checker_message)));
        }
        if !outcome.stderr.is_empty() {
            sections.push(self.data("heading-stderr", excerpt(outcome.stderr.trim())));
        }
        if let Some(text) = self.explanation(test)? {
            sections.push(self.data("heading-explanation", text));
        }
        Ok(sections)
    }

    /// Why the answer is what it is, if the problem can tell.
    pub fn explanation(&self, test: &Test) -> Result<Option<String>> {
        let Some(setter) = self.setter else { return Ok(None) };
        setter.explanation(&test.input.text()?, &self.texts)
    }

    fn dialogue(&self, dialogue: &Dialogue) -> String {
        let [program, jury] = ["side-program", "side-jury"].map(|key| say!(self.texts, key) + ":");
        let width = program.chars().count().max(jury.chars().count());
        let mut text = String::new();
        for (at, turn) in dialogue.turns().enumerate() {
            if at == dialogue.start.len() && dialogue.left_out > 0 {
                text +=
                    &format!("{}\n", say!(self.texts, "turns-left-out", count = dialogue.left_out));
            }
            let mut speaker = if turn.from == Side::Program { &program } else { &jury }.as_str();
            for line in excerpt(&turn.text).lines().take(12) {
                text += &format!("{:<width$} {line}\n", std::mem::take(&mut speaker));
            }
        }
        text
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
    pub fn failure(&self, Report { summary, diagnosis }: &Report) -> Result<Vec<Section>> {
        let mut sections = Vec::new();
        if let Some(error) = &summary.compile_error {
            let start: Vec<&str> = error.messages.lines().take(40).collect();
            sections.push(
                self.data("heading-compiler", start.iter().map(|line| excerpt(line)).collect()),
            );
            sections.extend(self.prose("heading-note", self.advice(error)));
        }
        if let Some(failure) = &diagnosis.failure {
            sections.extend(self.run("heading-smallest-input", &failure.test, &failure.outcome)?);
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
        encoding.into_iter().chain(error.advice.iter().map(|key| say!(self.texts, key))).collect()
    }

    pub fn notes(&self, diagnosis: &Diagnosis) -> Vec<String> {
        let Some(failure) = &diagnosis.failure else { return Vec::new() };
        let texts = &self.texts;
        let note = failure.outcome.note.as_ref().map(|note| match note {
            Note::ExitCode(code) => say!(texts, "note-exit-code", code = code),
            Note::Signal(signal) => say!(texts, "note-signal", signal = signal),
            Note::StackOverflow => say!(texts, "note-stack-overflow"),
            Note::Waited => say!(texts, "note-waited"),
            Note::BothWaited => say!(texts, "note-both-waited"),
            Note::NotFlushed(code) if code.is_empty() => say!(texts, "note-not-flushed"),
            Note::NotFlushed(code) => format!(
                "{} {}\n  {code}",
                say!(texts, "note-not-flushed"),
                say!(texts, "note-flush-with")
            ),
            Note::Signature => say!(texts, "advice-signature"),
            Note::NoOutputFile => say!(texts, "note-no-output-file"),
            Note::ByteOrderMark => say!(texts, "note-byte-order-mark"),
            Note::Invisible => say!(texts, "note-invisible"),
            Note::Prompt => say!(texts, "note-prompt"),
            Note::Rounding => say!(texts, "note-rounding"),
            Note::FewDigits => say!(texts, "note-few-digits"),
            Note::LetterCase => say!(texts, "note-letter-case"),
            Note::AnswerEncoding => say!(texts, "note-answer-encoding"),
            Note::PartlyRight => {
                say!(texts, "note-partly-right", points = self.points(failure.outcome.points))
            }
            Note::VoidMain => say!(texts, "advice-void-main"),
            Note::Confined => say!(texts, "note-confined"),
            Note::Pried => say!(texts, "note-pried"),
            Note::SourceEncoding(name) => say!(texts, "note-source-encoding", encoding = name),
            Note::Shadowed(file) => say!(texts, "note-shadowed", file = printable(file)),
        });
        let files = diagnosis.needs_files.as_ref().map(|NamedFiles { input, output, .. }| {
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

    pub fn patterns(&self, diagnosis: &Diagnosis) -> Vec<String> {
        let sentence = |pattern: &InputPattern| {
            let InputPattern { key, threshold, tests, failed, all_failed } = pattern;
            let values = [
                ("trait", say!(self.texts, key, size = in_groups(threshold.unwrap_or(0)))),
                ("tests", tests.to_string()),
                ("failed", failed.to_string()),
                ("all", all_failed.to_string()),
            ];
            self.texts
                .say(if failed == all_failed { "pattern-all" } else { "pattern-some" }, &values)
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
            OutputPattern::TooLarge => say!(texts, "pattern-too-large"),
            OutputPattern::TooSmall => say!(texts, "pattern-too-small"),
        }
    }

    pub fn checks_missing(&self, diagnosis: &Diagnosis) -> Option<String> {
        diagnosis
            .inspection
            .checks_missing
            .as_ref()
            .map(|name| say!(self.texts, "checks-missing", language = name))
    }

    /// The number of the line that a small change puts right, and what to say of it.
    pub fn fix(&self, diagnosis: &Diagnosis) -> Option<(u32, String)> {
        let fix = diagnosis.fix.as_ref()?;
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

    /// Why the search for a small change did not run, or did not finish.
    pub fn unfinished(&self, diagnosis: &Diagnosis) -> Option<String> {
        diagnosis.unfinished.map(|reason| say!(self.texts, format!("search-{reason:?}")))
    }

    pub fn small_change(&self, diagnosis: &Diagnosis) -> Option<Section> {
        if let Some(reason) = self.unfinished(diagnosis) {
            return self.prose("heading-note", vec![reason]);
        }
        let (line, message) = self.fix(diagnosis)?;
        let code = &diagnosis.fix.as_ref()?.code;
        Some(self.data(
            "heading-fix",
            format!("{}: {code:.200}\n{message}", say!(self.texts, "line", number = line)),
        ))
    }

    /// What is wrong with the line, and then where that was seen.
    pub fn finding(&self, finding: &Finding) -> [String; 2] {
        let texts = &self.texts;
        let mut seen = match &finding.test {
            _ if finding.is_on_failure_shown => say!(texts, "seen-on-failure-shown"),
            Some(test) => say!(texts, "seen-on-test", test = printable(&self.test(test))),
            None => say!(texts, "seen-by-compiler"),
        };
        if finding.is_side_remark {
            seen += &format!("\n{}", say!(texts, "side-remark"));
        }
        [say!(texts, finding.fault.key()), seen]
    }

    pub fn findings(&self, diagnosis: &Diagnosis) -> Vec<Section> {
        let lines = diagnosis.inspection.findings.iter().map(|finding| {
            let place = say!(self.texts, "line", number = finding.line);
            format!("{place}: {:.200}\n{}", finding.code, self.finding(finding).join("\n"))
        });
        let lines: Vec<String> = lines.collect();
        let found = (!lines.is_empty()).then(|| self.data("heading-findings", lines.join("\n")));
        found
            .into_iter()
            .chain(self.prose("heading-note", self.checks_missing(diagnosis).into_iter().collect()))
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
