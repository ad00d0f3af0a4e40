//! Finds the checker, the interactor, the graders and the solutions of a plain folder (our own
//! format). `settings` is the folder's `problem.toml`.

use anyhow::{Context, Result, bail, ensure};
use contest_files::{Entry, Folder};
use contest_problem::{
    Checker, Comparison, Example, Expected, Grader, JuryProgram, ProblemAsRead, Protocol, Spacing,
    Verdict,
};

use super::settings::{CheckerSetting, Settings};
use crate::jury_programs::{self, CHECKER_STEMS};
use crate::pairs::is_in_non_test_folder;

/// In a problem without points, this score in the `[expect]` table means that a solution passes.
const MAX_SCORE_IF_UNSCORED: f64 = 100.0;
/// If a grader's path has more components than this, the file may be a stray copy and not the
/// problem's grader.
const MAX_GRADER_DEPTH: usize = 2;

/// Returns the interactor that the settings name, or else a source with a usual interactor's name.
pub fn interactor(folder: &Folder, settings: &Settings) -> Result<Option<JuryProgram>> {
    match &settings.interactor {
        Some(path) => jury_programs::from_source(folder, path).map(Some),
        None => jury_programs::find_by_stem(folder, &["interactor", "interact"]),
    }
}

/// Returns the checker program, or else a comparison of words. Fails if there is a program and the
/// settings also adjust the comparison, since they would have no effect.
pub fn checker(folder: &Folder, settings: &Settings) -> Result<Checker> {
    let program = checker_program(folder, settings)?;
    let comparison = comparison(settings)?;
    let style = settings.checker_style.as_deref().unwrap_or("testlib");
    let Some((_, protocol)) = Protocol::STYLES.into_iter().find(|(name, _)| *name == style) else {
        bail!(tr!("toml-checker-style"));
    };
    let Some(program) = program else { return Ok(Checker::Words(comparison)) };
    ensure!(comparison == Comparison::default(), tr!("checker-and-tolerance", file = program.main));
    Ok(Checker::Program(program, protocol))
}

fn checker_program(folder: &Folder, settings: &Settings) -> Result<Option<JuryProgram>> {
    match &settings.checker {
        Some(CheckerSetting::Path(path)) => jury_programs::from_source(folder, path).map(Some),
        Some(CheckerSetting::IsUsed(false)) => Ok(None),
        Some(CheckerSetting::IsUsed(true)) => {
            let program = jury_programs::find_by_stem(folder, &CHECKER_STEMS)?;
            ensure!(program.is_some(), tr!("program-has-no-source", file = "check"));
            Ok(program)
        }
        None => jury_programs::find_by_stem(folder, &CHECKER_STEMS),
    }
}

/// Returns the comparison of words that the settings ask for.
fn comparison(settings: &Settings) -> Result<Comparison> {
    let mut comparison = Comparison { ignores_case: settings.ignore_case, ..Comparison::default() };
    if settings.exact_spacing == Some(true) {
        comparison.spacing = Spacing::TrimmedLines;
    }
    if let Some(tolerance) = settings.tolerance {
        let bounds = tr!("toml-out-of-bounds", low = 0, high = 1);
        ensure!((0.0..=1.0).contains(&tolerance), "tolerance: {bounds}");
        comparison = comparison.within(tolerance);
    }
    Ok(comparison)
}

/// Returns the graders (jury code that is compiled with a solution) that the settings name. If they
/// name none, uses the sources called `grader`.
pub fn graders(folder: &Folder, settings: &Settings) -> Result<Vec<Grader>> {
    let files = match &settings.grader {
        Some(paths) => paths.iter().map(|path| folder.file(path)).collect::<Result<_>>()?,
        None => {
            let files = jury_programs::grader_files(folder, "grader");
            refuse_unclear_grader(folder, &files)?;
            files
        }
    };
    jury_programs::graders(&files)
}

/// Fails if we cannot be sure that `grader_files`, which we found by name, are the problem's
/// grader: another folder has a source of the same name, or a file is nested too deeply.
fn refuse_unclear_grader(folder: &Folder, grader_files: &[&Entry]) -> Result<()> {
    let Some(first) = grader_files.first() else { return Ok(()) };
    let namesake = folder.files().filter(|file| is_namesake(file, grader_files)).last();
    let too_deep = grader_files.iter().copied().find(|file| file.parts().len() > MAX_GRADER_DEPTH);
    let Some(suspect) = namesake.or(too_deep) else { return Ok(()) };
    let mut paths = vec![first.path.as_str(), suspect.path.as_str()];
    paths.dedup();
    bail!(tr!("grader-is-unclear", files = paths.join(", "), file = first.path))
}

/// Whether `file` is a source with the name of one of `grader_files`, in another folder.
fn is_namesake(file: &Entry, grader_files: &[&Entry]) -> bool {
    jury_programs::is_source(file)
        && !is_in_non_test_folder(&file.path)
        && grader_files
            .iter()
            .any(|grader| grader.name() == file.name() && grader.parent() != file.parent())
}

/// Returns the reference solution and the solutions in the `[expect]` table, each with the verdict
/// or the score that it should get.
pub fn examples(
    folder: &Folder,
    settings: &Settings,
    max_score: Option<f64>,
) -> Result<Vec<Example>> {
    let max_score = max_score.unwrap_or(MAX_SCORE_IF_UNSCORED);
    let mut examples = Vec::new();
    if let Some(path) = &settings.solution
        && !settings.expect.contains_key(path)
    {
        examples.push(jury_programs::example(folder, path, Expected::verdict(Verdict::Accepted))?);
    }
    for (path, value) in &settings.expect {
        let expected = parse_expected(value, max_score)
            .with_context(|| tr!("toml-expect", file = path, most = max_score))?;
        examples.push(jury_programs::example(folder, path, expected)?);
    }
    Ok(examples)
}

/// Parses a value of the `[expect]` table: a verdict's code such as `WA`, or points from 0 to
/// `max_score`.
fn parse_expected(value: &toml::Value, max_score: f64) -> Option<Expected> {
    let points = match value {
        toml::Value::String(code) => return parse_verdict(code).map(Expected::verdict),
        toml::Value::Float(points) => *points,
        toml::Value::Integer(points) => *points as f64,
        _ => return None,
    };
    if points == max_score {
        Some(Expected::verdict(Verdict::Accepted))
    } else if (0.0..max_score).contains(&points) {
        Some(Expected::Points(points))
    } else {
        None
    }
}

fn parse_verdict(code: &str) -> Option<Verdict> {
    let mut verdicts =
        Verdict::FAILURES.into_iter().chain([Verdict::Accepted, Verdict::CompileError]);
    verdicts.find(|verdict| code.eq_ignore_ascii_case(&verdict.to_string()))
}

/// Returns the sources that are not a generator, validator, solution or grader of `problem`, and
/// are not imported by any of those.
///
/// A later sanity check searches the result for a checker that the author forgot to name. With
/// `checker = false` there is no need, so the result is empty.
pub fn unused_sources(
    folder: &Folder,
    settings: &Settings,
    problem: &ProblemAsRead,
) -> Vec<Example> {
    if let Some(CheckerSetting::IsUsed(false)) = settings.checker {
        return Vec::new();
    }
    let programs = programs_in_use(problem);
    let words_in_imports = imported_words(&programs);
    let mut used_names: Vec<&str> = programs.iter().map(|program| program.main.as_str()).collect();
    for grader in &problem.graders {
        used_names.extend(grader.program.files.iter().map(|(name, _)| name.as_str()));
    }
    let mut unused = Vec::new();
    for file in folder.files() {
        if !jury_programs::is_source(file) || is_in_non_test_folder(&file.path) {
            continue;
        }
        let stem = file.name().split('.').next().unwrap_or_default();
        if !used_names.contains(&file.name()) && !words_in_imports.iter().any(|word| word == stem) {
            let expected = Expected::verdict(Verdict::Accepted);
            unused.extend(jury_programs::example(folder, &file.path, expected).ok());
        }
    }
    unused
}

fn programs_in_use(problem: &ProblemAsRead) -> Vec<&JuryProgram> {
    let mut programs = Vec::new();
    programs.extend(&problem.generator);
    programs.extend(&problem.validator);
    programs.extend(problem.tests.subgroups.iter().flat_map(|group| &group.scoring.generator));
    programs.extend(problem.examples.iter().map(|example| &example.program));
    programs.extend(problem.graders.iter().map(|grader| &grader.program));
    programs
}

/// Returns every word on the `import` and `include` lines of `programs`. The names of the imported
/// modules are among these words.
fn imported_words(programs: &[&JuryProgram]) -> Vec<String> {
    let is_separator = |c: char| !c.is_alphanumeric() && c != '_';
    let mut words = Vec::new();
    for source in programs.iter().filter_map(|program| program.source()?.text().ok()) {
        for line in source.lines() {
            if line.contains("import") || line.contains("include") {
                words.extend(line.split(is_separator).map(String::from));
            }
        }
    }
    words
}
