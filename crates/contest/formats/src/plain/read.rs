//! Reads a plain folder, which is our own format: test files, with optional jury programs and an
//! optional `problem.toml`.

use anyhow::{Result, ensure};
use contest_files::{Entry, Folder};
use contest_problem::{DialogueStyle, Interactor, NamedFiles, ProblemAsRead, Shape};

use super::groups::GroupBuilder;
use super::settings::{SETTINGS_FILE, Settings};
use super::{programs, statements};
use crate::jury_programs;
use crate::pairs::{self, LoneInputs, Pair};
use crate::settings::set_limits;

/// Reads the problem in `folder`, and adds any remarks for the user to `notes`.
///
/// A *lone input* is an input without an answer file. Unless the problem has a solution or an
/// interactor, a lone input is an error, or with `skips_lone_inputs` is skipped with a note.
pub fn read(
    folder: &Folder,
    skips_lone_inputs: bool,
    notes: &mut Vec<String>,
) -> Result<ProblemAsRead> {
    let settings = Settings::parse(&folder.text(SETTINGS_FILE)?.unwrap_or_default())?;
    let interactor = programs::interactor(folder, &settings)?;
    // A shape describes the valid inputs, so we can use it both to validate and to generate them.
    let shape = settings.shape.as_deref().map(Shape::parse).transpose()?;
    let solution = jury_programs::from_setting(folder, settings.solution.as_deref())?;

    let can_judge_without_answer = solution.is_some() || interactor.is_some();
    let mut pairs = find_pairs(folder, notes)?;
    if !can_judge_without_answer {
        remove_lone_inputs(&mut pairs, skips_lone_inputs, notes)?;
    }
    let can_generate = shape.is_some() || settings.generator.is_some();
    let builder =
        GroupBuilder { folder, shape: shape.as_ref(), can_judge_without_answer, can_generate };
    let mut problem = ProblemAsRead::new(builder.build(&pairs, &settings.groups, notes)?);

    problem.checker = programs::checker(folder, &settings)?;
    problem.examples = programs::examples(folder, &settings, problem.full_score())?;
    let [input_file, output_file] = &settings.files;
    problem.files = NamedFiles::new(input_file, output_file)?;
    // A flag may change `files` later, but the reference solution keeps using these files.
    problem.solution_files = problem.files.clone();
    if let Some(program) = interactor {
        ensure!(problem.files.are_streams(), tr!("dialogue-has-no-files"));
        problem.interactor = Some(Interactor { program, style: DialogueStyle::Testlib });
    }
    problem.graders = programs::graders(folder, &settings)?;
    problem.generator = jury_programs::from_setting(folder, settings.generator.as_deref())?;
    problem.validator = jury_programs::from_setting(folder, settings.validator.as_deref())?;
    problem.statements = statements::read(folder)?;
    problem.solution = solution;
    // This must come after all the programs are set, because it looks for sources that none uses.
    problem.unused_sources = programs::unused_sources(folder, &settings, &problem);
    problem.is_folder = true;
    // The answers may be pictures drawn in text, where spaces matter, unless the author has said
    // whether spaces matter.
    problem.may_be_pictures = settings.exact_spacing.is_none();
    problem.title = settings.title;
    problem.shape = shape;
    set_limits(&mut problem, settings.seconds, settings.megabytes)?;
    Ok(problem)
}

/// Pairs the inputs in `folder` with their answers. Skips folders such as `solutions`, and adds a
/// note if a skipped file looks like a test.
fn find_pairs(folder: &Folder, notes: &mut Vec<String>) -> Result<Vec<Pair>> {
    let (ignored, candidates): (Vec<&Entry>, Vec<&Entry>) =
        folder.files().partition(|file| pairs::is_in_non_test_folder(&file.path));
    if let Some(file) = ignored.into_iter().find(|file| pairs::looks_like_a_test(file)) {
        notes.push(tr!("note-not-tests", file = file.path));
    }
    pairs::find(candidates.into_iter(), LoneInputs::Keep)
}

/// Removes the inputs that have no answer from `pairs`. If there are any, fails unless `may_skip`
/// is set and at least one test remains.
fn remove_lone_inputs(
    pairs: &mut Vec<Pair>,
    may_skip: bool,
    notes: &mut Vec<String>,
) -> Result<()> {
    let removed: Vec<Pair> = pairs.extract_if(.., |pair| pair.answer.is_none()).collect();
    if let Some(first) = removed.first() {
        let file = &first.input.path;
        ensure!(may_skip && !pairs.is_empty(), tr!("test-has-no-answer", file));
        notes.push(tr!("note-lone-input", file));
    }
    Ok(())
}
