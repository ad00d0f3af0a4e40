//! A program's text, and all that is needed to build it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use contest_files::{Data, Entry, encoding};
use contest_problem::{Grader, Limits};
use tempfile::TempDir;

use crate::language::Language;
use crate::sandbox::Sandbox;
use crate::{languages, scratch};

#[derive(Clone)]
pub struct Source {
    pub path: PathBuf,
    /// The folder that the user's file lies in. A copy looks there for the user's other files.
    pub home: PathBuf,
    /// Other sources in that folder, which are built and linked with it.
    pub linked: Vec<String>,
    pub text: String,
    pub encoding: encoding::Encoding,
    pub language: &'static Language,
    pub limits: Limits,
    pub sandbox: Option<Arc<Sandbox>>,
    /// Whether it is a problem's own program, whose exit code may be a verdict. Such a program is
    /// built so that a crash never ends it with 1 or 2.
    pub is_jury_program: bool,
    /// What the problem's judge defines for C, C++ and Pascal.
    pub(crate) symbol: Option<&'static str>,
    pub(crate) grader: Option<Arc<Grader>>,
    /// The temporary folder that holds `path`, if we wrote the file.
    pub(crate) folder: Option<Arc<TempDir>>,
    /// Whether it may use the headers and modules that lie beside it.
    pub(crate) has_neighbours: bool,
    /// Which of its language's dialects it is in, once it has been built.
    pub(crate) dialect: Option<usize>,
}

/// The problem has graders, but none for this language.
#[derive(Debug)]
pub struct NoGrader(String);

impl std::fmt::Display for NoGrader {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl Source {
    pub fn read(
        path: &Path,
        language: &'static Language,
        limits: Limits,
        sandbox: Option<Arc<Sandbox>>,
    ) -> Result<Source> {
        let file = Entry::on_disk(path)?;
        let (text, encoding) = encoding::decode(&file.bytes_up_to(16)?);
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
            folder: None,
            has_neighbours: false,
            dialect: None,
        })
    }

    /// The same source, which may use all else in the temporary folder that it lies in.
    pub fn among(self, folder: impl Into<Arc<TempDir>>) -> Source {
        Source { folder: Some(folder.into()), has_neighbours: true, ..self }
    }

    /// The same source, to be built with the one of a problem's `graders` that is for its language.
    pub fn with_graders(mut self, graders: &[Grader]) -> Result<Source> {
        // A user's own command has no place for the jury's files.
        if graders.iter().any(|grader| !grader.program.files.is_empty()) {
            self.language = self.language.otherwise.unwrap_or(self.language);
        }
        let language_of = |grader: &Grader| {
            languages::built_in(Path::new(&grader.program.main), false)
                .filter(|language| language.takes_graders)
        };
        let is_own = |grader: &&Grader| {
            language_of(grader).is_some_and(|other| other.extension == self.language.extension)
        };
        let Some(grader) = graders.iter().find(is_own) else {
            if graders.iter().all(|grader| !grader.is_driver) {
                return Ok(self);
            }
            let others: Vec<&str> =
                graders.iter().filter_map(language_of).map(|other| other.name).collect();
            let language = self.language.name;
            bail!(NoGrader(tr!("no-grader", language, others = others.join(", "))));
        };
        if !grader.is_usable {
            bail!(NoGrader(tr!("grader-is-unusable", language = self.language.name)));
        }
        let own = (!grader.program.files.is_empty()).then(|| Arc::new(grader.clone()));
        Ok(Source { grader: own, symbol: grader.symbol, ..self })
    }

    /// The same program in plain UTF-8, unless its compiler reads it rightly as it is saved.
    pub fn in_any_encoding(self) -> Result<Source> {
        let is_plain = Entry::on_disk(&self.path)?.bytes()? == self.text.as_bytes();
        if is_plain
            || self.encoding.is_single_byte() && (self.language.takes_old_encoding)(&self.text)
        {
            return Ok(self);
        }
        Source { encoding: encoding::UTF_8, ..self.clone() }.with_text(&self.text)
    }

    pub fn has_grader(&self) -> bool {
        self.grader.is_some()
    }

    /// Whether many versions of it can be built as one program.
    pub fn can_share_a_build(&self) -> bool {
        self.language.build_together.is_some() && self.grader.is_none() && self.linked.is_empty()
    }

    /// The other sources that are built with it, once it lies at the `staged` path.
    pub(crate) fn parts(&self, staged: &Path) -> Vec<PathBuf> {
        let files = self.grader.iter().flat_map(|grader| &grader.program.files);
        let own = files.filter(|(name, _)| self.language.is_that_of(name));
        let linked = self.linked.iter().map(|name| self.home.join(name));
        own.map(|(name, _)| staged.with_file_name(name)).chain(linked).collect()
    }

    /// The path to build it from. With a grader, that is a copy among the grader's files in `folder`.
    pub(crate) fn stage(&self, folder: &Path) -> Result<PathBuf> {
        let Some(grader) = &self.grader else { return Ok(self.path.clone()) };
        let folder = folder.join("staged");
        let beside = self.home.read_dir().into_iter().flatten().flatten().map(|file| file.path());
        let beside =
            beside.filter(|path| self.has_neighbours && path.file_name() != self.path.file_name());
        for file in beside.filter_map(|path| Entry::on_disk(&path).ok()) {
            scratch::write(&folder.join(&file.path), &Data::Raw(file))?;
        }
        for (name, data) in &grader.program.files {
            scratch::write(&folder.join(name), data)?;
        }
        let module = grader.module.as_deref().unwrap_or("solution");
        let path = folder.join(format!("{module}.{}", self.language.extension));
        let own = Entry::on_disk(&self.path)?.bytes()?;
        let own = own.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&own);
        scratch::write(&path, &[grader.prelude.as_bytes(), own].concat().into())?;
        Ok(path)
    }

    /// Another text, to be built as this one is: in its encoding, and with the files beside it.
    pub(crate) fn with_text(&self, text: &str) -> Result<Source> {
        let folder = scratch::folder()?;
        let name =
            self.path.file_name().filter(|_| self.has_neighbours).unwrap_or("solution".as_ref());
        let path = folder.path().join(name).with_extension(self.language.extension);
        scratch::write(&path, &self.encoding.encode(text).0.into_owned().into())?;
        Ok(Source { path, text: text.into(), folder: Some(Arc::new(folder)), ..self.clone() })
    }

    /// A text in UTF-8 that is built with the same tools, and with no other file.
    pub fn alone(&self, text: &str) -> Result<Source> {
        let folder = scratch::folder()?;
        let path = folder.path().join("solution").with_extension(self.language.extension);
        scratch::write(&path, &text.into())?;
        Ok(Source::read(&path, self.language, self.limits, self.sandbox.clone())?.among(folder))
    }
}
