//! Works out what each column of a class list holds, from the column's heading or else from its
//! cells.

use std::collections::HashSet;

use anyhow::{Result, bail};

use crate::words::{is_class, is_number, name_words};

/// This list and the next three hold the words of column headings, in English, Russian and Kazakh.
const NAME_HEADINGS: &str = "name surname first last middle family given full pupil student фио ф и о фамилия имя \
    отчество ученик ученика учащийся учащегося обучающийся обучающегося участник участника студент студента \
    ребенка полностью аты тегі жөні әкесінің оқушы оқушының таә";
const SURNAME_HEADINGS: &str = "surname last family фамилия тегі";
const CLASS_HEADINGS: &str = "class grade form group класс группа сынып сыныбы топ";
/// The single letters come from `№ п/п` and `р/с`, the Russian and Kazakh for "No.".
const NUMBER_HEADINGS: &str = "n no number номер п пп р с";

#[derive(Clone, Copy, PartialEq)]
pub enum ColumnKind {
    /// The row number.
    Number,
    /// The whole name, or a part of it. The parts are joined from left to right.
    Name,
    Class,
    /// Something else that identifies the pupil, such as a login or an e-mail address.
    Alias,
    Unused,
}

impl ColumnKind {
    /// Returns the kind of column that `heading` announces, if all its words belong to that kind.
    pub fn of_heading(heading: &str) -> Option<ColumnKind> {
        let words = name_words(heading);
        let is_made_of = |vocabulary: &str| {
            let known = name_words(vocabulary);
            !words.is_empty() && words.iter().all(|word| known.contains(word))
        };
        if heading.starts_with(['№', '#']) || is_made_of(NUMBER_HEADINGS) {
            Some(ColumnKind::Number)
        } else if is_made_of(NAME_HEADINGS) {
            Some(ColumnKind::Name)
        } else if is_made_of(CLASS_HEADINGS) {
            Some(ColumnKind::Class)
        } else {
            None
        }
    }

    /// Returns the key of the translated message that describes this kind.
    pub fn key(self) -> &'static str {
        match self {
            ColumnKind::Number => "column-is-number",
            ColumnKind::Name => "column-is-name",
            ColumnKind::Class => "column-is-class",
            ColumnKind::Alias => "column-is-other-name",
            ColumnKind::Unused => "column-is-unused",
        }
    }
}

pub fn surname_column(header: &[String]) -> Option<usize> {
    let known = name_words(SURNAME_HEADINGS);
    header.iter().position(|heading| name_words(heading).iter().any(|word| known.contains(word)))
}

/// Whether a cell is a number such as `12`, `12.` or `12)`.
pub fn is_row_number(cell: &str) -> bool {
    is_number(without_trailing_punctuation(cell))
}

fn without_trailing_punctuation(cell: &str) -> &str {
    cell.trim_end_matches(['.', ')'])
}

/// Removes a row number such as `12.` or `12)` from before a name. Returns any other cell
/// unchanged.
pub fn without_number(cell: &str) -> &str {
    let after_digits = cell.trim_start_matches(|c: char| c.is_ascii_digit());
    let name = after_digits.trim_start_matches(['.', ')', ' ', '\t']);
    let is_numbered = after_digits.len() < cell.len() && name.len() < after_digits.len();
    let is_name =
        name.chars().count() > 1 && name.starts_with(char::is_alphabetic) && !is_class(cell);
    if is_numbered && is_name { name } else { cell }
}

/// Returns the kind of each column, from left to right. Fails if the columns are ambiguous.
pub fn column_kinds(header: Option<&[String]>, rows: &[&[String]]) -> Result<Vec<ColumnKind>> {
    let width = rows.iter().map(|row| row.len()).max().unwrap_or(0);
    let mut kinds = Vec::new();
    for column in 0..width {
        let by_heading = header.and_then(|header| ColumnKind::of_heading(header.get(column)?));
        let needs_name_column = header.is_none() && !kinds.contains(&ColumnKind::Name);
        kinds.push(by_heading.unwrap_or_else(|| kind_by_cells(rows, column, needs_name_column)));
    }
    ignore_other_people(header.is_some(), rows, &mut kinds)?;
    if header.is_none() {
        check_name_is_not_split(rows, &kinds)?;
    }
    Ok(kinds)
}

/// Guesses the kind of a column that has no known heading. If `needs_name_column`, any column that
/// holds neither row numbers nor classes is taken for the names.
fn kind_by_cells(rows: &[&[String]], column: usize, needs_name_column: bool) -> ColumnKind {
    let cells: Vec<&String> =
        rows.iter().filter_map(|row| row.get(column)).filter(|cell| !cell.is_empty()).collect();
    let Some(first_cell) = cells.first() else { return ColumnKind::Unused };
    let is_last_column = rows[0].len() <= column + 1;
    let counts_from_one = without_trailing_punctuation(first_cell) == "1"
        && cells.iter().all(|cell| is_row_number(cell));
    if counts_from_one && !is_last_column {
        ColumnKind::Number
    } else if cells.iter().all(|cell| is_class(cell)) {
        ColumnKind::Class
    } else if needs_name_column {
        ColumnKind::Name
    } else if cells.iter().collect::<HashSet<_>>().len() < cells.len() {
        // An alias is unique, so a column with repeats is something like a school or a birth year.
        ColumnKind::Unused
    } else {
        ColumnKind::Alias
    }
}

/// For a list with no header, fails if the names may continue in the next column. We cannot tell
/// whether `Ким;Дина` is one name in two columns, or a name and a login.
fn check_name_is_not_split(rows: &[&[String]], kinds: &[ColumnKind]) -> Result<()> {
    let name_and_alias = [ColumnKind::Name, ColumnKind::Alias];
    let Some(column) = kinds.windows(2).position(|pair| pair == name_and_alias) else {
        return Ok(());
    };
    let may_be_one_name = |row: &&[String]| match row.get(column..) {
        Some([first, second, ..]) => are_halves_of_name(first, second),
        _ => false,
    };
    if rows.iter().all(may_be_one_name) {
        bail!(tr!("list-needs-header", first = rows[0][column], second = rows[0][column + 1]));
    }
    Ok(())
}

fn are_halves_of_name(first: &str, second: &str) -> bool {
    let is_name_part = |cell: &str| {
        cell.starts_with(char::is_uppercase) && cell.chars().all(|c| c.is_alphabetic() || c == '-')
    };
    is_name_part(without_number(first))
        && is_name_part(second)
        && first.is_ascii() == second.is_ascii()
}

/// Handles each further column that holds the full names of other people. Under an unknown heading
/// they are teachers or parents, and the column becomes unused. Otherwise they may be more pupils,
/// as in a list printed in two columns, so this fails.
fn ignore_other_people(
    has_header: bool,
    rows: &[&[String]],
    kinds: &mut [ColumnKind],
) -> Result<()> {
    let Some(name_column) = kinds.iter().position(|&kind| kind == ColumnKind::Name) else {
        return Ok(());
    };
    for (column, kind) in kinds.iter_mut().enumerate().skip(name_column + 1) {
        let Some(row) = row_with_other_person(rows, name_column, column) else { continue };
        match kind {
            ColumnKind::Alias if has_header => *kind = ColumnKind::Unused,
            ColumnKind::Alias | ColumnKind::Name => {
                bail!(tr!("list-side-by-side", first = row[name_column], second = row[column]))
            }
            _ => {}
        }
    }
    Ok(())
}

/// If most filled cells in `column` name a different person than `name_column` does, returns the
/// first such row.
fn row_with_other_person<'a>(
    rows: &[&'a [String]],
    name_column: usize,
    column: usize,
) -> Option<&'a [String]> {
    let mut rows = rows.to_vec();
    rows.retain(|row| row.get(column).is_some_and(|cell| !cell.is_empty()));
    let filled_count = rows.len();
    rows.retain(|row| are_two_people(&row[name_column], &row[column]));
    if 2 * rows.len() > filled_count { Some(rows[0]) } else { None }
}

/// Whether both cells are full names in one script, with no word in common.
fn are_two_people(first: &str, second: &str) -> bool {
    let share_a_word = name_words(second).iter().any(|word| name_words(first).contains(word));
    is_full_name(first)
        && is_full_name(second)
        && first.is_ascii() == second.is_ascii()
        && !share_a_word
}

fn is_full_name(cell: &str) -> bool {
    let words: Vec<&str> = without_number(cell).split_whitespace().collect();
    words.len() > 1 && words.iter().all(|word| word.starts_with(char::is_uppercase))
}
