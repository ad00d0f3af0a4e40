//! Appends rows to `decisions.csv`, the file in which we ask the coach questions and the coach
//! answers. A new row is either a question, or a suggested answer that the coach has accepted.
//!
//! Text goes through `as_text`, so that a spreadsheet does not take it for a formula or a date.

use anyhow::Result;
use contest_files::encoding;

use super::row::{DecisionRow, Decisions, OUR_COMMENT_PREFIX, SUGGESTION_PREFIX, checksums_cell};
use crate::questions::{Question, SuggestedCells};
use crate::sheet::{self, BYTE_ORDER_MARK, Sheet, as_text, cell_holds};

impl Decisions {
    /// Returns the `questions` that are already in the file with the same suggestion, so the coach
    /// has had a chance to read that suggestion.
    pub fn already_suggested<'a>(&self, questions: &'a [Question]) -> Vec<&'a Question> {
        questions
            .iter()
            .filter(|question| question.has_suggestion() && self.has_asked(question))
            .collect()
    }

    /// Returns the new content of the file: its `old` bytes, and a row for each question that is
    /// not there yet. Returns `None` if the file needs no change.
    pub fn with_questions(&self, old: &[u8], questions: &[Question]) -> Result<Option<Vec<u8>>> {
        let mut rows = Vec::new();
        for question in questions.iter().filter(|question| !self.has_asked(question)) {
            rows.push(question_row(question));
        }
        if rows.is_empty() && !old.is_empty() { Ok(None) } else { append(old, rows).map(Some) }
    }

    /// Returns the new content of the file: its `old` bytes, and a row that answers each `accepted`
    /// question as we suggested.
    pub fn with_answers(old: &[u8], accepted: &[&Question]) -> Result<Vec<u8>> {
        append(old, accepted.iter().map(|question| answer_row(question)).collect())
    }

    /// Whether an unanswered row asks about the same versions of the same files, with the same
    /// suggestion.
    fn has_asked(&self, question: &Question) -> bool {
        let suggestion = suggestion_cell(question);
        let asks_the_same = |row: &DecisionRow| {
            !row.is_answered()
                && row.versions == question.versions
                && cell_holds(&row.suggestion, &suggestion)
        };
        self.rows.iter().any(asks_the_same)
    }
}

fn suggestion_cell(question: &Question) -> String {
    if question.has_suggestion() {
        format!("{SUGGESTION_PREFIX}{}", question.suggestion())
    } else {
        String::new()
    }
}

/// Returns the cells of a question: file, pupil, problem, points, comment, suggestion and
/// checksums. The checksums later show whether the files or the suggestion have changed.
fn question_row(question: &Question) -> Vec<String> {
    let comment = as_text(&format!("{OUR_COMMENT_PREFIX}{}", question.text));
    let suggestion = as_text(&suggestion_cell(question));
    let checksums = checksums_cell(&question.versions, &suggestion);
    // The cells of the pupil, the problem and the points are left for the coach.
    let blank = String::new;
    vec![as_text(&question.file), blank(), blank(), blank(), comment, suggestion, checksums]
}

fn answer_row(question: &Question) -> Vec<String> {
    let SuggestedCells { pupil, problem, points } = &question.suggested;
    let comment = format!("{OUR_COMMENT_PREFIX}{}", tr!("suggestion-accepted"));
    let suggestion = String::new();
    let checksums = checksums_cell(&question.versions, &suggestion);
    vec![
        as_text(&question.file),
        as_text(pupil),
        as_text(problem),
        points.clone(),
        comment,
        suggestion,
        checksums,
    ]
}

/// Appends `rows` to the `old` bytes, in the same delimiter and encoding. If that encoding cannot
/// represent the new rows, converts the whole file to UTF-8.
fn append(old: &[u8], rows: Vec<Vec<String>>) -> Result<Vec<u8>> {
    let sheet = Sheet::from_csv(old)?;
    let (text, old_encoding) = encoding::decode(old);
    let delimiter =
        if sheet.rows.is_empty() { sheet::default_delimiter() } else { sheet.delimiter };
    let line_end = if text.is_empty() || text.ends_with('\n') { "" } else { "\r\n" };
    let mut table = sheet::writer(delimiter, line_end);
    if sheet.rows.is_empty() {
        table.write_record(tr!("decisions-headings").split(", "))?;
    }
    for row in rows {
        table.write_record(row)?;
    }
    let added = String::from_utf8(table.into_inner()?)?;
    let (bytes, used_encoding, has_lost_letters) = old_encoding.encode(&added);
    if used_encoding == old_encoding && !has_lost_letters && !old.is_empty() {
        Ok([old, &bytes].concat())
    } else {
        Ok(format!("{BYTE_ORDER_MARK}{text}{added}").into())
    }
}

#[test]
fn a_question_is_found_again_whatever_its_cells_hold() {
    for text in ["0", "2,5", "=Ким", "Ли; -A", "7-1", "Ким \"Дина\""] {
        let questions = [Question {
            file: text.into(),
            text: "Whose?".into(),
            files: Vec::new(),
            versions: vec![crate::file::FileVersion { path: 1, content: 2 }],
            suggested: SuggestedCells { pupil: text.into(), ..SuggestedCells::default() },
        }];
        let bytes = Decisions::default().with_questions(b"", &questions).unwrap().unwrap();
        let decisions = Decisions::parse("", &bytes).unwrap();
        assert_eq!(decisions.already_suggested(&questions).len(), 1, "{text}");
    }
}
