use std::collections::HashSet;

use crate::input::Answer;
use crate::split::Split;
use crate::tally::Outcome;

/// The most rows of splits, so that the conclusion stays in sight of them.
const MAX_ROWS: usize = 40;
const WIDTH: usize = 80;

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
        let mut splits = self.tally().splits();
        splits.sort();
        let total = shorten(self.tally().total());
        let opening = match splits.len() {
            1 => format!("One split adds up to {total}."),
            count => format!("{count} splits add up to {total}."),
        };
        let mut shown = choose(&splits, MAX_ROWS);
        let mut listing = table(&shown);
        if listing.lines().any(|line| line.len() > WIDTH) {
            shown = choose(&splits, MAX_ROWS / 6);
            listing = shown.iter().map(column).collect::<Vec<_>>().join("\n");
        }
        if shown.len() < splits.len() {
            listing += &format!("  ... and {} more\n", splits.len() - shown.len());
        }
        let conclusion = match self.outcome() {
            Outcome::Winner(nominee) => {
                format!("Nominee {nominee} has strictly the most votes in every split, and wins.")
            }
            Outcome::Tie => "First place is tied, so no winner can be named.".to_string(),
            Outcome::Disagreement => {
                "The splits disagree on who leads, so no winner can be named.".to_string()
            }
        };
        format!("{opening}\nA star marks the most votes.\n\n{listing}\n{conclusion}\n")
    }
}

/// At most `limit` splits. Those with new leaders go first: they are the reason.
fn choose<'a>(splits: &[Split<'a>], limit: usize) -> Vec<Split<'a>> {
    let mut seen = HashSet::new();
    let (mut chosen, repeats): (Vec<Split>, Vec<Split>) =
        splits.iter().partition(|split| seen.insert(split.leader_bits()));
    chosen.extend(repeats);
    chosen.truncate(limit);
    chosen.sort();
    chosen
}

/// One split a row.
fn table(splits: &[Split]) -> String {
    let widest = |i: usize| splits.iter().map(|split| split.counts()[i].len()).max().unwrap_or(0);
    let widths = [0, 1, 2, 3, 4].map(widest);
    let mut table = String::new();
    for split in splits {
        for (i, (count, width)) in split.counts().iter().zip(widths).enumerate() {
            table += &format!(" {count:>width$}{}", star(split, i));
        }
        table += &split.leader().map_or("  a tie\n".to_string(), |n| format!("  nominee {n}\n"));
    }
    table
}

/// One count a row, for counts too long to stand side by side.
fn column(split: &Split) -> String {
    let row = |(i, count)| format!(" {} nominee {}: {}\n", star(split, i), i + 1, shorten(count));
    split.counts().into_iter().enumerate().map(row).collect()
}

fn star(split: &Split, index: usize) -> char {
    if split.leader_bits() >> index & 1 == 1 {
        '*'
    } else {
        ' '
    }
}

fn shorten(number: &str) -> String {
    match number.len() {
        0..=54 => number.to_string(),
        length => format!("{}...{} ({length} digits)", &number[..18], &number[length - 18..]),
    }
}
