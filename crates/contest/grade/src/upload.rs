//! Finds the programs among the files that a class handed in.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use contest_problem::folder::{Entry, Folder, Kind, check_totals, is_litter};
use contest_problem::{Grader, encoding, tr};
use contest_run::tokens::{Syntax, without_layout};
use contest_run::{Language, languages};

/// The file that lists, and so marks, a folder of results.
pub const RESULTS_LIST: &str = ".contest-grade";
/// Online judges take sources of up to 64 KB, so no real one comes near this.
const MOST_SOURCE_BYTES: u64 = 1 << 20;
const MOST_ZIPS_IN_ZIPS: usize = 3;
/// What editors and build tools make holds sources that no pupil wrote.
const MADE_BY_TOOLS: [&str; 12] = [
    "venv",
    "site-packages",
    "node_modules",
    "CMakeFiles",
    "__history",
    "backup",
    "obj",
    "pch.cpp",
    "stdafx.cpp",
    "AssemblyInfo.cs",
    "CMakeCCompilerId.c",
    "CMakeCXXCompilerId.cpp",
];

pub struct Submission {
    pub path: String,
    /// Its language and its bytes, or why they cannot be had.
    pub source: Result<(&'static Language, Vec<u8>), String>,
    pub parts: Vec<Part>,
}

/// Another file of the same program.
#[derive(Hash, PartialEq, Eq)]
pub struct Part {
    /// Its path from the program's folder.
    pub name: String,
    pub bytes: Vec<u8>,
    /// Whether it is built by itself, and not included or imported.
    pub is_linked: bool,
}

/// Languages that pupils use, and that we do not run.
const OTHER_LANGUAGES: [(&str, &str); 18] = [
    ("asm", "Assembly"),
    ("bas", "Basic"),
    ("dart", "Dart"),
    ("f90", "Fortran"),
    ("fs", "F#"),
    ("hs", "Haskell"),
    ("ipynb", "Jupyter"),
    ("jl", "Julia"),
    ("kt", "Kotlin"),
    ("kum", "KuMir"),
    ("lua", "Lua"),
    ("php", "PHP"),
    ("pl", "Perl"),
    ("rb", "Ruby"),
    ("scala", "Scala"),
    ("swift", "Swift"),
    ("ts", "TypeScript"),
    ("vb", "Visual Basic"),
];

fn other_language(file: &Entry) -> Option<&'static str> {
    let name = file.name().to_lowercase();
    let (_, extension) = name.trim_end_matches(".txt").rsplit_once('.')?;
    OTHER_LANGUAGES.iter().find(|(known, _)| *known == extension).map(|(_, name)| *name)
}

/// A file or a folder that is not judged, and the key of the reason.
pub struct Skipped {
    pub path: String,
    pub reason: &'static str,
}

#[derive(Default)]
pub struct Upload {
    pub submissions: Vec<Submission>,
    pub skipped: Vec<Skipped>,
    /// The path and the bytes of each file that a source may include.
    pub headers: Vec<(String, Vec<u8>)>,
    /// Every folder and zip that may be a pupil's, even an empty one.
    pub folders: Vec<String>,
    entries: usize,
    unpacked_bytes: u64,
}

impl Upload {
    /// `others` are the places of the tests and the results, which may lie among the work.
    pub fn read(path: &Path, others: &[&Path], prefer_pypy: bool) -> Result<Upload> {
        let folder = Folder::open(path, false)?;
        let mut upload = Upload::default();
        let root = path.canonicalize()?;
        let inside = |other: &&Path| {
            Some(other.canonicalize().ok()?.strip_prefix(&root).ok()?.to_path_buf())
        };
        let others: Vec<PathBuf> =
            others.iter().filter_map(inside).filter(|other| other.file_name().is_some()).collect();
        let is_work =
            |entry: &&Entry| !others.iter().any(|other| Path::new(&entry.path).starts_with(other));
        let folder = Folder::new(folder.entries().iter().filter(is_work).cloned().collect());
        if folder.files().all(|file| file.kind == Kind::Locked) {
            folder.files().try_for_each(Entry::check_readable)?;
        }
        upload.add(&folder, "", 0, prefer_pypy)?;
        ensure!(!upload.submissions.is_empty(), tr!("no-programs", path = path.display()));
        Ok(upload)
    }

    fn add(
        &mut self,
        folder: &Folder,
        prefix: &str,
        depth: usize,
        prefer_pypy: bool,
    ) -> Result<()> {
        self.entries += folder.entries().len();
        if depth > 0 {
            self.unpacked_bytes += folder.entries().iter().map(|entry| entry.size).sum::<u64>();
        }
        check_totals(self.entries, self.unpacked_bytes)?;
        let holds = |path: &str, name: &str| folder.find(&format!("{path}/{name}")).is_some();
        for entry in folder.entries() {
            let path = format!("{prefix}{}", entry.path);
            let mut starts = entry
                .path
                .match_indices('/')
                .map(|(at, _)| &entry.path[..at])
                .chain([&*entry.path]);
            let is_made = |start: &&str| {
                let name = start.rsplit('/').next().unwrap_or_default();
                MADE_BY_TOOLS.contains(&name)
                    || name.starts_with("cmake-build-")
                    || holds(start, "pyvenv.cfg")
                    || holds(start, RESULTS_LIST)
            };
            if let Some(made) = starts.find(is_made) {
                let path = format!("{prefix}{made}");
                if self.skipped.last().is_none_or(|last| last.path != path) {
                    self.skipped.push(Skipped { path, reason: "skipped-litter" });
                }
                continue;
            }
            let language = languages::of(Path::new(entry.name()), prefer_pypy);
            let source = match (entry.kind, &*entry.extension(), language) {
                (Kind::Folder, ..) => {
                    if !is_litter(&entry.path) {
                        self.folders.push(path);
                    }
                    continue;
                }
                (Kind::Unsafe, ..) => Err(("skipped-unsafe", None)),
                _ if is_litter(&entry.path) => Err(("skipped-litter", None)),
                (_, "zip", _) if depth < MOST_ZIPS_IN_ZIPS => match Folder::open_zip(entry) {
                    Ok(inner) => {
                        self.add(&inner, &format!("{path}/"), depth + 1, prefer_pypy)?;
                        self.folders.push(path);
                        continue;
                    }
                    Err(error) => Err(("skipped-unreadable", Some(format!("{error:#}")))),
                },
                (_, "zip" | "rar" | "7z" | "tar" | "gz" | "tgz", _) => {
                    Err(("skipped-unreadable", Some(tr!("archive-not-opened"))))
                }
                (_, extension, None) => {
                    if ["h", "hh", "hpp", "inc"].contains(&extension)
                        && entry.size <= MOST_SOURCE_BYTES
                    {
                        self.headers.extend(entry.bytes().map(|bytes| (path.clone(), bytes)));
                    }
                    Err((
                        "skipped-not-a-program",
                        other_language(entry).map(|name| tr!("language-not-run", language = name)),
                    ))
                }
                _ if entry.size > MOST_SOURCE_BYTES => {
                    Err(("skipped-too-large", Some(tr!("skipped-too-large"))))
                }
                (_, _, Some(language)) => entry
                    .bytes()
                    .map(|bytes| (language, bytes))
                    .map_err(|error| ("skipped-unreadable", Some(format!("{error:#}")))),
            };
            // What may hold a program, but cannot be read, leaves its pupil not judged.
            match source {
                Ok(source) => self.submissions.push(Submission {
                    path,
                    source: Ok(source),
                    parts: Vec::new(),
                }),
                Err((reason, fault)) => {
                    self.skipped.push(Skipped { path: path.clone(), reason });
                    if let Some(fault) = fault {
                        self.submissions.push(Submission {
                            path,
                            source: Err(fault),
                            parts: Vec::new(),
                        });
                    }
                }
            }
        }
        Ok(())
    }

    /// Pupils get a grader to try their functions with, and often hand it in with them. Theirs
    /// need not equal the jury's, but it has the name, and a `main`.
    pub fn skip_graders(&mut self, graders: &[&Grader]) {
        let is_grader = |one: &mut Submission| {
            let Ok((language, bytes)) = &one.source else { return false };
            let text = encoding::decode(bytes).0;
            let name = one.path.rsplit('/').next().unwrap_or_default().to_lowercase();
            let is_named = name.contains("grader") || name.starts_with("stub.");
            let is_same = |grader: &&Grader| {
                let theirs = grader
                    .program
                    .source()
                    .and_then(|source| source.text().ok())
                    .unwrap_or_default();
                without_layout(language.syntax, &theirs) == without_layout(language.syntax, &text)
            };
            let has_main = language.syntax != Syntax::C || text.contains("main");
            !graders.is_empty() && is_named && has_main || graders.iter().any(is_same)
        };
        for Submission { path, .. } in self.submissions.extract_if(.., is_grader) {
            self.skipped.push(Skipped { path, reason: "skipped-grader" });
        }
    }

    /// Drops the folder that wraps everything from each path.
    pub fn enter(&mut self, folder: &str) {
        let paths = self
            .submissions
            .iter_mut()
            .map(|one| &mut one.path)
            .chain(self.skipped.iter_mut().map(|one| &mut one.path))
            .chain(self.headers.iter_mut().map(|(path, _)| path));
        for path in paths {
            *path = path.strip_prefix(&format!("{folder}/")).unwrap_or(path).into();
        }
        self.folders = self
            .folders
            .iter()
            .filter_map(|path| Some(path.strip_prefix(&format!("{folder}/"))?.into()))
            .collect();
    }
}
