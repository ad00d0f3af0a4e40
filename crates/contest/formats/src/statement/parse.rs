//! Reads a statement, fills in what the problem knows, and finds all its errors at once.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use anyhow::{Context, Result, anyhow, bail, ensure};
use contest_problem::{Problem, StatementText};
use contest_texts::{Lang, Texts};
use minijinja::Value;
use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use super::formula::{mathml, plain};
use super::layout::{SAMPLES, fill_in};
use super::source::{self, Line, UnclosedComment};
use super::{latex, strays, subtasks, tex_signs};

const MAX_PICTURE_MEGABYTES: u64 = 8;
/// LaTeX stops at a list that lies within this many others.
const MAX_OUTER_LISTS: usize = 4;
/// LaTeX keeps a table on one page, which holds about this many rows.
const MAX_TABLE_ROWS: usize = 40;
const LABELS: &str = "time-limit memory-limit seconds megabytes heading-samples input output \
    standard-input standard-output";

/// A problem's statement in one language, with its limits, points and samples filled in.
pub struct Statement<'a> {
    pub(crate) problem: &'a Problem,
    /// The heading, as plain text.
    pub title: String,
    /// In the statement's own language.
    pub(crate) texts: Texts,
    pub(super) events: Vec<Event<'static>>,
    /// By the names that the events give them, which are fit for TeX.
    pub(crate) pictures: BTreeMap<String, Vec<u8>>,
    /// The input and the answer of each, or the two sides of a dialogue.
    pub(crate) samples: Vec<[String; 2]>,
    /// Each line that a browser shows and LaTeX does not, as `FILE:NUMBER`.
    pub(crate) lines_beyond_tex: Vec<String>,
}

impl<'a> Statement<'a> {
    /// In `lang`, or else in a language that the problem has.
    pub fn new(problem: &'a Problem, lang: Lang, is_scored: bool) -> Result<Self> {
        let text =
            problem.statement(lang).with_context(|| tr!("no-statement", problem = problem.name))?;
        let file = &text.file;
        let mut body = source::lines(&text.markdown).map_err(|UnclosedComment(line)| {
            anyhow!("{file}:{line}: {}", tr!("statement-unclosed-comment"))
        })?;
        let heading =
            body.remove(body.iter().position(|line| !line.text.trim().is_empty()).unwrap_or(0));
        ensure!(
            heading.text.starts_with("# "),
            "{file}:{}: {}",
            heading.number,
            tr!("statement-needs-title")
        );
        let texts = problem.texts(text.lang)?;
        let scoring = if is_scored { subtasks::section(problem, &texts, &body) } else { None };
        let lines = fill_in(body, &limits_of(problem), scoring.as_deref());
        let mut statement = Statement {
            problem,
            title: plain_title(&heading.text),
            texts,
            events: Vec::new(),
            pictures: BTreeMap::new(),
            samples: samples_of(problem)?,
            lines_beyond_tex: Vec::new(),
        };
        if !tex_signs::can_spell(&statement.title) {
            statement.lines_beyond_tex.push(format!("{file}:{}", heading.number));
        }
        statement.read(&lines, text)?;
        Ok(statement)
    }

    pub(crate) fn lang(&self) -> Lang {
        self.texts.lang
    }

    fn read(&mut self, lines: &[Line], text: &StatementText) -> Result<()> {
        let markdown: String = lines.iter().flat_map(|line| [&line.text, "\n"]).collect();
        let number_at = |offset: usize| lines[markdown[..offset].matches('\n').count()].number;
        let mut errors = BTreeSet::new();
        let mut beyond_tex = BTreeSet::new();
        let mut prose = markdown.clone().into_bytes();
        let mut place = Place::default();
        let parser = Parser::new_ext(&markdown, Options::ENABLE_MATH | Options::ENABLE_TABLES);
        for (event, range) in parser.into_offset_iter() {
            let number = number_at(range.start);
            if !place.suits_tex(&event) {
                beyond_tex.insert(number);
            }
            place.follow(&event);
            if !is_prose(&event) {
                blank_out(&mut prose, range);
            }
            if let Err(error) = self.add(event.into_static(), place.is_in_code, text) {
                errors.insert((number, error.to_string()));
            }
        }
        for (line, own_prose) in lines.iter().zip(String::from_utf8_lossy(&prose).split('\n')) {
            if let Err(error) = strays::check(own_prose) {
                errors.insert((line.number, error.to_string()));
            }
        }
        let file = &text.file;
        let errors: Vec<_> =
            errors.iter().map(|(number, error)| format!("{file}:{number}: {error}")).collect();
        ensure!(errors.is_empty(), errors.join("\n"));
        self.lines_beyond_tex.extend(beyond_tex.iter().map(|number| format!("{file}:{number}")));
        Ok(())
    }

    fn add(
        &mut self,
        mut event: Event<'static>,
        is_in_code: bool,
        text: &StatementText,
    ) -> Result<()> {
        match &mut event {
            Event::Text(words) if !is_in_code && words.split(' ').any(is_placeholder) => {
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
                ensure!(
                    !tex.contains("\\\\") || tex.contains("\\begin"),
                    tr!("statement-formula-break")
                );
            }
            Event::Start(Tag::Image { dest_url, .. }) => {
                *dest_url = self.add_picture(dest_url, text)?.into()
            }
            _ => {}
        }
        self.events.push(event);
        Ok(())
    }

    /// Gives the name under which the picture is kept.
    fn add_picture(&mut self, address: &str, text: &StatementText) -> Result<String> {
        let megabytes = MAX_PICTURE_MEGABYTES;
        let (path, data) = text
            .picture(address)
            .or_else(|| text.picture(&percent_decode_str(address).decode_utf8_lossy()))
            .filter(|(_, data)| data.size() <= megabytes << 20)
            .with_context(|| tr!("statement-no-picture", file = address, megabytes))?;
        let (_, extension) = path.rsplit_once('.').unwrap_or_default();
        let kind = extension.to_lowercase().replace("jpeg", "jpg");
        let name = format!("picture-{}-{}.{kind}", self.lang().code(), self.pictures.len() + 1);
        self.pictures.insert(name.clone(), data.bytes()?);
        Ok(name)
    }

    /// The labels, the samples, and the text before them and after, each part set by `render`.
    pub(super) fn for_template(&self, render: fn(&Statement, &[Event]) -> String) -> Value {
        let parts = self.events.split(|event| matches!(event, Event::Html(_)));
        let mut values = BTreeMap::from([
            ("lang".into(), self.lang().code().into()),
            ("title".into(), self.title.clone().into()),
            ("parts".into(), parts.map(|events| render(self, events)).collect()),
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

/// A title goes into lists and settings too, so it keeps no markup.
fn plain_title(heading: &str) -> String {
    let mut title = String::new();
    for event in Parser::new_ext(heading, Options::ENABLE_MATH) {
        match event {
            Event::Text(text) | Event::Code(text) | Event::InlineHtml(text) => title += &text,
            Event::InlineMath(tex) | Event::DisplayMath(tex) => title += &plain(&tex),
            _ => {}
        }
    }
    title
}

/// What an event of the parser lies within.
#[derive(Default)]
struct Place {
    is_in_code: bool,
    open_lists: usize,
    table_rows: usize,
}

impl Place {
    fn follow(&mut self, event: &Event) {
        match event {
            Event::Start(Tag::CodeBlock(_)) => self.is_in_code = true,
            Event::End(TagEnd::CodeBlock) => self.is_in_code = false,
            Event::Start(Tag::List(_)) => self.open_lists += 1,
            Event::End(TagEnd::List(_)) => self.open_lists -= 1,
            Event::Start(Tag::Table(_)) => self.table_rows = 0,
            Event::End(TagEnd::TableRow) => self.table_rows += 1,
            _ => {}
        }
    }

    fn suits_tex(&self, event: &Event) -> bool {
        match event {
            // No command works inside a block of code.
            Event::Text(code) if self.is_in_code => code.chars().all(tex_signs::is_printable),
            Event::Text(text) | Event::Code(text) | Event::Html(text) | Event::InlineHtml(text) => {
                tex_signs::can_spell(text)
            }
            Event::InlineMath(tex) | Event::DisplayMath(tex) => {
                tex_signs::can_spell(tex) && tex_signs::has_commands(tex)
            }
            Event::Start(Tag::List(_)) => self.open_lists < MAX_OUTER_LISTS,
            Event::Start(Tag::TableRow) => self.table_rows != MAX_TABLE_ROWS,
            Event::Start(Tag::Image { dest_url, .. }) => {
                latex::is_printable(&dest_url.to_lowercase().replace(".jpeg", ".jpg"))
            }
            _ => true,
        }
    }
}

/// Formulas, code and the addresses of pictures may hold any sign.
fn is_prose(event: &Event) -> bool {
    !matches!(
        event,
        Event::InlineMath(_)
            | Event::DisplayMath(_)
            | Event::Code(_)
            | Event::Start(Tag::CodeBlock(_) | Tag::Image { .. })
    )
}

/// Line ends stay, so that the lines keep their numbers.
fn blank_out(text: &mut [u8], range: Range<usize>) {
    for byte in &mut text[range] {
        if *byte != b'\n' {
            *byte = b'x';
        }
    }
}

fn is_placeholder(word: &str) -> bool {
    let inside = word.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
    inside.is_some_and(|name| name.len() > 3 && name.bytes().all(|byte| byte.is_ascii_lowercase()))
}

/// A list in Markdown.
fn limits_of(problem: &Problem) -> String {
    let limits = match (problem.setter, &problem.shape) {
        (Some(setter), _) => (setter.limits)(),
        (None, Some(shape)) => shape.limits(),
        (None, None) => Vec::new(),
    };
    limits.iter().map(|limit| format!("- ${limit}$\n")).collect()
}

fn samples_of(problem: &Problem) -> Result<Vec<[String; 2]>> {
    if problem.interactor.is_some() {
        return Ok(problem.sample_dialogues.clone());
    }
    let mut samples = Vec::new();
    for sample in problem.samples() {
        samples.push([sample.input.text()?.into(), sample.answer.text()?.into()]);
    }
    Ok(samples)
}
