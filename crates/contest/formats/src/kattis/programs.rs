//! Finds the jury programs and the submissions of a Kattis package.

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

/// The first program in a folder of programs. Each is a source, or a subfolder of its own.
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
    match jury_programs::from_source(&folder, first) {
        Ok(program) => Ok(Some(program)),
        Err(_) => jury_programs::from_folder(&folder.below(first), first).map(Some),
    }
}

fn has_no_files(folder: &Folder) -> bool {
    folder.files().next().is_none()
}

/// The graders in `include`, which has a folder for each language, and `default` for the rest.
pub fn graders(package: &Folder) -> Result<Vec<Grader>> {
    let include = package.below("include");
    let mut languages: Vec<&str> = include.files().map(|file| file.parts()[0]).collect();
    languages.dedup();
    // Only the first grader for a language counts. So Python 2, which we do not run, must not hide
    // Python 3, and `default` goes last.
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

/// Whether an included file starts the program: by its name, or in C and C++ by holding `main`.
fn is_entry_point(included: &JuryProgram) -> bool {
    let (stem, extension) = included.main.split_once('.').unwrap_or_default();
    if stem.trim_matches('_').eq_ignore_ascii_case("main") {
        return true;
    }
    let (_, main_source) = &included.files[0];
    extension.starts_with('c') && main_source.text().is_ok_and(|text| text.contains("main"))
}

/// A placeholder that keeps solutions in `language` from being judged without their included files.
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

/// The solutions under `submissions/CATEGORY/`. Each is one source, or a folder of them.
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
