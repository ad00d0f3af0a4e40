//! Adds rows to `decisions.csv`: new questions, and the suggestions that the coach has accepted.

use anyhow::Result;
use contest_files::encoding;

use super::row::{Decisions, OUR_COMMENT, Row, SUGGESTION, seal_of, versions_cell};
use crate::questions::Question;
use crate::sheet::{self, Sheet, as_text, is_written};

impl Decisions {
    /// The `questions` whose present suggestion the coach has had the chance to read here.
    pub fn already_suggested<'a>(&self, questions: &'a [Question]) -> Vec<&'a Question> {
        questions
            .iter()
            .filter(|question| question.has_suggestion() && self.has_asked(question))
            .collect()
    }

    /// The file's bytes with a row for each question that has none yet. There are none if all have.
    pub fn with_questions(&self, old: &[u8], questions: &[Question]) -> Result<Option<Vec<u8>>> {
        let mut rows = Vec::new();
        for question in questions.iter().filter(|question| !self.has_asked(question)) {
            let comment = format!("{OUR_COMMENT}{}", question.text);
            let cells = [&*question.file, "", "", "", &comment, &suggestion_cell(question)];
            rows.push(row(cells.map(as_text), question));
        }
        if rows.is_empty() && !old.is_empty() { Ok(None) } else { append(old, rows).map(Some) }
    }

    /// The file's bytes with each of these questions' suggestions as an answer.
    pub fn with_answers(old: &[u8], accepted: &[&Question]) -> Result<Vec<u8>> {
        let comment = format!("{OUR_COMMENT}{}", tr!("suggestion-accepted"));
        let mut rows = Vec::new();
        for question in accepted {
            let [pupil, problem, points] = &question.suggested;
            let cells = [
                as_text(&question.file),
                as_text(pupil),
                as_text(problem),
                points.clone(),
                comment.clone(),
                String::new(),
            ];
            rows.push(row(cells, question));
        }
        append(old, rows)
    }

    fn has_asked(&self, question: &Question) -> bool {
        let suggestion = suggestion_cell(question);
        let is_it = |row: &Row| {
            !row.is_answered()
                && row.versions == question.versions
                && is_written(&row.suggestion, &suggestion)
        };
        self.rows.iter().any(is_it)
    }
}

fn suggestion_cell(question: &Question) -> String {
    if question.has_suggestion() {
        format!("{SUGGESTION}{}", question.suggestion())
    } else {
        String::new()
    }
}

fn row(cells: [String; 6], question: &Question) -> Vec<String> {
    let checksums = format!("{} ~{}", versions_cell(&question.versions), seal_of(&cells[5]));
    cells.into_iter().chain([checksums]).collect()
}

/// The old bytes stay as they are, unless their encoding lacks a letter: then all becomes UTF-8.
fn append(old: &[u8], rows: Vec<Vec<String>>) -> Result<Vec<u8>> {
    let sheet = Sheet::from_csv(old)?;
    let (text, old_encoding) = encoding::decode(old);
    let delimiter = if sheet.rows.is_empty() { sheet::delimiter() } else { sheet.delimiter };
    let line_end = if text.is_empty() || text.ends_with('\n') { "" } else { "\r\n" };
    let mut table = sheet::writer(delimiter, line_end);
    if sheet.rows.is_empty() {
        table.write_record(tr!("decisions-headings").split(", "))?;
    }
    for row in rows {
        table.write_record(row)?;
    }
    let added = String::from_utf8(table.into_inner()?)?;
    let (bytes, used, has_lost_letters) = old_encoding.encode(&added);
    if used == old_encoding && !has_lost_letters && !old.is_empty() {
        Ok([old, &bytes].concat())
    } else {
        Ok(format!("\u{feff}{text}{added}").into())
    }
}

#[test]
fn a_question_is_found_again_whatever_its_cells_hold() {
    for text in ["0", "2,5", "=Ким", "Ли; -A", "7-1", "Ким \"Дина\""] {
        let questions = [Question {
            file: text.into(),
            text: "Whose?".into(),
            files: Vec::new(),
            versions: vec![crate::file::Version { path: 1, content: 2 }],
            suggested: [text.into(), String::new(), String::new()],
        }];
        let bytes = Decisions::default().with_questions(b"", &questions).unwrap().unwrap();
        let decisions = Decisions::parse("", &bytes).unwrap();
        assert_eq!(decisions.already_suggested(&questions).len(), 1, "{text}");
    }
}
