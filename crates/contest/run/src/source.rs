//! A program's text, and all that is needed to build it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use contest_problem::folder::Entry;
use contest_problem::{Limits, encoding, tr};
use tempfile::TempDir;

use crate::language::Language;
use crate::sandbox::Sandbox;
use crate::scratch;

const MOST_BYTES: u64 = 16 << 20;

#[derive(Clone)]
pub struct Source {
    pub path: PathBuf,
    pub text: String,
    pub(crate) encoding: encoding::Encoding,
    pub language: &'static Language,
    pub limits: Limits,
    pub sandbox: Option<Arc<Sandbox>>,
    /// Whether it is a problem's own program, whose exit code may be a verdict. Such a program is
    /// built so that a crash never ends it with 1 or 2.
    pub is_jurys: bool,
    /// The temporary folder that holds `path`, if we wrote the file.
    pub(crate) folder: Option<Arc<TempDir>>,
    /// Whether it may use the headers and modules that lie beside it.
    pub(crate) has_neighbours: bool,
    /// Which of its language's dialects it is in, once it has been built.
    pub(crate) dialect: Option<usize>,
}

impl Source {
    pub fn read(
        path: &Path,
        language: &'static Language,
        limits: Limits,
        sandbox: Option<Arc<Sandbox>>,
    ) -> Result<Source> {
        let file = Entry::on_disk(path)?;
        ensure!(
            file.size <= MOST_BYTES,
            tr!("file-too-large", file = path.display(), megabytes = MOST_BYTES >> 20)
        );
        let (text, encoding) = encoding::decode(&file.bytes()?);
        let path = std::path::absolute(path)?;
        Ok(Source {
            path,
            text,
            encoding,
            language,
            limits,
            sandbox,
            is_jurys: false,
            folder: None,
            has_neighbours: false,
            dialect: None,
        })
    }

    /// The same source, which may use all else in the temporary folder that it lies in.
    pub fn among(self, folder: TempDir) -> Source {
        Source { folder: Some(Arc::new(folder)), has_neighbours: true, ..self }
    }

    /// Another text, to be built with the same tools.
    pub fn with_text(&self, text: &str) -> Result<Source> {
        let folder = scratch::folder()?;
        let path = folder.path().join("solution").with_extension(self.language.extensions[0]);
        scratch::write(&path, &text.into())?;
        Ok(Source { path, text: text.into(), folder: Some(Arc::new(folder)), ..self.clone() })
    }
}
