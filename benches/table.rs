//! The times and ratios of the races, as text.

/// The contenders on one input, with the nanoseconds that each takes.
#[derive(Default)]
pub struct Row {
    /// The table that the row is in.
    pub group: String,
    /// The row's label.
    pub input: String,
    /// Each contender's name and time.
    pub times: Vec<(&'static str, f64)>,
}

impl Row {
    /// There is none if the filter left the contender out.
    pub fn time(&self, contender: &str) -> Option<f64> {
        self.times.iter().find(|(name, _)| *name == contender).map(|(_, time)| *time)
    }
}

/// A table for each group of rows.
pub fn all(rows: &[Row]) -> String {
    let mut groups: Vec<&str> = Vec::new();
    let mut text = String::from(
        "\nA time is that of the quickest sample. A ratio is the rival's time divided by ours.\n",
    );
    for row in rows {
        if !groups.contains(&&*row.group) {
            groups.push(&row.group);
            text += &table(&rows.iter().filter(|one| one.group == row.group).collect::<Vec<_>>());
        }
    }
    text
}

fn table(rows: &[&Row]) -> String {
    let mut names = Vec::new();
    for (name, _) in rows.iter().flat_map(|row| &row.times) {
        if !names.contains(name) {
            names.push(*name);
        }
    }
    let line = |label: &str, cell: &dyn Fn(&str) -> Option<String>| {
        let mut line = format!("{label:<28}");
        for &name in &names {
            let width = if name == "ours" { 10 } else { 20 };
            line += &format!("{:>width$}", cell(name).unwrap_or_default());
        }
        line.trim_end().to_string() + "\n"
    };
    let mut table = format!("\n{}", line(&rows[0].group, &|name| Some(name.into())));
    for row in rows {
        table += &line(&row.input, &|name| {
            let ratio = ratio(row, name).map(|ratio| format!(" {:>7}x", figure(ratio)));
            Some(time(row.time(name)?) + &ratio.unwrap_or_default())
        });
    }
    if rows.len() > 2 && names.len() > 1 && rows.iter().all(|row| row.times.len() == names.len()) {
        table += &line("geometric mean", &|name| {
            let logs: Option<f64> = rows.iter().map(|row| ratio(row, name).map(f64::ln)).sum();
            Some(format!("{}x", figure((logs? / rows.len() as f64).exp())))
        });
    }
    table
}

fn ratio(row: &Row, rival: &str) -> Option<f64> {
    if rival == "ours" { None } else { Some(row.time(rival)? / row.time("ours")?) }
}

/// Three significant digits, or all of a larger whole number.
fn figure(value: f64) -> String {
    let decimals = [100.0, 10.0].into_iter().filter(|&bound| value < bound).count();
    format!("{value:.decimals$}")
}

/// Nanoseconds, in the unit that suits them.
pub fn time(nanoseconds: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "us")];
    let (scale, unit) =
        units.into_iter().find(|&(scale, _)| nanoseconds >= scale).unwrap_or((1.0, "ns"));
    format!("{} {unit}", figure(nanoseconds / scale))
}

#[test]
fn a_ratio_is_the_rivals_time_over_ours_and_the_mean_is_geometric() {
    let row = |input: &str, ours, rival| Row {
        group: "race".into(),
        input: input.into(),
        times: vec![("ours", ours), ("rival", rival)],
    };
    let text = all(&[row("a", 250.0, 500.0), row("b", 1.5e3, 6e3), row("c", 2e9, 2e12)]);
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
