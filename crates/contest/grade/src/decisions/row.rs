//! Reads the rows of `decisions.csv`.

use anyhow::{Context, Result, bail, ensure};
use contest_files::crc32;

use crate::file::Version;
use crate::sheet::Sheet;

/// It opens each comment that we write.
pub const OUR_COMMENT: &str = "? ";
/// It opens the cell of a suggestion.
pub const SUGGESTION: &str = "> ";

/// The coach's file of questions and answers.
#[derive(Default)]
pub struct Decisions {
    /// The file's name, for errors.
    pub(super) name: String,
    pub(super) rows: Vec<Row>,
}

pub struct Row {
    pub line: u64,
    /// A file, a folder with a slash after it, or nothing.
    pub file: String,
    /// Whether a dash says that the file is not work.
    pub is_not_work: bool,
    pub pupil: String,
    pub problem: String,
    pub points: Option<f64>,
    pub comment: String,
    /// The cell in which we wrote one.
    pub suggestion: String,
    /// The files that we asked about. The first is `file`, unless that is a folder.
    pub versions: Vec<Version>,
}

impl Decisions {
    /// `name` is what errors call the file.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Decisions> {
        let mut sheet = Sheet::from_csv(bytes).with_context(|| tr!("cannot-read", file = name))?;
        if sheet.rows.first().is_some_and(|(_, cells)| is_heading(cells)) {
            sheet.rows.remove(0);
        }
        let mut rows = Vec::new();
        for (line, cells) in sheet.rows {
            let row = Row::parse(line, cells, sheet.delimiter);
            rows.push(row.with_context(|| format!("{name}:{line}"))?);
        }
        Ok(Decisions { name: name.into(), rows })
    }
}

/// The headings may be in any language. No answer has words alone in its first four cells.
fn is_heading(cells: &[String]) -> bool {
    let is_words =
        |cell: &String| cell.starts_with(char::is_alphabetic) && !cell.contains(['/', '.']);
    cells.len() >= 4 && cells[..4].iter().all(is_words)
}

impl Row {
    fn parse(line: u64, mut cells: Vec<String>, delimiter: u8) -> Result<Row> {
        let mut tail = cells.split_off(cells.len().min(4));
        cells.resize(4, String::new());
        let last = tail.last().cloned().unwrap_or_default();
        let (versions, seal) = last.split_once(" ~").unwrap_or((&last, ""));
        let versions = parse_versions(versions).unwrap_or_default();
        if !versions.is_empty() {
            tail.pop();
        }
        let is_suggestion =
            |cell: &mut String| cell.trim_start_matches('\'').starts_with(SUGGESTION);
        let suggestion = tail.pop_if(is_suggestion).unwrap_or_default();
        // With commas between the cells, an unquoted `62,5` falls into two.
        let is_cut = parse_points(&cells[3]).is_some()
            && tail.first().is_some_and(|next| parse_points(next).is_some());
        ensure!(delimiter != b',' || !is_cut, tr!("decision-comma"));
        tail.retain(|cell| !cell.is_empty());

        let is_not_work = cells[1..].iter().any(|cell| is_dash(cell));
        let [file, pupil, problem, points] =
            [0, 1, 2, 3].map(|at| if is_dash(&cells[at]) { "" } else { &cells[at] });
        let points = match points {
            "" => None,
            text => Some(parse_points(text).with_context(|| tr!("decision-no-number", text))?),
        };
        let row = Row {
            line,
            file: file.replace('\\', "/"),
            is_not_work,
            pupil: pupil.into(),
            problem: problem.into(),
            points,
            comment: tail.join(", "),
            suggestion,
            versions,
        };
        let is_edited = row.is_ours() && !seal.is_empty() && seal != seal_of(&row.suggestion);
        ensure!(row.is_answered() || !is_edited, tr!("decision-suggestion-edited"));
        row.check()?;
        Ok(row)
    }

    fn check(&self) -> Result<()> {
        if !self.is_answered() {
            let is_untouched =
                self.comment.starts_with(OUR_COMMENT) || self.is_ours() && self.comment.is_empty();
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

    /// Whether it began as a question of ours.
    pub fn is_ours(&self) -> bool {
        !self.versions.is_empty() || self.comment.starts_with(OUR_COMMENT)
    }

    pub fn is_folder(&self) -> bool {
        self.file.ends_with('/')
    }
}

/// A spreadsheet or a keyboard may make any dash of a hyphen, and put an apostrophe before it.
fn is_dash(cell: &str) -> bool {
    let dashes = cell.trim_start_matches('\'');
    !dashes.is_empty()
        && dashes.chars().all(|c| matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}'))
}

fn parse_points(cell: &str) -> Option<f64> {
    cell.replace(',', ".").parse().ok().filter(|points: &f64| points.is_finite() && *points >= 0.0)
}

/// A checksum that shows whether a suggestion was edited. It leaves out what a spreadsheet may change,
/// such as a Kazakh letter.
pub fn seal_of(suggestion: &str) -> String {
    let is_safe = |c: &char| c.is_ascii_alphanumeric() || ('А'..='я').contains(c);
    format!("{:08x}", crc32(suggestion.chars().filter(is_safe).collect::<String>().as_bytes()))
}

/// Each version is `#` and sixteen hexadecimal digits.
pub fn versions_cell(versions: &[Version]) -> String {
    let texts: Vec<String> =
        versions.iter().map(|one| format!("#{:08x}{:08x}", one.path, one.content)).collect();
    texts.join(" ")
}

fn parse_versions(cell: &str) -> Option<Vec<Version>> {
    let parse = |text: &str| {
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 16)?;
        let both = u64::from_str_radix(digits, 16).ok()?;
        Some(Version { path: (both >> 32) as u32, content: both as u32 })
    };
    cell.split(' ').map(parse).collect()
}
