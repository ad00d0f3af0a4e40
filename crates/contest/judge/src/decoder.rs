//! Converts outputs and answers to UTF-8, so that a right output is not rejected merely because it
//! or the answer has a legacy encoding (such as Windows-1251) or a byte-order mark.

use std::collections::HashSet;
use std::fs::File;

use anyhow::Result;
use contest_files::Data;
use contest_files::encoding::{self, Encoding};
use contest_problem::Test;
use contest_run::{Source, printed, scratch};

use crate::compare::BYTE_ORDER_MARK;
use crate::outcome::CheckerResult;

/// A longer output or answer is never decoded.
const MAX_DECODED_BYTES: u64 = 16 << 20;
/// The guessed encoding is trusted only if the answers hold at least this many distinct Cyrillic
/// letters.
const MIN_LETTERS: usize = 3;
/// How much of each answer is read to guess the encoding.
const SAMPLE_BYTES: u64 = 4096;

/// Turns the outputs and the answers of one problem into UTF-8.
pub struct Decoder {
    /// The encoding of the answers that are not in UTF-8, if there are any and it is known.
    answer_encoding: Option<Encoding>,
    /// Whether some answers are not in UTF-8, and hold too little text to identify their encoding.
    pub(crate) is_unsure: bool,
}

impl Decoder {
    /// Guesses the encoding of the answers of `tests`. All the answers are used together, because
    /// one answer is often too short for a guess.
    pub(crate) fn new(tests: &[&Test]) -> Result<Decoder> {
        let mut samples = Vec::new();
        for test in tests {
            let sample = test.answer.first_bytes(SAMPLE_BYTES)?;
            if !encoding::starts_as_utf8(&sample) {
                samples.push(sample);
            }
        }
        let (text, guessed_encoding) = encoding::decode(&samples.join(&b'\n'));
        let cyrillic_letters: HashSet<char> =
            text.chars().filter(|letter| ('А'..='я').contains(letter)).collect();
        if cyrillic_letters.len() >= MIN_LETTERS {
            Ok(Decoder { answer_encoding: Some(guessed_encoding), is_unsure: false })
        } else {
            Ok(Decoder { answer_encoding: None, is_unsure: !samples.is_empty() })
        }
    }

    /// Replaces the test's answer with its UTF-8 form, which reports and exports then use too.
    pub(crate) fn decode_answer(&self, test: &mut Test) -> Result<()> {
        if let Some(text) = self.answer_in_utf8(test)? {
            test.answer = text.into();
        }
        Ok(())
    }

    /// The answer converted to UTF-8. Returns `None` if it needs no conversion, is too long, or has
    /// an unknown encoding.
    fn answer_in_utf8(&self, test: &Test) -> Result<Option<String>> {
        if self.answer_encoding.is_none() || test.answer.size() > MAX_DECODED_BYTES {
            return Ok(None);
        }
        Ok(to_utf8(&test.answer.bytes()?, self.answer_encoding))
    }

    /// Converts `output` to UTF-8, or returns `None` if it needs no conversion. `source` is the
    /// source of the program that printed it.
    pub(crate) fn decode_output(&self, output: &[u8], source: Option<&Source>) -> Option<String> {
        let likely_encoding = match source {
            // A program in C or Pascal prints its strings in the encoding of its source.
            Some(source) if source.encoding.is_single_byte() => Some(source.encoding),
            _ => self.answer_encoding,
        };
        to_utf8(output, likely_encoding)
    }

    /// Calls `check` on the raw output. Unless that is fully right, calls `check` again with the
    /// output and the answer converted to UTF-8. Returns the better result, or the second on a tie.
    /// The raw bytes are tried first because a checker may expect the legacy encoding.
    pub(crate) fn best_result(
        &self,
        test: &Test,
        output: &File,
        source: Option<&Source>,
        check: impl Fn(&Test, &File) -> Result<CheckerResult>,
    ) -> Result<CheckerResult> {
        let raw_result = check(test, output);
        let is_too_long = output.metadata()?.len().max(test.answer.size()) > MAX_DECODED_BYTES;
        if is_too_long || raw_result.as_ref().is_ok_and(|result| result.credit.is_right()) {
            return raw_result;
        }
        let decoded_answer = self.answer_in_utf8(test)?;
        let decoded_output =
            self.decode_output(&printed::bytes(output, MAX_DECODED_BYTES)?, source);
        if decoded_answer.is_none() && decoded_output.is_none() {
            return raw_result;
        }
        let answer = decoded_answer.map_or(test.answer.clone(), Data::from);
        let decoded_test = test.with(test.input.clone(), answer);
        let decoded_result = match decoded_output {
            Some(text) => check(&decoded_test, &scratch::file_with(&text.into())?),
            None => check(&decoded_test, output),
        };
        match (raw_result, decoded_result) {
            (Ok(raw), Ok(decoded)) if raw.credit > decoded.credit => Ok(raw),
            (_, Ok(decoded)) => Ok(decoded),
            (raw_result, Err(_)) => raw_result,
        }
    }
}

/// Converts `bytes` from `likely_encoding`, or from a guessed encoding if that is `None`. Valid
/// UTF-8 only loses its byte-order mark, and gives `None` if it has no such mark.
fn to_utf8(bytes: &[u8], likely_encoding: Option<Encoding>) -> Option<String> {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.strip_prefix(BYTE_ORDER_MARK).map(String::from);
    }
    match likely_encoding {
        Some(encoding) => Some(encoding.decode(bytes).0.into()),
        None => Some(encoding::decode(bytes).0),
    }
}
