//! Reads a class list as a school keeps it, or as a pupil and their other names on each row.

use std::collections::HashSet;

use anyhow::{Result, bail, ensure};
use contest_files::encoding;

use crate::sheet::Sheet;
use crate::words::{is_class, is_number, name_words};

/// A class list. The default one is empty.
#[derive(Clone, Default)]
pub struct Roster {
    pub(crate) pupils: Vec<Listed>,
    /// A sentence on how the list was read.
    pub note: String,
}

#[derive(Clone)]
pub struct Listed {
    pub name: String,
    /// As words to compare: from the column of surnames, or else the name up to its first space.
    pub surname: Vec<String>,
    pub class: Option<String>,
    pub other_names: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Number,
    /// The whole name, or a part of it. The parts are joined from left to right.
    Name,
    Class,
    OtherName,
    Unused,
}

const NAME_HEADINGS: &str = "name surname first last middle family given full pupil student фио ф и о фамилия имя \
    отчество ученик ученика учащийся учащегося обучающийся обучающегося участник участника студент студента \
    ребенка полностью аты тегі жөні әкесінің оқушы оқушының таә";
const SURNAME_HEADINGS: &str = "surname last family фамилия тегі";
const CLASS_HEADINGS: &str = "class grade form group класс группа сынып сыныбы топ";
const NUMBER_HEADINGS: &str = "n no number номер п пп р с";

/// What a heading says, if it is made of nothing but the words of one kind.
fn column_of(heading: &str) -> Option<Column> {
    let words = name_words(heading);
    let is_of = |list: &str| {
        let known = name_words(list);
        !words.is_empty() && words.iter().all(|word| known.contains(word))
    };
    if heading.starts_with(['№', '#']) || is_of(NUMBER_HEADINGS) {
        Some(Column::Number)
    } else if is_of(NAME_HEADINGS) {
        Some(Column::Name)
    } else {
        is_of(CLASS_HEADINGS).then_some(Column::Class)
    }
}

/// The row of headings. It stands above the names, so the rows before it are shorter, and what it
/// calls the names is not what the next row has in that column.
fn heading_of(rows: &[Vec<String>]) -> Option<usize> {
    let filled = |row: &Vec<String>| row.iter().filter(|cell| !cell.is_empty()).count();
    (0..rows.len()).find(|&at| {
        let names_column = |(column, cell): (usize, &String)| {
            column_of(cell) == Some(Column::Name)
                && cell.chars().count() > 2
                && rows.get(at + 1).is_none_or(|next| next.get(column) != Some(cell))
        };
        rows[at].iter().enumerate().any(names_column)
            && rows[..at].iter().all(|above| filled(above) < filled(&rows[at]).max(2))
    })
}

/// A name without the `12.` or `12)` before it.
fn without_number(cell: &str) -> &str {
    let rest = cell.trim_start_matches(|c: char| c.is_ascii_digit());
    let name = rest.trim_start_matches(['.', ')', ' ', '\t']);
    let is_numbered =
        rest.len() < cell.len() && name.len() < rest.len() && name.chars().count() > 1;
    let is_name = name.starts_with(char::is_alphabetic) && !is_class(cell);
    if is_numbered && is_name { name } else { cell }
}

impl Roster {
    /// It takes CSV, `.xlsx`, `.xls` and `.ods`.
    pub fn parse(bytes: &[u8]) -> Result<Roster> {
        let mut rows: Vec<_> =
            Sheet::from_any(bytes)?.rows.into_iter().map(|(_, row)| row).collect();
        // A Mac writes й as two characters, and paths are composed too.
        rows.iter_mut().flatten().for_each(|cell| *cell = encoding::decode_name(cell.as_bytes()));
        // A table need not start in the first column.
        let margin =
            rows.iter().map(|row| row.iter().take_while(|cell| cell.is_empty()).count()).min();
        for row in &mut rows {
            row.drain(..margin.unwrap_or(0));
        }
        let mut left_out: Vec<_> = rows.drain(..heading_of(&rows).map_or(0, |at| at + 1)).collect();
        let header = left_out.last().cloned();
        rows.retain(|row| Some(row) != header.as_ref());
        // In a numbered list, a row with no number is a title, a class or a signature.
        let is_numbered = |row: &Vec<String>| {
            is_number(row[0].trim_end_matches(['.', ')'])) && row.len() > 1
                || without_number(&row[0]) != row[0]
        };
        let has_numbers = 2 * rows.iter().filter(|row| is_numbered(row)).count() > rows.len();
        let mut class = None;
        let mut body = Vec::new();
        for row in rows {
            if row.len() == 1 && is_class(&row[0]) {
                class = Some(row[0].clone());
            } else if !has_numbers || is_numbered(&row) {
                body.push((row, class.clone()));
            } else {
                left_out.push(row);
            }
        }
        let cells: Vec<&[String]> = body.iter().map(|(row, _)| &row[..]).collect();
        let columns = columns(header.as_deref(), &cells)?;
        let is_surname = |cell: &String| {
            name_words(cell).iter().any(|word| name_words(SURNAME_HEADINGS).contains(word))
        };
        let surnames = header.as_ref().and_then(|header| header.iter().position(is_surname));
        let mut pupils = Vec::new();
        for (row, class) in body {
            match pupil(&row, &columns, surnames, class) {
                Some(pupil) => pupils.push(pupil),
                None => left_out.push(row),
            }
        }
        ensure!(!pupils.is_empty(), tr!("no-pupils"));
        // A spreadsheet that saves CSV in Windows-1251 puts this sign for each Kazakh letter.
        if let Some(pupil) = pupils.iter().find(|pupil| has_lost_letter(&pupil.name)) {
            bail!(tr!("list-lost-letters", name = pupil.name));
        }
        check_names_differ(&pupils)?;

        let kinds: Vec<String> = columns.iter().map(|column| tr!(column.key())).collect();
        let (count, first, left) = (pupils.len(), &pupils[0].name, left_out.len());
        let mut note = tr!("list-read", count, first, columns = kinds.join(", "), left);
        for row in left_out {
            note += &format!("\n    {}", row.join(" | "));
        }
        Ok(Roster { pupils, note })
    }
}

impl Column {
    fn key(self) -> &'static str {
        match self {
            Column::Number => "column-is-number",
            Column::Name => "column-is-name",
            Column::Class => "column-is-class",
            Column::OtherName => "column-is-other-name",
            Column::Unused => "column-is-unused",
        }
    }
}

fn columns(header: Option<&[String]>, rows: &[&[String]]) -> Result<Vec<Column>> {
    let mut columns = Vec::new();
    for at in 0..rows.iter().map(|row| row.len()).max().unwrap_or(0) {
        let cells: Vec<&String> =
            rows.iter().filter_map(|row| row.get(at)).filter(|cell| !cell.is_empty()).collect();
        let has_name = columns.contains(&Column::Name) || header.is_some();
        let counts_rows =
            cells.first().is_some_and(|first| first.trim_end_matches(['.', ')']) == "1")
                && cells.iter().all(|cell| is_number(cell.trim_end_matches(['.', ')'])))
                && rows[0].len() > at + 1;
        columns.push(match header.and_then(|header| column_of(header.get(at)?)) {
            Some(column) => column,
            None if cells.is_empty() => Column::Unused,
            None if counts_rows => Column::Number,
            None if cells.iter().all(|cell| is_class(cell)) => Column::Class,
            None if !has_name => Column::Name,
            // A school or a year of birth is the same for several pupils, and a login is not.
            None if cells.iter().collect::<HashSet<_>>().len() < cells.len() => Column::Unused,
            None => Column::OtherName,
        });
    }
    set_other_people_apart(header, rows, &mut columns)?;
    if let (None, Some(at)) =
        (header, columns.windows(2).position(|two| two == [Column::Name, Column::OtherName]))
    {
        let is_name_part = |cell: &str| {
            cell.starts_with(char::is_uppercase)
                && cell.chars().all(|c| c.is_alphabetic() || c == '-')
        };
        let may_be_one_name = |row: &&[String]| match &row[at.min(row.len())..] {
            [first, second, ..] => {
                is_name_part(without_number(first))
                    && is_name_part(second)
                    && first.is_ascii() == second.is_ascii()
            }
            _ => false,
        };
        if rows.iter().all(may_be_one_name) {
            bail!(tr!("list-needs-header", first = rows[0][at], second = rows[0][at + 1]));
        }
    }
    Ok(columns)
}

/// A column of other people's full names is their teachers or parents if a heading says so. Otherwise
/// it may be more pupils, as on a list that was laid out for printing.
fn set_other_people_apart(
    header: Option<&[String]>,
    rows: &[&[String]],
    columns: &mut [Column],
) -> Result<()> {
    let Some(first) = columns.iter().position(|&column| column == Column::Name) else {
        return Ok(());
    };
    let is_full_name = |cell: &str| {
        let words: Vec<&str> = without_number(cell).split_whitespace().collect();
        words.len() > 1 && words.iter().all(|word| word.starts_with(char::is_uppercase))
    };
    for (at, column) in columns.iter_mut().enumerate().skip(first + 1) {
        let cells: Vec<(&String, &String)> = rows
            .iter()
            .filter_map(|row| row.get(first).zip(row.get(at)))
            .filter(|(_, cell)| !cell.is_empty())
            .collect();
        let is_other_person = |(own, cell): &&(&String, &String)| {
            let shares_a_word = name_words(cell).iter().any(|word| name_words(own).contains(word));
            is_full_name(own)
                && is_full_name(cell)
                && own.is_ascii() == cell.is_ascii()
                && !shares_a_word
        };
        let others: Vec<_> = cells.iter().filter(is_other_person).collect();
        if 2 * others.len() <= cells.len() {
            continue;
        }
        match (*column, header) {
            (Column::OtherName, Some(_)) => *column = Column::Unused,
            (Column::OtherName | Column::Name, _) => {
                bail!(tr!("list-side-by-side", first = others[0].0, second = others[0].1))
            }
            _ => {}
        }
    }
    Ok(())
}

fn pupil(
    row: &[String],
    columns: &[Column],
    surnames: Option<usize>,
    section: Option<String>,
) -> Option<Listed> {
    let cells = |kind| {
        let cells = row.iter().zip(columns).filter(|(cell, _)| !cell.is_empty());
        cells.filter(move |(_, column)| **column == kind).map(|(cell, _)| cell.clone())
    };
    let name = without_number(&cells(Column::Name).collect::<Vec<_>>().join(" ")).to_string();
    let surname =
        surnames.and_then(|at| row.get(at)).filter(|cell| name.contains(*cell) && !cell.is_empty());
    let mut parts = surname.unwrap_or(&name).split(' ').map(name_words);
    Some(Listed {
        surname: parts.find(|words| !words.is_empty())?,
        name,
        class: cells(Column::Class).next().or(section),
        other_names: cells(Column::OtherName).filter(|cell| is_other_name(cell)).collect(),
    })
}

fn has_lost_letter(name: &str) -> bool {
    let is_lost = |word: &str| word.contains('?') && !word.contains('(');
    name.split_whitespace().any(is_lost)
}

/// A mark, a seat's number, a date or a telephone number would turn up in paths by chance. A plain
/// number of three to nine digits may be what a platform calls the pupil.
fn is_other_name(cell: &str) -> bool {
    let is_id = is_number(cell) && cell.len() <= 9;
    cell.chars().count() > 2 && (is_id || cell.contains(char::is_alphabetic) && !is_date(cell))
}

/// Such as `5 мая 2011` or `05.05.2011 г.`
fn is_date(cell: &str) -> bool {
    let words = name_words(cell);
    let is_year = |word: &String| word.len() == 4 && is_number(word);
    words.len() >= 3 && is_number(&words[0]) && words.iter().any(is_year)
}

/// Namesakes in different classes are allowed.
fn check_names_differ(pupils: &[Listed]) -> Result<()> {
    let mut seen = HashSet::new();
    for pupil in pupils {
        let mut own = HashSet::new();
        for name in [&pupil.name].into_iter().chain(&pupil.other_names) {
            let mut words = name_words(name);
            words.sort();
            if own.insert(words.clone()) && !seen.insert((words, &pupil.class)) {
                bail!(tr!("pupil-twice", name));
            }
        }
    }
    Ok(())
}
