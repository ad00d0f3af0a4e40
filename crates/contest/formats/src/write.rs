//! Converts a problem to the files of a package for another judge.

use anyhow::Result;

use crate::export::package::{Entries, Package};
use crate::export::{self, Format};
use crate::{dmoj, kattis, polygon};

/// A package, before it is written to disk.
pub struct Export {
    /// The contents of each file, by its path within the package.
    pub entries: Entries,
    /// Warnings about the package for the user, in the language of the command.
    pub notes: Vec<String>,
}

/// Returns the files of `package` in `format`.
///
/// Fails if that format's judge would not score the problem as we do. The error lists each reason,
/// and says what to change.
pub fn write(package: &Package, format: Format) -> Result<Export> {
    export::check(package, format)?;
    let entries = match format {
        Format::Kattis => kattis::write(package)?,
        Format::Polygon | Format::Ejudge | Format::Cms => polygon::write(package, format)?,
        Format::Dmoj => dmoj::write(package)?,
    };
    Ok(Export { entries, notes: export::notes(package, format)? })
}
