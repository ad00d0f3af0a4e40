//! What all parts of a report share.

use anyhow::Result;
use contest_problem::{GroupName, Limits, Problem, Setter, TestKind, TestName, Verdict, rounded};
use contest_texts::{Lang, Texts};

pub struct Wording {
    /// It is empty where there is no problem, as in `stress`.
    title: String,
    pub(crate) setter: Option<&'static Setter>,
    pub texts: Texts,
    /// Whether to show a small change itself, and not only its line.
    pub reveals: bool,
    /// It is false where no program gave a right answer to show.
    pub has_answers: bool,
    /// Whether the reader did not run the command, and so cannot use advice on its options.
    pub is_for_pupil: bool,
}

pub struct Section {
    pub heading: String,
    pub body: String,
    /// Prose may be wrapped. Anything else keeps its lines and columns.
    pub is_prose: bool,
}

impl Wording {
    pub fn new<T>(problem: &Problem<T>, lang: Lang) -> Result<Self> {
        Ok(Wording {
            title: problem.title.as_ref().unwrap_or(&problem.name).clone(),
            setter: problem.setter,
            texts: problem.texts(lang)?,
            reveals: false,
            has_answers: true,
            is_for_pupil: false,
        })
    }

    pub fn data(&self, heading: &str, body: String) -> Section {
        let body = if body.trim().is_empty() { say!(self.texts, "nothing") } else { body };
        Section { heading: say!(self.texts, heading), body, is_prose: false }
    }

    pub(crate) fn prose(&self, heading: &str, lines: Vec<String>) -> Option<Section> {
        (!lines.is_empty())
            .then(|| Section { is_prose: true, ..self.data(heading, lines.join("\n")) })
    }

    pub fn title(&self, limits: Limits) -> String {
        let seconds = self.texts.decimal(&limits.time.as_secs_f64().to_string());
        let megabytes = limits.megabytes();
        say!(self.texts, "report-title", problem = self.title, seconds, megabytes)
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
    pub(crate) fn test(&self, TestName { kind, name }: &TestName) -> String {
        match kind {
            TestKind::Random => format!("{}-{name}", GroupName::Random.in_words(&self.texts)),
            TestKind::Sample => format!("{}-{name}", GroupName::Samples.in_words(&self.texts)),
            TestKind::Secret => self.in_words(name).unwrap_or(name.clone()),
        }
    }

    /// A crate's test has its group's name within its own, as in `07-sundays-seven-pens`.
    fn in_words(&self, name: &str) -> Option<String> {
        self.setter?;
        let (number, rest) = name.split_once('-')?;
        let mut groups = rest.rmatch_indices('-').map(|(end, _)| &rest[..end]);
        let group = groups.find(|group| self.texts.has(&format!("group-name-{group}")))?;
        let words = GroupName::Own(group.into()).in_words(&self.texts);
        (words != group).then(|| format!("{number} ({words})"))
    }

    pub fn points(&self, points: f64) -> String {
        self.texts.decimal(&rounded(points).to_string())
    }
}
