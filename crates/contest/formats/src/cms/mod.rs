//! Supports the CMS judge: reads tasks that have a `task.yaml`, and writes the files that CMS needs
//! in a Polygon package.

mod gen_script;
mod read;
mod scoring;
mod write;

pub use self::read::read;
pub use self::scoring::ScoreType;
pub use self::write::{CHECKER_PATH, SETTINGS_PATH, UNSCORED_MARK, checker, settings};
