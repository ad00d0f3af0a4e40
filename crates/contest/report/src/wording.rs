//! The [`Wording`] type, and the phrases that all parts of a report share.

use anyhow::Result;
use contest_problem::{GroupName, Limits, Problem, Setter, TestKind, TestName, Verdict, rounded};
use contest_texts::{Lang, Texts, printable};

/// Words the reports on one problem, in one language and for one kind of reader.
pub struct Wording {
    /// The problem's title, which is empty where there is no problem, as in `stress`.
    title: String,
    pub(crate) setter: Option<&'static Setter>,
    /// The texts of the language, including the problem's own.
    pub texts: Texts,
    /// Whether to show a small change itself, and not only its line.
    pub reveals_fix: bool,
    /// Whether the tests have right answers to show. An input that no solution answered has none.
    pub has_answers: bool,
    /// Whether the reader did not run the command, and so cannot use advice on its options.
    pub is_for_pupil: bool,
}

/// One part of a report, under a heading.
pub struct Section {
    /// The heading, in the report's language.
    pub heading: String,
    /// The text under the heading, which may have many lines.
    pub body: String,
    /// Whether the body may be wrapped. Anything but prose keeps its lines and columns.
    pub is_prose: bool,
}

impl Wording {
    /// The wording for a reader who ran the command and did not ask to be shown the small change.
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

    /// A section whose body is shown as it is. A blank body is replaced by a word that says so.
    pub fn data(&self, heading_key: &str, body: String) -> Section {
        let body = if body.trim().is_empty() { say!(self.texts, "nothing") } else { body };
        Section { heading: say!(self.texts, heading_key), body, is_prose: false }
    }

    /// A section that may be wrapped, or `None` if there are no paragraphs.
    pub(crate) fn prose(&self, heading_key: &str, paragraphs: Vec<String>) -> Option<Section> {
        if paragraphs.is_empty() {
            return None;
        }
        Some(Section { is_prose: true, ..self.data(heading_key, paragraphs.join("\n")) })
    }

    /// Says in a section's heading which test the section is about.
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
            Some(TestName { kind: TestKind::Random, name }) if self.title.is_empty() => {
                say!(texts, "verdict-on-random-test", verdict, test = name)
            }
            Some(test) => say!(texts, "verdict-on-test", verdict, test = self.test_name(test)),
            None => verdict,
        }
    }

    /// A test's name, in which its group is called what the table of groups calls it.
    pub(crate) fn test_name(&self, TestName { kind, name }: &TestName) -> String {
        match kind {
            TestKind::Random => format!("{}-{name}", GroupName::Random.in_words(&self.texts)),
            TestKind::Sample => format!("{}-{name}", GroupName::Samples.in_words(&self.texts)),
            TestKind::Secret => self.translate_test_name(name).unwrap_or(name.clone()),
        }
    }

    /// A test's number and its translated group, if the group has a translation. Only the problems
    /// with a [`Setter`] have the group in a test's name, as in `07-sundays-seven-pens`.
    fn translate_test_name(&self, name: &str) -> Option<String> {
        self.setter?;
        let (number, rest) = name.split_once('-')?;
        // A group's name may have hyphens too, so the longest prefix that has a text is the group.
        let mut prefixes = rest.rmatch_indices('-').map(|(end, _)| &rest[..end]);
        let group = prefixes.find(|prefix| self.texts.has(&format!("group-name-{prefix}")))?;
        let translated = GroupName::Named(group.into()).in_words(&self.texts);
        if translated == group { None } else { Some(format!("{number} ({translated})")) }
    }

    /// A number of points, rounded and with the language's decimal separator.
    pub fn points(&self, points: f64) -> String {
        self.texts.decimal(&rounded(points).to_string())
    }
}
