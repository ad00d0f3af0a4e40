//! Finds the programs in a Kattis package: the output validator (the checker or interactor), the
//! graders, and the author's solutions.

use anyhow::{Result, ensure};
use contest_files::{Entry, Folder};
use contest_problem::{Example, Expected, Grader, JuryProgram, Verdict};

use crate::jury_programs;
use crate::settings::unsupported;

/// The program in the legacy folder `output_validators`, or else in the newer `output_validator`.
pub fn output_validator(package: &Folder, notes: &mut Vec<String>) -> Result<Option<JuryProgram>> {
    if let Some(legacy) = first_program_in(package, "output_validators", notes)? {
        return Ok(Some(legacy));
    }
    let mut folder = package.below("output_validator");
    if has_no_files(&folder) {
        return Ok(None);
    }
    if let Some(inner) = folder.only_folder() {
        folder = folder.below(inner);
    }
    jury_programs::from_folder(&folder, "output_validator").map(Some)
}

/// Returns the alphabetically first program in the folder `folder_name`, where each program is a
/// single source or a subfolder. Adds a note for the user if there are several.
pub fn first_program_in(
    package: &Folder,
    folder_name: &str,
    notes: &mut Vec<String>,
) -> Result<Option<JuryProgram>> {
    let folder = package.below(folder_name);
    if has_no_files(&folder) {
        return Ok(None);
    }
    let mut names: Vec<&str> = folder
        .files()
        .filter(|file| file.path.contains('/') || jury_programs::is_source(file))
        .map(|file| file.parts()[0])
        .collect();
    names.sort_unstable();
    names.dedup();
    let Some(&first) = names.first() else {
        // With no source and no subfolder, the folder itself may be a program made of scripts.
        return jury_programs::from_folder(&folder, folder_name).map(Some);
    };
    if names.len() > 1 {
        notes.push(tr!("note-first-program", folder = folder_name, file = first));
    }
    // `first` names either a source or a subfolder.
    match jury_programs::from_source(&folder, first) {
        Ok(program) => Ok(Some(program)),
        Err(_) => jury_programs::from_folder(&folder.below(first), first).map(Some),
    }
}

fn has_no_files(folder: &Folder) -> bool {
    folder.files().next().is_none()
}

/// Returns the graders, which are files that are compiled with a solution. Kattis keeps them in
/// `include/LANGUAGE`, and in `include/default` for all other languages.
pub fn graders(package: &Folder) -> Result<Vec<Grader>> {
    let include = package.below("include");
    let mut languages: Vec<&str> = include.files().map(|file| file.parts()[0]).collect();
    languages.dedup();
    // A solution gets the first grader that matches its language. So we drop Python 2, which we do
    // not run and which would hide Python 3, and we put `default` last.
    languages.retain(|&language| language != "python2");
    languages.sort_by_key(|&language| language == "default");
    let mut graders = Vec::new();
    for language in languages {
        let folder = include.below(language);
        let files: Vec<&Entry> = folder.files().collect();
        let found = jury_programs::graders(&files)?;
        let has_subfolders = files.iter().any(|file| !file.parent().is_empty());
        if has_subfolders || found.is_empty() {
            ensure!(language != "default", unsupported("include/default"));
            graders.extend(unusable_grader(language));
            continue;
        }
        for grader in found {
            graders.push(Grader { is_driver: is_entry_point(&grader.program), ..grader });
        }
    }
    Ok(graders)
}

/// Whether the program starts in `included`, and not in the solution. It does if the file is called
/// `main`, or is a C or C++ source that contains the word `main`.
fn is_entry_point(included: &JuryProgram) -> bool {
    let (stem, extension) = included.main.split_once('.').unwrap_or_default();
    if stem.trim_matches('_').eq_ignore_ascii_case("main") {
        return true;
    }
    let (_, main_source) = &included.files[0];
    extension.starts_with('c') && main_source.text().is_ok_and(|text| text.contains("main"))
}

/// Returns a placeholder for included files that we cannot use. It makes us refuse solutions in
/// `language`, which we would otherwise judge without those files.
fn unusable_grader(language: &str) -> Option<Grader> {
    let extension = match language {
        "python3" => "py",
        "pascal" => "pas",
        "c" | "cpp" | "java" => language,
        _ => return None,
    };
    let program = JuryProgram { main: format!("include.{extension}"), files: Vec::new() };
    Some(Grader { is_driver: false, is_usable: false, ..Grader::new(program) })
}

/// Returns the author's solutions under `submissions/CATEGORY/`, where the category gives the
/// expected result. A solution is a single source or a folder of sources.
pub fn examples(package: &Folder) -> Vec<Example> {
    let mut examples: Vec<Example> = Vec::new();
    for file in package.files().filter(|file| jury_programs::is_source(file)) {
        let parts = file.parts();
        let ["submissions", category, submission, inner_path @ ..] = &parts[..] else { continue };
        let Some(expected) = expected_of_category(category) else { continue };
        let name = format!("{category}/{submission}");
        let program = if inner_path.is_empty() {
            Ok(JuryProgram { main: file.name().into(), files: vec![jury_programs::by_name(file)] })
        } else {
            jury_programs::from_folder(&package.below(&format!("submissions/{name}")), &name)
        };
        if let Ok(program) = program
            && examples.iter().all(|example| example.name != name)
        {
            examples.push(Example { name, program, expected });
        }
    }
    examples
}

fn expected_of_category(category: &str) -> Option<Expected> {
    use Verdict::{Accepted, MemoryLimit, RuntimeError, TimeLimit, WrongAnswer};
    Some(match category {
        "accepted" => Expected::verdict(Accepted),
        "partially_accepted" => Expected::SomePoints,
        "wrong_answer" => Expected::verdict(WrongAnswer),
        "time_limit_exceeded" => Expected::verdict(TimeLimit),
        "run_time_error" => Expected::Verdicts(vec![RuntimeError, MemoryLimit]),
        "brute_force" => Expected::Verdicts(vec![TimeLimit, RuntimeError, MemoryLimit]),
        "rejected" => Expected::Verdicts(Verdict::FAILURES.into()),
        _ => return None,
    })
}
