//! The code that the writers of all package formats share.
//!
//! A [`Package`] describes the problem to export. [`awards`] reduces its scoring to a form that
//! every judge supports. [`check`] refuses a [`Format`] whose judge would score the problem
//! differently from us.

pub mod awards;
mod format;
mod obstacles;
pub mod package;
pub mod sources;
mod word_checker;

use anyhow::{Result, ensure};

pub use self::format::Format;
use self::obstacles::obstacles;
use self::package::{Entries, Package};

/// Fails if the judge of `format` would not score the problem as we do. The error lists every
/// reason.
pub fn check(package: &Package, format: Format) -> Result<()> {
    let mut reasons = String::new();
    for obstacle in obstacles(package, format)? {
        reasons += &format!("\n  - {obstacle}");
    }
    let problem = &package.problem.name;
    ensure!(reasons.is_empty(), tr!("judge-cannot-hold", judge = format, problem) + &reasons);
    Ok(())
}

/// Returns the warnings to show to the user after an export, such as a missing statement.
pub fn notes(package: &Package, format: Format) -> Result<Vec<String>> {
    let mut notes = package.statement_notes.clone();
    if package.problem.statements.is_empty() {
        notes.push(tr!("package-lacks-statement"));
    }
    if matches!(format, Format::Kattis | Format::Polygon) {
        for statement in &package.statements {
            for line in &statement.lines_unfit_for_tex {
                notes.push(tr!("package-line-not-typeset", line));
            }
        }
        if package.solutions.is_empty() {
            notes.push(tr!("package-lacks-solution"));
        }
    }
    if format == Format::Kattis && package.kattis_validators().is_empty() {
        notes.push(tr!("package-lacks-validator"));
    }
    if format == Format::Polygon {
        // ejudge and CMS import Polygon packages, so warn if this package would not work there.
        for judge in [Format::Ejudge, Format::Cms] {
            for obstacle in obstacles::in_polygon_package(package, judge)? {
                notes.push(tr!("package-not-for-judge", judge, obstacle));
            }
        }
    }
    Ok(notes)
}

/// Whether `judge` could correctly import the package that we write for [`Format::Polygon`].
pub fn polygon_serves(package: &Package, judge: Format) -> Result<bool> {
    Ok(obstacles::in_polygon_package(package, judge)?.is_empty())
}

/// Adds `files` to `entries`, inside `folder`.
pub fn add_below(entries: &mut Entries, folder: &str, files: Entries) {
    for (name, bytes) in files {
        entries.insert(format!("{folder}/{name}"), bytes);
    }
}
