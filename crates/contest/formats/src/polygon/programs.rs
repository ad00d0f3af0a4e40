//! Finds the jury programs and the solutions that `problem.xml` names.

use anyhow::{Context, Result, ensure};
use contest_files::Folder;
use contest_problem::{
    Checker, Comparison, DialogueStyle, Example, Expected, Grader, Interactor, JuryProgram,
    PartialPoints, Protocol, Spacing, Verdict,
};

use crate::jury_programs;
use crate::settings::{last_component, unsupported};
use crate::xml::{self, Element, attribute};

/// The path in the `<source>` of an element such as `<checker>` or `<solution>`.
fn source_path(program: &Element) -> Option<&str> {
    attribute(xml::first(program, "source")?, "path")
}

pub fn checker(folder: &Folder, root: &Element, partial_points: PartialPoints) -> Result<Checker> {
    let Some(element) = xml::first(root, "checker") else {
        return Ok(Checker::Words(Comparison::default()));
    };
    if let Some(comparison) = attribute(element, "name").and_then(standard_checker) {
        return Ok(Checker::Words(comparison));
    }
    let source = source_path(element);
    let copy = xml::first(element, "copy").and_then(|copy| attribute(copy, "path"));
    let path = [source, copy]
        .into_iter()
        .flatten()
        .find(|path| folder.find(path).is_some())
        .with_context(|| tr!("program-has-no-source", file = source.unwrap_or("<checker>")))?;
    let protocol = match attribute(element, "type") {
        Some("cms") => Protocol::Cms,
        _ => Protocol::Testlib(partial_points),
    };
    Ok(Checker::Program(jury_programs::from_source(folder, path)?, protocol))
}

/// The comparison that stands in for one of testlib's standard checkers, and needs no compiler.
fn standard_checker(name: &str) -> Option<Comparison> {
    let words = Comparison { is_testlib_standard: true, ..Comparison::default() };
    let one_word = Comparison { reads_one_word: true, ..words };
    Some(match name.strip_prefix("std::")?.strip_suffix(".cpp")? {
        "wcmp" | "ncmp" | "hcmp" | "caseicmp" | "casencmp" | "casewcmp" => words,
        "icmp" => one_word,
        "yesno" => Comparison { ignores_case: true, ..one_word },
        "nyesno" => Comparison { ignores_case: true, ..words },
        "lcmp" => Comparison { spacing: Spacing::Lines, ..words },
        "fcmp" => Comparison { spacing: Spacing::ExactLines, ..words },
        "uncmp" => Comparison { any_order: true, ..words },
        "rcmp4" => words.within(1e-4),
        "rcmp6" => words.within(1e-6),
        "dcmp" => one_word.within(1e-6),
        "rcmp9" => words.within(1e-9),
        "rcmp" | "acmp" => Comparison { absolute_error: Some(1.5e-6), ..one_word },
        "rncmp" => Comparison { absolute_error: Some(1.5e-5), ..words },
        _ => return None,
    })
}

/// Whether the checker's source uses `--testset` or `--group`. Old versions of testlib refuse these
/// arguments, so no other checker may get them.
pub fn checker_asks_for_group(folder: &Folder, root: &Element) -> Result<bool> {
    let Some(path) = xml::first(root, "checker").and_then(source_path) else { return Ok(false) };
    let source = folder.text(path)?.unwrap_or_default();
    let mentions = ["checker.group", "checker.testset", "--group", "--testset"];
    Ok(mentions.iter().any(|mention| source.contains(mention)))
}

pub fn interactor(folder: &Folder, root: &Element) -> Result<Option<Interactor>> {
    let Some(element) = xml::first(root, "interactor") else { return Ok(None) };
    let path = source_path(element)
        .with_context(|| tr!("program-has-no-source", file = "<interactor>"))?;
    let program = jury_programs::from_source(folder, path)?;
    Ok(Some(Interactor { program, style: DialogueStyle::Testlib }))
}

/// The generator that a test's command calls `name`, which is the stem of its source.
pub fn generator(folder: &Folder, root: &Element, name: &str) -> Result<JuryProgram> {
    let wanted_stem = name.trim_end_matches(".exe");
    let path = xml::all(root, "executable")
        .into_iter()
        .filter_map(source_path)
        .find(|path| file_stem(path) == Some(wanted_stem))
        .with_context(|| tr!("program-has-no-source", file = name))?;
    jury_programs::from_source(folder, path)
}

fn file_stem(path: &str) -> Option<&str> {
    last_component(path).rsplit_once('.').map(|(stem, _)| stem)
}

/// In Polygon, graders are the resources that are compiled with a solution.
pub fn graders(folder: &Folder, root: &Element) -> Result<Vec<Grader>> {
    let mut files = Vec::new();
    for resource in xml::all(root, "file") {
        if xml::find(resource, "asset", "name", "solution").is_some() {
            let is_needed_at_run_time = xml::find(resource, "stage", "name", "run").is_some();
            ensure!(!is_needed_at_run_time, unsupported("<stage name=\"run\">"));
            files.push(folder.file(attribute(resource, "path").unwrap_or_default())?);
        }
    }
    let graders = jury_programs::graders(&files)?;
    // Files in a language that we do not run can be ignored. A header cannot, since a solution may
    // include it, and only a grader would bring it along.
    let has_header = files.iter().any(|file| matches!(file.extension().as_str(), "h" | "hpp"));
    ensure!(!has_header || !graders.is_empty(), unsupported("<stage name=\"compile\">"));
    Ok(graders)
}

/// The solution tagged `main`, which gives the answers that the package lacks.
pub fn main_solution(folder: &Folder, root: &Element) -> Result<Option<JuryProgram>> {
    let Some(path) = xml::find(root, "solution", "tag", "main").and_then(source_path) else {
        return Ok(None);
    };
    let mut solution = jury_programs::from_source(folder, path)?;
    // Polygon runs solutions on Windows, where `%I64d` is the format of a `long long`.
    if let Some(source) = folder.text(path)?
        && source.contains("%I64")
    {
        let (_, main_source) = &mut solution.files[0];
        *main_source = source.replace("%I64", "%ll").into();
    }
    Ok(Some(solution))
}

/// The package's solutions. One with an unknown tag or an unreadable source is left out.
pub fn examples(folder: &Folder, root: &Element) -> Vec<Example> {
    let mut examples = Vec::new();
    for solution in xml::all(root, "solution") {
        if let Some(verdicts) = attribute(solution, "tag").and_then(verdicts_of_tag)
            && let Some(path) = source_path(solution)
            && let Ok(example) = jury_programs::example(folder, path, Expected::Verdicts(verdicts))
        {
            examples.push(example);
        }
    }
    examples
}

/// The verdicts that a solution with this tag may get.
fn verdicts_of_tag(tag: &str) -> Option<Vec<Verdict>> {
    use Verdict::{Accepted, MemoryLimit, TimeLimit, WrongAnswer};
    Some(match tag {
        "main" | "accepted" => vec![Accepted],
        "wrong-answer" | "presentation-error" => vec![WrongAnswer],
        "time-limit-exceeded" => vec![TimeLimit],
        "memory-limit-exceeded" => vec![MemoryLimit],
        "time-limit-exceeded-or-accepted" => vec![TimeLimit, Accepted],
        "time-limit-exceeded-or-memory-limit-exceeded" => vec![TimeLimit, MemoryLimit],
        "rejected" => Verdict::FAILURES.into(),
        _ => return None,
    })
}
