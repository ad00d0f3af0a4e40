//! Tables as a spreadsheet saves and reads them.

use std::io::Cursor;

use anyhow::{Result, ensure};
use calamine::{Data, Reader};
use contest_files::encoding;
use contest_texts::{Lang, Texts};

pub struct Sheet {
    pub delimiter: u8,
    /// The rows that are not empty, each with its line, and without the empty cells at its end.
    pub rows: Vec<(u64, Vec<String>)>,
}

impl Sheet {
    /// The first sheet with any cell, if it is a spreadsheet's own file.
    pub fn from_any(bytes: &[u8]) -> Result<Sheet> {
        if !is_workbook(bytes) {
            return Sheet::from_csv(bytes);
        }
        let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes))?;
        let mut rows = Vec::new();
        for name in workbook.sheet_names() {
            for (line, cells) in (1..).zip(workbook.worksheet_range(&name)?.rows()) {
                let row = without_empty_end(cells.iter().map(cell_text).collect());
                if !row.is_empty() {
                    rows.push((line, row));
                }
            }
            if !rows.is_empty() {
                break;
            }
        }
        Ok(Sheet { delimiter: b',', rows })
    }

    pub fn from_csv(bytes: &[u8]) -> Result<Sheet> {
        ensure!(!is_workbook(bytes), tr!("list-is-a-workbook"));
        // The reader would count a line that ends in CRLF late.
        let mut text = encoding::decode(bytes).0.replace("\r\n", "\n");
        // Excel takes a first line such as `sep=;` for the separator, and it is no row.
        if let Some(first) =
            text.lines().next().filter(|first| first.trim_matches('"').starts_with("sep="))
        {
            text.replace_range(..first.len(), "");
        }
        let (mut best, mut most) = (Sheet { delimiter: b',', rows: Vec::new() }, 0);
        // The separator is the one that splits the most rows. At a tie, the commas are in the names.
        for delimiter in *b",\t;" {
            let mut reader = csv::ReaderBuilder::new();
            reader.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
            let (mut rows, mut split) = (Vec::new(), 0);
            for record in reader.from_reader(text.as_bytes()).records() {
                let record = record?;
                split += usize::from(record.len() > 1);
                let row = without_empty_end(record.iter().map(String::from).collect());
                if let (Some(start), false) = (record.position(), row.is_empty()) {
                    let blank =
                        text.bytes().skip(start.byte() as usize).take_while(|&byte| byte == b'\n');
                    rows.push((start.line() + blank.count() as u64, row));
                }
            }
            if split >= most && (split > 0 || delimiter == b',') {
                (best, most) = (Sheet { delimiter, rows }, split);
            }
        }
        Ok(best)
    }
}

/// These bytes open a zip, as of `.xlsx` and `.ods`, or an old `.xls`.
fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0")
}

/// A date is never a name, so it is left out.
fn cell_text(cell: &Data) -> String {
    match cell {
        Data::DateTime(_) | Data::DateTimeIso(_) | Data::Error(_) => String::new(),
        other => other.to_string().trim().into(),
    }
}

fn without_empty_end(mut row: Vec<String>) -> Vec<String> {
    while row.pop_if(|cell| cell.is_empty()).is_some() {}
    row
}

/// Whether a cell holds this text. A spreadsheet keeps or drops our apostrophes, as it likes.
pub fn is_written(cell: &str, text: &str) -> bool {
    cell == text || cell == as_text(text)
}

/// A spreadsheet that writes decimal commas expects semicolons.
pub fn delimiter() -> u8 {
    if Texts::of_messages().lang == Lang::En { b',' } else { b';' }
}

pub fn writer(delimiter: u8, start: &str) -> csv::Writer<Vec<u8>> {
    let mut builder = csv::WriterBuilder::new();
    builder
        .delimiter(delimiter)
        .flexible(true)
        .terminator(csv::Terminator::CRLF)
        .from_writer(start.into())
}

/// Puts an apostrophe before whatever a spreadsheet would turn into a formula, a date or another
/// number. One in another locale would start a new cell after the other delimiter, so those
/// places count too.
pub fn as_text(name: &str) -> String {
    let cell = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        let is_numeric = part.contains(|c: char| c.is_ascii_digit())
            && !part.contains(|c: char| c.is_alphabetic() && !"eE".contains(c));
        let stays_the_same = part.parse().is_ok_and(|number: u32| number.to_string() == part);
        if is_formula || is_numeric && !stays_the_same {
            format!("'{part}")
        } else {
            part.to_string()
        }
    };
    name.replace(char::is_control, " ").split_inclusive([',', ';']).map(cell).collect()
}

#[test]
fn a_name_never_becomes_a_formula_a_date_or_a_number() {
    assert_eq!(
        ["=1+1", " @a", "a;-b", "\t+1", "Ли-Пак"].map(as_text),
        ["'=1+1", "' @a", "a;'-b", "' +1", "Ли-Пак"]
    );
    assert_eq!(
        ["7-1", "007", "1e5", "12", "7А"].map(as_text),
        ["'7-1", "'007", "'1e5", "12", "7А"]
    );
}
