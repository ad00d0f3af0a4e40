//! The statement for a judge's own LaTeX template.

use anyhow::Result;
use minijinja::context;
use pulldown_cmark::{Event, Tag, TagEnd};

use super::parse::Statement;
use super::tex_signs;
use crate::template::fill;

/// The judge adds the samples and limits itself.
pub fn kattis(statement: &Statement) -> Result<String> {
    let text = part(statement, &statement.events) + &statement.title;
    let has_cyrillic = text.contains(|c| ('\u{400}'..'\u{530}').contains(&c));
    let mut lines = statement.samples.iter().flat_map(|[input, _]| input.lines());
    let has_long_samples = lines.any(|line| line.len() > 60);
    let is_title_escaped = escape(&statement.title) != statement.title;
    let own = statement.for_template(part);
    let values = context! { has_cyrillic, has_long_samples, is_title_escaped, ..own };
    fill(include_str!("kattis.tex"), escape, values)
}

/// For `olymp.sty`, which Polygon's statements use. The samples are in files beside it.
pub fn polygon(statement: &Statement) -> Result<String> {
    let files = &statement.problem.files;
    let values = context! { input_file => &files.input, output_file => &files.output, ..statement.for_template(part) };
    fill(include_str!("polygon.tex"), escape, values)
}

fn part(_: &Statement, events: &[Event]) -> String {
    let mut text = String::new();
    let mut is_verbatim = false;
    let mut is_first_cell = true;
    // For each open list, the number of its next item, if it has numbers.
    let mut next_numbers: Vec<Option<u64>> = Vec::new();
    let mut events = events.iter();
    while let Some(event) = events.next() {
        match event {
            // Inside it, only its own end means anything to TeX.
            Event::Text(code) if is_verbatim => {
                text += &code.replace("\\end{verbatim}", "\\end {verbatim}")
            }
            Event::Text(words) => text += &escape(words),
            Event::Code(code) => text += &format!("\\texttt{{{}}}", escape(code)),
            Event::InlineMath(tex) => text += &format!("${}$", tex_signs::formula(tex)),
            Event::DisplayMath(tex) => text += &format!("\\[{}\\]", tex_signs::formula(tex)),
            Event::Start(Tag::Image { dest_url, .. }) if is_printable(dest_url) => {
                events.find(|event| matches!(event, Event::End(TagEnd::Image)));
                text += &format!("\\includegraphics[width=0.5\\textwidth]{{{dest_url}}}");
            }
            Event::Start(Tag::List(first)) => next_numbers.push(*first),
            Event::End(TagEnd::List(_)) => drop(next_numbers.pop()),
            Event::Start(Tag::Item) => {
                text += &item(next_numbers.last_mut().and_then(Option::as_mut))
            }
            Event::Start(Tag::Table(columns)) => {
                let width = format!("p{{{:.2}\\textwidth}}|", 0.85 / columns.len() as f64);
                text +=
                    &format!("\\begin{{tabular}}{{|{}}}\n\\hline\n", width.repeat(columns.len()));
            }
            Event::Start(Tag::TableHead | Tag::TableRow) => is_first_cell = true,
            Event::Start(Tag::TableCell) if is_first_cell => is_first_cell = false,
            Event::Start(Tag::TableCell) => text += " & ",
            Event::Start(Tag::CodeBlock(_)) => is_verbatim = true,
            Event::End(TagEnd::CodeBlock) => is_verbatim = false,
            _ => {}
        }
        text += markup(event);
    }
    text
}

/// An item names its own number, since LaTeX would give letters to a list within a list.
fn item(next_number: Option<&mut u64>) -> String {
    let Some(number) = next_number else {
        // The braces keep a `[` from being taken for the item's label.
        return "\\item{} ".into();
    };
    *number += 1;
    format!("\\item[{}.] ", *number - 1)
}

/// Whether TeX can include a picture of this name.
pub fn is_printable(picture: &str) -> bool {
    picture.ends_with(".png") || picture.ends_with(".jpg")
}

fn markup(event: &Event) -> &'static str {
    match event {
        Event::Start(Tag::Heading { .. }) => "\\section*{",
        Event::End(TagEnd::Heading(_)) => "}\n\n",
        Event::End(TagEnd::Paragraph) | Event::Rule => "\n\n",
        Event::Start(Tag::List(_)) => "\\begin{itemize}\n",
        Event::End(TagEnd::List(_)) => "\\end{itemize}\n\n",
        Event::End(TagEnd::Item) => "\n",
        Event::SoftBreak => " ",
        Event::HardBreak => "\\leavevmode\\newline\n",
        Event::Start(Tag::Emphasis) => "\\emph{",
        Event::Start(Tag::Strong) => "\\textbf{",
        Event::End(TagEnd::Emphasis | TagEnd::Strong) => "}",
        Event::Start(Tag::CodeBlock(_)) => "\\begin{verbatim}\n",
        Event::End(TagEnd::CodeBlock) => "\\end{verbatim}\n\n",
        Event::End(TagEnd::TableHead | TagEnd::TableRow) => " \\\\ \\hline\n",
        Event::End(TagEnd::Table) => "\\end{tabular}\n\n",
        _ => "",
    }
}

fn escape(text: &str) -> String {
    let one = |c: char| match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => r"\textbackslash{}".into(),
        '~' => r"\textasciitilde{}".into(),
        '^' => r"\textasciicircum{}".into(),
        '<' => r"\textless{}".into(),
        '>' => r"\textgreater{}".into(),
        '|' => r"\textbar{}".into(),
        '"' => r"\textquotedbl{}".into(),
        '\u{a0}' => "~".into(),
        c => tex_signs::spelled(c).unwrap_or(c.into()),
    };
    // TeX would join two hyphens into a dash.
    text.chars().map(one).collect::<String>().replace("--", "-{}-")
}
