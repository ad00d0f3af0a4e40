//! Lists the files that a class handed in, opening nested archives, and sorts them into programs,
//! documents and *litter* (files that tools or the system made).

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Result, ensure};
use contest_files::{Entry, EntryKind, Folder, check_totals};
use contest_problem::Grader;
use contest_run::tokens::without_layout;
use contest_run::{Language, languages};

use crate::file::{Content, JudgingFault, SkipReason, UploadedFile};
use crate::litter::{is_hidden, prefix_made_by_tool, should_list};
use crate::owners::{PathList, PathRole, extension_by_compiler};

/// The largest source that we read. Online judges allow about 64 KB, so no real solution comes near
/// this.
const MAX_SOURCE_BYTES: u64 = 1 << 20;
const MAX_ARCHIVE_DEPTH: usize = 3;
const HEADER_EXTENSIONS: [&str; 4] = ["h", "hh", "hpp", "inc"];

/// The extension and the name of each language that pupils use, and that we do not run.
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

/// Everything that a class handed in. A folder that a tool made, such as `node_modules`, is listed
/// as a single file.
#[derive(Default)]
pub struct Upload {
    pub(crate) files: Vec<UploadedFile>,
    /// The path of every folder and archive that a person made.
    folders: Vec<String>,
    /// Whether Python sources are run with PyPy.
    pypy: bool,
    /// This total and the next cover all nested archives, and are limited to guard against zip
    /// bombs.
    entry_count: usize,
    unpacked_bytes: u64,
}

impl Upload {
    /// Reads the folder or archive at `path`, and fails if it holds no program. `excluded` are
    /// paths to ignore: the problems' tests and our own results may lie among the pupils' work.
    pub fn read(path: &Path, excluded: &[&Path], pypy: bool) -> Result<Upload> {
        let folder = Folder::open_filtered(path, false, should_list)?.without(path, excluded)?;
        // If every file needs a password, that is a better error than "no programs".
        if folder.files().all(|file| file.kind == EntryKind::Locked) {
            folder.files().try_for_each(Entry::check_readable)?;
        }
        let mut upload = Upload { pypy, ..Upload::default() };
        upload.add_folder(&folder, "", 0)?;
        ensure!(upload.has_programs(), tr!("no-programs", path = path.display()));
        Ok(upload)
    }

    pub(crate) fn has_programs(&self) -> bool {
        self.files.iter().any(UploadedFile::may_be_program)
    }

    /// Adds the entries of `folder`, with `prefix` before each path. `depth` is the number of
    /// nested archives that `folder` lies in.
    fn add_folder(&mut self, folder: &Folder, prefix: &str, depth: usize) -> Result<()> {
        self.entry_count += folder.entries().len();
        if depth > 0 {
            self.unpacked_bytes += folder.entries().iter().map(|entry| entry.size).sum::<u64>();
        }
        check_totals(self.entry_count, self.unpacked_bytes)?;
        let mut made_by_tools = HashSet::new();
        for entry in folder.entries() {
            let path = format!("{prefix}{}", entry.path);
            if let Some(start) = prefix_made_by_tool(&entry.path, folder) {
                if made_by_tools.insert(start) {
                    self.push(
                        format!("{prefix}{start}"),
                        Content::Litter(SkipReason::Litter),
                        entry,
                    );
                }
            } else if is_hidden(&entry.path, folder) {
                self.add_hidden(entry, path);
            } else if entry.kind == EntryKind::Folder {
                self.folders.push(path);
            } else if can_open(entry) && depth < MAX_ARCHIVE_DEPTH {
                self.add_archive(entry, path, depth)?;
            } else {
                self.push(path, self.content(entry), entry);
            }
        }
        Ok(())
    }

    fn add_hidden(&mut self, entry: &Entry, path: String) {
        if entry.kind == EntryKind::Folder {
            return;
        }
        // A source in a hidden folder may be somebody's only copy, so it is kept as a document,
        // which we may ask the coach about. A name that starts with `._` is macOS metadata.
        let is_source = self.language(entry).is_some() && !entry.name().starts_with("._");
        let content = if is_source {
            Content::Document(SkipReason::Litter)
        } else {
            Content::Litter(SkipReason::Litter)
        };
        self.push(path, content, entry);
    }

    fn add_archive(&mut self, archive: &Entry, path: String, depth: usize) -> Result<()> {
        match Folder::open_archive(archive, should_list) {
            Ok(inner) => {
                self.add_folder(&inner, &format!("{path}/"), depth + 1)?;
                self.folders.push(path);
            }
            Err(error) => self.push(
                path,
                Content::Unjudgeable(JudgingFault::Unreadable(error.into())),
                archive,
            ),
        }
        Ok(())
    }

    fn push(&mut self, path: String, content: Content, entry: &Entry) {
        self.files.push(UploadedFile { path, content, entry: entry.clone() });
    }

    fn language(&self, entry: &Entry) -> Option<&'static Language> {
        // Yandex.Contest saves sources without an extension, but puts the compiler in the name.
        let by_compiler = || {
            let name = format!("run.{}", extension_by_compiler(entry.name())?);
            languages::of(Path::new(&name), self.pypy)
        };
        languages::of(Path::new(entry.name()), self.pypy).or_else(by_compiler)
    }

    fn content(&self, entry: &Entry) -> Content {
        if entry.kind == EntryKind::Unsafe {
            return Content::Document(SkipReason::Unsafe);
        }
        if let Some(language) = self.language(entry) {
            if entry.size > MAX_SOURCE_BYTES {
                return Content::Unjudgeable(JudgingFault::TooLarge);
            }
            return match entry.bytes() {
                Ok(bytes) => Content::Source(language, bytes.into()),
                Err(error) => Content::Unjudgeable(JudgingFault::Unreadable(error.into())),
            };
        }
        let entry_extension = languages::extension_of(Path::new(entry.name())).unwrap_or_default();
        if let Some(&(extension, name)) =
            OTHER_LANGUAGES.iter().find(|(known, _)| *known == entry_extension)
        {
            return Content::Unjudgeable(JudgingFault::Language { name, extension });
        }
        if is_archive(entry) {
            return Content::Unjudgeable(JudgingFault::Archive);
        }
        if HEADER_EXTENSIONS.contains(&&*entry_extension)
            && entry.size <= MAX_SOURCE_BYTES
            && let Ok(bytes) = entry.bytes()
        {
            return Content::Header(bytes.into());
        }
        Content::Document(SkipReason::NotAProgram)
    }

    /// Marks each copy of a problem's grader as litter, ignoring comments and spacing. Pupils get
    /// the grader to test their functions with, and often hand it in too.
    pub(crate) fn skip_graders(&mut self, graders: &[&Grader]) {
        let grader_texts: Vec<_> =
            graders.iter().filter_map(|grader| grader.program.source()?.text().ok()).collect();
        for file in &mut self.files {
            let Some(language) = file.language() else { continue };
            let code = |text: &str| without_layout(language.syntax, text);
            if grader_texts.iter().any(|text| code(text) == code(&file.text())) {
                file.content = Content::Litter(SkipReason::Grader);
            }
        }
    }

    /// Returns the paths from which owners are read: first those of `self.files`, in order, and
    /// then the folders that are empty or hold only litter. Such a folder may still name a pupil.
    pub(crate) fn path_list(&self) -> PathList {
        let mut paths = Vec::new();
        let mut filled_folders = HashSet::new();
        for file in &self.files {
            let role = match file.content {
                Content::Source(..) | Content::Unjudgeable(_) => PathRole::Program,
                Content::Header(_) | Content::Document(SkipReason::NotAProgram) => {
                    PathRole::Document
                }
                Content::Document(_) | Content::Litter(_) => PathRole::Litter,
            };
            if role != PathRole::Litter {
                filled_folders
                    .extend(file.path.match_indices('/').map(|(end, _)| &file.path[..end]));
            }
            // An archive that we could not open is treated as a folder, since its name may be a
            // pupil's.
            let slash = if is_archive(&file.entry) && role == PathRole::Program { "/" } else { "" };
            paths.push((format!("{}{slash}", file.path), role));
        }
        let empty = self.folders.iter().filter(|folder| !filled_folders.contains(folder.as_str()));
        paths.extend(empty.map(|folder| (format!("{folder}/"), PathRole::EmptyFolder)));
        PathList { paths }
    }
}

fn is_archive(entry: &Entry) -> bool {
    can_open(entry) || ["rar", "7z", "gz", "xz", "bz2"].contains(&&*entry.extension())
}

/// Whether the entry is an archive of a kind that we read.
fn can_open(entry: &Entry) -> bool {
    let name = entry.name().to_lowercase();
    let is_known = [".zip", ".tar", ".tgz", ".tar.gz"].iter().any(|end| name.ends_with(end));
    is_known && entry.kind != EntryKind::Unsafe
}
