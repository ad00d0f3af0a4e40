//! Reads a statement, fills in what the problem knows, and finds all its errors at once.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use contest_problem::{Problem, StatementText};
use contest_texts::{Lang, Texts};
use minijinja::Value;
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use super::formula::{mathml, without_bars};
use super::subtasks;

/// It stands where the samples go, and is the only HTML that is left among the events.
const SAMPLES: &str = "<!--samples-->";
const MOST_PICTURE_MEGABYTES: u64 = 8;
const LABELS: &str = "time-limit memory-limit seconds megabytes heading-samples input output \
    standard-input standard-output";

pub struct Statement<'a> {
    pub problem: &'a Problem,
    pub title: String,
    /// In the statement's own language.
    pub(crate) texts: Texts,
    pub(super) events: Vec<Event<'static>>,
    /// By the names that the events give them, which are fit for TeX.
    pub pictures: BTreeMap<String, Vec<u8>>,
    /// The input and the answer of each, or the two sides of a dialogue.
    pub(crate) samples: Vec<[String; 2]>,
}

impl<'a> Statement<'a> {
    pub fn lang(&self) -> Lang {
        self.texts.lang
    }

    /// In `lang`, or else in a language that the problem has.
    pub fn new(problem: &'a Problem, lang: Lang, scored: bool) -> Result<Self> {
        let text =
            problem.statement(lang).with_context(|| tr!("no-statement", problem = problem.name))?;
        let StatementText { file, markdown: source, .. } = text;
        let texts = problem.texts(text.lang)?;
        let title =
            text.title().with_context(|| format!("{file}:1: {}", tr!("statement-needs-title")))?;
        let limits = match (problem.setter, &problem.shape) {
            (Some(setter), _) => (setter.limits)(),
            (None, Some(shape)) => shape.limits(),
            (None, None) => Vec::new(),
        };
        let limits: String = limits.iter().map(|limit| format!("- ${limit}$\n")).collect();
        let scoring = subtasks::section(problem, &texts, source).filter(|_| scored);
        let lines = fill_in(source, &limits, scoring.as_deref());
        let markdown: String = lines.iter().flat_map(|(_, line)| [line, "\n"]).collect();
        let mut samples = problem.sample_dialogues.clone();
        for sample in problem.samples().into_iter().filter(|_| problem.interactor.is_none()) {
            samples.push([sample.input.text()?.into(), sample.answer.text()?.into()]);
        }
        let (events, pictures) = Default::default();
        let mut statement =
            Statement { problem, title: title.into(), texts, events, pictures, samples };
        let mut errors = Vec::new();
        let parser = Parser::new_ext(&markdown, Options::ENABLE_MATH | Options::ENABLE_TABLES);
        for (event, range) in parser.into_offset_iter() {
            if let Err(error) = statement.add(event.into_static(), text) {
                let line = lines[markdown[..range.start].matches('\n').count()].0;
                errors.push(format!("{file}:{line}: {error}"));
            }
        }
        ensure!(errors.is_empty(), errors.join("\n"));
        Ok(statement)
    }

    fn add(&mut self, mut event: Event<'static>, source: &StatementText) -> Result<()> {
        let is_placeholder = |word: &str| {
            let inside = word.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
            inside
                .is_some_and(|name| name.len() > 3 && name.bytes().all(|b| b.is_ascii_lowercase()))
        };
        let last_tag = self.events.iter().rfind(|event| !matches!(event, Event::Text(_)));
        let is_code = matches!(last_tag, Some(Event::Start(Tag::CodeBlock(_))));
        match &mut event {
            Event::Text(text) if !is_code && text.split(' ').any(is_placeholder) => {
                bail!(tr!("statement-placeholders"))
            }
            Event::Html(html) if html.trim() == SAMPLES && self.samples.is_empty() => return Ok(()),
            Event::Html(html) if html.trim() == SAMPLES => {}
            Event::Html(html) | Event::InlineHtml(html) => event = Event::Text(html.clone()),
            Event::Start(Tag::HtmlBlock) | Event::End(TagEnd::HtmlBlock) => {
                event = Event::SoftBreak
            }
            Event::Start(Tag::Heading { level, .. }) | Event::End(TagEnd::Heading(level)) => {
                *level = HeadingLevel::H2.max(*level)
            }
            // Any other address could run a script.
            Event::Start(Tag::Link { dest_url, .. }) if !dest_url.starts_with("http") => {
                *dest_url = "#".into()
            }
            Event::InlineMath(tex) | Event::DisplayMath(tex) => {
                // To TeX a bare per cent sign would start a comment.
                *tex = tex.replace("\\%", "%").replace('%', "\\%").into();
                mathml(tex, true)?;
            }
            Event::Start(Tag::Image { dest_url, .. }) => {
                let megabytes = MOST_PICTURE_MEGABYTES;
                let (path, data) = source
                    .picture(dest_url)
                    .filter(|(_, data)| data.size() <= megabytes << 20)
                    .with_context(|| tr!("statement-no-picture", file = dest_url, megabytes))?;
                let (_, extension) = path.rsplit_once('.').unwrap_or_default();
                let kind = extension.to_lowercase().replace("jpeg", "jpg");
                let name =
                    format!("picture-{}-{}.{kind}", self.lang().code(), self.pictures.len() + 1);
                self.pictures.insert(name.clone(), data.bytes()?);
                *dest_url = name.into();
            }
            _ => {}
        }
        self.events.push(event);
        Ok(())
    }

    /// The labels, the samples, and the `part` of the text before them and after.
    pub(super) fn for_template(&self, part: fn(&Statement, &[Event]) -> String) -> Value {
        let parts = self.events.split(|event| matches!(event, Event::Html(_)));
        let mut values = BTreeMap::from([
            ("lang".into(), self.lang().code().into()),
            ("title".into(), self.title.clone().into()),
            ("parts".into(), parts.map(|events| part(self, events)).collect()),
            ("samples".into(), self.samples.iter().map(|two| two.to_vec()).collect()),
        ]);
        for key in LABELS.split_whitespace() {
            values.insert(key.replace('-', "_"), Value::from(self.label(key)));
        }
        Value::from_object(values)
    }

    pub(super) fn label(&self, key: &str) -> String {
        let limits = self.problem.limits;
        let seconds = self.texts.decimal(&limits.time.as_secs_f64().to_string());
        say!(self.texts, format!("statement-{key}"), seconds, megabytes = limits.megabytes())
    }
}

fn is_heading_of_note(line: &str) -> bool {
    const STARTS: [&str; 7] =
        ["note", "explanation", "примечани", "пояснени", "замечани", "ескерт", "түсіндір"];
    let words = line.trim_start_matches(['#', ' ']).to_lowercase();
    line.starts_with('#') && STARTS.iter().any(|start| words.starts_with(start))
}

/// The lines below the title, with their numbers in the file.
fn fill_in(source: &str, limits: &str, scoring: Option<&str>) -> Vec<(usize, String)> {
    let mut written: Vec<(usize, &str)> = (1..).zip(source.lines()).skip(1).collect();
    // A note is about the samples, so it follows them.
    let place =
        written.iter().position(|(_, line)| is_heading_of_note(line)).unwrap_or(written.len());
    let unplaced = ["{scoring}", "{samples}"].into_iter().filter(|word| !source.contains(word));
    written.splice(
        place..place,
        unplaced.flat_map(|word| ["", word, ""]).map(|line| (place + 1, line)),
    );
    let mut lines = Vec::new();
    let mut is_left_out = false;
    for (number, line) in written {
        // What follows `{scoring}` in its paragraph goes only into a scored statement.
        is_left_out = if line.starts_with("{scoring}") {
            scoring.is_none()
        } else {
            is_left_out && !line.is_empty()
        };
        let filled = match line.trim_end() {
            _ if is_left_out => continue,
            "{limits}" => limits.trim_end().to_string(),
            "{samples}" => format!("\n{SAMPLES}\n"),
            row if row.starts_with('|') => without_bars(row),
            _ => line.replace("{scoring}", scoring.unwrap_or_default()),
        };
        lines.extend(filled.split('\n').map(|line| (number, line.to_string())));
    }
    lines
}
