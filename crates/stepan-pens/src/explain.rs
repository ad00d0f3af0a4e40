use contest_io::texts::{self, Say};

use crate::input::{Answer, SHORT_RUN};
use crate::pens::Weekday;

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
        self.explain_in(&texts::plain(include_str!("../statement/en.ftl")))
    }

    pub(crate) fn explain_in(&self, say: Say) -> String {
        let empty = self.first_empty();
        let day = empty.day_number();
        let values = [
            ("pen", empty.pen_number().to_string()),
            ("day", day.to_string()),
            ("weekday", name(empty.weekday(), say)),
        ];
        let table = if day <= u128::from(SHORT_RUN) {
            self.day_by_day(say)
        } else {
            self.contender_table(say)
        };
        format!(
            "{}\n{}\n{table}",
            say("explain-first", &values),
            never_dry(self.contenders.pens, say)
        )
    }

    fn day_by_day(&self, say: Say) -> String {
        let mut inks = self.first_inks;
        let mut rows = vec![headings(["day", "weekday", "pen", "ink"], say)];
        for day in 1..=self.first_empty().day_number() {
            let weekday = Weekday::of(day - 1);
            let index = ((day - 1) % u128::from(self.contenders.pens)) as usize;
            let ink = inks[index];
            inks[index] -= u64::from(weekday != Weekday::Sunday);
            let change = match inks[index] {
                left if left == ink => format!("{ink}, {}", say("explain-none-used", &[])),
                0 => format!("{ink} -> 0, {}", say("explain-empty", &[])),
                left => format!("{ink} -> {left}"),
            };
            rows.push([day.to_string(), name(weekday, say), (index + 1).to_string(), change]);
        }
        table(&rows, [true, false, true])
    }

    fn contender_table(&self, say: Say) -> String {
        let mut pens: Vec<_> = self.contenders.last_days().collect();
        pens.sort();
        let mut rows = vec![headings(["pen", "ink", "dry-on-day", "weekday"], say)];
        for (pen, ink) in pens {
            let (number, day) = (pen.pen_number().to_string(), pen.day_number().to_string());
            rows.push([number, ink.to_string(), day, name(pen.weekday(), say)]);
        }
        let reason = if self.contenders.pens > 7 {
            say("explain-classes", &[]) + "\n\n"
        } else {
            String::new()
        };
        reason + &table(&rows, [true; 3])
    }
}

fn name(weekday: Weekday, say: Say) -> String {
    say(&format!("explain-{weekday}"), &[])
}

fn headings(columns: [&str; 4], say: Say) -> [String; 4] {
    columns.map(|column| say(&format!("explain-column-{column}"), &[]))
}

/// Numbers go to the right of their column. The last column needs no width.
fn table(rows: &[[String; 4]], holds_numbers: [bool; 3]) -> String {
    let widths =
        [0, 1, 2].map(|i| rows.iter().map(|row| row[i].chars().count()).max().unwrap_or(0));
    let mut table = String::new();
    for row in rows {
        for ((cell, width), is_number) in row.iter().zip(widths).zip(holds_numbers) {
            table +=
                &if is_number { format!("{cell:>width$}  ") } else { format!("{cell:<width$}  ") };
        }
        table += &format!("{}\n", row[3]);
    }
    table
}

fn never_dry(pens: u64, say: Say) -> String {
    let list = match pens {
        _ if pens % 7 != 0 => return String::new(),
        7 => return say("explain-one-never-dry", &[]) + "\n",
        14 => format!("7 {} 14", say("explain-and", &[])),
        21 => format!("7, 14 {} 21", say("explain-and", &[])),
        _ => format!("7, 14, ..., {pens}"),
    };
    say("explain-never-dry", &[("pens", list)]) + "\n"
}
