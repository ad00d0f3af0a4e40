//! The class list: a pupil a row, and then any other names that they go by.

use std::collections::HashMap;

use anyhow::{Result, bail, ensure};
use contest_problem::tr;

use crate::words::name_words;

const HEADINGS: [&str; 9] =
    ["name", "pupil", "student", "фио", "имя", "ученик", "фамилия имя", "аты-жөні", "оқушы"];

#[derive(Default)]
pub struct Roster {
    pub names: Vec<String>,
    by_key: HashMap<Vec<String>, usize>,
}

/// Letter case, separators, the order of the words and the dots over ё do not count.
fn key(name: &str) -> Vec<String> {
    let mut words = name_words(&name.replace('ё', "е").replace('Ё', "Е"));
    words.sort();
    words
}

impl Roster {
    pub fn parse(text: &str) -> Result<Roster> {
        // A spreadsheet saves with the first of these that its locale uses.
        let delimiter =
            b";\t".iter().copied().find(|&byte| text.contains(char::from(byte))).unwrap_or(b',');
        let mut reader = csv::ReaderBuilder::new();
        reader.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
        let mut roster = Roster::default();
        for row in reader.from_reader(text.as_bytes()).records() {
            let row = row?;
            let names: Vec<&str> = row.iter().filter(|name| !key(name).is_empty()).collect();
            let Some(&own) = names.first().filter(|own| !HEADINGS.contains(&&*own.to_lowercase()))
            else {
                continue;
            };
            for name in names {
                if roster
                    .by_key
                    .insert(key(name), roster.names.len())
                    .is_some_and(|row| row < roster.names.len())
                {
                    bail!(tr!("pupil-twice", name = name));
                }
            }
            roster.names.push(own.into());
        }
        ensure!(!roster.names.is_empty(), tr!("no-pupils"));
        Ok(roster)
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.by_key.get(&key(name)).copied()
    }
}
