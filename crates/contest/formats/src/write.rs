//! Lays a problem out as the package of a judge.

use anyhow::Result;

use crate::export::package::{Entries, Package};
use crate::export::{self, Format};
use crate::{dmoj, kattis, polygon};

/// A package, before it is written to disk.
pub struct Export {
    /// The contents of each file, by its path within the package.
    pub entries: Entries,
    /// What the coach should know of the package, in the language of the command.
    pub notes: Vec<String>,
}

/// Lays `package` out for the judge of `format`.
///
/// Fails, with each reason and what to change, if that judge would not score the problem as we do.
pub fn write(package: &Package, format: Format) -> Result<Export> {
    export::check(package, format)?;
    let entries = match format {
        Format::Kattis => kattis::write(package)?,
        Format::Polygon | Format::Ejudge | Format::Cms => polygon::write(package, format)?,
        Format::Dmoj => dmoj::write(package)?,
    };
    Ok(Export { entries, notes: export::notes(package, format)? })
}
