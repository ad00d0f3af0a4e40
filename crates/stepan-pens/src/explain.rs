//! Writes the text for `--explain`: which pen runs dry first, and a table that shows why.
//!
//! Pens whose numbers differ by a multiple of 7 form a class. A contender is the first pen with the
//! least ink in its class, and only a contender can run dry first.

use contest_io::cli::{Phrase, Say};

use crate::input::{Answer, SHORT_RUN};
use crate::pens::Weekday;

const DAY: Phrase = Phrase::new("column-day", "day");
const WEEKDAY: Phrase = Phrase::new("column-weekday", "weekday");
const PEN: Phrase = Phrase::new("column-pen", "pen");
const INK: Phrase = Phrase::new("column-ink", "ink");
const DRY_ON_DAY: Phrase = Phrase::new("column-dry-on-day", "dry on day");
const CLASSES: Phrase = Phrase::new(
    "classes",
    "Pens 7 apart get the same weekdays, so of each such class only the first\n\
     with the least ink can be the answer:",
);
const ONE_NEVER_DRY: Phrase =
    Phrase::new("one-never-dry", "Pen 7 only ever gets Sundays, so it never runs dry.");
const NEVER_DRY: Phrase =
    Phrase::new("never-dry", "Pens {pens} only ever get Sundays, so they never run dry.");

impl Answer {
    /// The reason for the answer, as lines for a person to read. The wording
    /// may change. Needs the `cli` feature.
    ///
    /// ```
    /// let answer = stepan_pens::solve(&mut stepan_pens::Reader::new("3 3 3 3".as_bytes()))?;
    /// assert!(answer.explain().contains("day 8"));
    /// # Ok::<(), stepan_pens::InputError>(())
    /// ```
    pub fn explain(&self) -> String {
        self.explain_with(&|phrase| phrase.to_string())
    }

    /// Like [`explain`](Answer::explain), in another language: `say` gives the words for each
    /// phrase.
    pub fn explain_with(&self, say: Say) -> String {
        let empty = self.first_empty();
        let day = empty.day_number();
        let opening = Phrase::new("first", "Pen {pen} runs dry first, on day {day}, a {weekday}.")
            .with("pen", empty.pen_number())
            .with("day", day)
            .with("weekday", weekday_name(empty.weekday(), say));
        let table = if day <= u128::from(SHORT_RUN) {
            self.day_by_day(say)
        } else {
            self.contender_table(say)
        };
        format!("{}\n{}\n{table}", say(opening), never_dry(self.contenders.pens, say))
    }

    /// Simulates the days until the first pen runs dry, and returns a table with a row for each
    /// day.
    fn day_by_day(&self, say: Say) -> String {
        let mut inks = self.first_inks;
        let mut rows = vec![[DAY, WEEKDAY, PEN, INK].map(say)];
        for day in 1..=self.first_empty().day_number() {
            let weekday = Weekday::of(day - 1);
            let index = ((day - 1) % u128::from(self.contenders.pens)) as usize;
            let ink = inks[index];
            if weekday != Weekday::Sunday {
                inks[index] -= 1;
            }
            let change = match inks[index] {
                left if left == ink => {
                    format!("{ink}, {}", say(Phrase::new("none-used", "none used")))
                }
                0 => format!("{ink} -> 0, {}", say(Phrase::new("empty", "empty"))),
                left => format!("{ink} -> {left}"),
            };
            rows.push([
                day.to_string(),
                weekday_name(weekday, say),
                (index + 1).to_string(),
                change,
            ]);
        }
        table(&rows, [Align::Right, Align::Left, Align::Right])
    }

    /// Returns a table of the day on which each contender runs dry, earliest first.
    fn contender_table(&self, say: Say) -> String {
        let mut pens: Vec<_> = self.contenders.last_days().collect();
        pens.sort();
        let mut rows = vec![[PEN, INK, DRY_ON_DAY, WEEKDAY].map(say)];
        for (pen, ink) in pens {
            let number = pen.pen_number().to_string();
            let day = pen.day_number().to_string();
            rows.push([number, ink.to_string(), day, weekday_name(pen.weekday(), say)]);
        }
        let reason = if self.contenders.pens > 7 { say(CLASSES) + "\n\n" } else { String::new() };
        reason + &table(&rows, [Align::Right; 3])
    }
}

fn weekday_name(weekday: Weekday, say: Say) -> String {
    say(Phrase::new(weekday.name(), weekday.name()))
}

#[derive(Clone, Copy)]
enum Align {
    Left,
    Right,
}

/// Pads the first three columns to a common width. The last column needs no padding.
fn table(rows: &[[String; 4]], alignments: [Align; 3]) -> String {
    let widths =
        [0, 1, 2].map(|i| rows.iter().map(|row| row[i].chars().count()).max().unwrap_or(0));
    let mut table = String::new();
    for row in rows {
        for (column, cell) in row[..3].iter().enumerate() {
            let width = widths[column];
            table += &match alignments[column] {
                Align::Left => format!("{cell:<width$}  "),
                Align::Right => format!("{cell:>width$}  "),
            };
        }
        table += &format!("{}\n", row[3]);
    }
    table
}

/// A line on the pens that only ever get Sundays. It is empty if there are no such pens.
fn never_dry(pens: u64, say: Say) -> String {
    if pens % 7 != 0 {
        return String::new();
    }
    let list = match pens {
        7 => return say(ONE_NEVER_DRY) + "\n",
        14 => format!("7 {} 14", say(Phrase::new("and", "and"))),
        21 => format!("7, 14 {} 21", say(Phrase::new("and", "and"))),
        _ => format!("7, 14, ..., {pens}"),
    };
    say(NEVER_DRY.with("pens", list)) + "\n"
}
