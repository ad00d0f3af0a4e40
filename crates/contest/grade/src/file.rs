//! One file that was handed in, and what can be done with it.

use std::fmt;
use std::sync::Arc;

use contest_files::{Entry, crc32, encoding};
use contest_run::{Language, lines_to_write};
use contest_texts::error_text;

#[derive(Clone)]
pub struct File {
    /// The whole path within the upload.
    pub path: String,
    pub content: Content,
    pub entry: Entry,
}

#[derive(Clone)]
pub enum Content {
    Source(&'static Language, Arc<[u8]>),
    /// A file that a source may include.
    Header(Arc<[u8]>),
    /// It may well hold a program, and cannot be judged.
    Unjudgeable(Fault),
    /// It is no source, but a person may have put their work into it.
    Paper(Skip),
    /// It is nobody's work.
    Litter(Skip),
}

impl File {
    pub fn source(&self) -> Option<(&'static Language, &[u8])> {
        match &self.content {
            Content::Source(language, bytes) => Some((language, bytes)),
            _ => None,
        }
    }

    /// The source as text. It is empty for any other file.
    pub fn text(&self) -> String {
        self.source().map(|(_, bytes)| encoding::decode(bytes).0).unwrap_or_default()
    }

    pub fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    pub fn may_be_program(&self) -> bool {
        matches!(self.content, Content::Source(..) | Content::Unjudgeable(_))
    }

    pub fn version(&self) -> Version {
        let content = match self.source() {
            Some((_, bytes)) => crc32(bytes),
            None => self.entry.checksum().unwrap_or_default(),
        };
        Version { path: crc32(self.path.as_bytes()), content }
    }
}

/// Checksums that tell whether a file is still the one that was asked about.
#[derive(Clone, Copy, PartialEq)]
pub struct Version {
    pub path: u32,
    pub content: u32,
}

/// Why a file is not judged.
#[derive(Clone, Copy, PartialEq)]
pub enum Skip {
    Litter,
    NotAProgram,
    Grader,
    Part,
    Decided,
    TooLarge,
    Unreadable,
    Unsafe,
    /// It is a source, and no cell of its pupil's could gain by it.
    Unused,
}

impl Skip {
    /// What `results.json` calls it.
    pub fn name(self) -> &'static str {
        match self {
            Skip::Litter => "litter",
            Skip::NotAProgram => "not-a-program",
            Skip::Grader => "grader",
            Skip::Part => "part",
            Skip::Decided => "decided",
            Skip::TooLarge => "too-large",
            Skip::Unreadable => "unreadable",
            Skip::Unsafe => "unsafe",
            Skip::Unused => "unused",
        }
    }
}

impl fmt::Display for Skip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&tr!(format!("skipped-{}", self.name())))
    }
}

/// Why a program cannot be judged, through no fault of the pupil's that we know of.
#[derive(Clone)]
pub enum Fault {
    /// It is in a language that we do not run.
    Language {
        name: &'static str,
        extension: &'static str,
    },
    /// It is an archive that we do not open.
    Archive,
    TooLarge,
    Unreadable(Arc<anyhow::Error>),
    /// It does not build, and its author's compiler may take it. This is our compiler's first error.
    OtherCompiler(String),
    /// It imports this Python package, which is not installed here.
    MissingPackage(String),
    /// The problem, the machine or a compiler has failed.
    Failed(Arc<anyhow::Error>),
}

impl Fault {
    /// Why the file is skipped, if no mark rests on it.
    pub fn skip(&self) -> Skip {
        match self {
            Fault::Language { .. } => Skip::NotAProgram,
            Fault::Archive | Fault::Unreadable(_) => Skip::Unreadable,
            Fault::TooLarge => Skip::TooLarge,
            Fault::OtherCompiler(_) | Fault::MissingPackage(_) | Fault::Failed(_) => Skip::Unused,
        }
    }

    /// Whether it is as likely to be the pupil's own mistake, so that 0 is worth suggesting.
    pub fn may_be_pupils(&self) -> bool {
        matches!(self, Fault::OtherCompiler(_) | Fault::MissingPackage(_))
    }
}

/// The first line says it all, and any others say what to do.
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Fault::Language { name, extension } => {
                tr!("language-not-run", language = name) + "\n" + &lines_to_write(name, extension)
            }
            Fault::Archive => tr!("archive-not-opened"),
            Fault::TooLarge => Skip::TooLarge.to_string(),
            Fault::Unreadable(error) | Fault::Failed(error) => error_text(error),
            Fault::OtherCompiler(error) => tr!("other-compiler", error),
            Fault::MissingPackage(package) => tr!("missing-package", package),
        })
    }
}
