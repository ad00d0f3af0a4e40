//! Lists the files that a class handed in, and tells the programs from the rest.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Result, ensure};
use contest_files::{Entry, Folder, Kind, check_totals, is_litter};
use contest_problem::Grader;
use contest_run::tokens::without_layout;
use contest_run::{Language, languages};

use crate::file::{Content, Fault, File, Skip};
use crate::owners::{Listing, Role, extension_by_compiler};

/// The file that lists, and so marks, a folder of results.
pub const RESULTS_LIST: &str = ".contest-grade";
/// Online judges take sources of up to 64 KB, so no real one comes near this.
const MAX_SOURCE_BYTES: u64 = 1 << 20;
const MAX_ARCHIVE_DEPTH: usize = 3;
/// These hold thousands of other people's files, so what is in them is not even listed.
const LIBRARIES: [&str; 2] = ["site-packages", "node_modules"];
/// Build tools make these, with sources that no pupil wrote.
const MADE_BY_TOOLS: [&str; 10] = [
    "CMakeFiles",
    "CMakeLists.txt",
    "CMakeCache.txt",
    "obj",
    "pch.cpp",
    "stdafx.cpp",
    "AssemblyInfo.cs",
    "CMakeCCompilerId.c",
    "CMakeCXXCompilerId.cpp",
    "pyvenv.cfg",
];
/// Editors keep old copies of a pupil's own sources in these.
const OLD_COPIES: [&str; 2] = ["__history", "backup"];
/// What belongs to a Python environment itself. Pupils keep their programs beside these.
const OF_AN_ENVIRONMENT: [&str; 7] = ["bin", "etc", "include", "lib", "lib64", "scripts", "share"];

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

/// All that a class handed in. A folder that a tool made is one file here.
#[derive(Default)]
pub struct Upload {
    pub(crate) files: Vec<File>,
    /// Every folder and archive that a person made.
    folders: Vec<String>,
    pypy: bool,
    entries: usize,
    unpacked_bytes: u64,
}

impl Upload {
    /// `others` are the places of the tests and the results, which may lie among the work.
    pub fn read(path: &Path, others: &[&Path], pypy: bool) -> Result<Upload> {
        let folder = Folder::open_part(path, false, is_listed)?.without(path, others)?;
        if folder.files().all(|file| file.kind == Kind::Locked) {
            folder.files().try_for_each(Entry::check_readable)?;
        }
        let mut upload = Upload { pypy, ..Upload::default() };
        upload.add(&folder, "", 0)?;
        ensure!(upload.has_programs(), tr!("no-programs", path = path.display()));
        Ok(upload)
    }

    pub(crate) fn has_programs(&self) -> bool {
        self.files.iter().any(File::may_be_program)
    }

    /// `depth` is the number of archives that `folder` lies in.
    fn add(&mut self, folder: &Folder, prefix: &str, depth: usize) -> Result<()> {
        self.entries += folder.entries().len();
        if depth > 0 {
            self.unpacked_bytes += folder.entries().iter().map(|entry| entry.size).sum::<u64>();
        }
        check_totals(self.entries, self.unpacked_bytes)?;
        let mut made = HashSet::new();
        for entry in folder.entries() {
            let path = format!("{prefix}{}", entry.path);
            if let Some(start) = made_by_a_tool(&entry.path, folder) {
                if made.insert(start) {
                    self.push(format!("{prefix}{start}"), Content::Litter(Skip::Litter), entry);
                }
            } else if is_hidden(&entry.path, folder) {
                // A source in a hidden folder may still be somebody's only copy.
                let is_source = self.language(entry).is_some() && !entry.name().starts_with("._");
                let content = if is_source { Content::Paper } else { Content::Litter };
                if entry.kind != Kind::Folder {
                    self.push(path, content(Skip::Litter), entry);
                }
            } else if entry.kind == Kind::Folder {
                self.folders.push(path);
            } else if is_opened(entry) && depth < MAX_ARCHIVE_DEPTH {
                self.add_archive(entry, path, depth)?;
            } else {
                self.push(path, self.content(entry), entry);
            }
        }
        Ok(())
    }

    fn add_archive(&mut self, archive: &Entry, path: String, depth: usize) -> Result<()> {
        match Folder::open_archive(archive, is_listed) {
            Ok(inner) => {
                self.add(&inner, &format!("{path}/"), depth + 1)?;
                self.folders.push(path);
            }
            Err(error) => {
                self.push(path, Content::Unjudgeable(Fault::Unreadable(error.into())), archive)
            }
        }
        Ok(())
    }

    fn push(&mut self, path: String, content: Content, entry: &Entry) {
        self.files.push(File { path, content, entry: entry.clone() });
    }

    fn language(&self, entry: &Entry) -> Option<&'static Language> {
        let by_compiler = || {
            let name = format!("run.{}", extension_by_compiler(entry.name())?);
            languages::of(Path::new(&name), self.pypy)
        };
        languages::of(Path::new(entry.name()), self.pypy).or_else(by_compiler)
    }

    fn content(&self, entry: &Entry) -> Content {
        if entry.kind == Kind::Unsafe {
            return Content::Paper(Skip::Unsafe);
        }
        if let Some(language) = self.language(entry) {
            if entry.size > MAX_SOURCE_BYTES {
                return Content::Unjudgeable(Fault::TooLarge);
            }
            return match entry.bytes() {
                Ok(bytes) => Content::Source(language, bytes.into()),
                Err(error) => Content::Unjudgeable(Fault::Unreadable(error.into())),
            };
        }
        let own = languages::extension_of(Path::new(entry.name())).unwrap_or_default();
        if let Some(&(extension, name)) = OTHER_LANGUAGES.iter().find(|(known, _)| *known == own) {
            return Content::Unjudgeable(Fault::Language { name, extension });
        }
        if is_archive(entry) {
            return Content::Unjudgeable(Fault::Archive);
        }
        if ["h", "hh", "hpp", "inc"].contains(&&*own)
            && entry.size <= MAX_SOURCE_BYTES
            && let Ok(bytes) = entry.bytes()
        {
            return Content::Header(bytes.into());
        }
        Content::Paper(Skip::NotAProgram)
    }

    /// Pupils get a grader to try their functions with, and often hand it in with them.
    pub(crate) fn skip_graders(&mut self, graders: &[&Grader]) {
        let theirs: Vec<_> =
            graders.iter().filter_map(|grader| grader.program.source()?.text().ok()).collect();
        for file in &mut self.files {
            let Some((language, _)) = file.source() else { continue };
            let code = |text: &str| without_layout(language.syntax, text);
            if theirs.iter().any(|text| code(text) == code(&file.text())) {
                file.content = Content::Litter(Skip::Grader);
            }
        }
    }

    /// The files' paths in order, and then the folders that hold nothing but litter.
    pub(crate) fn listing(&self) -> Listing {
        let mut paths = Vec::new();
        let mut filled = HashSet::new();
        for file in &self.files {
            let role = match file.content {
                Content::Source(..) | Content::Unjudgeable(_) => Role::Program,
                Content::Header(_) | Content::Paper(Skip::NotAProgram) => Role::Paper,
                Content::Paper(_) | Content::Litter(_) => Role::Litter,
            };
            if role != Role::Litter {
                filled.extend(file.path.match_indices('/').map(|(end, _)| &file.path[..end]));
            }
            // An archive stands for a folder, even if we cannot see into it.
            let slash = if is_archive(&file.entry) && role == Role::Program { "/" } else { "" };
            paths.push((format!("{}{slash}", file.path), role));
        }
        let empty = self.folders.iter().filter(|folder| !filled.contains(folder.as_str()));
        paths.extend(empty.map(|folder| (format!("{folder}/"), Role::EmptyFolder)));
        Listing { paths }
    }
}

/// A library's folder and the names right inside it are listed, so that it shows as skipped.
fn is_listed(path: &str) -> bool {
    !path.rsplit('/').skip(2).any(|name| LIBRARIES.contains(&name))
}

fn is_archive(entry: &Entry) -> bool {
    is_opened(entry) || ["rar", "7z", "gz", "xz", "bz2"].contains(&&*entry.extension())
}

fn is_opened(entry: &Entry) -> bool {
    let name = entry.name().to_lowercase();
    let is_known = [".zip", ".tar", ".tgz", ".tar.gz"].iter().any(|end| name.ends_with(end));
    is_known && entry.kind != Kind::Unsafe
}

/// Each name on a path, with the path up to it.
fn names_on(path: &str) -> impl Iterator<Item = (&str, &str)> {
    let ends = path.match_indices('/').map(|(end, _)| end).chain([path.len()]);
    path.split('/').zip(ends.map(|end| &path[..end]))
}

fn is_environment(path: &str, folder: &Folder) -> bool {
    let name = path.rsplit('/').next().unwrap_or_default();
    ["venv", ".venv"].contains(&name) || folder.find(&format!("{path}/pyvenv.cfg")).is_some()
}

/// The start of the path up to the file or folder that a tool made, if it has one.
fn made_by_a_tool<'a>(path: &'a str, folder: &Folder) -> Option<&'a str> {
    let is_made = |(name, start): &(&str, &str)| {
        let parent = start.strip_suffix(name).unwrap_or_default().trim_end_matches('/');
        LIBRARIES.contains(name)
            || MADE_BY_TOOLS.contains(name)
            || name.starts_with("cmake-build-")
            || OF_AN_ENVIRONMENT.contains(&&*name.to_lowercase()) && is_environment(parent, folder)
            || folder.find(&format!("{start}/{RESULTS_LIST}")).is_some()
    };
    names_on(path).find(is_made).map(|(_, start)| start)
}

fn is_hidden(path: &str, folder: &Folder) -> bool {
    names_on(path).any(|(name, start)| {
        OLD_COPIES.contains(&name) || is_litter(name) && !is_environment(start, folder)
    })
}
