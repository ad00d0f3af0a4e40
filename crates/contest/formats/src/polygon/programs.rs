//! Finds the programs that Polygon's `problem.xml` names: the checker, the interactor, generators,
//! graders and solutions. Throughout, `root` is the root element of that file.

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

/// Returns the package's checker. `partial_points` is the scale of any points that it reports.
pub fn checker(folder: &Folder, root: &Element, partial_points: PartialPoints) -> Result<Checker> {
    let Some(element) = xml::first(root, "checker") else {
        return Ok(Checker::Words(Comparison::default()));
    };
    if let Some(comparison) = attribute(element, "name").and_then(standard_checker) {
        return Ok(Checker::Words(comparison));
    }
    let source = source_path(element);
    // `<copy>` names a second copy of the source, which we use if the first is missing.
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

/// If `name` is one of testlib's standard checkers, such as `std::wcmp.cpp`, returns the equivalent
/// built-in comparison. A comparison needs no compiler.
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

/// Whether the checker's source reads the arguments `--testset` or `--group`. We pass them only to
/// such a checker, because old versions of testlib reject them.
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

/// Finds the generator that a test's command runs. `name` is the command's first word, which is the
/// stem of the generator's source.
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

/// Returns the graders. In Polygon these are the resource files that are compiled with a solution.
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
    // We can ignore files in a language that we do not run. But a solution may include a header,
    // and we can supply a header only as part of a grader.
    let has_header = files.iter().any(|file| matches!(file.extension().as_str(), "h" | "hpp"));
    ensure!(!has_header || !graders.is_empty(), unsupported("<stage name=\"compile\">"));
    Ok(graders)
}

/// Returns the solution tagged `main`. We run it to produce the answers that the package lacks.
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

/// Returns the package's solutions with their expected verdicts. Skips a solution whose tag is
/// unknown or whose source is unreadable.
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
