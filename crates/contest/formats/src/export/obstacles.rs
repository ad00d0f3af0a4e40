//! Finds the obstacles to an export: features of a problem that the target judge does not support,
//! or would score differently from us.
//!
//! Keep the table in `docs/exports.md` in step with this file.

use std::fmt;

use anyhow::Result;
use contest_problem::{GroupName, JuryProgram, Protocol};
use contest_texts::{Lang, Texts};

use super::format::Format;
use super::package::Package;
use super::sources::{TESTLIB, awards_partial_points, language_of, needed_files};
use crate::settings::is_subtask;

/// ejudge writes a rule to build a checker or an interactor only for these extensions.
const BUILT_BY_EJUDGE: [&str; 5] = ["cpp", "c", "pas", "py", "go"];

/// One reason why we cannot export a problem to a judge. Its `Display` text says what to change.
pub enum Obstacle {
    /// The problem is interactive, and we cannot write an interactor for the judge.
    Interactive,
    /// Solutions use named files, and the judge has only the standard streams.
    NamedFiles,
    /// The judge does not support the checker's protocol (its arguments and how it reports).
    CheckerStyle,
    /// CMS builds only a checker in C++.
    CheckerIsNotCpp { file: String },
    /// A jury program is in a language that ejudge's importer does not build.
    NotBuiltByEjudge { file: String },
    /// A program needs these headers or modules, but the judge would not copy or build all of them.
    TooManyFiles { files: Vec<String> },
    /// A jury program can award a part of a test's points, which the judge would not count.
    PartialPoints { file: String },
    /// The program gives partial points, and some groups depend on others. We give 0 to a group
    /// that depends on a partly right test, but the judge would only lower that group's score.
    PartialPointsWithNeeds { file: String },
    /// The group has fractional points, which ejudge would truncate.
    FractionOfPoints { group: GroupName, points: f64 },
    /// The group's tests have different points, but ejudge gives the same points to all of them.
    UnequalTests { group: GroupName },
    /// A statement in Kazakh makes ejudge fall back to its older parser, which does not copy
    /// testlib.h.
    KazakhWithTestlib,
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Obstacle::Interactive => tr!("obstacle-dialogue"),
            Obstacle::NamedFiles => tr!("obstacle-named-files"),
            Obstacle::CheckerStyle => tr!("obstacle-checker-style"),
            Obstacle::CheckerIsNotCpp { file } => tr!("obstacle-checker-not-cpp", file),
            Obstacle::NotBuiltByEjudge { file } => tr!("obstacle-not-built", file),
            Obstacle::TooManyFiles { files } => {
                tr!("obstacle-too-many-files", files = files.join(", "))
            }
            Obstacle::PartialPoints { file } => tr!("obstacle-partial-points", file),
            Obstacle::PartialPointsWithNeeds { file } => tr!("obstacle-partial-needs", file),
            Obstacle::FractionOfPoints { group, points } => {
                let points = Texts::of_messages().decimal(&points.to_string());
                tr!("obstacle-fraction", group, points)
            }
            Obstacle::UnequalTests { group } => tr!("obstacle-unequal-tests", group),
            Obstacle::KazakhWithTestlib => tr!("obstacle-kazakh"),
        })
    }
}

/// Returns the obstacles to exporting `package` in `format`.
pub fn obstacles(package: &Package, format: Format) -> Result<Vec<Obstacle>> {
    let problem = package.problem;
    if problem.interactor.is_some() && !matches!(format, Format::Polygon | Format::Ejudge) {
        return Ok(vec![Obstacle::Interactive]);
    }
    let mut found = Vec::new();
    if !problem.files.are_streams() && matches!(format, Format::Kattis | Format::Dmoj) {
        found.push(Obstacle::NamedFiles);
    }
    let can_call_checker = match package.protocol {
        Protocol::Testlib(_) => true,
        Protocol::Cms => matches!(format, Format::Kattis | Format::Cms),
        Protocol::Kattis { .. } | Protocol::Dmoj => format == Format::Kattis,
    };
    if can_call_checker {
        found.extend(partial_points_obstacles(package, format)?);
    } else {
        found.push(Obstacle::CheckerStyle);
    }
    match format {
        Format::Ejudge => {
            found.extend(ejudge_program_obstacles(package)?);
            found.extend(ejudge_points_obstacles(package));
        }
        Format::Cms if language_of(&package.checker.main)?.usual_extension() != "cpp" => {
            found.push(Obstacle::CheckerIsNotCpp { file: package.checker.main.clone() });
        }
        // DMOJ builds several files together only in C and C++. Its names for those two languages
        // start with `C`.
        Format::Dmoj if !language_of(&package.checker.main)?.in_dmoj.starts_with('C') => {
            let files = files_beside(&package.checker)?;
            if !files.is_empty() {
                found.push(Obstacle::TooManyFiles { files });
            }
        }
        _ => {}
    }
    Ok(found)
}

/// Returns the obstacles that arise if `judge` imports the package that we write for
/// [`Format::Polygon`], and not a package written for `judge`.
pub fn in_polygon_package(package: &Package, judge: Format) -> Result<Vec<Obstacle>> {
    let mut found = obstacles(package, judge)?;
    let has_kazakh = package.statements.iter().any(|statement| statement.lang() == Lang::Kk);
    if judge == Format::Ejudge && has_kazakh {
        let mut uses_testlib = false;
        for program in package.judging_programs() {
            uses_testlib |= needed_files(program)?.contains_key(TESTLIB);
        }
        if uses_testlib {
            found.push(Obstacle::KazakhWithTestlib);
        }
    }
    Ok(found)
}

fn partial_points_obstacles(package: &Package, format: Format) -> Result<Vec<Obstacle>> {
    let has_needs = package.groups.iter().any(|group| !group.scoring.needs.is_empty());
    // A CMS checker always prints the share of the points that a test earns. Its source does not
    // show whether that share can be partial, so we assume that it can.
    let prints_share = package.protocol == Protocol::Cms;
    let mut found = Vec::new();
    for program in package.judging_programs() {
        if !prints_share && !awards_partial_points(program)? {
            continue;
        }
        let file = program.main.clone();
        let judge_counts_partial_points =
            matches!(format, Format::Kattis | Format::Polygon) || prints_share;
        if !judge_counts_partial_points {
            found.push(Obstacle::PartialPoints { file });
        } else if has_needs && format != Format::Polygon {
            found.push(Obstacle::PartialPointsWithNeeds { file });
        }
    }
    Ok(found)
}

/// Checks that ejudge can build the checker and the interactor. ejudge copies only one header or
/// module besides testlib.h.
fn ejudge_program_obstacles(package: &Package) -> Result<Vec<Obstacle>> {
    let mut found = Vec::new();
    let mut files = Vec::new();
    for program in package.judging_programs() {
        let (_, extension) = program.main.rsplit_once('.').unwrap_or_default();
        if !BUILT_BY_EJUDGE.contains(&extension) {
            found.push(Obstacle::NotBuiltByEjudge { file: program.main.clone() });
        }
        files.extend(files_beside(program)?);
    }
    files.retain(|name| name != TESTLIB);
    files.sort();
    files.dedup();
    if files.len() > 1 {
        found.push(Obstacle::TooManyFiles { files });
    }
    Ok(found)
}

/// Checks that points are whole numbers, and equal within each group, as ejudge requires.
fn ejudge_points_obstacles(package: &Package) -> Vec<Obstacle> {
    let mut found = Vec::new();
    for group in &package.groups {
        let points = if is_subtask(group) {
            group.scoring.points.unwrap_or(0.0)
        } else {
            group.tests[0].points
        };
        if points.fract() != 0.0 {
            found.push(Obstacle::FractionOfPoints { group: group.name.clone(), points });
        } else if group.tests.iter().any(|test| test.points != group.tests[0].points) {
            found.push(Obstacle::UnequalTests { group: group.name.clone() });
        }
    }
    found
}

/// The names of the files that a program needs besides its source.
fn files_beside(program: &JuryProgram) -> Result<Vec<String>> {
    Ok(needed_files(program)?.into_keys().filter(|name| *name != program.main).collect())
}
