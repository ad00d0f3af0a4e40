//! Separates the pupils' rows of a class list from its title, header and signature rows.

use anyhow::Result;
use contest_files::encoding;

use super::columns::{ColumnKind, is_row_number, without_number};
use crate::sheet::Sheet;
use crate::words::is_class;

/// A shorter cell is not taken for the heading of a name column: `И.` may be an initial, and not
/// short for "Имя" (given name).
const MIN_NAME_HEADING_CHARS: usize = 3;

pub struct ListTable {
    pub header: Option<Vec<String>>,
    pub body: Vec<PupilRow>,
    /// The rows that hold no pupil, including the header.
    pub skipped_rows: Vec<Vec<String>>,
}

pub struct PupilRow {
    pub cells: Vec<String>,
    /// The class from the nearest row above that holds nothing but a class.
    pub class_above: Option<String>,
}

impl ListTable {
    pub fn parse(bytes: &[u8]) -> Result<ListTable> {
        let mut rows = read_rows(bytes)?;
        let body_start = header_index(&rows).map_or(0, |header| header + 1);
        let mut skipped_rows: Vec<_> = rows.drain(..body_start).collect();
        // The drained rows are the titles and, last, the header.
        let header = skipped_rows.last().cloned();
        // The header may be repeated for each class or page.
        rows.retain(|row| Some(row) != header.as_ref());
        // In a numbered list, a row with no number is a title, a class or a signature.
        let most_are_numbered = 2 * rows.iter().filter(|row| is_numbered(row)).count() > rows.len();
        let mut class = None;
        let mut body = Vec::new();
        for cells in rows {
            if cells.len() == 1 && is_class(&cells[0]) {
                class = Some(cells[0].clone());
            } else if !most_are_numbered || is_numbered(&cells) {
                body.push(PupilRow { cells, class_above: class.clone() });
            } else {
                skipped_rows.push(cells);
            }
        }
        Ok(ListTable { header, body, skipped_rows })
    }
}

fn read_rows(bytes: &[u8]) -> Result<Vec<Vec<String>>> {
    let mut rows: Vec<_> = Sheet::from_any(bytes)?.rows.into_iter().map(|row| row.cells).collect();
    // macOS writes й as a letter and a combining mark. Compose them, as is done for paths, so that
    // names compare equal.
    for cell in rows.iter_mut().flatten() {
        *cell = encoding::decode_name(cell.as_bytes());
    }
    // A table need not start in the first column.
    let margins = rows.iter().map(|row| row.iter().take_while(|cell| cell.is_empty()).count());
    let margin = margins.min().unwrap_or(0);
    for row in &mut rows {
        row.drain(..margin);
    }
    Ok(rows)
}

/// Whether `row` starts with a row number, in a cell of its own or before the name (`1. Kim`).
fn is_numbered(row: &[String]) -> bool {
    is_row_number(&row[0]) && row.len() > 1 || without_number(&row[0]) != row[0]
}

/// Finds the header: the first row that has a heading such as "Name", and only titles above it. A
/// title row has one filled cell, or fewer than the header.
fn header_index(rows: &[Vec<String>]) -> Option<usize> {
    let width = |row: &[String]| row.iter().filter(|cell| !cell.is_empty()).count();
    (0..rows.len()).find(|&index| {
        let is_title =
            |above: &Vec<String>| width(above) <= 1 || width(above) < width(&rows[index]);
        has_name_heading(&rows[index], rows.get(index + 1)) && rows[..index].iter().all(is_title)
    })
}

/// Whether `row` has the heading of a name column. A word such as "pupil" is data and not a heading
/// if `next_row` repeats it in the same column.
fn has_name_heading(row: &[String], next_row: Option<&Vec<String>>) -> bool {
    row.iter().enumerate().any(|(column, cell)| {
        ColumnKind::of_heading(cell) == Some(ColumnKind::Name)
            && cell.chars().count() >= MIN_NAME_HEADING_CHARS
            && next_row.is_none_or(|next| next.get(column) != Some(cell))
    })
}
