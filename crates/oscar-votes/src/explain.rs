//! Writes the text for `--explain`. It lists the splits (the ways to cut the digits into five vote
//! counts that add up to the total), and says why there is or is not a winner.

use std::collections::HashSet;

use contest_io::cli::{Phrase, Say};

use crate::input::Answer;
use crate::split::Split;
use crate::tally::Outcome;

/// The listing has at most this many rows, so that it fits on a screen with the conclusion.
const MAX_ROWS: usize = 40;
const WIDTH: usize = 80;
/// A split that is shown vertically takes five rows for its counts, and one empty row.
const ROWS_PER_COLUMN: usize = 6;
/// A number with more digits than this is shortened to its first and last `END_DIGITS`.
const MAX_SHOWN_DIGITS: usize = 54;
const END_DIGITS: usize = 18;

const ONE_SPLIT: Phrase = Phrase::new("one-split", "One split adds up to {total}.");
const SPLITS: Phrase = Phrase::new("splits", "{count} splits add up to {total}.");
const STAR: Phrase = Phrase::new("star", "A star marks the most votes.");
const MORE: Phrase = Phrase::new("more", "... and {count} more");
const WINNER: Phrase =
    Phrase::new("winner", "Nominee {number} has strictly the most votes in every split, and wins.");
const TIE: Phrase = Phrase::new("tie", "First place is tied, so no winner can be named.");
const DISAGREEMENT: Phrase =
    Phrase::new("disagreement", "The splits disagree on who leads, so no winner can be named.");

impl Answer {
    /// The reason for the answer, as lines for a person to read. The wording
    /// may change. Needs the `cli` feature.
    ///
    /// It searches for every split again.
    ///
    /// ```
    /// let answer = oscar_votes::solve(&mut oscar_votes::Reader::new("81 2304432".as_bytes()))?;
    /// assert!(answer.explain().starts_with("2 splits"));
    /// # Ok::<(), oscar_votes::InputError>(())
    /// ```
    pub fn explain(&self) -> String {
        self.explain_with(&|phrase| phrase.to_string())
    }

    /// Like [`explain`](Answer::explain), in another language: `say` gives the words for each
    /// phrase.
    pub fn explain_with(&self, say: Say) -> String {
        let mut splits = self.tally().splits();
        splits.sort();
        let total = shorten(self.tally().total(), say);
        let opening = match splits.len() {
            1 => say(ONE_SPLIT.with("total", total)),
            count => say(SPLITS.with("count", count).with("total", total)),
        };
        let mut shown = choose(&splits, MAX_ROWS);
        let mut listing = table(&shown, say);
        if listing.lines().any(|line| line.chars().count() > WIDTH) {
            shown = choose(&splits, MAX_ROWS / ROWS_PER_COLUMN);
            listing = shown.iter().map(|split| column(split, say)).collect::<Vec<_>>().join("\n");
        }
        if shown.len() < splits.len() {
            listing += &format!("  {}\n", say(MORE.with("count", splits.len() - shown.len())));
        }
        let conclusion = match self.outcome() {
            Outcome::Winner(winner) => say(WINNER.with("number", winner)),
            Outcome::Tie => say(TIE),
            Outcome::Disagreement => say(DISAGREEMENT),
        };
        format!("{opening}\n{}\n\n{listing}\n{conclusion}\n", say(STAR))
    }
}

/// Picks at most `limit` splits to show. The first split with each set of leaders is preferred,
/// because those splits explain the outcome.
fn choose<'a>(splits: &[Split<'a>], limit: usize) -> Vec<Split<'a>> {
    let mut seen = HashSet::new();
    let (mut chosen, repeats): (Vec<Split>, Vec<Split>) =
        splits.iter().partition(|split| seen.insert(split.leader_bits()));
    chosen.extend(repeats);
    chosen.truncate(limit);
    chosen.sort();
    chosen
}

/// Shows each split as a row.
fn table(splits: &[Split], say: Say) -> String {
    let widest = |i: usize| splits.iter().map(|split| split.counts()[i].len()).max().unwrap_or(0);
    let widths = [0, 1, 2, 3, 4].map(widest);
    let mut table = String::new();
    for split in splits {
        for (i, (count, width)) in split.counts().iter().zip(widths).enumerate() {
            table += &format!(" {count:>width$}{}", star(split, i));
        }
        let leader = match split.leader() {
            Some(leader) => nominee(leader.number(), say),
            None => say(Phrase::new("a-tie", "a tie")),
        };
        table += &format!("  {leader}\n");
    }
    table
}

/// Shows one split with a row for each count, for counts too long to stand side by side.
fn column(split: &Split, say: Say) -> String {
    let row = |(i, count)| {
        format!(" {} {}: {}\n", star(split, i), nominee(i + 1, say), shorten(count, say))
    };
    split.counts().into_iter().enumerate().map(row).collect()
}

fn nominee(number: usize, say: Say) -> String {
    say(Phrase::new("nominee", "nominee {number}").with("number", number))
}

/// Returns `*` if the nominee at `index` has the most votes in `split`, alone or tied.
fn star(split: &Split, index: usize) -> char {
    if split.leader_bits() >> index & 1 == 1 {
        '*'
    } else {
        ' '
    }
}

fn shorten(number: &str, say: Say) -> String {
    match number.len() {
        0..=MAX_SHOWN_DIGITS => number.to_string(),
        length => format!(
            "{}...{} ({})",
            &number[..END_DIGITS],
            &number[length - END_DIGITS..],
            say(Phrase::new("digits", "{count} digits").with("count", length))
        ),
    }
}
