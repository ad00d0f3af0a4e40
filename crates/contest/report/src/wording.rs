//! Defines [`Wording`], which puts a report into words, with the helpers that all parts of a report
//! share: sections, titles, verdicts, test names and points.
//!
//! A *key* is the name of a translated text, which `say!` looks up and fills in.

use anyhow::Result;
use contest_problem::{GroupName, Limits, Problem, Setter, TestKind, TestName, Verdict, rounded};
use contest_texts::{Lang, Texts, printable};

/// Puts the reports on one problem into words, in one language and for one kind of reader.
pub struct Wording {
    /// The problem's title. It is empty for `contest stress`, which has no problem.
    title: String,
    /// The problem's description, if the problem is written as a Rust crate. Only such a problem
    /// can explain its answers and translate its test names.
    pub(crate) setter: Option<&'static Setter>,
    /// The translated texts, including those that the problem itself supplies.
    pub texts: Texts,
    /// Whether to show the edit that fixes the program, rather than only its line number.
    pub reveals_fix: bool,
    /// Whether the tests have right answers to show. This is false if no solution answered the
    /// input, as can happen in a stress test.
    pub has_answers: bool,
    /// Whether the reader is a pupil whose coach ran the command. A pupil gets no advice on
    /// command-line options.
    pub is_for_pupil: bool,
}

/// One part of a report, under a heading.
pub struct Section {
    /// The heading, in the report's language.
    pub heading: String,
    /// The text under the heading, which may have many lines.
    pub body: String,
    /// Whether the body may be word-wrapped. Data and code must keep their lines and columns.
    pub is_prose: bool,
}

impl Wording {
    /// Creates the default wording: the reader ran the command, and is told only the line of a fix.
    pub fn new<T>(problem: &Problem<T>, lang: Lang) -> Result<Self> {
        Ok(Wording {
            title: problem.title.as_ref().unwrap_or(&problem.name).clone(),
            setter: problem.setter,
            texts: problem.texts(lang)?,
            reveals_fix: false,
            has_answers: true,
            is_for_pupil: false,
        })
    }

    /// Makes a section whose `body` is shown verbatim. A blank body is replaced by a placeholder
    /// word.
    pub fn data(&self, heading_key: &str, body: String) -> Section {
        let body = if body.trim().is_empty() { say!(self.texts, "nothing") } else { body };
        Section { heading: say!(self.texts, heading_key), body, is_prose: false }
    }

    /// Makes a section that may be word-wrapped. Returns `None` if there are no `paragraphs`.
    pub(crate) fn prose(&self, heading_key: &str, paragraphs: Vec<String>) -> Option<Section> {
        if paragraphs.is_empty() {
            return None;
        }
        Some(Section { is_prose: true, ..self.data(heading_key, paragraphs.join("\n")) })
    }

    /// Appends the name of `test` to the heading of `section`.
    pub(crate) fn add_test_to_heading(&self, section: &mut Section, test: &TestName) {
        let test = printable(&self.test_name(test));
        section.heading += " ";
        section.heading += &say!(self.texts, "heading-which-test", test);
    }

    /// The problem's title, with its time and memory limits.
    pub fn title(&self, limits: Limits) -> String {
        let seconds = self.texts.decimal(&limits.time.as_secs_f64().to_string());
        let megabytes = limits.megabytes();
        say!(self.texts, "report-title", problem = self.title, seconds, megabytes)
    }

    /// A verdict in words, with the test on which it was given.
    pub fn verdict(&self, verdict: Verdict, test: Option<&TestName>) -> String {
        let texts = &self.texts;
        let verdict = say!(texts, verdict.key());
        match test {
            // An empty title means a stress test, whose tests are known only by their numbers.
            Some(TestName { kind: TestKind::Random, name }) if self.title.is_empty() => {
                say!(texts, "verdict-on-random-test", verdict, test = name)
            }
            Some(test) => say!(texts, "verdict-on-test", verdict, test = self.test_name(test)),
            None => verdict,
        }
    }

    /// Returns a test's name for display. The group in the name is translated, so that it matches
    /// the table of groups.
    pub(crate) fn test_name(&self, TestName { kind, name }: &TestName) -> String {
        match kind {
            TestKind::Random => format!("{}-{name}", GroupName::Random.in_words(&self.texts)),
            TestKind::Sample => format!("{}-{name}", GroupName::Samples.in_words(&self.texts)),
            TestKind::Secret => self.translate_test_name(name).unwrap_or(name.clone()),
        }
    }

    /// Turns a test name of the form `NUMBER-GROUP-CASE`, such as `07-sundays-seven-pens`, into
    /// `NUMBER (translated group)`. Returns `None` if the group has no translation. Only problems
    /// with a [`Setter`] name their tests in this form.
    fn translate_test_name(&self, name: &str) -> Option<String> {
        self.setter?;
        let (number, rest) = name.split_once('-')?;
        // A group's name may have hyphens too, so the longest prefix that has a text is the group.
        let mut prefixes = rest.rmatch_indices('-').map(|(end, _)| &rest[..end]);
        let group = prefixes.find(|prefix| self.texts.has(&format!("group-name-{prefix}")))?;
        let translated = GroupName::Named(group.into()).in_words(&self.texts);
        if translated == group { None } else { Some(format!("{number} ({translated})")) }
    }

    /// Formats `points`, rounded and with the language's decimal separator.
    pub fn points(&self, points: f64) -> String {
        self.texts.decimal(&rounded(points).to_string())
    }
}
