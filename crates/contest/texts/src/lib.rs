//! Translated messages, and helpers for showing text in a terminal. [`Texts`] holds the messages of
//! one [`Lang`], which come from files in the Fluent localisation format (`.ftl`). A *text* is one
//! such message, and is looked up by its *key*. The macros [`say!`] and [`tr!`] look up a text and
//! fill in its variables. [`printable`], [`excerpt`] and [`columns`] format untrusted text, such as
//! a program's output, for a terminal.

mod lang;
mod showing;
mod texts;

pub use self::lang::Lang;
pub use self::showing::{columns, excerpt, is_invisible, printable};
pub use self::texts::{Texts, error_text};
