//! Lets an output or an answer in an old encoding, or with a byte-order mark, earn what UTF-8 does.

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
/// Answers with fewer different Cyrillic letters could be in any encoding.
const MIN_LETTERS: usize = 3;
/// How much of each answer is read to guess the encoding.
const SAMPLE_BYTES: u64 = 4096;

/// Turns the outputs and the answers of one problem into UTF-8.
pub struct Decoder {
    /// The encoding of the answers that are not in UTF-8, if there are any and it is known.
    answer_encoding: Option<Encoding>,
    /// Whether some answers are not in UTF-8, and too short to tell what they are in.
    pub(crate) is_unsure: bool,
}

impl Decoder {
    /// A word or two tell too little, so the encoding is guessed from all the answers together.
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

    /// Puts the test's answer into UTF-8, for reports and exports too.
    pub(crate) fn decode_answer(&self, test: &mut Test) -> Result<()> {
        if let Some(text) = self.answer_in_utf8(test)? {
            test.answer = text.into();
        }
        Ok(())
    }

    /// Returns `None` if the answer is to stay as it is.
    fn answer_in_utf8(&self, test: &Test) -> Result<Option<String>> {
        if self.answer_encoding.is_none() || test.answer.size() > MAX_DECODED_BYTES {
            return Ok(None);
        }
        Ok(to_utf8(&test.answer.bytes()?, self.answer_encoding))
    }

    /// Returns `None` if the output is plain UTF-8 already.
    pub(crate) fn decode_output(&self, output: &[u8], source: Option<&Source>) -> Option<String> {
        let likely_encoding = match source {
            // A program in C or Pascal prints its strings in the encoding of its source.
            Some(source) if source.encoding.is_single_byte() => Some(source.encoding),
            _ => self.answer_encoding,
        };
        to_utf8(output, likely_encoding)
    }

    /// Checks the output as it is and, unless that is right, again with the output and the answer in
    /// UTF-8. Returns the better result, or the second on a tie. The raw bytes come first because a
    /// checker may itself be in an old encoding.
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

/// Returns `None` if the bytes are UTF-8 with no byte-order mark. With no `likely_encoding`, the
/// encoding is guessed.
fn to_utf8(bytes: &[u8], likely_encoding: Option<Encoding>) -> Option<String> {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.strip_prefix(BYTE_ORDER_MARK).map(String::from);
    }
    match likely_encoding {
        Some(encoding) => Some(encoding.decode(bytes).0.into()),
        None => Some(encoding::decode(bytes).0),
    }
}
