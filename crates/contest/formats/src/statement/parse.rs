//! Parses a statement from Markdown into a [`Statement`], and inserts the problem's limits, scoring
//! and samples. Reports all the errors in the body at once, each with its line number.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use anyhow::{Context, Result, anyhow, bail, ensure};
use contest_problem::{Problem, StatementText};
use contest_texts::{Lang, Texts};
use math_core::MathDisplay;
use minijinja::Value;
use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use super::formula::{mathml, to_plain_text};
use super::layout::{SAMPLES_MARKER, fill_in};
use super::source::{self, MarkdownLine, UnclosedComment};
use super::tex_limits::MarkdownContext;
use super::{strays, subtasks, tex_signs};

const MAX_PICTURE_MEGABYTES: u64 = 8;
/// A word in braces counts as a mistyped placeholder only if it has at least this many letters. A
/// shorter word, such as `{a}`, is ordinary text.
const MIN_PLACEHOLDER_LETTERS: usize = 4;
/// The labels (short translated texts) that every template gets. The translation key of each is
/// `statement-` followed by the name listed here.
const LABELS: &str = "time-limit memory-limit seconds megabytes heading-samples input output \
    standard-input standard-output";

/// A problem's statement in one language, with its limits, points and samples filled in.
pub struct Statement<'a> {
    pub(crate) problem: &'a Problem,
    /// The heading, as plain text.
    pub title: String,
    /// The translations for the statement's language, which may differ from the user's language.
    pub(crate) texts: Texts,
    /// The parsed body. The only `Event::Html` in it is [`SAMPLES_MARKER`], which marks where the
    /// samples go.
    pub(super) events: Vec<Event<'static>>,
    /// The contents of each picture, by the name that `events` uses for it. We generate these
    /// names, so they are safe in TeX.
    pub(crate) pictures: BTreeMap<String, Vec<u8>>,
    pub(crate) samples: Vec<ShownSample>,
    /// The lines that LaTeX cannot typeset, each as `FILE:NUMBER`.
    pub(crate) lines_unfit_for_tex: Vec<String>,
}

/// A sample as a statement shows it. In an interactive problem, `input` is the interactor's side of
/// the dialogue and `answer` is the solution's. Each has an empty line where the other side speaks.
pub(crate) struct ShownSample {
    pub input: String,
    pub answer: String,
}

impl<'a> Statement<'a> {
    /// Parses the problem's statement in `lang`, or in another language if the problem has none in
    /// `lang`.
    ///
    /// With `is_scored`, the statement gets a scoring section. An error lists every faulty line.
    pub fn new(problem: &'a Problem, lang: Lang, is_scored: bool) -> Result<Self> {
        let source =
            problem.statement(lang).with_context(|| tr!("no-statement", problem = problem.name))?;
        let (heading, body) = heading_and_body(source)?;
        let texts = problem.texts(source.lang)?;
        let scoring = if is_scored { subtasks::section(problem, &texts, &body) } else { None };
        let lines = fill_in(body, &limits_list(problem), scoring.as_deref());
        let mut statement = Statement {
            problem,
            title: plain_title(&heading.text),
            texts,
            events: Vec::new(),
            pictures: BTreeMap::new(),
            samples: samples_of(problem)?,
            lines_unfit_for_tex: Vec::new(),
        };
        if !tex_signs::can_spell(&statement.title) {
            statement.lines_unfit_for_tex.push(format!("{}:{}", source.file, heading.number));
        }
        statement.parse_body(&lines, source)?;
        Ok(statement)
    }

    pub(crate) fn lang(&self) -> Lang {
        self.texts.lang
    }

    /// Parses `lines` into `self.events`, and records the lines that LaTeX cannot typeset. Fails
    /// with a list of all the errors.
    fn parse_body(&mut self, lines: &[MarkdownLine], source: &StatementText) -> Result<()> {
        let markdown: String = lines.iter().flat_map(|line| [&line.text, "\n"]).collect();
        let line_number_at = |offset: usize| lines[markdown[..offset].matches('\n').count()].number;
        let mut errors = BTreeSet::new();
        let mut unfit_for_tex = BTreeSet::new();
        // We blank out formulas and code in this copy, and then search the rest for stray markup:
        // LaTeX, HTML or dollar signs that the reader would see literally.
        let mut prose = markdown.clone().into_bytes();
        let mut context = MarkdownContext::default();
        let parser = Parser::new_ext(&markdown, Options::ENABLE_MATH | Options::ENABLE_TABLES);
        for (event, range) in parser.into_offset_iter() {
            let number = line_number_at(range.start);
            if !context.tex_can_show(&event) {
                unfit_for_tex.insert(number);
            }
            context.advance(&event);
            if !is_prose(&event) {
                blank_out(&mut prose, range);
            }
            if let Err(error) = self.add_event(event.into_static(), context.is_in_code, source) {
                errors.insert((number, error.to_string()));
            }
        }
        for (line, line_prose) in lines.iter().zip(String::from_utf8_lossy(&prose).split('\n')) {
            if let Err(error) = strays::check(line_prose) {
                errors.insert((line.number, error.to_string()));
            }
        }
        let file = &source.file;
        let messages: Vec<String> =
            errors.iter().map(|(number, error)| format!("{file}:{number}: {error}")).collect();
        ensure!(messages.is_empty(), messages.join("\n"));
        for number in unfit_for_tex {
            self.lines_unfit_for_tex.push(format!("{file}:{number}"));
        }
        Ok(())
    }

    /// Checks an event, and stores it in a form that is safe in every renderer.
    fn add_event(
        &mut self,
        mut event: Event<'static>,
        is_in_code: bool,
        source: &StatementText,
    ) -> Result<()> {
        match &mut event {
            Event::Text(words) if !is_in_code && words.split(' ').any(is_placeholder) => {
                bail!(tr!("statement-placeholders"))
            }
            // The marker of the samples is kept only if there are samples to show.
            Event::Html(html) if html.trim() == SAMPLES_MARKER && self.samples.is_empty() => {
                return Ok(());
            }
            Event::Html(html) if html.trim() == SAMPLES_MARKER => {}
            // The author's own HTML is shown as text.
            Event::Html(html) | Event::InlineHtml(html) => event = Event::Text(html.clone()),
            Event::Start(Tag::HtmlBlock) | Event::End(TagEnd::HtmlBlock) => {
                event = Event::SoftBreak
            }
            // Demote a first-level heading, because only the title may have that level.
            Event::Start(Tag::Heading { level, .. }) | Event::End(TagEnd::Heading(level)) => {
                *level = HeadingLevel::H2.max(*level)
            }
            // Disable a link that is not to the web, because a `javascript:` link could run a
            // script.
            Event::Start(Tag::Link { dest_url, .. }) if !dest_url.starts_with("http") => {
                *dest_url = "#".into()
            }
            Event::InlineMath(tex) | Event::DisplayMath(tex) => *tex = checked_formula(tex)?.into(),
            Event::Start(Tag::Image { dest_url, .. }) => {
                *dest_url = self.add_picture(dest_url, source)?.into()
            }
            _ => {}
        }
        self.events.push(event);
        Ok(())
    }

    /// Stores the picture at `address`, and returns the name under which it is kept.
    fn add_picture(&mut self, address: &str, source: &StatementText) -> Result<String> {
        let megabytes = MAX_PICTURE_MEGABYTES;
        let (path, data) = source
            .picture(address)
            .or_else(|| source.picture(&percent_decode_str(address).decode_utf8_lossy()))
            .filter(|(_, data)| data.size() <= megabytes << 20)
            .with_context(|| tr!("statement-no-picture", file = address, megabytes))?;
        let (_, extension) = path.rsplit_once('.').unwrap_or_default();
        let extension = extension.to_lowercase().replace("jpeg", "jpg");
        let number = self.pictures.len() + 1;
        let name = format!("picture-{}-{number}.{extension}", self.lang().code());
        self.pictures.insert(name.clone(), data.bytes()?);
        Ok(name)
    }

    /// Returns the values that every template gets. The value `parts` is the body, split at the
    /// place of the samples, with each piece rendered by `render`.
    pub(super) fn template_values(&self, render: fn(&Statement, &[Event]) -> String) -> Value {
        let parts = self.events.split(|event| matches!(event, Event::Html(_)));
        let samples =
            self.samples.iter().map(|sample| vec![sample.input.clone(), sample.answer.clone()]);
        let mut values = BTreeMap::from([
            ("lang".into(), self.lang().code().into()),
            ("title".into(), self.title.clone().into()),
            ("parts".into(), parts.map(|events| render(self, events)).collect()),
            ("samples".into(), samples.collect()),
        ]);
        for key in LABELS.split_whitespace() {
            values.insert(key.replace('-', "_"), Value::from(self.label(key)));
        }
        Value::from_object(values)
    }

    /// Returns the translation of `statement-{key}` in the statement's language, with the time and
    /// memory limits filled in.
    pub(super) fn label(&self, key: &str) -> String {
        let limits = self.problem.limits;
        let seconds = self.texts.decimal(&limits.time.as_secs_f64().to_string());
        say!(self.texts, format!("statement-{key}"), seconds, megabytes = limits.megabytes())
    }
}

/// Splits `source` into its title line and all its other lines. Fails unless the first non-blank
/// line is a `# ` heading.
fn heading_and_body(source: &StatementText) -> Result<(MarkdownLine, Vec<MarkdownLine>)> {
    let file = &source.file;
    let mut lines = source::lines(&source.markdown).map_err(|UnclosedComment(number)| {
        anyhow!("{file}:{number}: {}", tr!("statement-unclosed-comment"))
    })?;
    let heading_index = lines.iter().position(|line| !line.text.trim().is_empty()).unwrap_or(0);
    let heading = lines.remove(heading_index);
    if !heading.text.starts_with("# ") {
        bail!("{file}:{}: {}", heading.number, tr!("statement-needs-title"));
    }
    Ok((heading, lines))
}

/// The formula with its per cent signs escaped. Fails if it cannot be rendered.
fn checked_formula(tex: &str) -> Result<String> {
    // To TeX a bare per cent sign would start a comment.
    let tex = tex.replace("\\%", "%").replace('%', "\\%");
    mathml(&tex, MathDisplay::Block)?;
    // In a formula, a double backslash breaks a line only inside an environment.
    let has_useless_break = tex.contains("\\\\") && !tex.contains("\\begin");
    ensure!(!has_useless_break, tr!("statement-formula-break"));
    Ok(tex)
}

/// Returns the text of `heading` without markup, because the title also appears in lists of
/// problems and in settings files.
fn plain_title(heading: &str) -> String {
    let mut title = String::new();
    for event in Parser::new_ext(heading, Options::ENABLE_MATH) {
        match event {
            Event::Text(text) | Event::Code(text) | Event::InlineHtml(text) => title += &text,
            Event::InlineMath(tex) | Event::DisplayMath(tex) => title += &to_plain_text(&tex),
            _ => {}
        }
    }
    title
}

/// Whether to search an event for stray markup. Formulas, code and pictures may hold any sign.
fn is_prose(event: &Event) -> bool {
    !matches!(
        event,
        Event::InlineMath(_)
            | Event::DisplayMath(_)
            | Event::Code(_)
            | Event::Start(Tag::CodeBlock(_) | Tag::Image { .. })
    )
}

/// Overwrites `range` of `text` with the letter `x`. Keeps newlines, so that line numbers do not
/// change.
fn blank_out(text: &mut [u8], range: Range<usize>) {
    for byte in &mut text[range] {
        if *byte != b'\n' {
            *byte = b'x';
        }
    }
}

/// Whether `word` looks like a placeholder such as `{limits}`. The valid placeholders have already
/// been replaced, so any that remains is a typo.
fn is_placeholder(word: &str) -> bool {
    let Some(name) = word.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) else {
        return false;
    };
    name.len() >= MIN_PLACEHOLDER_LETTERS && name.bytes().all(|byte| byte.is_ascii_lowercase())
}

/// The limits of the input, as a list in Markdown.
fn limits_list(problem: &Problem) -> String {
    let limits = match (problem.setter, &problem.shape) {
        (Some(setter), _) => (setter.limits)(),
        (None, Some(shape)) => shape.limits(),
        (None, None) => Vec::new(),
    };
    limits.iter().map(|limit| format!("- ${limit}$\n")).collect()
}

fn samples_of(problem: &Problem) -> Result<Vec<ShownSample>> {
    let mut samples = Vec::new();
    if problem.interactor.is_some() {
        for [input, answer] in problem.sample_dialogues.iter().cloned() {
            samples.push(ShownSample { input, answer });
        }
    } else {
        for test in problem.samples() {
            let input = test.input.text()?.into();
            let answer = test.answer.text()?.into();
            samples.push(ShownSample { input, answer });
        }
    }
    Ok(samples)
}
