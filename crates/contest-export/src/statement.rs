//! A problem's statement, from one Markdown source, as LaTeX and as HTML.

use anyhow::{Result, bail};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use contest_problem::{Setter, Test, by_group};

/// The Kattis template sets a sample on one line, even if that runs off the page.
const WRAP_SAMPLES: &str = r"% Wrap long sample lines in the PDF.
\ifplastex\else
\let\unwrappedlisting\lstinputlisting
\renewcommand{\lstinputlisting}[2][]{\parbox[t]{0.47\textwidth}{%
  \unwrappedlisting[#1,breaklines,breakatwhitespace,breakindent=0pt]{#2}}}
\fi
";
const LONGEST_UNWRAPPED: usize = 60;

pub struct Statement<'a> {
    problem: &'a Setter,
    samples: &'a [Test],
    pub title: &'static str,
    markdown: String,
}

impl<'a> Statement<'a> {
    pub fn new(
        problem: &'a Setter,
        samples: &'a [Test],
        tests: &[Test],
        points: Option<u32>,
    ) -> Result<Self> {
        let scoring = points.map_or(String::new(), |_| {
            let groups = by_group(tests).map(|group| {
                format!(
                    "- *{}*: {} points\n",
                    group[0].group,
                    group[0].points.unwrap_or(0) * group.len() as u32
                )
            });
            let each = format!("Each of the {} tests scores on its own.", tests.len());
            format!("## Scoring\n\n{each} The groups are:\n\n{}\n", groups.collect::<String>())
        });
        let (title, body) = problem.file("statement/en.md")?.split_once("\n\n").unwrap_or_default();
        let title = title.trim_start_matches("# ");
        // What follows `{scoring}` in its paragraph goes only into a scored statement.
        let paragraphs = body.split_inclusive("\n\n");
        let kept = paragraphs.filter(|text| points.is_some() || !text.starts_with("{scoring}"));
        let markdown = kept.collect::<String>().replace(
            "{limits}\n",
            &(problem.limits)().iter().map(|l| format!("- ${l}$\n")).collect::<String>(),
        );
        Ok(Statement { problem, samples, title, markdown: markdown.replace("{scoring}", &scoring) })
    }

    fn events(&self) -> Parser<'_> {
        Parser::new_ext(&self.markdown, Options::ENABLE_MATH)
    }

    /// The judge adds the samples and limits itself.
    pub fn latex(&self) -> Result<String> {
        let mut latex = format!("\\problemname{{{}}}\n\n", latex_text(self.title)?);
        for event in self.events() {
            latex += &match event {
                Event::Text(text) => latex_text(&text)?,
                Event::InlineMath(math) => format!("${math}$"),
                event => match event {
                    Event::Start(Tag::Heading { .. }) => "\\section*{",
                    Event::End(TagEnd::Heading(_)) => "}\n\n",
                    Event::Start(Tag::Paragraph) => "",
                    Event::End(TagEnd::Paragraph) => "\n\n",
                    Event::Start(Tag::List(None)) => "\\begin{itemize}\n",
                    Event::End(TagEnd::List(false)) => "\\end{itemize}\n\n",
                    Event::Start(Tag::Item) => "\\item ",
                    Event::End(TagEnd::Item) | Event::SoftBreak => "\n",
                    Event::Start(Tag::Emphasis) => "\\emph{",
                    Event::End(TagEnd::Emphasis) => "}",
                    event => bail!("the statement holds {event:?}, which has no LaTeX form here"),
                }
                .to_string(),
            };
        }
        let mut lines = self.samples.iter().flat_map(|sample| sample.input.split(|&b| b == b'\n'));
        if lines.any(|line| line.len() > LONGEST_UNWRAPPED) {
            latex += WRAP_SAMPLES;
        }
        Ok(latex.trim_end().to_string() + "\n")
    }

    /// One page that needs no script, font or other file.
    pub fn html(&self) -> Result<String> {
        let events = self.events().map(|event| match event {
            Event::InlineMath(math) => Ok(Event::InlineHtml(html_math(&math)?.into())),
            event => Ok(event),
        });
        let mut body = String::new();
        pulldown_cmark::html::push_html(&mut body, events.collect::<Result<Vec<_>>>()?.into_iter());
        let rows = self.samples.iter().map(|sample| {
            let [input, answer] =
                [sample.input_text(), sample.answer_text()].map(|text| html_text(&text));
            format!("<tr><td><pre>{input}</pre></td><td><pre>{answer}</pre></td></tr>\n")
        });
        let (title, rows) = (html_text(self.title), rows.collect::<String>());
        let Setter { seconds, megabytes, .. } = self.problem;
        Ok(format!(
            r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
body {{ max-width: 46em; margin: 2em auto; padding: 0 1em; font: 17px/1.5 Georgia, serif; }}
table {{ width: 100%; border-collapse: collapse; }}
th, td {{ padding: 0.4em 0.7em; border: 1px solid #999; text-align: left; vertical-align: top; }}
pre {{ margin: 0; white-space: pre-wrap; }}
.math {{ white-space: nowrap; }}
sub, sup {{ line-height: 0; }}
</style>
</head>
<body>
<h1>{title}</h1>
<p>Time limit: {seconds} s. Memory limit: {megabytes} MB.</p>
{body}<h2>Samples</h2>
<table>
<tr><th>Input</th><th>Output</th></tr>
{rows}</table>
</body>
</html>
"#
        ))
    }
}

/// The template's fonts drop other characters without an error, so only these may pass.
fn latex_text(text: &str) -> Result<String> {
    match text.chars().find(|&c| !c.is_ascii_alphanumeric() && !" .,:;!?'()-".contains(c)) {
        Some(c) => bail!("the statement holds {c:?}, which LaTeX may set wrongly"),
        None => Ok(text.to_string()),
    }
}

fn html_text(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

fn html_math(math: &str) -> Result<String> {
    Ok(format!("<span class=\"math\">{}</span>", html_symbols(math)?))
}

/// Knows only the notation that the statements use.
fn html_symbols(mut math: &str) -> Result<String> {
    let symbols = [("\\ldots", "&hellip;"), ("\\le", "&le;"), ("-", "&minus;")];
    let mut html = String::new();
    while let Some(c) = math.chars().next() {
        if let Some((command, entity)) =
            symbols.iter().find(|(command, _)| math.starts_with(command))
        {
            html += entity;
            math = &math[command.len()..];
            continue;
        }
        math = &math[c.len_utf8()..];
        match c {
            'a'..='z' | 'A'..='Z' => html += &format!("<i>{c}</i>"),
            '0'..='9' | ' ' | ',' | '+' => html.push(c),
            '^' | '_' => {
                let braced = math.strip_prefix('{').and_then(|rest| rest.split_once('}'));
                let Some((script, rest)) = braced.or(math.split_at_checked(1)) else {
                    bail!("a formula ends after {c}");
                };
                let tag = if c == '^' { "sup" } else { "sub" };
                html += &format!("<{tag}>{}</{tag}>", html_symbols(script)?);
                math = rest;
            }
            _ => bail!("a formula holds `{c}{math}`, which has no HTML form here"),
        }
    }
    Ok(html)
}

#[test]
fn notation_is_translated_or_refused() {
    let html = html_symbols(r"-1 \le a_i \le 10^{50}").unwrap();
    assert_eq!(html, "&minus;1 &le; <i>a</i><sub><i>i</i></sub> &le; 10<sup>50</sup>");
    assert!(html_symbols(r"\sum a").is_err() && html_symbols("a^").is_err());
    assert!(latex_text("n ≤ 5").is_err() && latex_text("50%").is_err());
}
