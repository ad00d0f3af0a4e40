//! Takes the part of Markdown that every output can show, and refuses the rest by line.

use anyhow::{Context, Result, anyhow, bail};
use contest_problem::{Lang, Problem, Setter, Texts, say};
use pulldown_cmark::{Event, Options, Parser, Tag};

use super::formula::Formula;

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

fn path(lang: Lang) -> String {
    format!("statement/{}.md", lang.code())
}

impl<'a> Statement<'a> {
    /// In every language that the problem has. There may be none.
    pub fn all(problem: &'a Problem, scored: bool) -> Result<Vec<Self>> {
        let has = |&lang: &Lang| problem.setter.is_some_and(|setter| setter.has(&path(lang)));
        Lang::ALL
            .into_iter()
            .filter(has)
            .map(|lang| Statement::new(problem, lang, scored))
            .collect()
    }

    /// In `lang`, or else in a language that the problem has.
    pub fn new(problem: &'a Problem, lang: Lang, scored: bool) -> Result<Self> {
        let missing = || format!("{} has no statement", problem.name);
        let setter = problem.setter.with_context(missing)?;
        let lang = lang.or_any().find(|&lang| setter.has(&path(lang))).with_context(missing)?;
        Statement::from_markdown(problem, setter, lang, scored, setter.file(&path(lang))?)
    }

    pub fn lang(&self) -> Lang {
        self.texts.lang
    }

    pub(super) fn from_markdown(
        problem: &'a Problem,
        setter: &Setter,
        lang: Lang,
        scored: bool,
        source: &str,
    ) -> Result<Self> {
        let file = format!("{}/{}", setter.name, path(lang));
        let texts = setter.texts(lang)?;
        let title = source.lines().next().and_then(|line| line.strip_prefix("# "));
        let title =
            title.with_context(|| format!("{file}:1: start with the title, as `# Title`"))?;
        let limits: String =
            (setter.limits)().iter().map(|limit| format!("- ${limit}$\n")).collect();
        let points = if scored { problem.full_score() } else { None };
        let scoring = points.map(|points| {
            let rule = say!(texts, "statement-scoring", points = points);
            format!("## {}\n\n{rule}\n", say!(texts, "statement-heading-scoring"))
        });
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

    pub(super) fn limits(&self) -> [String; 2] {
        let limits = self.problem.limits;
        [
            say!(self.texts, "statement-time-limit", seconds = limits.time.as_secs()),
            say!(self.texts, "statement-memory-limit", megabytes = limits.megabytes()),
        ]
    }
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
            bail!(
                "the placeholders are {{limits}}, {{samples}} and {{scoring}}, each at the start of a line"
            )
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
                _ => bail!(
                    "a statement may hold headings, lists with `-`, *emphasis*, `code` and $formulas$"
                ),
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
        let setter = Setter { name: "p", limits: || vec![r"1 \le n".into(); 3], ..Setter::DEFAULT };
        let problem = Problem { limits: Limits::new(1, 64), ..Problem::new(Default::default()) };
        let statement = Statement::from_markdown(&problem, &setter, Lang::Kk, true, source)?;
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
