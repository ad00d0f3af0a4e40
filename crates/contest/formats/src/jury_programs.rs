//! Finds the files of the programs that come with a problem.

use std::path::Path;

use anyhow::{Context, Result};
use contest_files::{Data, Entry, Folder};
use contest_problem::{Example, Expected, Grader, JuryProgram, KnownLanguage};

/// What a checker is called, where no setting names it.
pub const CHECKERS: [&str; 3] = ["check", "checker", "chk"];
/// A source may include or import files of these kinds.
const MODULES: [&str; 8] = ["h", "hpp", "hh", "inc", "pas", "pp", "py", "java"];
const MAX_MODULE_BYTES: u64 = 1 << 20;

pub fn is_source(entry: &Entry) -> bool {
    KnownLanguage::of(&entry.extension()).is_some()
}

fn is_module(entry: &Entry) -> bool {
    MODULES.contains(&&*entry.extension())
        && entry.size <= MAX_MODULE_BYTES
        && entry.check_readable().is_ok()
}

/// A source with the modules beside it, and with the package's testlib wherever that lies.
pub fn jury_program(folder: &Folder, path: &str) -> Result<JuryProgram> {
    let main = folder.file(path)?;
    main.check_readable()?;
    let beside = folder.files().filter(|file| file.parent() == main.parent());
    let testlib = folder.files().filter(|file| file.name().starts_with("testlib."));
    let mut files: Vec<(String, Data)> = vec![(main.name().into(), Data::Raw(main.clone()))];
    for file in beside.chain(testlib).filter(|file| is_module(file)) {
        if files.iter().all(|(name, _)| name != file.name()) {
            files.push((file.name().into(), Data::Raw(file.clone())));
        }
    }
    Ok(JuryProgram { main: main.name().into(), files })
}

/// A grader for each source among `files`, with the headers among them.
pub fn graders(files: &[&Entry]) -> Result<Vec<Grader>> {
    let (mut sources, headers): (Vec<&Entry>, Vec<&Entry>) =
        files.iter().partition(|file| is_source(file));
    let mut graders: Vec<Grader> = Vec::new();
    // Of two sources in one language, the one that starts the program comes first.
    sources.sort_by_cached_key(|file| main_rank(file));
    for file in sources {
        file.check_readable()?;
        let own = (file.name().to_string(), Data::Raw(file.clone()));
        match graders.iter_mut().find(|other| {
            other.program.main.to_lowercase().ends_with(&format!(".{}", file.extension()))
        }) {
            Some(grader) => grader.program.files.push(own),
            None => {
                let headers =
                    headers.iter().map(|file| (file.name().into(), Data::Raw((*file).clone())));
                let files = [own].into_iter().chain(headers).collect();
                graders.push(Grader::new(JuryProgram { main: file.name().into(), files }));
            }
        }
    }
    Ok(graders)
}

/// The sources that are called one of `stems`, and the headers that lie beside them.
pub fn grader_files<'a>(folder: &'a Folder, stems: &[&str]) -> Vec<&'a Entry> {
    let is_grader = |file: &&Entry| is_source(file) && stems.contains(&&*stem_of(file));
    let depth = folder.files().filter(is_grader).map(|file| file.parts().len()).min();
    let mut files: Vec<&Entry> =
        folder.files().filter(is_grader).filter(|file| Some(file.parts().len()) == depth).collect();
    let is_beside = |file: &&Entry| {
        is_module(file)
            && !is_source(file)
            && files.iter().any(|grader| grader.parent() == file.parent())
    };
    let headers: Vec<&Entry> = folder.files().filter(is_beside).collect();
    files.extend(headers);
    files
}

/// Whether it is a source with a checker's name.
pub fn is_checker(file: &Entry) -> bool {
    is_source(file) && CHECKERS.contains(&&*stem_of(file))
}

fn stem_of(file: &Entry) -> String {
    file.name().to_lowercase().split('.').next().unwrap_or_default().into()
}

/// The source that a program starts from has the lowest.
fn main_rank(file: &Entry) -> (bool, bool) {
    let is_named = ["main", "grader", "stub"]
        .iter()
        .any(|name| stem_of(file).trim_start_matches('_').starts_with(name));
    (!is_named, !file.text().is_ok_and(|text| text.contains("main")))
}

/// A solution that comes with a problem.
pub fn example(folder: &Folder, path: &str, expected: Expected) -> Result<Example> {
    Ok(Example { name: path.into(), program: jury_program(folder, path)?, expected })
}

/// The same as [`jury_program`] for a file that the user names.
pub fn jury_program_on_disk(path: &Path) -> Result<JuryProgram> {
    let main = Entry::on_disk(path)?;
    let whole = std::path::absolute(path)?;
    let beside = whole.parent().into_iter().flat_map(Path::read_dir).flatten().flatten();
    let beside = beside.filter_map(|file| Entry::on_disk(&file.path()).ok());
    jury_program(&Folder::new(beside.collect()), &main.path)
}

/// A program that is all of a folder. Its main file is a script, its only source, or the source
/// that holds `main`.
pub fn helper_of_folder(folder: &Folder, name: &str) -> Result<JuryProgram> {
    let files: Vec<(String, Data)> =
        folder.files().map(|file| (file.path.clone(), Data::Raw(file.clone()))).collect();
    if folder.find("run").or(folder.find("build")).is_some() {
        return Ok(JuryProgram { main: "run".into(), files });
    }
    let sources = folder.files().filter(|file| is_source(file) && file.parent().is_empty());
    let main = sources
        .min_by_key(|file| main_rank(file))
        .with_context(|| tr!("helper-has-no-source", file = name))?;
    Ok(JuryProgram { main: main.path.clone(), files })
}

/// The source, nearest to the root, whose name is one of `stems` in any letter case. It is an
/// error if there is only a built program of that name.
pub fn named(folder: &Folder, stems: &[&str]) -> Result<Option<JuryProgram>> {
    let has_name = |file: &&Entry| stems.contains(&&*stem_of(file));
    let is_program = |file: &&Entry| {
        // Notepad adds `.txt` to a name.
        let name = file.name().trim_end_matches(".txt");
        KnownLanguage::of(name).is_some() || ["", "exe", "jar"].contains(&&*file.extension())
    };
    let found = folder.files().filter(has_name).filter(is_program);
    let found = found.min_by_key(|file| (!is_source(file), file.parts().len()));
    let with_source = |file: &Entry| {
        anyhow::ensure!(is_source(file), tr!("helper-has-no-source", file = file.path));
        jury_program(folder, &file.path)
    };
    found.map(with_source).transpose()
}
