//! Takes the part of Markdown that every output can show, and refuses the rest by line.

use anyhow::{Context, Result, anyhow, bail};
use contest_problem::{GroupName, Lang, Problem, StatementText, Texts, say, tr};
use pulldown_cmark::{Event, Options, Parser, Tag};

use super::formula::Formula;
use crate::settings::is_subtask;

pub struct Statement<'a> {
    pub problem: &'a Problem,
    pub title: String,
    /// In the statement's own language.
    pub(crate) texts: Texts,
    pub(super) pieces: Vec<Piece>,
    /// The input and the answer of each.
    pub(super) samples: Vec<[String; 2]>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    Heading,
    Paragraph,
    List,
    Item,
    Emphasis,
    Strong,
}

pub(super) enum Piece {
    Open(Part),
    Close(Part),
    Text(String),
    Code(String),
    Formula(Formula),
    Samples,
}

impl<'a> Statement<'a> {
    /// In every language that the problem has. There may be none.
    pub fn all(problem: &'a Problem, scored: bool) -> Result<Vec<Self>> {
        problem.statements.iter().map(|text| Statement::new(problem, text.lang, scored)).collect()
    }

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
        let scoring = if scored { scoring(problem, &texts) } else { None };
        let lines = fill_in(source, &limits, scoring.as_deref());
        let markdown: String = lines.iter().flat_map(|(_, line)| [line, "\n"]).collect();
        let mut pieces = Vec::new();
        let mut open = Vec::new();
        for (event, range) in Parser::new_ext(&markdown, Options::ENABLE_MATH).into_offset_iter() {
            let line = || lines[markdown[..range.start].matches('\n').count()].0;
            pieces.push(
                piece(event, &mut open).map_err(|error| anyhow!("{file}:{}: {error}", line()))?,
            );
        }
        if !pieces.iter().any(|piece| matches!(piece, Piece::Samples)) {
            pieces.push(Piece::Samples);
        }
        let mut samples = Vec::new();
        for sample in problem.samples() {
            samples.push([sample.input.text()?.into(), sample.answer.text()?.into()]);
        }
        Ok(Statement { problem, title: title.trim().to_string(), texts, pieces, samples })
    }

    pub(super) fn seconds(&self) -> String {
        self.texts.decimal(&self.problem.limits.time.as_secs_f64().to_string())
    }

    pub(super) fn limits(&self) -> [String; 2] {
        let limits = self.problem.limits;
        [
            say!(self.texts, "statement-time-limit", seconds = self.seconds()),
            say!(self.texts, "statement-memory-limit", megabytes = limits.megabytes()),
        ]
    }
}

/// The section on points, in Markdown.
fn scoring(problem: &Problem, texts: &Texts) -> Option<String> {
    let points = problem.full_score()?;
    let heading = format!("## {}\n\n", say!(texts, "statement-heading-scoring"));
    let subtasks: Vec<_> =
        problem.tests.subgroups.iter().filter(|group| is_subtask(group)).collect();
    if subtasks.is_empty() {
        return Some(format!("{heading}{}\n", say!(texts, "statement-scoring", points = points)));
    }
    let plain = |text: &str| -> String {
        text.chars()
            .flat_map(|c| c.is_ascii_punctuation().then_some('\\').into_iter().chain([c]))
            .collect()
    };
    let name = |name: &GroupName| plain(&texts.group_name(name));
    let mut section = format!("{heading}{}\n\n", say!(texts, "statement-subtasks"));
    for group in subtasks {
        let points = texts.decimal(&group.scoring.points.unwrap_or(0.0).to_string());
        let mut parts =
            vec![format!("**{}**: {}", name(&group.name), say!(texts, "points", count = points))];
        parts.extend(
            group.scoring.most.iter().map(|(name, most)| format!("{} ≤ {most}", plain(name))),
        );
        if !group.scoring.needs.is_empty() {
            let needs: Vec<String> = group.scoring.needs.iter().map(name).collect();
            parts.push(say!(texts, "statement-needs", groups = needs.join(", ")));
        }
        section += &format!("- {}\n", parts.join("; "));
    }
    Some(section + "\n")
}

/// The lines below the title, with their numbers in the file.
fn fill_in(source: &str, limits: &str, scoring: Option<&str>) -> Vec<(usize, String)> {
    let unplaced = (!source.contains("{scoring}")).then_some(["", "{scoring}"]);
    let mut lines = Vec::new();
    let mut is_left_out = false;
    for (number, line) in (1..).zip(source.lines().chain(unplaced.into_iter().flatten())).skip(1) {
        // What follows `{scoring}` in its paragraph goes only into a scored statement.
        is_left_out = if line.starts_with("{scoring}") {
            scoring.is_none()
        } else {
            is_left_out && !line.is_empty()
        };
        let filled = match line.trim_end() {
            _ if is_left_out => continue,
            "{limits}" => limits.trim_end().to_string(),
            "{samples}" => "***".to_string(),
            _ => line.replace("{scoring}", scoring.unwrap_or_default()),
        };
        lines.extend(filled.split('\n').map(|line| (number, line.to_string())));
    }
    lines
}

fn piece(event: Event, open: &mut Vec<Part>) -> Result<Piece> {
    let is_placeholder = |word: &str| {
        let inside = word.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
        inside.is_some_and(|name| name.len() > 3 && name.bytes().all(|b| b.is_ascii_lowercase()))
    };
    Ok(match event {
        Event::Text(text) if text.split(' ').any(is_placeholder) => {
            bail!(tr!("statement-placeholders"))
        }
        Event::Text(text) => Piece::Text(text.to_string()),
        Event::SoftBreak | Event::HardBreak => Piece::Text(" ".into()),
        Event::Code(code) => Piece::Code(code.to_string()),
        Event::InlineMath(source) => Piece::Formula(Formula::parse(&source)?),
        Event::Rule => Piece::Samples,
        Event::End(_) => Piece::Close(open.pop().context("nothing is open")?),
        event => {
            let part = match event {
                Event::Start(Tag::Heading { .. }) => Part::Heading,
                Event::Start(Tag::Paragraph) => Part::Paragraph,
                Event::Start(Tag::List(None)) => Part::List,
                Event::Start(Tag::Item) => Part::Item,
                Event::Start(Tag::Emphasis) => Part::Emphasis,
                Event::Start(Tag::Strong) => Part::Strong,
                _ => bail!(tr!("statement-may-hold")),
            };
            open.push(part);
            Piece::Open(part)
        }
    })
}

#[cfg(test)]
mod tests {
    use contest_problem::Limits;

    use super::super::{html, latex, text};
    use super::*;

    fn set(source: &str) -> Result<[String; 3]> {
        let problem = Problem {
            limits: Limits::new(1, 64),
            statements: vec![StatementText {
                lang: Lang::Kk,
                file: "p/statement/kk.md".into(),
                markdown: source.into(),
            }],
            shape: Some(contest_problem::Shape::parse("n=1..2e5 k=1..min(n, 2^n); a[n]=-0.5..1")?),
            ..Problem::new(Default::default())
        };
        let statement = Statement::new(&problem, Lang::Kk, true)?;
        Ok([
            text::render(&statement),
            html::page(std::slice::from_ref(&statement)),
            latex::kattis(&statement),
        ])
    }

    #[test]
    fn special_characters_stay_text() {
        let [text, html, latex] =
            set("# Қ & 1\n\n50% of #1 a_b ~ \\\\ &lt;b> -- $a_i < 10^{9}$\n").unwrap();
        assert!(text.contains(r"50% of #1 a_b ~ \ <b> -- aᵢ < 10⁹"), "{text}");
        assert!(html.contains("<h1>Қ &amp; 1</h1>") && html.contains("&lt;b&gt; -- "), "{html}");
        assert!(
            latex.contains(r"\problemname{Қ \& 1}") && latex.contains(r"50\% of \#1 a\_b"),
            "{latex}"
        );
    }

    #[test]
    fn an_error_gives_its_line_in_the_file() {
        for (line, reason) in [
            ("$\\frob$", r"`\frob`"),
            ("![a](b.png)", "may hold"),
            ("{limit}", "placeholders"),
            ("$a^$", "after ^"),
        ] {
            let error = set(&format!("# T\n\n{{limits}}\n\n{line}\n")).unwrap_err().to_string();
            assert!(
                error.starts_with("p/statement/kk.md:5: ") && error.contains(reason),
                "{error}"
            );
        }
        assert!(set("No title").unwrap_err().to_string().starts_with("p/statement/kk.md:1: "));
    }
}
