//! CMS: tasks with a `task.yaml`, and CMS's score types, which Polygon packages may name too.

mod gen_script;
mod read;
mod scoring;
mod write;

pub use self::read::read;
pub use self::scoring::ScoreType;
pub use self::write::{CHECKER_PATH, SETTINGS_PATH, UNSCORED_MARK, checker, settings};
