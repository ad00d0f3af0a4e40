//! Describes one file of the upload: its kind of content, and the reasons why it may be skipped or
//! impossible to judge.

use std::fmt;
use std::sync::Arc;

use contest_files::{Entry, crc32, encoding};
use contest_run::{Language, sample_language_entry};
use contest_texts::error_text;

#[derive(Clone)]
pub struct UploadedFile {
    /// The whole path within the upload.
    pub path: String,
    pub content: Content,
    /// The file's entry in its folder or archive.
    pub entry: Entry,
}

#[derive(Clone)]
pub enum Content {
    Source(&'static Language, Arc<[u8]>),
    /// A file that a source may include.
    Header(Arc<[u8]>),
    /// A file that may well hold a program, but cannot be judged.
    Unjudgeable(JudgingFault),
    /// A file that is no source, though a person may have put their work into it.
    Document(SkipReason),
    /// A file that is nobody's work, such as one that a tool made.
    Litter(SkipReason),
}

impl UploadedFile {
    pub fn source(&self) -> Option<(&'static Language, &[u8])> {
        match &self.content {
            Content::Source(language, bytes) => Some((language, bytes)),
            _ => None,
        }
    }

    pub fn language(&self) -> Option<&'static Language> {
        self.source().map(|(language, _)| language)
    }

    /// The source as text, or an empty string for any other file.
    pub fn text(&self) -> String {
        self.source().map(|(_, bytes)| encoding::decode(bytes).0).unwrap_or_default()
    }

    pub fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    pub fn may_be_program(&self) -> bool {
        matches!(self.content, Content::Source(..) | Content::Unjudgeable(_))
    }

    pub fn is_litter(&self) -> bool {
        matches!(self.content, Content::Litter(_))
    }

    pub fn version(&self) -> FileVersion {
        let content = match self.source() {
            Some((_, bytes)) => crc32(bytes),
            None => self.entry.checksum().unwrap_or_default(),
        };
        FileVersion { path: crc32(self.path.as_bytes()), content }
    }
}

/// CRC-32 checksums of a file's path and content. They show whether the file has changed since we
/// asked the coach about it.
#[derive(Clone, Copy, PartialEq)]
pub struct FileVersion {
    pub path: u32,
    pub content: u32,
}

/// Why a file is not judged.
#[derive(Clone, Copy, PartialEq)]
pub enum SkipReason {
    /// A tool or the system made the file.
    Litter,
    NotAProgram,
    /// The file is a copy of the problem's grader (the jury's code that calls a pupil's function).
    Grader,
    /// Another program of the same pupil imports or includes the file.
    Imported,
    /// The coach has said that the file is not a pupil's work.
    Decided,
    TooLarge,
    Unreadable,
    /// The entry is a device, a link that we do not follow, or a name that points out of its zip.
    Unsafe,
    /// The file is a source that could not raise its pupil's points on any task.
    Unused,
}

impl SkipReason {
    /// What `results.json` calls this reason.
    pub fn name(self) -> &'static str {
        match self {
            SkipReason::Litter => "litter",
            SkipReason::NotAProgram => "not-a-program",
            SkipReason::Grader => "grader",
            SkipReason::Imported => "part",
            SkipReason::Decided => "decided",
            SkipReason::TooLarge => "too-large",
            SkipReason::Unreadable => "unreadable",
            SkipReason::Unsafe => "unsafe",
            SkipReason::Unused => "unused",
        }
    }
}

impl fmt::Display for SkipReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&tr!(format!("skipped-{}", self.name())))
    }
}

/// Why a program cannot be judged, through no fault of the pupil's that we know of.
#[derive(Clone)]
pub enum JudgingFault {
    /// The program is in a language that we do not run.
    Language {
        name: &'static str,
        extension: &'static str,
    },
    /// The file is an archive of a kind that we do not open.
    Archive,
    TooLarge,
    Unreadable(Arc<anyhow::Error>),
    /// Our compiler rejects the program, but the pupil's compiler may accept it. Holds our
    /// compiler's first error.
    OtherCompiler(String),
    /// The program imports this Python package, which is not installed here.
    MissingPackage(String),
    /// The problem, the machine or a compiler has failed.
    Failed(Arc<anyhow::Error>),
}

impl JudgingFault {
    /// Returns the reason to show if the file is skipped, which happens when it could not change
    /// any points.
    pub fn skip_reason(&self) -> SkipReason {
        match self {
            JudgingFault::Language { .. } => SkipReason::NotAProgram,
            JudgingFault::Archive | JudgingFault::Unreadable(_) => SkipReason::Unreadable,
            JudgingFault::TooLarge => SkipReason::TooLarge,
            JudgingFault::OtherCompiler(_)
            | JudgingFault::MissingPackage(_)
            | JudgingFault::Failed(_) => SkipReason::Unused,
        }
    }

    /// Whether the pupil's own mistake could equally be the cause. If so, we suggest 0 points to
    /// the coach.
    pub fn may_be_pupils_mistake(&self) -> bool {
        matches!(self, JudgingFault::OtherCompiler(_) | JudgingFault::MissingPackage(_))
    }
}

/// The first line gives the reason, and any further lines say what to do.
impl fmt::Display for JudgingFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            JudgingFault::Language { name, extension } => {
                tr!("language-not-run", language = name)
                    + "\n"
                    + &sample_language_entry(name, extension)
            }
            JudgingFault::Archive => tr!("archive-not-opened"),
            JudgingFault::TooLarge => SkipReason::TooLarge.to_string(),
            JudgingFault::Unreadable(error) | JudgingFault::Failed(error) => error_text(error),
            JudgingFault::OtherCompiler(error) => tr!("other-compiler", error),
            JudgingFault::MissingPackage(package) => tr!("missing-package", package),
        })
    }
}
