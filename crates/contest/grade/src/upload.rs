//! Finds the programs among the files that a class handed in.

use std::path::Path;

use anyhow::{Result, ensure};
use contest_files::{Entry, Folder, Kind, check_totals, encoding, is_litter};
use contest_problem::Grader;
use contest_run::tokens::without_layout;
use contest_run::{Language, languages, lines_to_write};

/// The file that lists, and so marks, a folder of results.
pub const RESULTS_LIST: &str = ".contest-grade";
/// Online judges take sources of up to 64 KB, so no real one comes near this.
const MOST_SOURCE_BYTES: u64 = 1 << 20;
const MOST_ZIPS_IN_ZIPS: usize = 3;
/// What editors and build tools make holds sources that no pupil wrote.
const MADE_BY_TOOLS: [&str; 14] = [
    "venv",
    "site-packages",
    "node_modules",
    "CMakeFiles",
    "CMakeLists.txt",
    "CMakeCache.txt",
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

impl Submission {
    pub fn new(path: String, source: Result<(&'static Language, Vec<u8>), String>) -> Submission {
        Submission { path, source, parts: Vec::new() }
    }
}

/// Another file that the program may use.
#[derive(Hash, PartialEq, Eq)]
pub struct Part {
    /// Its path from the program's folder.
    pub name: String,
    pub bytes: Vec<u8>,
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

/// Why it cannot be judged, if it is a source in one of those.
fn other_language(file: &Entry) -> Option<String> {
    let extension = languages::extension_of(Path::new(file.name()))?;
    let (_, name) = OTHER_LANGUAGES.iter().find(|(known, _)| *known == extension)?;
    let lines = lines_to_write(name, &extension);
    Some(format!("{}\n{lines}", tr!("language-not-run", language = name)))
}

/// Notepad saves a program as `.txt`. Test data has no round brackets, and every program has.
fn is_like_code(file: &Entry) -> bool {
    let has_brackets = |bytes: Vec<u8>| bytes.contains(&b'(') && bytes.contains(&b')');
    file.extension() == "txt"
        && file.size <= MOST_SOURCE_BYTES
        && file.bytes().is_ok_and(has_brackets)
}

/// A file or a folder that is not judged, and the key of the reason.
#[derive(Clone)]
pub struct Skipped {
    pub path: String,
    pub reason: &'static str,
    /// If it is neither a source nor anything else that we know: whether it is a text with brackets.
    pub is_like_code: Option<bool>,
}

impl Skipped {
    pub fn new(path: String, reason: &'static str) -> Skipped {
        Skipped { path, reason, is_like_code: None }
    }

    /// The file as work that nobody can judge here, and whether it is like code.
    pub fn as_submission(&self) -> Option<(Submission, bool)> {
        Some((Submission::new(self.path.clone(), Err(tr!("may-be-work"))), self.is_like_code?))
    }
}

#[derive(Default)]
pub struct Upload {
    pub submissions: Vec<Submission>,
    pub skipped: Vec<Skipped>,
    /// The path and the bytes of each file that a source may include.
    pub headers: Vec<(String, Vec<u8>)>,
    /// Every folder and zip that may be a pupil's, even an empty one.
    pub folders: Vec<String>,
    /// The folders that were entered, each with a slash after it.
    pub root: String,
    entries: usize,
    unpacked_bytes: u64,
}

impl Upload {
    /// `others` are the places of the tests and the results, which may lie among the work.
    pub fn read(path: &Path, others: &[&Path], pypy: bool) -> Result<Upload> {
        let folder = Folder::open(path, false)?.without(path, others)?;
        let mut upload = Upload::default();
        if folder.files().all(|file| file.kind == Kind::Locked) {
            folder.files().try_for_each(Entry::check_readable)?;
        }
        upload.add(&folder, "", 0, pypy)?;
        ensure!(!upload.submissions.is_empty(), tr!("no-programs", path = path.display()));
        Ok(upload)
    }

    fn add(&mut self, folder: &Folder, prefix: &str, depth: usize, pypy: bool) -> Result<()> {
        self.entries += folder.entries().len();
        if depth > 0 {
            self.unpacked_bytes += folder.entries().iter().map(|entry| entry.size).sum::<u64>();
        }
        check_totals(self.entries, self.unpacked_bytes)?;
        let holds = |path: &str, name: &str| folder.find(&format!("{path}/{name}")).is_some();
        for entry in folder.entries() {
            let path = format!("{prefix}{}", entry.path);
            let folders = entry.path.match_indices('/').map(|(at, _)| &entry.path[..at]);
            let mut starts = folders.chain([&*entry.path]);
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
                    self.skipped.push(Skipped::new(path, "skipped-litter"));
                }
                continue;
            }
            let language = languages::of(Path::new(entry.name()), pypy);
            let source = match (entry.kind, &*entry.extension(), language) {
                (Kind::Folder, ..) => {
                    if !is_litter(&entry.path) {
                        self.folders.push(path);
                    }
                    continue;
                }
                (Kind::Unsafe, ..) => Err(("skipped-unsafe", None)),
                _ if is_litter(&entry.path) => Err(("skipped-litter", None)),
                (_, "zip" | "tgz" | "tar" | "gz", _) if depth < MOST_ZIPS_IN_ZIPS => {
                    match Folder::open_archive(entry, |_| true) {
                        Ok(inner) => {
                            self.add(&inner, &format!("{path}/"), depth + 1, pypy)?;
                            self.folders.push(path);
                            continue;
                        }
                        Err(error) => Err(("skipped-unreadable", Some(format!("{error:#}")))),
                    }
                }
                (_, "zip" | "rar" | "7z" | "tar" | "gz" | "tgz", _) => {
                    Err(("skipped-unreadable", Some(tr!("archive-not-opened"))))
                }
                (_, extension, None) => {
                    if ["h", "hh", "hpp", "inc"].contains(&extension)
                        && entry.size <= MOST_SOURCE_BYTES
                    {
                        self.headers.extend(entry.bytes().map(|bytes| (path.clone(), bytes)));
                    }
                    Err(("skipped-not-a-program", other_language(entry)))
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
                Ok(source) => self.submissions.push(Submission::new(path, Ok(source))),
                Err((reason, fault)) => {
                    let is_header = self.headers.last().is_some_and(|(last, _)| *last == path);
                    let is_paper =
                        reason == "skipped-not-a-program" && fault.is_none() && !is_header;
                    let is_like_code = is_paper.then(|| is_like_code(entry));
                    self.skipped.push(Skipped { path: path.clone(), reason, is_like_code });
                    self.submissions.extend(fault.map(|fault| Submission::new(path, Err(fault))));
                }
            }
        }
        Ok(())
    }

    /// Pupils get a grader to try their functions with, and often hand it in with them.
    pub fn skip_graders(&mut self, graders: &[&Grader]) {
        let is_grader = |one: &mut Submission| {
            let Ok((language, bytes)) = &one.source else { return false };
            let text = encoding::decode(bytes).0;
            let is_same = |grader: &&Grader| {
                let Some(Ok(theirs)) = grader.program.source().map(|source| source.text()) else {
                    return false;
                };
                without_layout(language.syntax, &theirs) == without_layout(language.syntax, &text)
            };
            graders.iter().any(is_same)
        };
        for Submission { path, .. } in self.submissions.extract_if(.., is_grader) {
            self.skipped.push(Skipped::new(path, "skipped-grader"));
        }
    }

    /// The programs, the skipped files, and a path within each folder.
    pub fn paths(&self) -> Vec<String> {
        let programs = self.submissions.iter().map(|one| one.path.clone());
        let skipped = self.skipped.iter().map(|one| one.path.clone());
        programs.chain(skipped).chain(self.folders.iter().map(|path| format!("{path}/"))).collect()
    }

    /// Whether one of the `paths` is a file or a folder that a person made.
    pub fn may_name_a_pupil(&self, index: usize) -> bool {
        let skipped = index.checked_sub(self.submissions.len()).and_then(|at| self.skipped.get(at));
        skipped.is_none_or(|one| !["skipped-litter", "skipped-unsafe"].contains(&one.reason))
    }

    /// The folders, one inside another, that hold every program and have no other beside them.
    pub fn wrappers(&self) -> Vec<String> {
        let mut common: Vec<&str> = self.submissions[0].path.split('/').collect();
        for one in &self.submissions {
            let folders =
                one.path.rsplit_once('/').into_iter().flat_map(|(folders, _)| folders.split('/'));
            common.truncate(common.iter().zip(folders).take_while(|(a, b)| *a == b).count());
        }
        for folder in &self.folders {
            let parting = common.iter().zip(folder.split('/')).position(|(a, b)| *a != b);
            common.truncate(parting.unwrap_or(usize::MAX));
        }
        common.into_iter().map(String::from).collect()
    }

    /// Drops the folder that wraps everything from each path.
    pub fn enter(&mut self, folder: &str) {
        let start = format!("{folder}/");
        self.root += &start;
        self.folders.retain(|path| path.starts_with(&start));
        let programs = self.submissions.iter_mut().map(|one| &mut one.path);
        let skipped = self.skipped.iter_mut().map(|one| &mut one.path);
        let headers = self.headers.iter_mut().map(|(path, _)| path);
        for path in programs.chain(skipped).chain(headers).chain(&mut self.folders) {
            *path = path.strip_prefix(&start).unwrap_or(path).into();
        }
    }
}
