//! Detects which judge's format a folder is in, from the name of its settings file.

use anyhow::Result;
use contest_files::{Entry, Folder};
use contest_problem::ProblemAsRead;

use crate::{cms, dmoj, kattis, pairs, plain, polygon};

/// Another judge's format that we can read.
#[derive(Clone, Copy)]
pub enum SourceFormat {
    Polygon,
    Dmoj,
    Kattis,
    Cms,
}

/// The settings file that marks each format. A folder with none of these is a plain folder, which
/// is our own format.
const SETTINGS_FILES: [(&str, SourceFormat); 6] = [
    ("problem.xml", SourceFormat::Polygon),
    ("init.yml", SourceFormat::Dmoj),
    ("problem.yaml", SourceFormat::Kattis),
    ("domjudge-problem.ini", SourceFormat::Kattis),
    ("task.yaml", SourceFormat::Cms),
    ("task.yaml.orig", SourceFormat::Cms),
];

impl SourceFormat {
    /// Returns the name of the settings file at the root of `folder`, and the format that it marks.
    /// Returns `None` for a plain folder.
    pub fn detect(folder: &Folder) -> Option<(&'static str, SourceFormat)> {
        SETTINGS_FILES.into_iter().find(|(name, _)| folder.find(name).is_some())
    }

    /// Reads the problem in `folder`, and adds any remarks for the user to `notes`.
    pub fn read(self, folder: &Folder, notes: &mut Vec<String>) -> Result<ProblemAsRead> {
        match self {
            SourceFormat::Polygon => polygon::read(folder),
            SourceFormat::Dmoj => dmoj::read(folder),
            SourceFormat::Kattis => kattis::read(folder, notes),
            SourceFormat::Cms => cms::read(folder),
        }
    }

    /// The extensions of the settings files that a package in this format normally holds.
    pub fn settings_extensions(self) -> &'static [&'static str] {
        match self {
            SourceFormat::Polygon => &["xml"],
            SourceFormat::Dmoj => &["yml"],
            SourceFormat::Kattis | SourceFormat::Cms => &["yaml", "ini", "toml"],
        }
    }
}

/// The name of the settings file in every format, including that of a plain folder.
pub fn settings_names() -> impl Iterator<Item = &'static str> {
    SETTINGS_FILES.into_iter().map(|(name, _)| name).chain([plain::SETTINGS_FILE])
}

pub fn has_settings_name(file: &Entry) -> bool {
    settings_names().any(|name| name == file.name())
}

/// Whether `folder` has a settings file or a test with an answer. A folder that holds only a
/// pupil's programs has neither.
pub fn holds_a_problem(folder: &Folder) -> bool {
    folder.files().any(has_settings_name)
        || pairs::find(folder.files(), pairs::LoneInputs::Keep)
            .is_ok_and(|pairs| pairs.iter().any(|pair| pair.answer.is_some()))
}
