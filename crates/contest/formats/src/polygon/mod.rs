//! Polygon's package format, which ejudge and CMS import too.

mod read;
mod write;

pub(crate) use self::read::{contest, read};
pub use self::write::write;
