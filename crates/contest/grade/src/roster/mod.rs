//! Reads a class list from a spreadsheet. The list may be a school's own, with titles, headings and
//! extra columns. Or each row may simply hold a pupil's name and *aliases* (logins and the like).

mod columns;
mod table;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use anyhow::{Result, bail, ensure};

use self::columns::{ColumnKind, column_kinds, surname_column, without_number};
use self::table::{ListTable, PupilRow};
use crate::words::{is_number, name_words};

/// A shorter cell, such as a grade or a seat number, is not used as an alias, since it would match
/// paths by chance.
const MIN_ALIAS_CHARS: usize = 3;
/// A number up to this long may be the pupil's ID on a platform. A longer number is a phone number.
const MAX_ID_DIGITS: usize = 9;

/// A class list. The default one is empty.
#[derive(Clone, Default)]
pub struct Roster {
    pub(crate) pupils: Vec<ListedPupil>,
    /// A message for the coach: a sentence on how the list was read, and then each skipped row.
    pub note: String,
}

#[derive(Clone)]
pub struct ListedPupil {
    pub name: String,
    /// The words of the surname, normalised for comparing. They come from the surname column, or
    /// else from the name up to its first space. There is at least one word, and two in `Ли-Пак`.
    pub surname: Vec<String>,
    pub class: Option<String>,
    /// Logins, e-mail addresses and anything else that may identify the pupil in a path.
    pub aliases: Vec<String>,
}

impl Roster {
    /// Reads CSV, `.xlsx`, `.xls` or `.ods`, and refuses a list that may be misread.
    pub fn parse(bytes: &[u8]) -> Result<Roster> {
        let ListTable { header, body, mut skipped_rows } = ListTable::parse(bytes)?;
        let rows: Vec<&[String]> = body.iter().map(|row| &row.cells[..]).collect();
        let columns = column_kinds(header.as_deref(), &rows)?;
        let surname_column = header.as_deref().and_then(surname_column);
        let mut pupils = Vec::new();
        for row in body {
            match read_pupil(&row, &columns, surname_column) {
                Some(pupil) => pupils.push(pupil),
                None => skipped_rows.push(row.cells),
            }
        }
        ensure!(!pupils.is_empty(), tr!("no-pupils"));
        if let Some(pupil) = pupils.iter().find(|pupil| has_lost_letter(&pupil.name)) {
            bail!(tr!("list-lost-letters", name = pupil.name));
        }
        check_names_differ(&pupils)?;
        let note = describe(&pupils, &columns, &skipped_rows);
        Ok(Roster { pupils, note })
    }
}

/// Writes [`Roster::note`].
fn describe(
    pupils: &[ListedPupil],
    columns: &[ColumnKind],
    skipped_rows: &[Vec<String>],
) -> String {
    let kinds: Vec<String> = columns.iter().map(|column| tr!(column.key())).collect();
    let mut note = tr!(
        "list-read",
        count = pupils.len(),
        first = pupils[0].name,
        columns = kinds.join(", "),
        left = skipped_rows.len()
    );
    for row in skipped_rows {
        note += &format!("\n    {}", row.join(" | "));
    }
    note
}

/// Returns `None` if the row has no name.
fn read_pupil(
    row: &PupilRow,
    columns: &[ColumnKind],
    surname_column: Option<usize>,
) -> Option<ListedPupil> {
    let full_name = filled_cells(row, columns, ColumnKind::Name).join(" ");
    let name = without_number(&full_name).to_string();
    let surname_source = match surname_column.and_then(|column| row.cells.get(column)) {
        Some(cell) if !cell.is_empty() && name.contains(cell) => cell,
        _ => &name,
    };
    let surname = surname_source.split(' ').map(name_words).find(|words| !words.is_empty())?;
    let class = filled_cells(row, columns, ColumnKind::Class).into_iter().next();
    let mut aliases = filled_cells(row, columns, ColumnKind::Alias);
    aliases.retain(|cell| is_usable_alias(cell));
    Some(ListedPupil { name, surname, class: class.or(row.class_above.clone()), aliases })
}

fn filled_cells(row: &PupilRow, columns: &[ColumnKind], kind: ColumnKind) -> Vec<String> {
    let mut cells = Vec::new();
    for (cell, column) in row.cells.iter().zip(columns) {
        if *column == kind && !cell.is_empty() {
            cells.push(cell.clone());
        }
    }
    cells
}

/// Whether `name` has a `?` in place of a letter. A spreadsheet that saves CSV in Windows-1251 does
/// that to each Kazakh letter. A remark such as `(?)` does not count.
fn has_lost_letter(name: &str) -> bool {
    name.split_whitespace().any(|word| word.contains('?') && !word.contains('('))
}

/// Whether `cell` can identify a pupil. Very short cells, dates and phone numbers cannot, since
/// they would match paths by chance.
fn is_usable_alias(cell: &str) -> bool {
    let is_id = is_number(cell) && cell.len() <= MAX_ID_DIGITS;
    cell.chars().count() >= MIN_ALIAS_CHARS
        && (is_id || cell.contains(char::is_alphabetic) && !is_date(cell))
}

/// Whether a cell is a date such as `5 мая 2011` or `05.05.2011 г.`
fn is_date(cell: &str) -> bool {
    let words = name_words(cell);
    let is_year = |word: &String| word.len() == 4 && is_number(word);
    words.len() >= 3 && is_number(&words[0]) && words.iter().any(is_year)
}

/// Fails if two pupils of one class share a name or an alias, in any word order. Namesakes in
/// different classes are allowed.
fn check_names_differ(pupils: &[ListedPupil]) -> Result<()> {
    let mut seen_in_list = HashSet::new();
    for pupil in pupils {
        let mut seen_in_row = HashSet::new();
        for name in [&pupil.name].into_iter().chain(&pupil.aliases) {
            let mut words = name_words(name);
            words.sort();
            if seen_in_row.insert(words.clone()) && !seen_in_list.insert((words, &pupil.class)) {
                bail!(tr!("pupil-twice", name));
            }
        }
    }
    Ok(())
}
