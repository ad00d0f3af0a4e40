//! Lets an output or an answer in an old encoding, or with a byte-order mark, earn what UTF-8 does.

use std::collections::HashSet;
use std::fs::File;

use anyhow::Result;
use contest_files::Data;
use contest_files::encoding::{self, Encoding};
use contest_problem::Test;
use contest_run::{Source, printed, scratch};

use crate::outcome::CheckerResult;

/// A longer output is compared only as it is.
const MAX_BYTES: u64 = 16 << 20;
/// Answers with fewer different letters could be in any encoding.
const MIN_LETTERS: usize = 3;
const TELLING_BYTES: u64 = 4096;

/// Turns the outputs and the answers of one problem into UTF-8.
pub struct Decoder {
    /// That of the answers which are not in UTF-8, if there are any.
    of_answers: Option<Encoding>,
    /// Whether some answers are not in UTF-8, and too short to tell what they are in.
    pub is_unsure: bool,
}

impl Decoder {
    /// A word or two tell too little, so the encoding is that of all the answers together.
    pub fn new(tests: &[&Test]) -> Result<Decoder> {
        let mut starts = Vec::new();
        for test in tests {
            starts.push(test.answer.first_bytes(TELLING_BYTES)?);
        }
        starts.retain(|start| !encoding::starts_as_utf8(start));
        let (text, found) = encoding::decode(&starts.join(&b'\n'));
        let letters: HashSet<char> =
            text.chars().filter(|letter| ('А'..='я').contains(letter)).collect();
        let is_cyrillic = letters.len() >= MIN_LETTERS;
        Ok(Decoder {
            of_answers: is_cyrillic.then_some(found),
            is_unsure: !is_cyrillic && !starts.is_empty(),
        })
    }

    /// Puts the answer into UTF-8, for reports and exports too.
    pub fn decode_answer(&self, test: &mut Test) -> Result<()> {
        if let Some(text) = self.answer_in_utf8(test)? {
            test.answer = text.into();
        }
        Ok(())
    }

    fn answer_in_utf8(&self, test: &Test) -> Result<Option<String>> {
        if self.of_answers.is_none() || test.answer.size() > MAX_BYTES {
            return Ok(None);
        }
        Ok(in_utf8(&test.answer.bytes()?, self.of_answers))
    }

    /// There is nothing if it is plain UTF-8 already. A program in C or Pascal prints its strings in the
    /// encoding of its source.
    pub fn decode_output(&self, output: &[u8], source: Option<&Source>) -> Option<String> {
        let of_source = source.map(|source| source.encoding).filter(|own| own.is_single_byte());
        in_utf8(output, of_source.or(self.of_answers))
    }

    /// What `rule` says of the output as it is, unless it says no worse of both texts in UTF-8. They are
    /// tried as they are first, because a checker may itself be in an old encoding.
    pub fn better_ruling(
        &self,
        test: &Test,
        output: &File,
        source: Option<&Source>,
        rule: impl Fn(&Test, &File) -> Result<CheckerResult>,
    ) -> Result<CheckerResult> {
        let as_it_is = rule(test, output);
        let is_too_long = output.metadata()?.len().max(test.answer.size()) > MAX_BYTES;
        if is_too_long || as_it_is.as_ref().is_ok_and(|ruling| ruling.worth.is_right()) {
            return as_it_is;
        }
        let answer = self.answer_in_utf8(test)?;
        let printed = self.decode_output(&printed::bytes(output, MAX_BYTES)?, source);
        if answer.is_none() && printed.is_none() {
            return as_it_is;
        }
        let test = test.with(test.input.clone(), answer.map_or(test.answer.clone(), Data::from));
        let decoded = match printed {
            Some(text) => rule(&test, &scratch::file_with(&text.into())?),
            None => rule(&test, output),
        };
        match (as_it_is, decoded) {
            (Ok(first), Ok(second)) if first.worth > second.worth => Ok(first),
            (_, Ok(second)) => Ok(second),
            (first, Err(_)) => first,
        }
    }
}

/// There is nothing if the bytes are plain UTF-8 already.
fn in_utf8(bytes: &[u8], known: Option<Encoding>) -> Option<String> {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.strip_prefix('\u{feff}').map(String::from);
    }
    Some(known.map_or_else(|| encoding::decode(bytes).0, |known| known.decode(bytes).0.into()))
}
