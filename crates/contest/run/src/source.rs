//! Defines `Source`: a source file together with everything that is needed to build it.
//!
//! A source may be built with a grader, which is code that the problem supplies, as at the IOI. A
//! source's neighbours are the other files in its folder.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use contest_files::{Data, Entry, encoding};
use contest_problem::{Grader, Limits};
use tempfile::TempDir;

use crate::language::Language;
use crate::sandbox::Sandbox;
use crate::{languages, scratch};

const MAX_SOURCE_MEGABYTES: u64 = 16;
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A source file, with its language and the settings for its build.
#[derive(Clone)]
pub struct Source {
    /// The absolute path of the file to build, which may be an edited copy of the user's file.
    pub path: PathBuf,
    /// The folder that holds the user's original file. An edited copy still looks there for headers
    /// and modules.
    pub home: PathBuf,
    /// Other sources that are built and linked with this one, as paths relative to `home`.
    pub linked: Vec<String>,
    /// The file's contents, decoded.
    pub text: String,
    /// The encoding that the file is saved in.
    pub encoding: encoding::Encoding,
    /// The language to build the file in.
    pub language: &'static Language,
    /// The limits that the program will run with. Some languages need them at build time, to set
    /// the size of the heap or the stack.
    pub limits: Limits,
    /// The sandbox for both the compiler and the program.
    pub sandbox: Option<Arc<Sandbox>>,
    /// Whether this is a jury program, such as a checker, whose exit code may be a verdict. We
    /// build such a program so that a crash never exits with 1 or 2, which are verdicts.
    pub is_jury_program: bool,
    /// A preprocessor symbol for C, C++ and Pascal, which the problem's original judge defines.
    pub(crate) symbol: Option<&'static str>,
    pub(crate) grader: Option<Arc<Grader>>,
    /// The folder that holds `path`, if we wrote the file.
    pub(crate) temporary_folder: Option<Arc<TempDir>>,
    /// Whether the source may use its neighbours as headers and modules.
    pub(crate) has_neighbours: bool,
    /// Which dialect (such as a C++ standard) built the source, as an index into the list that its
    /// language passes to `BuildJob::in_any_dialect`. Edited copies reuse that dialect.
    pub(crate) dialect: Option<usize>,
}

/// The error for a problem that has graders, but no usable one for a source's language.
#[derive(Debug)]
pub enum NoGrader {
    /// No grader is in the source's language.
    Missing {
        /// The name of the source's language.
        language: &'static str,
        /// The names of the languages that do have graders.
        supported: Vec<&'static str>,
    },
    /// The grader has files that we cannot build with.
    Unusable {
        /// The name of the source's language.
        language: &'static str,
    },
}

impl fmt::Display for NoGrader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            NoGrader::Missing { language, supported } => {
                tr!("no-grader", language, others = supported.join(", "))
            }
            NoGrader::Unusable { language } => tr!("grader-is-unusable", language),
        })
    }
}

impl Source {
    /// Reads the file at `path`, and detects its encoding.
    pub fn read(
        path: &Path,
        language: &'static Language,
        limits: Limits,
        sandbox: Option<Arc<Sandbox>>,
    ) -> Result<Source> {
        let file = Entry::on_disk(path)?;
        let (text, encoding) = encoding::decode(&file.bytes_up_to(MAX_SOURCE_MEGABYTES)?);
        let path = std::path::absolute(path)?;
        Ok(Source {
            home: path.with_file_name(""),
            linked: Vec::new(),
            path,
            text,
            encoding,
            language,
            limits,
            sandbox,
            is_jury_program: false,
            symbol: None,
            grader: None,
            temporary_folder: None,
            has_neighbours: false,
            dialect: None,
        })
    }

    /// Lets the source use the other files in `folder`, the temporary folder that holds it. The
    /// source keeps `folder` alive.
    pub fn with_neighbours(self, folder: impl Into<Arc<TempDir>>) -> Source {
        Source { temporary_folder: Some(folder.into()), has_neighbours: true, ..self }
    }

    /// Picks the grader for the source's language from `graders`, and attaches it to the source.
    /// Fails with [`NoGrader`] if that grader is unusable, or if the problem needs one and has
    /// none.
    pub fn with_graders(mut self, graders: &[Grader]) -> Result<Source> {
        // The commands of a user-defined language cannot take a grader's files, so switch to the
        // built-in language for the same extension.
        if graders.iter().any(has_files) {
            self.language = self.language.built_in_fallback.unwrap_or(self.language);
        }
        let language = self.language;
        let Some(grader) = graders.iter().find(|grader| is_written_in(grader, language)) else {
            // A driver is a grader that holds `main`. If the problem has one, solutions need it.
            if graders.iter().any(|grader| grader.is_driver) {
                let supported =
                    graders.iter().filter_map(language_of).map(|language| language.name);
                bail!(NoGrader::Missing {
                    language: language.name,
                    supported: supported.collect()
                });
            }
            return Ok(self);
        };
        if !grader.is_usable {
            bail!(NoGrader::Unusable { language: language.name });
        }
        self.grader = if has_files(grader) { Some(Arc::new(grader.clone())) } else { None };
        self.symbol = grader.symbol;
        Ok(self)
    }

    /// Returns the source unchanged if its compiler can read the file's encoding. Otherwise returns
    /// a copy in UTF-8 with no byte order mark.
    pub fn in_compilable_encoding(self) -> Result<Source> {
        let is_plain_utf8 = Entry::on_disk(&self.path)?.bytes()? == self.text.as_bytes();
        let is_accepted_legacy =
            self.encoding.is_single_byte() && (self.language.accepts_legacy_encoding)(&self.text);
        if is_plain_utf8 || is_accepted_legacy {
            return Ok(self);
        }
        Source { encoding: encoding::UTF_8, ..self.clone() }.with_text(&self.text)
    }

    /// Whether the source is built together with a grader's files.
    pub fn has_grader(&self) -> bool {
        self.grader.is_some()
    }

    /// Whether many drafts (edited copies) of the source can be built with one run of the compiler.
    pub fn can_share_a_build(&self) -> bool {
        self.language.build_together.is_some() && self.grader.is_none() && self.linked.is_empty()
    }

    /// Returns the paths of the other files to compile: the grader's sources and `self.linked`.
    /// `staged_path` is the result of [`Source::stage`].
    pub(crate) fn extra_sources(&self, staged_path: &Path) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        for (name, _) in self.grader.iter().flat_map(|grader| &grader.program.files) {
            if self.language.matches_file(name) {
                paths.push(staged_path.with_file_name(name));
            }
        }
        paths.extend(self.linked.iter().map(|name| self.home.join(name)));
        paths
    }

    /// Prepares the files for a build, and returns the path to compile. Without a grader, that is
    /// just `self.path`. With a grader, this writes the grader's files and a copy of the source
    /// into `build_folder/staged`, and returns the path of the copy.
    pub(crate) fn stage(&self, build_folder: &Path) -> Result<PathBuf> {
        let Some(grader) = &self.grader else { return Ok(self.path.clone()) };
        let folder = build_folder.join("staged");
        if self.has_neighbours {
            self.copy_neighbours_to(&folder)?;
        }
        for (name, data) in &grader.program.files {
            scratch::write(&folder.join(name), data)?;
        }
        let module = grader.module.as_deref().unwrap_or("solution");
        let path = folder.join(format!("{module}.{}", self.language.extension));
        let bytes = Entry::on_disk(&self.path)?.bytes()?;
        // The grader's prelude goes first, and a byte order mark is only valid at a file's start.
        let code = bytes.strip_prefix(BYTE_ORDER_MARK.as_bytes()).unwrap_or(&bytes);
        scratch::write(&path, &[grader.prelude.as_bytes(), code].concat().into())?;
        Ok(path)
    }

    fn copy_neighbours_to(&self, folder: &Path) -> Result<()> {
        let Ok(entries) = self.home.read_dir() else { return Ok(()) };
        for path in entries.flatten().map(|entry| entry.path()) {
            if path.file_name() != self.path.file_name()
                && let Ok(file) = Entry::on_disk(&path)
            {
                scratch::write(&folder.join(&file.path), &Data::Raw(file))?;
            }
        }
        Ok(())
    }

    /// Writes `text` to a temporary file, and returns it as a source with the same encoding,
    /// settings and neighbours as `self`.
    pub(crate) fn with_text(&self, text: &str) -> Result<Source> {
        let folder = scratch::folder()?;
        let name = match self.path.file_name() {
            Some(name) if self.has_neighbours => name,
            _ => "solution".as_ref(),
        };
        let path = folder.path().join(name).with_extension(self.language.extension);
        let (bytes, ..) = self.encoding.encode(text);
        scratch::write(&path, &bytes.into_owned().into())?;
        let temporary_folder = Some(Arc::new(folder));
        Ok(Source { path, text: text.into(), temporary_folder, ..self.clone() })
    }

    /// Writes `text` to a temporary file in UTF-8, and returns it as a source with the same
    /// language, limits and sandbox as `self`. The new source has no grader and no linked files.
    pub fn standalone_with_text(&self, text: &str) -> Result<Source> {
        let folder = scratch::folder()?;
        let path = folder.path().join("solution").with_extension(self.language.extension);
        scratch::write(&path, &text.into())?;
        Ok(Source::read(&path, self.language, self.limits, self.sandbox.clone())?
            .with_neighbours(folder))
    }
}

/// Whether `grader` has any code. A grader with no files only defines a preprocessor symbol.
fn has_files(grader: &Grader) -> bool {
    !grader.program.files.is_empty()
}

/// The language of the grader's main file, if we can build graders in it.
fn language_of(grader: &Grader) -> Option<&'static Language> {
    let language = languages::built_in(Path::new(&grader.program.main), false);
    language.filter(|language| language.supports_graders)
}

/// Whether `grader` is written in `language`. This compares extensions instead of names, so that a
/// Python grader serves PyPy too.
fn is_written_in(grader: &Grader, language: &Language) -> bool {
    language_of(grader).is_some_and(|known| known.extension == language.extension)
}
