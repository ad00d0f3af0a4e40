//! CMS: tasks with a `task.yaml`, and its ways to score, which Polygon packages may name too.

mod read;
mod scoring;
mod write;

pub use self::read::read;
pub use self::scoring::{scored, scoring_in};
pub use self::write::{CHECKER_PATH, SETTINGS_PATH, UNSCORED_MARK, checker, settings};
