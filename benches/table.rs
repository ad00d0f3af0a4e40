//! Formats the times and ratios of the races as tables.

/// The contender that the others are compared with.
const OURS: &str = "ours";

/// The contenders on one input, with the nanoseconds that each takes.
#[derive(Default)]
pub struct RaceResult {
    /// The name of the table that shows this result.
    pub group: String,
    /// The name of the input, which labels the result's row.
    pub input: String,
    /// Each contender's name and time.
    pub times: Vec<(&'static str, f64)>,
}

impl RaceResult {
    /// The contender's time, or `None` if the filter left the contender out.
    pub fn time(&self, contender: &str) -> Option<f64> {
        self.times.iter().find(|(name, _)| *name == contender).map(|(_, time)| *time)
    }

    /// A rival's time divided by ours.
    fn ratio(&self, rival: &str) -> Option<f64> {
        if rival == OURS { None } else { Some(self.time(rival)? / self.time(OURS)?) }
    }
}

/// A table for each group of results.
pub fn render(results: &[RaceResult]) -> String {
    let mut text = String::from(
        "\nA time is that of the quickest sample. A ratio is the rival's time divided by ours.\n",
    );
    for group in distinct(results.iter().map(|result| result.group.as_str())) {
        let rows: Vec<&RaceResult> =
            results.iter().filter(|result| result.group == group).collect();
        text += &table(group, &rows);
    }
    text
}

/// The names without repeats, in the order in which they first appear.
fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen = Vec::new();
    for name in names {
        if !seen.contains(&name) {
            seen.push(name);
        }
    }
    seen
}

fn table(group: &str, rows: &[&RaceResult]) -> String {
    let contenders = distinct(rows.iter().flat_map(|row| &row.times).map(|&(name, _)| name));
    let mut table = format!("\n{}", line(group, &contenders, |name| Some(name.into())));
    for row in rows {
        table += &line(&row.input, &contenders, |name| time_cell(row, name));
    }
    let is_complete = rows.iter().all(|row| row.times.len() == contenders.len());
    if rows.len() > 2 && contenders.len() > 1 && is_complete {
        table += &line("geometric mean", &contenders, |name| mean_cell(rows, name));
    }
    table
}

/// One line of a table. `cell` gives the text in a contender's column.
fn line(label: &str, contenders: &[&str], cell: impl Fn(&str) -> Option<String>) -> String {
    let mut line = format!("{label:<28}");
    for &name in contenders {
        // A rival's column has a ratio beside the time.
        let width = if name == OURS { 10 } else { 20 };
        line += &format!("{:>width$}", cell(name).unwrap_or_default());
    }
    line.trim_end().to_string() + "\n"
}

fn time_cell(row: &RaceResult, contender: &str) -> Option<String> {
    let mut cell = format_time(row.time(contender)?);
    if let Some(ratio) = row.ratio(contender) {
        cell += &format!(" {:>7}x", format_number(ratio));
    }
    Some(cell)
}

/// The geometric mean of a rival's ratios.
fn mean_cell(rows: &[&RaceResult], rival: &str) -> Option<String> {
    let mut sum_of_logs = 0.0;
    for row in rows {
        sum_of_logs += row.ratio(rival)?.ln();
    }
    Some(format!("{}x", format_number((sum_of_logs / rows.len() as f64).exp())))
}

/// Three significant digits, or all of a larger whole number.
fn format_number(value: f64) -> String {
    let decimals = match value {
        ..10.0 => 2,
        ..100.0 => 1,
        _ => 0,
    };
    format!("{value:.decimals$}")
}

/// A time, in the unit that suits it.
pub fn format_time(nanoseconds: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "us")];
    let (scale, unit) =
        units.into_iter().find(|&(scale, _)| nanoseconds >= scale).unwrap_or((1.0, "ns"));
    format!("{} {unit}", format_number(nanoseconds / scale))
}

#[test]
fn a_table_compares_each_rival_with_ours() {
    let row = |input: &str, ours, rival| RaceResult {
        group: "race".into(),
        input: input.into(),
        times: vec![("ours", ours), ("rival", rival)],
    };
    let text = render(&[row("a", 250.0, 500.0), row("b", 1.5e3, 6e3), row("c", 2e9, 2e12)]);
    let lines: Vec<Vec<&str>> =
        text.lines().map(|line| line.split_whitespace().collect()).collect();
    assert_eq!(
        lines[3..],
        [
            vec!["race", "ours", "rival"],
            vec!["a", "250", "ns", "500", "ns", "2.00x"],
            vec!["b", "1.50", "us", "6.00", "us", "4.00x"],
            vec!["c", "2.00", "s", "2000", "s", "1000x"],
            vec!["geometric", "mean", "20.0x"],
        ]
    );
}
