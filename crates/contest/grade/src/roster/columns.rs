//! Works out what each column of a class list holds, from its heading or else from its cells.

use std::collections::HashSet;

use anyhow::{Result, bail};

use crate::words::{is_class, is_number, name_words};

const NAME_HEADINGS: &str = "name surname first last middle family given full pupil student фио ф и о фамилия имя \
    отчество ученик ученика учащийся учащегося обучающийся обучающегося участник участника студент студента \
    ребенка полностью аты тегі жөні әкесінің оқушы оқушының таә";
const SURNAME_HEADINGS: &str = "surname last family фамилия тегі";
const CLASS_HEADINGS: &str = "class grade form group класс группа сынып сыныбы топ";
const NUMBER_HEADINGS: &str = "n no number номер п пп р с";

#[derive(Clone, Copy, PartialEq)]
pub enum ColumnKind {
    Number,
    /// The whole name, or a part of it. The parts are joined from left to right.
    Name,
    Class,
    OtherName,
    Unused,
}

impl ColumnKind {
    /// The kind that a heading names, if all its words are of that kind.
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

    /// The key of the text that describes this kind.
    pub fn key(self) -> &'static str {
        match self {
            ColumnKind::Number => "column-is-number",
            ColumnKind::Name => "column-is-name",
            ColumnKind::Class => "column-is-class",
            ColumnKind::OtherName => "column-is-other-name",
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
    is_number(without_number_sign(cell))
}

fn without_number_sign(cell: &str) -> &str {
    cell.trim_end_matches(['.', ')'])
}

/// A name without the `12.` or `12)` before it.
pub fn without_number(cell: &str) -> &str {
    let after_digits = cell.trim_start_matches(|c: char| c.is_ascii_digit());
    let name = after_digits.trim_start_matches(['.', ')', ' ', '\t']);
    let is_numbered = after_digits.len() < cell.len() && name.len() < after_digits.len();
    let is_name =
        name.chars().count() > 1 && name.starts_with(char::is_alphabetic) && !is_class(cell);
    if is_numbered && is_name { name } else { cell }
}

/// The kind of each column. It is an error if the columns could be read in two ways.
pub fn column_kinds(header: Option<&[String]>, rows: &[&[String]]) -> Result<Vec<ColumnKind>> {
    let width = rows.iter().map(|row| row.len()).max().unwrap_or(0);
    let mut kinds = Vec::new();
    for column in 0..width {
        let by_heading = header.and_then(|header| ColumnKind::of_heading(header.get(column)?));
        let lacks_names = header.is_none() && !kinds.contains(&ColumnKind::Name);
        kinds.push(by_heading.unwrap_or_else(|| kind_by_cells(rows, column, lacks_names)));
    }
    ignore_other_people(header.is_some(), rows, &mut kinds)?;
    if header.is_none() {
        check_name_is_not_split(rows, &kinds)?;
    }
    Ok(kinds)
}

/// `lacks_names` says that the column of names is still to be found.
fn kind_by_cells(rows: &[&[String]], column: usize, lacks_names: bool) -> ColumnKind {
    let cells: Vec<&String> =
        rows.iter().filter_map(|row| row.get(column)).filter(|cell| !cell.is_empty()).collect();
    let Some(first_cell) = cells.first() else { return ColumnKind::Unused };
    let is_last_column = rows[0].len() <= column + 1;
    let counts_from_one =
        without_number_sign(first_cell) == "1" && cells.iter().all(|cell| is_row_number(cell));
    if counts_from_one && !is_last_column {
        ColumnKind::Number
    } else if cells.iter().all(|cell| is_class(cell)) {
        ColumnKind::Class
    } else if lacks_names {
        ColumnKind::Name
    } else if cells.iter().collect::<HashSet<_>>().len() < cells.len() {
        // A school or a year of birth is the same for several pupils, and a login is not.
        ColumnKind::Unused
    } else {
        ColumnKind::OtherName
    }
}

/// With no header, `Ким;Дина` may be one name in two columns, or a name and a login.
fn check_name_is_not_split(rows: &[&[String]], kinds: &[ColumnKind]) -> Result<()> {
    let name_and_other = [ColumnKind::Name, ColumnKind::OtherName];
    let Some(column) = kinds.windows(2).position(|pair| pair == name_and_other) else {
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

/// A column of other people's full names holds teachers or parents if it has a heading of its own.
/// Otherwise it may hold more pupils, as on a list that was laid out for printing, which is an
/// error.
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
            ColumnKind::OtherName if has_header => *kind = ColumnKind::Unused,
            ColumnKind::OtherName | ColumnKind::Name => {
                bail!(tr!("list-side-by-side", first = row[name_column], second = row[column]))
            }
            _ => {}
        }
    }
    Ok(())
}

/// The first row whose cell in `column` names somebody else, if most filled cells there do.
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
