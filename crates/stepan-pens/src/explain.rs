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
        let empty = self.first_empty();
        let (pen, day, weekday) = (empty.pen_number(), empty.day_number(), empty.weekday());
        let table =
            if day <= u128::from(SHORT_RUN) { self.day_by_day() } else { self.contender_table() };
        let never_dry = never_dry(self.contenders.pens);
        format!("Pen {pen} runs dry first, on day {day}, a {weekday}.\n{never_dry}\n{table}")
    }

    fn day_by_day(&self) -> String {
        let last_day = self.first_empty().day_number();
        let mut inks = self.first_inks;
        let mut table = "day  weekday    pen  ink\n".to_string();
        for day in 1..=last_day {
            let weekday = Weekday::of(day - 1);
            let index = ((day - 1) % u128::from(self.contenders.pens)) as usize;
            let ink = inks[index];
            let change = if weekday == Weekday::Sunday {
                format!("{ink}, none used")
            } else {
                inks[index] -= 1;
                format!("{ink} -> {}{}", ink - 1, if ink == 1 { ", empty" } else { "" })
            };
            table += &format!("{day:>3}  {weekday:<9}  {:>3}  {change}\n", index + 1);
        }
        table
    }

    fn contender_table(&self) -> String {
        let mut pens: Vec<_> = self.contenders.last_days().collect();
        pens.sort_by_key(|(pen, _)| pen.day_number());
        let mut rows = vec![["pen", "ink", "dry on day", "weekday"].map(String::from)];
        for (pen, ink) in pens {
            let (number, day) = (pen.pen_number().to_string(), pen.day_number().to_string());
            rows.push([number, ink.to_string(), day, pen.weekday().to_string()]);
        }
        let [w0, w1, w2] = [0, 1, 2].map(|i| rows.iter().map(|r| r[i].len()).max().unwrap_or(0));
        let mut table = String::new();
        if self.contenders.pens > 7 {
            table += "Pens 7 apart get the same weekdays, so of each such class only the first\n";
            table += "with the least ink can be the answer:\n\n";
        }
        for [pen, ink, day, weekday] in rows {
            table += &format!("{pen:>w0$}  {ink:>w1$}  {day:>w2$}  {weekday}\n");
        }
        table
    }
}

fn never_dry(pens: u64) -> String {
    let list = match pens {
        _ if pens % 7 != 0 => return String::new(),
        7 => return "Pen 7 only ever gets Sundays, so it never runs dry.\n".to_string(),
        14 => "7 and 14".to_string(),
        21 => "7, 14 and 21".to_string(),
        _ => format!("7, 14, ..., {pens}"),
    };
    format!("Pens {list} only ever get Sundays, so they never run dry.\n")
}
