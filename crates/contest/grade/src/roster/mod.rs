//! Reads a class list as a school keeps it, or as a pupil and their other names on each row.

mod columns;
mod table;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use anyhow::{Result, bail, ensure};

use self::columns::{ColumnKind, column_kinds, surname_column, without_number};
use self::table::{ListTable, PupilRow};
use crate::words::{is_number, name_words};

/// A shorter cell, such as a mark or a seat's number, would turn up in paths by chance.
const MIN_OTHER_NAME_CHARS: usize = 3;
/// A number of up to this length may be what a platform calls the pupil. A longer one is a
/// telephone's.
const MAX_ID_DIGITS: usize = 9;

/// A class list. The default one is empty.
#[derive(Clone, Default)]
pub struct Roster {
    pub(crate) pupils: Vec<ListedPupil>,
    /// A sentence on how the list was read, and then each row that was passed over.
    pub note: String,
}

#[derive(Clone)]
pub struct ListedPupil {
    pub name: String,
    /// The surname as words to compare: from the column of surnames, or else the name up to its
    /// first space. There is at least one word.
    pub surname: Vec<String>,
    pub class: Option<String>,
    /// A login, an e-mail address or whatever else the pupil goes by.
    pub other_names: Vec<String>,
}

impl Roster {
    /// Reads CSV, `.xlsx`, `.xls` or `.ods`, and refuses a list that may be misread.
    pub fn parse(bytes: &[u8]) -> Result<Roster> {
        let ListTable { header, body, mut left_out } = ListTable::parse(bytes)?;
        let rows: Vec<&[String]> = body.iter().map(|row| &row.cells[..]).collect();
        let columns = column_kinds(header.as_deref(), &rows)?;
        let surname_column = header.as_deref().and_then(surname_column);
        let mut pupils = Vec::new();
        for row in body {
            match read_pupil(&row, &columns, surname_column) {
                Some(pupil) => pupils.push(pupil),
                None => left_out.push(row.cells),
            }
        }
        ensure!(!pupils.is_empty(), tr!("no-pupils"));
        if let Some(pupil) = pupils.iter().find(|pupil| has_lost_letter(&pupil.name)) {
            bail!(tr!("list-lost-letters", name = pupil.name));
        }
        check_names_differ(&pupils)?;
        let note = describe(&pupils, &columns, &left_out);
        Ok(Roster { pupils, note })
    }
}

fn describe(pupils: &[ListedPupil], columns: &[ColumnKind], left_out: &[Vec<String>]) -> String {
    let kinds: Vec<String> = columns.iter().map(|column| tr!(column.key())).collect();
    let mut note = tr!(
        "list-read",
        count = pupils.len(),
        first = pupils[0].name,
        columns = kinds.join(", "),
        left = left_out.len()
    );
    for row in left_out {
        note += &format!("\n    {}", row.join(" | "));
    }
    note
}

/// Gives nothing for a row with no name.
fn read_pupil(
    row: &PupilRow,
    columns: &[ColumnKind],
    surname_column: Option<usize>,
) -> Option<ListedPupil> {
    let full_name = filled_cells(row, columns, ColumnKind::Name).join(" ");
    let name = without_number(&full_name).to_string();
    let starts_with_surname = match surname_column.and_then(|column| row.cells.get(column)) {
        Some(cell) if !cell.is_empty() && name.contains(cell) => cell,
        _ => &name,
    };
    let surname = starts_with_surname.split(' ').map(name_words).find(|words| !words.is_empty())?;
    let class = filled_cells(row, columns, ColumnKind::Class).into_iter().next();
    let mut other_names = filled_cells(row, columns, ColumnKind::OtherName);
    other_names.retain(|cell| is_other_name(cell));
    Some(ListedPupil { name, surname, class: class.or(row.class_above.clone()), other_names })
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

/// A spreadsheet that saves CSV in Windows-1251 puts a `?` for each Kazakh letter.
fn has_lost_letter(name: &str) -> bool {
    name.split_whitespace().any(|word| word.contains('?') && !word.contains('('))
}

/// A mark, a seat's number, a date or a telephone number would turn up in paths by chance, so none
/// of them names a pupil.
fn is_other_name(cell: &str) -> bool {
    let is_id = is_number(cell) && cell.len() <= MAX_ID_DIGITS;
    cell.chars().count() >= MIN_OTHER_NAME_CHARS
        && (is_id || cell.contains(char::is_alphabetic) && !is_date(cell))
}

/// Whether a cell is a date such as `5 мая 2011` or `05.05.2011 г.`
fn is_date(cell: &str) -> bool {
    let words = name_words(cell);
    let is_year = |word: &String| word.len() == 4 && is_number(word);
    words.len() >= 3 && is_number(&words[0]) && words.iter().any(is_year)
}

/// Fails if two pupils of one class share a name. Namesakes in different classes are allowed.
fn check_names_differ(pupils: &[ListedPupil]) -> Result<()> {
    let mut seen_in_list = HashSet::new();
    for pupil in pupils {
        let mut seen_in_row = HashSet::new();
        for name in [&pupil.name].into_iter().chain(&pupil.other_names) {
            let mut words = name_words(name);
            words.sort();
            if seen_in_row.insert(words.clone()) && !seen_in_list.insert((words, &pupil.class)) {
                bail!(tr!("pupil-twice", name));
            }
        }
    }
    Ok(())
}
