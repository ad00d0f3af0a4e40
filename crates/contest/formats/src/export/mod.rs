//! What all the writers of packages share.
//!
//! A [`Package`] describes a problem once, and its [`awards`] are the scoring in a form that every
//! judge has. [`check`] refuses a [`Format`] whose judge would not score the problem as we do.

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

/// Fails with every reason why the judge of `format` would not score the problem as we do.
pub fn check(package: &Package, format: Format) -> Result<()> {
    let mut reasons = String::new();
    for obstacle in obstacles(package, format)? {
        reasons += &format!("\n  - {obstacle}");
    }
    let problem = &package.problem.name;
    ensure!(reasons.is_empty(), tr!("judge-cannot-hold", judge = format, problem) + &reasons);
    Ok(())
}

/// What a coach should know of a package that was written.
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
        for judge in [Format::Ejudge, Format::Cms] {
            for obstacle in obstacles::in_polygon_package(package, judge)? {
                notes.push(tr!("package-not-for-judge", judge, obstacle));
            }
        }
    }
    Ok(notes)
}

/// Whether a package in Polygon's own format would serve `judge` too.
pub fn polygon_serves(package: &Package, judge: Format) -> Result<bool> {
    Ok(obstacles::in_polygon_package(package, judge)?.is_empty())
}

/// Adds `files` to `entries`, inside `folder`.
pub fn add_below(entries: &mut Entries, folder: &str, files: Entries) {
    for (name, bytes) in files {
        entries.insert(format!("{folder}/{name}"), bytes);
    }
}
