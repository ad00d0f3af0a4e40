//! CMS: tasks with a `task.yaml`, and its ways to score, which Polygon packages may name too.

mod read;
mod scoring;

pub use self::read::read;
pub use self::scoring::{scored, scoring_in};
