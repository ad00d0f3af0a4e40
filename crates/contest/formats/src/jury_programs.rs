//! Finds the files of jury programs: the checkers, interactors, generators, graders and solutions
//! that come with a problem.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use contest_files::{Data, Entry, Folder};
use contest_problem::{Example, Expected, Grader, JuryProgram, KnownLanguage};

/// If no setting names the checker, we look for a source with one of these stems.
pub const CHECKER_STEMS: [&str; 3] = ["check", "checker", "chk"];
/// A module is a file that a source may include or import. Modules have these extensions.
const MODULE_EXTENSIONS: [&str; 8] = ["h", "hpp", "hh", "inc", "pas", "pp", "py", "java"];
const MAX_MODULE_BYTES: u64 = 1 << 20;
/// The name of the source that holds a program's entry point usually starts with one of these.
const ENTRY_POINT_STEMS: [&str; 3] = ["main", "grader", "stub"];

pub fn is_source(file: &Entry) -> bool {
    KnownLanguage::of(&file.extension()).is_some()
}

/// Whether a file is a source with a checker's name.
pub fn is_checker(file: &Entry) -> bool {
    is_source(file) && has_stem(file, &CHECKER_STEMS)
}

fn is_module(file: &Entry) -> bool {
    MODULE_EXTENSIONS.contains(&file.extension().as_str())
        && file.size <= MAX_MODULE_BYTES
        && file.check_readable().is_ok()
}

/// The file's name up to its first dot, in lower case.
fn stem_of(file: &Entry) -> String {
    file.name().to_lowercase().split('.').next().unwrap_or_default().into()
}

fn has_stem(file: &Entry, stems: &[&str]) -> bool {
    stems.contains(&stem_of(file).as_str())
}

/// Returns `file` as an item of [`JuryProgram::files`], stored under its name without its folder.
pub fn by_name(file: &Entry) -> (String, Data) {
    (file.name().into(), Data::Raw(file.clone()))
}

/// Returns `file` as an item of [`JuryProgram::files`], stored under its whole path.
pub fn by_path(file: &Entry) -> (String, Data) {
    (file.path.clone(), Data::Raw(file.clone()))
}

/// Returns the program whose source is at `path`. The program also gets the modules in the same
/// folder, and `testlib.*` from anywhere in `folder`.
pub fn from_source(folder: &Folder, path: &str) -> Result<JuryProgram> {
    let main = folder.file(path)?;
    main.check_readable()?;
    let siblings = folder.files().filter(|file| file.parent() == main.parent());
    let testlib = folder.files().filter(|file| file.name().starts_with("testlib."));
    let mut files = vec![by_name(main)];
    for module in siblings.chain(testlib).filter(|file| is_module(file)) {
        if files.iter().all(|(name, _)| name != module.name()) {
            files.push(by_name(module));
        }
    }
    Ok(JuryProgram { main: main.name().into(), files })
}

/// Like [`from_source`], for a setting that may be absent.
pub fn from_setting(folder: &Folder, path: Option<&str>) -> Result<Option<JuryProgram>> {
    path.map(|path| from_source(folder, path)).transpose()
}

/// The jury program whose source is at `path` on disk, with the headers and modules beside it.
pub fn jury_program_on_disk(path: &Path) -> Result<JuryProgram> {
    let main = Entry::on_disk(path)?;
    let mut siblings = Vec::new();
    if let Some(parent) = std::path::absolute(path)?.parent()
        && let Ok(listing) = parent.read_dir()
    {
        siblings.extend(listing.flatten().filter_map(|file| Entry::on_disk(&file.path()).ok()));
    }
    from_source(&Folder::new(siblings), &main.path)
}

/// Returns the program that consists of all the files in `folder`. Errors call the program `name`.
///
/// If the folder has a `run` or `build` script, the main file is `run`. Otherwise it is the
/// top-level source that is likeliest to hold the entry point.
pub fn from_folder(folder: &Folder, name: &str) -> Result<JuryProgram> {
    let files = folder.files().map(by_path).collect();
    if folder.find("run").is_some() || folder.find("build").is_some() {
        return Ok(JuryProgram { main: "run".into(), files });
    }
    let sources = folder.files().filter(|file| is_source(file) && file.parent().is_empty());
    let main = sources
        .min_by_key(|file| EntryPointRank::of(file))
        .with_context(|| tr!("program-has-no-source", file = name))?;
    Ok(JuryProgram { main: main.path.clone(), files })
}

/// Finds the program whose source has one of `stems` as its stem, in any letter case. Prefers the
/// source nearest to the root. Fails if the only match is a compiled program.
pub fn find_by_stem(folder: &Folder, stems: &[&str]) -> Result<Option<JuryProgram>> {
    let candidates = folder.files().filter(|file| has_stem(file, stems) && may_be_program(file));
    let Some(file) = candidates.min_by_key(|file| (!is_source(file), file.parts().len())) else {
        return Ok(None);
    };
    ensure!(is_source(file), tr!("program-has-no-source", file = file.path));
    from_source(folder, &file.path).map(Some)
}

/// Whether a file is a source or a compiled program. Notepad may have added `.txt` to a source.
fn may_be_program(file: &Entry) -> bool {
    KnownLanguage::of(file.name().trim_end_matches(".txt")).is_some()
        || matches!(file.extension().as_str(), "" | "exe" | "jar")
}

/// Returns the author's solution at `path`, together with the result that is `expected` of it.
pub fn example(folder: &Folder, path: &str, expected: Expected) -> Result<Example> {
    Ok(Example { name: path.into(), program: from_source(folder, path)?, expected })
}

/// Returns one grader (jury code that is compiled with a solution) for each language among `files`.
/// Each grader gets the sources in its language, and all the files that are not sources.
pub fn graders(files: &[&Entry]) -> Result<Vec<Grader>> {
    let (mut sources, headers): (Vec<&Entry>, Vec<&Entry>) =
        files.iter().partition(|file| is_source(file));
    // The first source in each language becomes its grader's main file.
    sources.sort_by_cached_key(|source| EntryPointRank::of(source));
    let mut graders: Vec<Grader> = Vec::new();
    for source in sources {
        source.check_readable()?;
        let suffix = format!(".{}", source.extension());
        let same_language =
            graders.iter_mut().find(|grader| grader.program.main.to_lowercase().ends_with(&suffix));
        if let Some(grader) = same_language {
            grader.program.files.push(by_name(source));
        } else {
            let mut files = vec![by_name(source)];
            files.extend(headers.iter().copied().map(by_name));
            graders.push(Grader::new(JuryProgram { main: source.name().into(), files }));
        }
    }
    Ok(graders)
}

/// Returns the sources whose stem is `stem`, followed by the headers in their folders. If such
/// sources lie at several depths, only those nearest to the root count.
pub fn grader_files<'a>(folder: &'a Folder, stem: &str) -> Vec<&'a Entry> {
    let mut sources: Vec<&Entry> =
        folder.files().filter(|file| is_source(file) && stem_of(file) == stem).collect();
    let min_depth = sources.iter().map(|source| source.parts().len()).min();
    sources.retain(|source| Some(source.parts().len()) == min_depth);
    let headers: Vec<&Entry> = folder
        .files()
        .filter(|file| is_module(file) && !is_source(file))
        .filter(|header| sources.iter().any(|source| source.parent() == header.parent()))
        .collect();
    [sources, headers].concat()
}

/// A sort key that puts first the source that is likeliest to hold a program's entry point.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct EntryPointRank {
    /// Whether the name starts with none of [`ENTRY_POINT_STEMS`].
    has_unusual_name: bool,
    /// Whether the text of the source does not contain `main`.
    lacks_main: bool,
}

impl EntryPointRank {
    fn of(source: &Entry) -> EntryPointRank {
        let stem = stem_of(source);
        let stem = stem.trim_start_matches('_');
        EntryPointRank {
            has_unusual_name: !ENTRY_POINT_STEMS.iter().any(|usual| stem.starts_with(usual)),
            lacks_main: !source.text().is_ok_and(|text| text.contains("main")),
        }
    }
}
