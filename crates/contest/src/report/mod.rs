//! Shows a report: on the screen as it becomes known, or at the end as JSON.

mod save;
mod screen;

pub use self::screen::{ReportOptions, Screen};
