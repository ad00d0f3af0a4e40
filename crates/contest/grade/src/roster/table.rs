//! Tells the pupils' rows of a class list from its title, headings and signatures.

use anyhow::Result;
use contest_files::encoding;

use super::columns::{ColumnKind, is_row_number, without_number};
use crate::sheet::Sheet;
use crate::words::is_class;

/// A shorter cell, such as the initial `И.`, is no heading of a column of names.
const MIN_NAME_HEADING_CHARS: usize = 3;

pub struct ListTable {
    pub header: Option<Vec<String>>,
    pub body: Vec<PupilRow>,
    /// The rows that were passed over, the header among them.
    pub left_out: Vec<Vec<String>>,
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
        let mut left_out: Vec<_> = rows.drain(..body_start).collect();
        let header = left_out.last().cloned();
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
                left_out.push(cells);
            }
        }
        Ok(ListTable { header, body, left_out })
    }
}

fn read_rows(bytes: &[u8]) -> Result<Vec<Vec<String>>> {
    let mut rows: Vec<_> = Sheet::from_any(bytes)?.rows.into_iter().map(|row| row.cells).collect();
    // A Mac writes й as two characters. They are composed here, as they are in paths.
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

fn is_numbered(row: &[String]) -> bool {
    is_row_number(&row[0]) && row.len() > 1 || without_number(&row[0]) != row[0]
}

/// The header is the first row that heads a column of names and has only titles above it. A title
/// has one cell, or fewer cells than the header.
fn header_index(rows: &[Vec<String>]) -> Option<usize> {
    let width = |row: &[String]| row.iter().filter(|cell| !cell.is_empty()).count();
    (0..rows.len()).find(|&index| {
        let is_title =
            |above: &Vec<String>| width(above) <= 1 || width(above) < width(&rows[index]);
        heads_names(&rows[index], rows.get(index + 1)) && rows[..index].iter().all(is_title)
    })
}

/// A word such as "pupil" is no heading if the next row has it in the same column.
fn heads_names(row: &[String], next_row: Option<&Vec<String>>) -> bool {
    row.iter().enumerate().any(|(column, cell)| {
        ColumnKind::of_heading(cell) == Some(ColumnKind::Name)
            && cell.chars().count() >= MIN_NAME_HEADING_CHARS
            && next_row.is_none_or(|next| next.get(column) != Some(cell))
    })
}
