//! Shows the report of `judge` or `stress`: as text while the results come in, or as JSON at the
//! end.

mod save;
mod screen;

pub use self::screen::{ReportOptions, Screen};
