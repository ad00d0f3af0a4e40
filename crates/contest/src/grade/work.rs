//! Sorts the files that a class handed in.

use std::path::Path;

use anyhow::Result;
use contest_judge::languages::{self, Language};

use super::names;
use super::tasks::Task;
use crate::tree::{Entry, Kind, Tree, is_litter};

/// Judges take a sixteenth of this.
const MOST_SOURCE_BYTES: u64 = 1 << 20;

pub struct Submission {
    pub path: String,
    /// The pupil's own folder, unless the files are flat.
    pub folder: Option<String>,
    pub stem: String,
    pub language: &'static Language,
    pub source: Vec<u8>,
    /// The tasks that its path names. With just one, that is its task.
    pub named: Vec<usize>,
}

/// A file that is not judged, and the key of the reason.
pub struct Skipped {
    pub path: String,
    pub folder: Option<String>,
    pub reason: &'static str,
}

#[derive(Default)]
pub struct Work {
    pub submissions: Vec<Submission>,
    pub skipped: Vec<Skipped>,
    /// Each is a pupil, even one who handed in nothing.
    pub folders: Vec<String>,
}

/// `out` is left out, in case earlier results lie among the work.
pub fn read(path: &Path, out: &Path, tasks: &[Task], prefer_pypy: bool) -> Result<Work> {
    let mut tree = Tree::open(path, false)?;
    let inside = out
        .canonicalize()
        .ok()
        .and_then(|out| Some(out.strip_prefix(path.canonicalize().ok()?).ok()?.to_path_buf()));
    if let Some(out) = inside.filter(|out| out.file_name().is_some()) {
        tree.entries.retain(|entry| !Path::new(&entry.path).starts_with(&out));
    }
    let language = |entry: &Entry| languages::of(Path::new(entry.name()), prefer_pypy);
    while let Some(folder) = wrapper(&tree, tasks, |entry| language(entry).is_some()) {
        tree.enter(&folder);
    }

    let mut work = Work::default();
    for entry in tree.entries.clone() {
        let parts = entry.parts();
        let is_in_folder = (parts.len() > 1 || entry.kind == Kind::Folder) && !is_litter(parts[0]);
        let folder = (is_in_folder && entry.kind != Kind::Unsafe).then(|| parts[0].to_string());
        if let Some(folder) = folder.clone().filter(|folder| !work.folders.contains(folder)) {
            work.folders.push(folder);
        }
        let program = match language(&entry) {
            _ if entry.kind == Kind::Folder => continue,
            _ if entry.kind == Kind::Unsafe => Err("skipped-unsafe"),
            _ if is_litter(&entry.path) => Err("skipped-litter"),
            None => Err("skipped-not-a-program"),
            Some(_) if entry.size > MOST_SOURCE_BYTES => Err("skipped-too-large"),
            Some(language) => {
                tree.read(&entry).map(|source| (language, source)).map_err(|_| "skipped-unreadable")
            }
        };
        let (path, stem) = (entry.path.clone(), names::stem(entry.name()));
        match program {
            Err(reason) => work.skipped.push(Skipped { path, folder, reason }),
            Ok((language, source)) => {
                // The file's own name first, then the folders between it and the pupil's.
                let places = [stem].into_iter().chain(parts.iter().copied().skip(1).rev().skip(1));
                let named = places
                    .map(|place| names::tasks_in(place, tasks))
                    .find(|named| !named.is_empty());
                work.submissions.push(Submission {
                    path,
                    folder,
                    stem: stem.into(),
                    language,
                    source,
                    named: named.unwrap_or_default(),
                });
            }
        }
    }
    Ok(work)
}

/// The one folder that holds all the programs, unless it is a class of one pupil.
fn wrapper(tree: &Tree, tasks: &[Task], is_program: impl Fn(&Entry) -> bool) -> Option<String> {
    let files: Vec<_> = tree
        .entries
        .iter()
        .filter(|entry| entry.kind == Kind::File && !is_litter(&entry.path))
        .collect();
    let programs: Vec<_> = files.iter().filter(|entry| is_program(entry)).collect();
    let (folder, _) = programs.first()?.path.split_once('/')?;
    let names_a_pupil = |entry: &Entry| {
        let parts = entry.parts();
        let name = if parts.len() > 2 { parts[1] } else { names::stem(parts[1]) };
        names::pupil_in(name, names::tasks_in(name, tasks).last().map(|&task| &tasks[task]))
            .is_some()
    };
    // Another folder beside it, even with no program, is another pupil's.
    let is_beside = |entry: &Entry| {
        (entry.kind == Kind::Folder || entry.path.contains('/'))
            && entry.kind != Kind::Unsafe
            && !is_litter(&entry.path)
            && entry.parts()[0] != folder
    };
    let wraps = programs.iter().all(|entry| entry.path.starts_with(&format!("{folder}/")))
        && !tree.entries.iter().any(is_beside)
        && 2 * programs.iter().filter(|entry| names_a_pupil(entry)).count() > programs.len();
    wraps.then(|| folder.to_string())
}
