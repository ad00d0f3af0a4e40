//! Parses `decisions.csv`, the file in which we ask the coach questions and the coach answers.
//!
//! A row's cells are: file, pupil, problem, points, comment, suggestion and checksums. The coach
//! answers in the second to fourth, where a dash means that the file is not a pupil's work. In a
//! row that we write, the comment holds the question, and the checksums record the *version* (path
//! and content) of each file that it covers.

use anyhow::{Context, Result, bail, ensure};
use contest_files::crc32;

use crate::file::FileVersion;
use crate::sheet::{Sheet, SheetRow};

/// The number of cells at the start of a row that hold the answer: file, pupil, problem and points.
const ANSWER_CELLS: usize = 4;
/// The start of each comment that we write.
pub const OUR_COMMENT_PREFIX: &str = "? ";
/// The start of each cell that holds a suggestion.
pub const SUGGESTION_PREFIX: &str = "> ";

/// The coach's file of questions and answers.
#[derive(Default)]
pub struct Decisions {
    /// The file's name, for errors.
    pub(super) name: String,
    pub(super) rows: Vec<DecisionRow>,
}

pub struct DecisionRow {
    pub line: u64,
    /// The path of a file, or of a folder with a slash at the end. Empty if the row gives a pupil
    /// points for a problem directly.
    pub file: String,
    /// Whether a dash says that the file is not work.
    pub is_not_work: bool,
    pub pupil: String,
    pub problem: String,
    pub points: Option<f64>,
    pub comment: String,
    /// The cell in which we wrote our suggestion, if the row has it.
    pub suggestion: String,
    /// The version of each file that our question covered. The first is that of `file`, unless
    /// `file` is a folder. Empty in a row that the coach added.
    pub versions: Vec<FileVersion>,
}

impl Decisions {
    /// Reads CSV, and fails on a row that makes no sense. `name` is what errors call the file.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Decisions> {
        let mut sheet = Sheet::from_csv(bytes).with_context(|| tr!("cannot-read", file = name))?;
        if sheet.rows.first().is_some_and(|row| is_heading(&row.cells)) {
            sheet.rows.remove(0);
        }
        let mut rows = Vec::new();
        for SheetRow { line, cells } in sheet.rows {
            let row = DecisionRow::parse(line, cells, sheet.delimiter);
            rows.push(row.with_context(|| format!("{name}:{line}"))?);
        }
        Ok(Decisions { name: name.into(), rows })
    }
}

/// Whether `cells` are the header row, in any language. We take them for it if the first four cells
/// are all plain words, since an answer would have a path or a number there.
fn is_heading(cells: &[String]) -> bool {
    let is_words =
        |cell: &String| cell.starts_with(char::is_alphabetic) && !cell.contains(['/', '.']);
    cells.len() >= ANSWER_CELLS && cells[..ANSWER_CELLS].iter().all(is_words)
}

/// The cells after the first four. They are recognised by their form and not their position, since
/// an unquoted comment with commas splits into several cells.
struct RowTail {
    comment_cells: Vec<String>,
    suggestion: String,
    versions: Vec<FileVersion>,
    /// The checksum that the suggestion had when we wrote it.
    suggestion_checksum: String,
}

impl RowTail {
    fn parse(mut cells: Vec<String>) -> RowTail {
        let last = cells.last().cloned().unwrap_or_default();
        let (versions, checksum) = last.split_once(" ~").unwrap_or((&last, ""));
        let versions: Option<Vec<FileVersion>> = versions.split(' ').map(parse_version).collect();
        if versions.is_some() {
            cells.pop();
        }
        let is_suggestion =
            |cell: &mut String| cell.trim_start_matches('\'').starts_with(SUGGESTION_PREFIX);
        let suggestion = cells.pop_if(is_suggestion).unwrap_or_default();
        RowTail {
            comment_cells: cells,
            suggestion,
            versions: versions.unwrap_or_default(),
            suggestion_checksum: checksum.into(),
        }
    }
}

impl DecisionRow {
    fn parse(line: u64, mut cells: Vec<String>, delimiter: u8) -> Result<DecisionRow> {
        let mut tail = RowTail::parse(cells.split_off(cells.len().min(ANSWER_CELLS)));
        cells.resize(ANSWER_CELLS, String::new());
        let is_not_work = cells[1..].iter().any(|cell| is_dash(cell));
        let [file, pupil, problem, points] =
            [0, 1, 2, 3].map(|column| without_dash(&cells[column]));

        // If the delimiter is a comma, unquoted points such as `62,5` split into two cells.
        let are_points_split = parse_points(points).is_some()
            && tail.comment_cells.first().is_some_and(|next| parse_points(next).is_some());
        ensure!(delimiter != b',' || !are_points_split, tr!("decision-comma"));
        let points = match points {
            "" => None,
            text => Some(parse_points(text).with_context(|| tr!("decision-no-number", text))?),
        };
        tail.comment_cells.retain(|cell| !cell.is_empty());
        let row = DecisionRow {
            line,
            file: file.replace('\\', "/"),
            is_not_work,
            pupil: pupil.into(),
            problem: problem.into(),
            points,
            comment: tail.comment_cells.join(", "),
            suggestion: tail.suggestion,
            versions: tail.versions,
        };
        // A coach who types the answer into the suggestion cell would be silently ignored, so that
        // is an error.
        let is_suggestion_edited = row.began_as_question()
            && !tail.suggestion_checksum.is_empty()
            && tail.suggestion_checksum != suggestion_checksum(&row.suggestion);
        ensure!(row.is_answered() || !is_suggestion_edited, tr!("decision-suggestion-edited"));
        row.check()?;
        Ok(row)
    }

    /// Fails unless the row is an unanswered question of ours, or an answer that can be applied.
    fn check(&self) -> Result<()> {
        if !self.is_answered() {
            let is_untouched = self.comment.starts_with(OUR_COMMENT_PREFIX)
                || self.began_as_question() && self.comment.is_empty();
            ensure!(is_untouched, tr!("decision-says-nothing"));
        } else if self.is_not_work {
            ensure!(!self.file.is_empty() && self.points.is_none(), tr!("decision-dash"));
        } else if self.file.is_empty() {
            ensure!(!self.pupil.is_empty() && self.points.is_some(), tr!("decision-incomplete"));
        } else if self.is_folder() && self.points.is_some() {
            bail!(tr!("decision-folder-points"));
        }
        Ok(())
    }

    pub fn is_answered(&self) -> bool {
        self.is_not_work
            || !self.pupil.is_empty()
            || !self.problem.is_empty()
            || self.points.is_some()
    }

    /// Whether we wrote this row, as opposed to the coach adding it.
    pub fn began_as_question(&self) -> bool {
        !self.versions.is_empty() || self.comment.starts_with(OUR_COMMENT_PREFIX)
    }

    pub fn is_folder(&self) -> bool {
        self.file.ends_with('/')
    }
}

/// Whether `cell` is a dash. A spreadsheet or autocorrect may turn a hyphen into any other dash,
/// and put an apostrophe before it.
fn is_dash(cell: &str) -> bool {
    let dashes = cell.trim_start_matches('\'');
    !dashes.is_empty()
        && dashes.chars().all(|c| matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}'))
}

fn without_dash(cell: &str) -> &str {
    if is_dash(cell) { "" } else { cell }
}

fn parse_points(cell: &str) -> Option<f64> {
    cell.replace(',', ".").parse().ok().filter(|points: &f64| points.is_finite() && *points >= 0.0)
}

/// Returns a checksum that shows whether a suggestion was edited. It covers only digits and Latin
/// and Russian letters, since a spreadsheet may change other characters when it saves.
fn suggestion_checksum(suggestion: &str) -> String {
    let is_safe = |c: &char| c.is_ascii_alphanumeric() || ('А'..='я').contains(c);
    format!("{:08x}", crc32(suggestion.chars().filter(is_safe).collect::<String>().as_bytes()))
}

/// Formats the last cell of a row that we write: each file's version as `#` and sixteen hexadecimal
/// digits, and then `~` and the checksum of the suggestion.
pub fn checksums_cell(versions: &[FileVersion], suggestion: &str) -> String {
    let texts: Vec<String> = versions
        .iter()
        .map(|version| format!("#{:08x}{:08x}", version.path, version.content))
        .collect();
    format!("{} ~{}", texts.join(" "), suggestion_checksum(suggestion))
}

fn parse_version(text: &str) -> Option<FileVersion> {
    let digits = text.strip_prefix('#').filter(|digits| digits.len() == 16)?;
    let checksums = u64::from_str_radix(digits, 16).ok()?;
    Some(FileVersion { path: (checksums >> 32) as u32, content: checksums as u32 })
}
