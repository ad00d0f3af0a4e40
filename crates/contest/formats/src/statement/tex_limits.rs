//! Detects the parts of a statement that a browser can show but LaTeX cannot typeset.

use pulldown_cmark::{Event, Tag, TagEnd};

use super::tex_signs;

/// LaTeX fails if lists are nested more than this many levels deep.
const MAX_LIST_DEPTH: usize = 4;
/// LaTeX keeps a table on one page, which holds about this many rows.
const MAX_TABLE_ROWS: usize = 40;

/// Tracks the code block, the lists and the table that enclose the Markdown parser's position.
#[derive(Default)]
pub struct MarkdownContext {
    pub is_in_code: bool,
    open_lists: usize,
    /// How many rows of the current table have ended.
    table_rows: usize,
}

impl MarkdownContext {
    /// Updates the context to the position after `event`.
    pub fn advance(&mut self, event: &Event) {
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

    /// Whether LaTeX can typeset `event`. Call this before passing `event` to [`Self::advance`].
    pub fn tex_can_show(&self, event: &Event) -> bool {
        match event {
            // Commands do not work in a code block, so the font itself must have every character.
            Event::Text(code) if self.is_in_code => code.chars().all(tex_signs::is_printable),
            Event::Text(text) | Event::Code(text) | Event::Html(text) | Event::InlineHtml(text) => {
                tex_signs::can_spell(text)
            }
            Event::InlineMath(tex) | Event::DisplayMath(tex) => {
                tex_signs::can_spell(tex) && tex_signs::has_all_commands(tex)
            }
            Event::Start(Tag::List(_)) => self.open_lists < MAX_LIST_DEPTH,
            // Only the first row that does not fit is reported.
            Event::Start(Tag::TableRow) => self.table_rows != MAX_TABLE_ROWS,
            Event::Start(Tag::Image { dest_url, .. }) => {
                // The parser normalises a picture's extension in this way when it stores the
                // picture.
                can_include(&dest_url.to_lowercase().replace(".jpeg", ".jpg"))
            }
            _ => true,
        }
    }
}

/// Whether LaTeX supports the format of the file called `picture`.
pub fn can_include(picture: &str) -> bool {
    picture.ends_with(".png") || picture.ends_with(".jpg")
}
