//! How platforms name their downloads, and the coach's own `--layout`.
//!
//! Each naming is a regular expression for a path whose names have lost their extensions. Its groups
//! `pupil`, `id` and `class` say whose the file is. Every group is then wiped out of the path, so that
//! what is left says only which problem it is for.

use anyhow::{Result, ensure};
use regex_lite::{Captures, Regex};

use super::step::Step;
use crate::tasks::Task;
use crate::words::{LOOKALIKES, is_number};

/// `LABEL` stands for any label or name of a problem. A row is tried only on a path that holds its
/// first text, which spares most paths the search.
const PLATFORMS: [(&str, &str); 7] = [
    // Moodle: `Дина Ким_1001_assignsubmission_file/A.py`
    ("_assignsubmission_", r"(?P<pupil>[^/]+?)_(?P<id>\d+)(_assignsubmission_[a-z]*)"),
    // A quiz in Canvas: `kimdina11_question_700_5001_A.py`
    ("_question_", r"(?P<pupil>[^/]+?)(?P<id>\d+)(_question_\d+_\d+_)"),
    // Canvas: `kimdina_11_5001_A.py`
    ("_", r"(?P<pupil>[^/]+?)(_LATE)?_(?P<id>\d+)(_\d{4,}_)"),
    // Yandex.Contest: `Ким Дина-134186110/A-165183026-python3-OK.py`
    ("-", r"(?P<pupil>[^/]+)-(?P<id>\d{5,})/[^/]+?(-\d{5,}-[^/]*)$"),
    // ejudge, with the problem in the name: `000123-kim-A-20260101.cpp`
    ("-", r"((?:\d+-)?\d{4,}-)(?P<pupil>[^/]+)-(?:LABEL)(-[^/]*)?$"),
    // ejudge by default: `A/12-000001-Ким%20Дина-20260101100000.py`
    ("-", r"((?:\d+-)?\d{6}-)(?P<pupil>[^/]+?)(-\d{14})?$"),
    // Google's forms: `A - Дина Ким.py`
    (" - ", r"[^/]* - (?P<account>[^/]+)"),
];

/// What may stand between two words, for the `~` of a layout.
const GAP: &str = "[ _.,+-]";

/// What a naming says of one path.
pub struct Stated {
    pub name: String,
    pub id: Option<String>,
    pub class: Option<String>,
    /// The index of the step that held the name.
    pub step: usize,
    /// Whether only a platform or the coach can have put the name there.
    pub is_certain: bool,
    /// The path, with spaces in place of all that the naming has taken.
    pub rest: String,
}

/// The namings to try on each path, in order.
pub struct Namings<'a> {
    rows: Vec<(&'static str, Regex)>,
    tasks: &'a [Task],
}

impl<'a> Namings<'a> {
    pub fn of_platforms(tasks: &'a [Task]) -> Result<Self> {
        let labels = any_label(tasks, Case::Any);
        let mut rows = Vec::new();
        for (text, pattern) in PLATFORMS {
            rows.push((
                text,
                Regex::new(&format!("(?:^|/){}", pattern.replace("LABEL", &labels)))?,
            ));
        }
        Ok(Namings { rows, tasks })
    }

    /// `{problem}` is first taken for a known label, and only then for any text.
    pub fn of_layout(layout: &Layout, tasks: &'a [Task]) -> Result<Self> {
        let gap = format!("{GAP}+");
        let readings = [
            (any_label(tasks, Case::Any), &*gap),
            // In `KimA` the capital starts the label, and in `Dina` nothing does.
            (any_label(tasks, Case::Capital), ""),
            ("[^/]+".to_string(), &*gap),
        ];
        let mut rows = Vec::new();
        for (problem, gap) in readings {
            rows.push(("", Regex::new(&layout.pattern(&problem, gap))?));
        }
        Ok(Namings { rows, tasks })
    }

    pub fn read(&self, path: &str) -> Option<Stated> {
        for (text, pattern) in &self.rows {
            if path.contains(text)
                && let Some(found) = pattern.captures(path)
                && let Some(stated) = self.stated(path, &found)
            {
                return Some(stated);
            }
        }
        None
    }

    fn stated(&self, path: &str, found: &Captures) -> Option<Stated> {
        let name = found.name("pupil").or(found.name("account"))?;
        let is_certain = found.name("pupil").is_some();
        // Google's account is a full name after the file's own. `Ким Дина - Домашняя Работа` is not.
        let own_name = path[..name.start()].rsplit('/').next().unwrap_or_default();
        if !is_certain && (!self.is_full_name(name.as_str()) || self.is_full_name(own_name)) {
            return None;
        }
        let mut rest = path.to_string();
        for group in found.iter().skip(1).flatten() {
            let wipe = |byte| if byte == b'/' { '/' } else { ' ' };
            rest.replace_range(
                group.range(),
                &group.as_str().bytes().map(wipe).collect::<String>(),
            );
        }
        let classes = ["class", "class2"].iter().filter_map(|group| found.name(group));
        let classes: Vec<&str> = classes.map(|class| class.as_str()).collect();
        Some(Stated {
            name: percent_encoding::percent_decode_str(name.as_str()).decode_utf8_lossy().into(),
            id: found.name("id").map(|id| id.as_str().into()),
            class: if classes.is_empty() { None } else { Some(classes.join("/")) },
            step: path[..name.start()].matches('/').count(),
            is_certain,
            rest,
        })
    }

    /// Two capitalised words or more, of which one at least is no problem's.
    fn is_full_name(&self, text: &str) -> bool {
        let text = text.trim_end_matches([' ', '-']);
        text.contains(' ')
            && text.split(' ').all(|word| word.starts_with(char::is_uppercase))
            && Step::new(text, None, self.tasks).has_name()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Case {
    Any,
    /// The first letter is a capital.
    Capital,
}

/// A regular expression for each way to call one of the tasks. Where the coach gave no labels, any
/// Latin letter is taken for one.
fn any_label(tasks: &[Task], case: Case) -> String {
    let mut patterns = Vec::new();
    for phrase in tasks.iter().flat_map(|task| &task.phrases) {
        let mut words = Vec::new();
        for word in phrase {
            let mut pattern = String::from(if is_number(word) { "0*" } else { "" });
            for (at, letter) in word.chars().enumerate() {
                let mut letters = vec![letter];
                letters
                    .extend(LOOKALIKES.iter().filter(|pair| pair.1 == letter).map(|pair| pair.0));
                let is_first = at == 0 && words.is_empty();
                pattern += &any_of(&letters, if is_first { case } else { Case::Any });
            }
            words.push(pattern);
        }
        patterns.push(words.join(&format!("{GAP}*")));
    }
    if tasks.iter().all(|task| task.labels.is_empty()) {
        patterns.push("[A-Z]".into());
    }
    patterns.join("|")
}

/// The library knows the case of ASCII letters only, so both forms of each are spelled out.
fn any_of(letters: &[char], case: Case) -> String {
    let mut forms: String = letters.iter().flat_map(|letter| letter.to_uppercase()).collect();
    if case == Case::Any {
        forms.extend(letters.iter().flat_map(|letter| letter.to_lowercase()));
    }
    format!("[{}]", regex_lite::escape(&forms))
}

/// The coach's own naming, such as `{class}/{pupil}/*`.
#[derive(Clone, Debug)]
pub struct Layout {
    /// Each is a field in braces, or one character.
    pieces: Vec<String>,
}

impl Layout {
    /// It fails unless `{pupil}` stands once, and all else in braces is a field too.
    pub fn parse(text: &str) -> Result<Layout> {
        // Paths have lost their extensions.
        let text = Regex::new(r"\.[A-Za-z0-9*]{1,4}$")?.replace(text, "").replace('\\', "/");
        let piece = Regex::new(r"\{(?:pupil|class|problem|id|number|attempt)\}|.")?;
        let pieces: Vec<String> = piece.find_iter(&text).map(|one| one.as_str().into()).collect();
        let count = |wanted: &str| pieces.iter().filter(|piece| *piece == wanted).count();
        let is_valid =
            count("{pupil}") == 1 && count("{") == 0 && count("{class}") <= 2 && count("{id}") <= 1;
        ensure!(is_valid, tr!("wrong-layout"));
        Ok(Layout { pieces })
    }

    fn pattern(&self, problem: &str, gap: &str) -> String {
        let has = |wanted: &str| self.pieces.iter().any(|piece| piece == wanted);
        // If the layout says where the problem stands, no other text is searched for it.
        let other = if has("{problem}") { "" } else { "?:" };
        let mut pattern = String::from("^");
        for (at, piece) in self.pieces.iter().enumerate() {
            pattern += &match &**piece {
                // A name is as long as can be, unless it would swallow the number after it.
                "{pupil}" if has("{id}") => "(?P<pupil>[^/]+?)".into(),
                "{pupil}" => "(?P<pupil>[^/]+)".into(),
                "{class}" if pattern.contains("<class>") => "(?P<class2>[^/]+)".into(),
                "{class}" => "(?P<class>[^/]+)".into(),
                "{problem}" => format!("(?:{problem})"),
                "{id}" => r"(?P<id>\d+)".into(),
                "{number}" => r"(\d+)".into(),
                "{attempt}" => "([^/]+)".into(),
                "~" => gap.into(),
                "*" if at + 1 == self.pieces.len() => format!("({other}.*)"),
                "*" => format!("({other}[^/]*?)"),
                letter => any_of(&letter.chars().collect::<Vec<_>>(), Case::Any),
            };
        }
        pattern + "$"
    }
}

/// Yandex.Contest may give a run no extension. Its name then still has the compiler.
pub fn extension_by_compiler(name: &str) -> Option<&'static str> {
    const COMPILERS: [(&str, &str); 12] = [
        ("python", "py"),
        ("pypy", "py"),
        ("pascal", "pas"),
        ("fpc", "pas"),
        ("delphi", "pas"),
        ("java", "java"),
        ("cpp", "cpp"),
        ("++", "cpp"),
        ("gcc", "cpp"),
        ("clang", "cpp"),
        ("sharp", "cs"),
        ("rust", "rs"),
    ];
    let mut parts = name.split('-').skip(1).skip_while(|part| part.len() < 5 || !is_number(part));
    let compiler = parts.nth(1)?.to_lowercase();
    COMPILERS.iter().find(|(word, _)| compiler.contains(word)).map(|&(_, extension)| extension)
}
