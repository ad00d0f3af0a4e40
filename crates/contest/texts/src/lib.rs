//! What people read. [`Texts`] holds the Fluent messages of one [`Lang`], and the macros [`say!`]
//! and [`tr!`] fill in their variables. [`printable`], [`excerpt`] and [`columns`] make other
//! people's text, such as a program's output, fit to show in a terminal.

mod lang;
mod showing;
mod texts;

pub use self::lang::Lang;
pub use self::showing::{columns, excerpt, is_invisible, printable};
pub use self::texts::{Texts, error_text};
