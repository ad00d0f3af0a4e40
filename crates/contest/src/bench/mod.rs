//! `cargo xtask bench`.

mod measurements;
pub mod plot;

use std::time::SystemTime;

use anyhow::{Context, Result, ensure};

use self::measurements::Row;
use crate::terminal::{self, BOLD};
use crate::workspace;

#[derive(clap::Args)]
pub struct Args {
    /// A regular expression over the names, which read group/contender/input
    filter: Option<String>,
}

pub fn run(args: &Args) -> Result<()> {
    let (folder, start) = (measurements::folder()?, SystemTime::now());
    let mut cargo = workspace::cargo("bench");
    cargo.args(["--package", "benches", "--"]).env("CRITERION_HOME", &folder);
    // In brackets, a filter cannot be taken for one of criterion's options.
    cargo.args(args.filter.as_ref().map(|filter| format!("({filter})")));
    ensure!(cargo.status().context("cannot run cargo")?.success(), "the benchmarks failed");
    // Only this run's results, so that each ratio compares like with like.
    let rows = measurements::read(&folder, start)?;
    ensure!(!rows.is_empty(), "no benchmark matches the filter");
    let tables: String = rows.chunk_by(|a, b| a.group == b.group).map(table).collect();
    terminal::print(&format!("\nA ratio is the rival's median time divided by ours.\n{tables}"))
}

fn table(rows: &[Row]) -> String {
    let mut names: Vec<&str> = Vec::new();
    for (name, _) in rows.iter().flat_map(|row| &row.times) {
        if !names.contains(&name.as_str()) {
            names.push(name);
        }
    }
    let line = |label: &str, cell: &dyn Fn(&str) -> Option<String>| {
        let width = |name: &str| if name == "ours" { 10 } else { 20 };
        let cells =
            names.iter().map(|name| format!("{:>1$}", cell(name).unwrap_or_default(), width(name)));
        format!("{label:<26}{}", cells.collect::<String>()).trim_end().to_string() + "\n"
    };
    let mut table =
        format!("\n{BOLD}{}{BOLD:#}", line(&rows[0].group, &|name| Some(name.to_string())));
    for row in rows {
        table += &line(&row.input, &|name| {
            let ratio =
                row.ratio(name).map_or(String::new(), |ratio| format!(" {:>7}x", figure(ratio)));
            Some(time(row.time(name)?) + &ratio)
        });
    }
    if rows.len() > 2 && names.len() > 1 && rows.iter().all(|row| row.times.len() == names.len()) {
        table += &line("geometric mean", &|name| {
            let logs: Option<Vec<f64>> =
                rows.iter().map(|row| row.ratio(name).map(f64::ln)).collect();
            Some(format!("{}x", figure((logs?.iter().sum::<f64>() / rows.len() as f64).exp())))
        });
    }
    table
}

/// Three significant digits, or all of a larger whole number.
fn figure(value: f64) -> String {
    let decimals = [100.0, 10.0].into_iter().filter(|&bound| value < bound).count();
    format!("{value:.decimals$}")
}

fn time(nanoseconds: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "us")];
    let (scale, unit) =
        units.into_iter().find(|&(scale, _)| nanoseconds >= scale).unwrap_or((1.0, "ns"));
    format!("{} {unit}", figure(nanoseconds / scale))
}

#[test]
fn the_table_gives_times_ratios_and_their_mean() {
    let row = |input: &str, ours: f64, rival: f64| Row {
        group: "race".into(),
        input: input.into(),
        times: vec![("ours".into(), ours), ("rival".into(), rival)],
    };
    let table = table(&[row("a", 500.0, 1e3), row("b", 25e3, 20e6), row("c", 1e9, 4e10)]);
    let table = anstream::adapter::strip_str(&table).to_string();
    assert_eq!(
        table.split_whitespace().collect::<Vec<_>>().join(" "),
        "race ours rival a 500 ns 1.00 us 2.00x b 25.0 us 20.0 ms 800x c 1.00 s 40.0 s 40.0x geometric mean 40.0x"
    );
}
