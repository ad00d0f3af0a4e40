//! Sorts the files that a class handed in.

use std::path::Path;

use anyhow::Result;
use contest_judge::languages::{self, Language};

use super::layout::{self, Layout};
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
    let is_by_problem = loop {
        let is_program = |entry: &&Entry| {
            entry.kind == Kind::File && !is_litter(&entry.path) && language(entry).is_some()
        };
        match layout::of(
            &tree.entries,
            &tree.entries.iter().filter(is_program).collect::<Vec<_>>(),
            tasks,
        ) {
            Layout::Wrapped(folder) => tree.enter(&folder),
            layout => break layout == Layout::ByProblem,
        }
    };

    let mut work = Work::default();
    for entry in tree.entries.clone() {
        let all_parts = entry.parts();
        let (above, parts) = all_parts.split_at(usize::from(is_by_problem));
        let is_in_folder = parts.len() > usize::from(entry.kind != Kind::Folder)
            && !above.iter().chain(&parts[..1]).any(|part| is_litter(part));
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
                let own = places
                    .map(|place| names::tasks_in(place, tasks))
                    .find(|named| !named.is_empty());
                // If that differs from its problem's folder, the samples decide.
                let mut named = own.unwrap_or_default();
                for task in above.iter().flat_map(|folder| names::tasks_in(folder, tasks)) {
                    named.retain(|&other| other != task);
                    named.push(task);
                }
                work.submissions.push(Submission {
                    path,
                    folder,
                    stem: stem.into(),
                    language,
                    source,
                    named,
                });
            }
        }
    }
    Ok(work)
}
