//! Renders a statement as plain text for a terminal.

use pulldown_cmark::{Event, Tag, TagEnd};

use super::formula::to_plain_text;
use super::lists::OpenLists;
use super::parse::{ShownSample, Statement};

/// The statement as plain text. Each paragraph is a single line, for the caller to wrap. Code,
/// tables and samples are indented, which tells the caller not to wrap them.
pub fn render(statement: &Statement) -> String {
    let mut text = underlined(&statement.title, "=");
    text += &format!("{}\n{}\n\n", statement.label("time-limit"), statement.label("memory-limit"));
    let mut writer = TextWriter { statement, text, block_start: 0, lists: OpenLists::default() };
    for event in &statement.events {
        writer.write(event);
    }
    format!("{}\n", writer.text.trim_end())
}

struct TextWriter<'a> {
    statement: &'a Statement<'a>,
    text: String,
    /// The byte offset in `text` of the current heading, code block or table. When that block ends,
    /// we underline or indent the text from this offset on.
    block_start: usize,
    lists: OpenLists,
}

impl TextWriter<'_> {
    fn write(&mut self, event: &Event) {
        match event {
            Event::Start(tag) => self.start(tag),
            Event::End(tag) => self.end(*tag),
            Event::Rule => self.text += "\n\n",
            Event::SoftBreak | Event::HardBreak => self.text += " ",
            Event::Text(words) | Event::Code(words) => self.text += words,
            Event::InlineMath(tex) | Event::DisplayMath(tex) => self.text += &to_plain_text(tex),
            // The parser leaves only one HTML event, which marks where the samples go.
            Event::Html(_) => {
                self.trim_end(&[' ']);
                self.text += &samples(self.statement);
            }
            _ => {}
        }
    }

    fn start(&mut self, tag: &Tag) {
        match tag {
            Tag::Heading { .. } | Tag::CodeBlock(_) | Tag::Table(_) => {
                self.block_start = self.text.len();
            }
            Tag::List(first_number) => self.lists.open(*first_number),
            Tag::Item => {
                if !self.text.ends_with('\n') {
                    self.text += "\n";
                }
                self.text += &"  ".repeat(self.lists.depth() - 1);
                match self.lists.next_item() {
                    Some(number) => self.text += &format!("{number}. "),
                    None => self.text += "- ",
                }
            }
            Tag::Image { .. } => self.text += &format!("[{} ", self.statement.label("picture")),
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Heading(_) => {
                let heading = self.text.split_off(self.block_start);
                self.text += &underlined(&heading, "-");
            }
            TagEnd::CodeBlock | TagEnd::Table => {
                let block = self.text.split_off(self.block_start);
                self.text += &indented(&block);
                self.text += "\n";
            }
            TagEnd::List(_) => {
                self.lists.close();
                self.text += "\n\n";
            }
            TagEnd::TableCell => self.text += " | ",
            TagEnd::TableHead | TagEnd::TableRow => {
                self.trim_end(&[' ', '|']);
                self.text += "\n";
            }
            TagEnd::Paragraph => self.text += "\n\n",
            TagEnd::Image => self.text += "]",
            _ => {}
        }
    }

    fn trim_end(&mut self, characters: &[char]) {
        self.text.truncate(self.text.trim_end_matches(characters).len());
    }
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("    {line}\n")).collect()
}

fn underlined(heading: &str, mark: &str) -> String {
    format!("{heading}\n{}\n", mark.repeat(heading.chars().count()))
}

fn samples(statement: &Statement) -> String {
    let mut text = String::new();
    for (sample, number) in statement.samples.iter().zip(1..) {
        text += &underlined(&say!(statement.texts, "statement-sample", number), "-");
        let blocks = if statement.problem.interactor.is_some() {
            dialogue_turns(sample)
        } else {
            vec![("statement-input", sample.input.as_str()), ("statement-output", &sample.answer)]
        };
        for (label_key, contents) in blocks {
            text += &format!("{}:\n{}", say!(statement.texts, label_key), indented(contents));
        }
        text += "\n";
    }
    text
}

/// Returns the lines of an interactive sample, each with the translation key of its speaker's name.
///
/// `sample.input` has the interactor's lines and `sample.answer` has the solution's. Each has an
/// empty line where the other side speaks.
fn dialogue_turns(sample: &ShownSample) -> Vec<(&'static str, &str)> {
    let mut turns = Vec::new();
    for (jury_line, solution_line) in sample.input.lines().zip(sample.answer.lines()) {
        if solution_line.is_empty() {
            turns.push(("side-jury", jury_line));
        } else {
            turns.push(("side-program", solution_line));
        }
    }
    turns
}
