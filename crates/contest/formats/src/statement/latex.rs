//! Renders a statement as LaTeX, for the templates of Kattis and Polygon.

use std::ops::Range;

use anyhow::Result;
use minijinja::context;
use pulldown_cmark::{Event, Tag, TagEnd};

use super::lists::OpenLists;
use super::parse::Statement;
use super::tex_limits::can_include;
use super::tex_signs;
use crate::template::fill;

/// Unicode's blocks Cyrillic and Cyrillic Supplement.
const CYRILLIC: Range<char> = '\u{400}'..'\u{530}';
/// A sample with a longer line has to be wrapped, or it would run off the page.
const MAX_SAMPLE_LINE_BYTES: usize = 60;
/// The share of the text's width that the columns of a table take together.
const TABLE_WIDTH: f64 = 0.85;

/// The statement for Kattis's template, which adds the samples and the limits itself.
pub fn kattis(statement: &Statement) -> Result<String> {
    // This first rendering only serves to find out whether the template must support Cyrillic.
    let text = render_events(statement, &statement.events) + &statement.title;
    let has_cyrillic = text.contains(|c| CYRILLIC.contains(&c));
    let mut input_lines = statement.samples.iter().flat_map(|sample| sample.input.lines());
    let has_long_samples = input_lines.any(|line| line.len() > MAX_SAMPLE_LINE_BYTES);
    let is_title_escaped = escape(&statement.title) != statement.title;
    let common = statement.template_values(render_events);
    let values = context! { has_cyrillic, has_long_samples, is_title_escaped, ..common };
    fill(include_str!("kattis.tex"), escape, values)
}

/// The statement for `olymp.sty`, which Polygon uses. The samples are in files beside it.
pub fn polygon(statement: &Statement) -> Result<String> {
    let files = &statement.problem.files;
    let common = statement.template_values(render_events);
    let values = context! { input_file => &files.input, output_file => &files.output, ..common };
    fill(include_str!("polygon.tex"), escape, values)
}

/// Converts Markdown events to LaTeX. The unused parameter is there to match the signature that
/// [`Statement::template_values`] expects.
fn render_events(_: &Statement, events: &[Event]) -> String {
    let mut text = String::new();
    let mut is_verbatim = false;
    let mut is_first_cell = true;
    let mut lists = OpenLists::default();
    let mut events = events.iter();
    while let Some(event) = events.next() {
        match event {
            // Inside `verbatim`, only the command that ends it means anything to TeX.
            Event::Text(code) if is_verbatim => {
                text += &code.replace("\\end{verbatim}", "\\end {verbatim}")
            }
            Event::Text(words) => text += &escape(words),
            Event::Code(code) => text += &format!("\\texttt{{{}}}", escape(code)),
            Event::InlineMath(tex) => text += &format!("${}$", tex_signs::formula(tex)),
            Event::DisplayMath(tex) => text += &format!("\\[{}\\]", tex_signs::formula(tex)),
            Event::Start(Tag::Image { dest_url, .. }) if can_include(dest_url) => {
                // Skip the picture's alternative text, which is shown only if we cannot include the
                // picture.
                events.find(|event| matches!(event, Event::End(TagEnd::Image)));
                text += &format!("\\includegraphics[width=0.5\\textwidth]{{{dest_url}}}");
            }
            Event::Start(Tag::List(first_number)) => lists.open(*first_number),
            Event::End(TagEnd::List(_)) => lists.close(),
            Event::Start(Tag::Item) => text += &item_start(lists.next_item()),
            Event::Start(Tag::Table(columns)) => text += &table_start(columns.len()),
            Event::Start(Tag::TableHead | Tag::TableRow) => is_first_cell = true,
            Event::Start(Tag::TableCell) if is_first_cell => is_first_cell = false,
            Event::Start(Tag::TableCell) => text += " & ",
            Event::Start(Tag::CodeBlock(_)) => is_verbatim = true,
            Event::End(TagEnd::CodeBlock) => is_verbatim = false,
            _ => {}
        }
        text += fixed_markup(event);
    }
    text
}

fn item_start(number: Option<u64>) -> String {
    match number {
        // Write the number explicitly, because LaTeX would label a nested list with letters.
        Some(number) => format!("\\item[{number}.] "),
        // The braces keep a `[` from being taken for the item's label.
        None => "\\item{} ".into(),
    }
}

fn table_start(column_count: usize) -> String {
    let column = format!("p{{{:.2}\\textwidth}}|", TABLE_WIDTH / column_count as f64);
    format!("\\begin{{tabular}}{{|{}}}\n\\hline\n", column.repeat(column_count))
}

/// Returns the LaTeX for `event` that depends only on the kind of the event.
fn fixed_markup(event: &Event) -> &'static str {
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
    let escaped: String = text.chars().map(escape_character).collect();
    // TeX would join two hyphens into a dash.
    escaped.replace("--", "-{}-")
}

fn escape_character(c: char) -> String {
    match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => r"\textbackslash{}".into(),
        '~' => r"\textasciitilde{}".into(),
        '^' => r"\textasciicircum{}".into(),
        '<' => r"\textless{}".into(),
        '>' => r"\textgreater{}".into(),
        '|' => r"\textbar{}".into(),
        '"' => r"\textquotedbl{}".into(),
        '\u{a0}' => "~".into(),
        // A symbol such as `≤` is missing from the text fonts, and needs a command.
        c => tex_signs::spelled(c).unwrap_or(c.into()),
    }
}
