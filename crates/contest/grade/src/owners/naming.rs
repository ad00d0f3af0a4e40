//! Extracts the pupil's name from a path that follows a *naming scheme*: that of a platform such as
//! Moodle, or the coach's `--layout` pattern.
//!
//! A scheme is a regular expression, matched against the path without its extensions. The groups
//! `pupil`, `id` and `class` identify the owner. All captured text is then blanked out of the path,
//! so that the rest can be searched for a *label* (a word that names a problem, such as `A`).

use anyhow::Result;
use regex_lite::{Captures, Regex};

use super::layout::{LetterCase, PathLayout, letter_pattern};
use super::platforms::PLATFORMS;
use super::step::Step;
use crate::tasks::Task;
use crate::words::{LOOKALIKES, is_number};

/// A regular expression for one separator between words. The `~` of a layout matches a run of
/// these.
const GAP: &str = "[ _.,+-]";

/// What a naming scheme extracted from one path.
pub struct NamingMatch {
    pub name: String,
    pub id: Option<String>,
    pub class: Option<String>,
    /// The index of the folder or file name, within the path, that held the pupil's name.
    pub step: usize,
    /// Whether the name is surely the owner's. It is not if it came from the `account` group, which
    /// matches Google's `A - Dina Kim`, since a pupil could have typed such a file name too.
    pub is_certain: bool,
    /// The path with all captured text replaced by spaces.
    pub rest: String,
}

/// The naming schemes to try on each path, in order.
pub struct NamingSchemes<'a> {
    schemes: Vec<NamingScheme>,
    tasks: &'a [Task],
}

struct NamingScheme {
    /// Text that every matching path contains. Checking for it first saves running the regex on
    /// most paths.
    marker: &'static str,
    regex: Regex,
}

impl<'a> NamingSchemes<'a> {
    pub fn of_platforms(tasks: &'a [Task]) -> Result<Self> {
        let any_label = label_pattern(tasks, LetterCase::Any);
        let mut schemes = Vec::new();
        for (marker, pattern) in PLATFORMS {
            let regex = Regex::new(&format!("(?:^|/){}", pattern.replace("LABEL", &any_label)))?;
            schemes.push(NamingScheme { marker, regex });
        }
        Ok(NamingSchemes { schemes, tasks })
    }

    /// Makes three schemes from `layout`, in the order in which they are tried. In the first two,
    /// `{problem}` matches only a known label, and in the last it matches any text.
    pub fn of_layout(layout: &PathLayout, tasks: &'a [Task]) -> Result<Self> {
        let gap = format!("{GAP}+");
        let patterns = [
            layout.pattern(&label_pattern(tasks, LetterCase::Any), &gap),
            // With no separator, the label must start with a capital. So `KimA` ends in the label
            // `A`, and `Dina` does not.
            layout.pattern(&label_pattern(tasks, LetterCase::Capital), ""),
            layout.pattern("[^/]+", &gap),
        ];
        let mut schemes = Vec::new();
        for pattern in patterns {
            schemes.push(NamingScheme { marker: "", regex: Regex::new(&pattern)? });
        }
        Ok(NamingSchemes { schemes, tasks })
    }

    /// Returns the match of the first scheme that fits `path`.
    pub fn read(&self, path: &str) -> Option<NamingMatch> {
        for scheme in &self.schemes {
            if path.contains(scheme.marker)
                && let Some(captures) = scheme.regex.captures(path)
                && let Some(naming) = self.read_captures(path, &captures)
            {
                return Some(naming);
            }
        }
        None
    }

    fn read_captures(&self, path: &str, captures: &Captures) -> Option<NamingMatch> {
        let name = captures.name("pupil").or(captures.name("account"))?;
        let is_certain = captures.name("pupil").is_some();
        // Google puts an account's full name after the file's name. But if the file's name is a
        // full name too, as in `Ким Дина - Домашняя Работа`, what follows is no account.
        let file_name = path[..name.start()].rsplit('/').next().unwrap_or_default();
        if !is_certain && (!self.is_full_name(name.as_str()) || self.is_full_name(file_name)) {
            return None;
        }
        let class_groups = ["class", "class2"].iter().filter_map(|group| captures.name(group));
        let classes: Vec<&str> = class_groups.map(|class| class.as_str()).collect();
        Some(NamingMatch {
            name: percent_encoding::percent_decode_str(name.as_str()).decode_utf8_lossy().into(),
            id: captures.name("id").map(|id| id.as_str().into()),
            class: if classes.is_empty() { None } else { Some(classes.join("/")) },
            step: path[..name.start()].matches('/').count(),
            is_certain,
            rest: without_captures(path, captures),
        })
    }

    /// Whether `text` is two or more capitalised words, at least one of which may be a person's
    /// name.
    fn is_full_name(&self, text: &str) -> bool {
        let text = text.trim_end_matches([' ', '-']);
        text.contains(' ')
            && text.split(' ').all(|word| word.starts_with(char::is_uppercase))
            && Step::new(text, None, self.tasks).has_name()
    }
}

/// Returns `path` with a space for each captured byte. Slashes stay, so that the folder and file
/// names keep their indices.
fn without_captures(path: &str, captures: &Captures) -> String {
    let mut rest = path.to_string();
    for group in captures.iter().skip(1).flatten() {
        let blanks: String =
            group.as_str().bytes().map(|byte| if byte == b'/' { '/' } else { ' ' }).collect();
        rest.replace_range(group.range(), &blanks);
    }
    rest
}

/// A regular expression for any label or name of a task. Where the coach gave no labels, any Latin
/// capital is taken for one.
fn label_pattern(tasks: &[Task], first_letter: LetterCase) -> String {
    let mut alternatives = Vec::new();
    for phrase in tasks.iter().flat_map(|task| &task.phrases) {
        let mut words = Vec::new();
        for (index, word) in phrase.iter().enumerate() {
            words.push(word_pattern(word, if index == 0 { first_letter } else { LetterCase::Any }));
        }
        alternatives.push(words.join(&format!("{GAP}*")));
    }
    if tasks.iter().all(|task| task.labels.is_empty()) {
        alternatives.push("[A-Z]".into());
    }
    alternatives.join("|")
}

/// A regular expression for a word of a label, with any look-alike letters or leading zeros.
fn word_pattern(word: &str, first_letter: LetterCase) -> String {
    let mut pattern = String::from(if is_number(word) { "0*" } else { "" });
    for (index, letter) in word.chars().enumerate() {
        let mut letters = vec![letter];
        for (cyrillic, latin) in LOOKALIKES {
            if latin == letter {
                letters.push(cyrillic);
            }
        }
        pattern +=
            &letter_pattern(&letters, if index == 0 { first_letter } else { LetterCase::Any });
    }
    pattern
}
