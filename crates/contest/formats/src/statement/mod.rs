//! Parses a problem's statement from Markdown, and renders it as text, HTML or LaTeX.

mod formula;
pub mod html;
pub(crate) mod latex;
mod layout;
mod lists;
mod parse;
mod source;
mod strays;
mod subtasks;
#[cfg(test)]
mod tests;
pub(crate) mod tex_limits;
mod tex_signs;
pub mod text;

pub use self::parse::Statement;
