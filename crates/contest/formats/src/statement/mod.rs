//! A problem's statement: read once from Markdown, then set as text, HTML or LaTeX.

mod formula;
pub mod html;
pub(crate) mod latex;
mod layout;
mod parse;
mod source;
mod strays;
mod subtasks;
#[cfg(test)]
mod tests;
mod tex_signs;
pub mod text;

pub use self::parse::Statement;
