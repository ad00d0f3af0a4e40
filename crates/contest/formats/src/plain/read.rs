//! Puts a problem together from the tests, the programs and the settings of a folder.

use anyhow::{Result, ensure};
use contest_files::{Entry, Folder};
use contest_problem::{DialogueStyle, Interactor, NamedFiles, ProblemAsRead, Shape};

use super::groups::GroupBuilder;
use super::settings::{SETTINGS_FILE, Settings};
use super::{programs, statements};
use crate::jury_programs;
use crate::pairs::{self, LoneInputs, Pair};
use crate::settings::set_limits;

/// Reads a plain folder. With `skips_lone_inputs`, an input with no answer gives a note, not an
/// error.
pub fn read(
    folder: &Folder,
    skips_lone_inputs: bool,
    notes: &mut Vec<String>,
) -> Result<ProblemAsRead> {
    let settings = Settings::parse(&folder.text(SETTINGS_FILE)?.unwrap_or_default())?;
    let interactor = programs::interactor(folder, &settings)?;
    let shape = settings.shape.as_deref().map(Shape::parse).transpose()?;
    let solution = jury_programs::from_setting(folder, settings.solution.as_deref())?;

    let can_answer = solution.is_some() || interactor.is_some();
    let mut pairs = find_pairs(folder, notes)?;
    if !can_answer {
        remove_lone_inputs(&mut pairs, skips_lone_inputs, notes)?;
    }
    let can_generate = shape.is_some() || settings.generator.is_some();
    let builder = GroupBuilder { folder, shape: shape.as_ref(), can_answer, can_generate };
    let mut problem = ProblemAsRead::new(builder.build(&pairs, &settings.groups, notes)?);

    problem.checker = programs::checker(folder, &settings)?;
    problem.examples = programs::examples(folder, &settings, problem.full_score())?;
    let [input_file, output_file] = &settings.files;
    problem.files = NamedFiles::new(input_file, output_file)?;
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
    problem.unused_sources = programs::unused_sources(folder, &settings, &problem);
    problem.is_folder = true;
    problem.may_be_pictures = settings.exact_spacing.is_none();
    problem.title = settings.title;
    problem.shape = shape;
    set_limits(&mut problem, settings.seconds, settings.megabytes)?;
    Ok(problem)
}

/// The folder's tests. What looks like a test in a folder such as `solutions` only gives a note.
fn find_pairs(folder: &Folder, notes: &mut Vec<String>) -> Result<Vec<Pair>> {
    let (ignored, candidates): (Vec<&Entry>, Vec<&Entry>) =
        folder.files().partition(|file| pairs::is_in_non_test_folder(&file.path));
    if let Some(file) = ignored.into_iter().find(|file| pairs::looks_like_a_test(file)) {
        notes.push(tr!("note-not-tests", file = file.path));
    }
    pairs::find(candidates.into_iter(), LoneInputs::Keep)
}

/// Removes the inputs that have no answer. Fails unless that is allowed and some test is left.
fn remove_lone_inputs(
    pairs: &mut Vec<Pair>,
    is_allowed: bool,
    notes: &mut Vec<String>,
) -> Result<()> {
    let removed: Vec<Pair> = pairs.extract_if(.., |pair| pair.answer.is_none()).collect();
    if let Some(first) = removed.first() {
        let file = &first.input.path;
        ensure!(is_allowed && !pairs.is_empty(), tr!("test-has-no-answer", file));
        notes.push(tr!("note-lone-input", file));
    }
    Ok(())
}
