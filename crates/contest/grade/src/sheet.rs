//! Reads tables from CSV files and workbooks, and writes CSV that a spreadsheet program opens
//! without changing the text.

use std::io::Cursor;

use anyhow::{Result, ensure};
use calamine::{Data, Reader};
use contest_files::encoding;
use contest_texts::{Lang, Texts};

/// Excel reads a CSV file as UTF-8 only if the file starts with this.
pub const BYTE_ORDER_MARK: &str = "\u{feff}";

pub struct Sheet {
    pub delimiter: u8,
    /// The rows that are not empty.
    pub rows: Vec<SheetRow>,
}

pub struct SheetRow {
    /// The line on which the row starts, counted from 1.
    pub line: u64,
    /// The cells up to the last one that is not empty.
    pub cells: Vec<String>,
}

impl Sheet {
    /// Reads CSV or a workbook. From a workbook it reads the first sheet that is not empty.
    pub fn from_any(bytes: &[u8]) -> Result<Sheet> {
        if !is_workbook(bytes) {
            return Sheet::from_csv(bytes);
        }
        let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes))?;
        let mut rows = Vec::new();
        for name in workbook.sheet_names() {
            for (line, cells) in (1..).zip(workbook.worksheet_range(&name)?.rows()) {
                let cells = without_empty_end(cells.iter().map(cell_text).collect());
                if !cells.is_empty() {
                    rows.push(SheetRow { line, cells });
                }
            }
            if !rows.is_empty() {
                break;
            }
        }
        Ok(Sheet { delimiter: b',', rows })
    }

    /// Reads CSV, and guesses the delimiter: the one that splits the most rows into several cells.
    /// A comma loses a tie, since names may contain commas.
    pub fn from_csv(bytes: &[u8]) -> Result<Sheet> {
        ensure!(!is_workbook(bytes), tr!("list-is-a-workbook"));
        // The `csv` crate's line numbers lag behind with CRLF line ends.
        let mut text = encoding::decode(bytes).0.replace("\r\n", "\n");
        // Excel takes a first line such as `sep=;` for the delimiter, so that line is no row.
        if let Some(first_line) = text.lines().next()
            && first_line.trim_matches('"').starts_with("sep=")
        {
            text.replace_range(..first_line.len(), "");
        }
        let (mut best, mut max_split_rows) = Sheet::split(&text, b',')?;
        for delimiter in [b'\t', b';'] {
            let (sheet, split_rows) = Sheet::split(&text, delimiter)?;
            if split_rows > 0 && split_rows >= max_split_rows {
                best = sheet;
                max_split_rows = split_rows;
            }
        }
        Ok(best)
    }

    /// Parses `text` with `delimiter`. Also returns how many rows have more than one cell.
    fn split(text: &str, delimiter: u8) -> Result<(Sheet, usize)> {
        let mut reader = csv::ReaderBuilder::new();
        reader.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
        let mut rows = Vec::new();
        let mut split_rows = 0;
        for record in reader.from_reader(text.as_bytes()).records() {
            let record = record?;
            split_rows += usize::from(record.len() > 1);
            let cells = without_empty_end(record.iter().map(String::from).collect());
            if let Some(start) = record.position()
                && !cells.is_empty()
            {
                // The `csv` crate counts the blank lines before a record as part of the record.
                let rest = text.bytes().skip(start.byte() as usize);
                let blank_lines = rest.take_while(|&byte| byte == b'\n').count();
                rows.push(SheetRow { line: start.line() + blank_lines as u64, cells });
            }
        }
        Ok((Sheet { delimiter, rows }, split_rows))
    }
}

/// Whether `bytes` start with the signature of a zip file (`.xlsx`, `.ods`) or of an old `.xls`.
fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0")
}

/// Returns a workbook cell as text. Dates and errors become empty: workbooks are read only for
/// class lists, and such a cell is never a name.
fn cell_text(cell: &Data) -> String {
    match cell {
        Data::DateTime(_) | Data::DateTimeIso(_) | Data::Error(_) => String::new(),
        _ => cell.to_string().trim().into(),
    }
}

fn without_empty_end(mut row: Vec<String>) -> Vec<String> {
    while row.pop_if(|cell| cell.is_empty()).is_some() {}
    row
}

/// Whether `cell` holds `text`, with or without the apostrophes that [`as_text`] adds. A
/// spreadsheet may keep or drop them when it saves.
pub fn cell_holds(cell: &str, text: &str) -> bool {
    cell == text || cell == as_text(text)
}

/// Returns the CSV delimiter for the user's language. Where decimals are written with a comma,
/// spreadsheets expect semicolons.
pub fn default_delimiter() -> u8 {
    if Texts::of_messages().lang == Lang::En { b',' } else { b';' }
}

/// A CSV writer whose output starts with `prefix`.
pub fn writer(delimiter: u8, prefix: &str) -> csv::Writer<Vec<u8>> {
    let mut builder = csv::WriterBuilder::new();
    builder
        .delimiter(delimiter)
        .flexible(true)
        .terminator(csv::Terminator::CRLF)
        .from_writer(prefix.into())
}

/// Escapes `text` with a leading apostrophe if a spreadsheet would turn it into a formula, a date
/// or a different number. A spreadsheet in another locale may split the cell at a comma or a
/// semicolon, so the part after each of those is escaped too.
pub fn as_text(text: &str) -> String {
    text.replace(char::is_control, " ").split_inclusive([',', ';']).map(escape_cell).collect()
}

fn escape_cell(cell: &str) -> String {
    let is_formula = cell.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
    let is_numeric = cell.contains(|c: char| c.is_ascii_digit())
        && !cell.contains(|c: char| c.is_alphabetic() && !"eE".contains(c));
    let stays_the_same = cell.parse().is_ok_and(|number: u32| number.to_string() == cell);
    if is_formula || is_numeric && !stays_the_same { format!("'{cell}") } else { cell.to_string() }
}

#[test]
fn a_name_never_becomes_a_formula() {
    assert_eq!(
        ["=1+1", " @a", "a;-b", "\t+1", "Ли-Пак"].map(as_text),
        ["'=1+1", "' @a", "a;'-b", "' +1", "Ли-Пак"]
    );
}

#[test]
fn a_name_never_becomes_a_date_or_another_number() {
    assert_eq!(
        ["7-1", "007", "1e5", "12", "7А"].map(as_text),
        ["'7-1", "'007", "'1e5", "12", "7А"]
    );
}
