//! Reads a class list as a school keeps it, or as a pupil and their other names on each row.

use std::collections::HashSet;

use anyhow::{Result, bail, ensure};
use contest_problem::{encoding, tr};

use crate::words::{is_class, is_number, name_words};

#[derive(Clone, Default)]
pub struct Roster {
    pub pupils: Vec<Listed>,
    /// A sentence on how the list was read.
    pub note: String,
}

#[derive(Clone)]
pub struct Listed {
    pub name: String,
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
    отчество ученик ученика учащийся учащегося аты тегі жөні әкесінің оқушы оқушының таә";
const CLASS_HEADINGS: &str = "class grade form group класс группа сынып сыныбы топ";
const NUMBER_HEADINGS: &str = "n no number номер п пп р с";

/// What a heading says, if it is made of nothing but the words of one kind.
fn column_of(heading: &str) -> Option<Column> {
    let words = name_words(heading);
    let is_of = |list: &str| {
        !words.is_empty()
            && words.iter().all(|word| list.split_whitespace().any(|known| known == word))
    };
    if heading.starts_with(['№', '#']) || is_of(NUMBER_HEADINGS) {
        Some(Column::Number)
    } else if is_of(NAME_HEADINGS) {
        Some(Column::Name)
    } else {
        is_of(CLASS_HEADINGS).then_some(Column::Class)
    }
}

fn is_header(row: &[String]) -> bool {
    row.iter().any(|cell| column_of(cell) == Some(Column::Name) && cell.chars().count() > 2)
}

/// The words by which a name is compared. Letter case and the dots over ё do not count.
pub fn comparable(name: &str) -> Vec<String> {
    name_words(&name.replace('ё', "е").replace('Ё', "Е"))
}

/// A name without the `12.` or `12)` before it.
fn without_number(cell: &str) -> &str {
    let rest = cell.trim_start_matches(|c: char| c.is_ascii_digit());
    let name = rest.trim_start_matches(['.', ')', ' ', '\t']);
    let is_numbered =
        rest.len() < cell.len() && name.len() < rest.len() && name.chars().count() > 1;
    if is_numbered && name.starts_with(char::is_alphabetic) && !is_class(cell) {
        name
    } else {
        cell
    }
}

impl Roster {
    pub fn parse(bytes: &[u8]) -> Result<Roster> {
        // These open a zip, as of `.xlsx` and `.ods`, and an old `.xls`.
        ensure!(
            !bytes.starts_with(b"PK\x03\x04") && !bytes.starts_with(b"\xd0\xcf\x11\xe0"),
            tr!("list-is-a-workbook")
        );
        let mut rows = rows(&encoding::decode(bytes).0)?;
        let all_rows = rows.len();
        let header =
            rows.iter().position(|row| is_header(row)).and_then(|at| rows.drain(..=at).next_back());
        rows.retain(|row| !is_header(row));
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
            }
        }
        let cells: Vec<&[String]> = body.iter().map(|(row, _)| &row[..]).collect();
        let columns = columns(header.as_deref(), &cells)?;
        let mut pupils: Vec<Listed> =
            body.iter().map(|(row, class)| pupil(row, &columns, class)).collect();
        pupils.retain(|pupil| !comparable(&pupil.name).is_empty());
        ensure!(!pupils.is_empty(), tr!("no-pupils"));
        check_names_differ(&pupils)?;

        let kinds: Vec<String> = columns.iter().map(|column| tr!(column.key())).collect();
        let first = &pupils[0].name;
        let note = tr!(
            "list-read",
            count = pupils.len(),
            first = first,
            columns = kinds.join(", "),
            left = all_rows - pupils.len()
        );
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

/// The rows that are not empty, without the empty cells at their ends.
fn rows(text: &str) -> Result<Vec<Vec<String>>> {
    // A spreadsheet saves with the first of these that its locale uses.
    let delimiter =
        b";\t".iter().copied().find(|&byte| text.contains(char::from(byte))).unwrap_or(b',');
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
    let mut rows = Vec::new();
    for row in reader.from_reader(text.as_bytes()).records() {
        let mut row: Vec<String> = row?.iter().map(String::from).collect();
        while row.pop_if(|cell| cell.is_empty()).is_some() {}
        if !row.is_empty() {
            rows.push(row);
        }
    }
    // A table need not start in the first column.
    let margin = rows
        .iter()
        .map(|row| row.iter().take_while(|cell| cell.is_empty()).count())
        .min()
        .unwrap_or(0);
    Ok(rows.into_iter().map(|mut row| row.split_off(margin)).collect())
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
            None if header.is_some()
                && cells.iter().collect::<HashSet<_>>().len() < cells.len() =>
            {
                Column::Unused
            }
            None => Column::OtherName,
        });
    }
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
        ensure!(
            !rows.iter().all(may_be_one_name),
            tr!("list-needs-header", first = rows[0][at], second = rows[0][at + 1])
        );
    }
    Ok(columns)
}

fn pupil(row: &[String], columns: &[Column], section: &Option<String>) -> Listed {
    let cells = |kind| {
        let cells = row
            .iter()
            .zip(columns)
            .filter(move |(cell, column)| **column == kind && !cell.is_empty());
        cells.map(|(cell, _)| cell.clone())
    };
    Listed {
        name: without_number(&cells(Column::Name).collect::<Vec<_>>().join(" ")).into(),
        class: cells(Column::Class).next().or(section.clone()),
        other_names: cells(Column::OtherName).filter(|name| !comparable(name).is_empty()).collect(),
    }
}

/// Namesakes in different classes are allowed.
fn check_names_differ(pupils: &[Listed]) -> Result<()> {
    let mut seen = HashSet::new();
    for pupil in pupils {
        let mut own = HashSet::new();
        for name in [&pupil.name].into_iter().chain(&pupil.other_names) {
            let mut words = comparable(name);
            words.sort();
            if own.insert(words.clone()) && !seen.insert((words, &pupil.class)) {
                bail!(tr!("pupil-twice", name = name));
            }
        }
    }
    Ok(())
}
