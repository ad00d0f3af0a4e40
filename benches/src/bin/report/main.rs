//! Prints what criterion measured. `cargo xtask bench` and `plot` call it.

mod measurements;
mod plot;

use std::path::Path;
use std::time::{Duration, SystemTime};

use anyhow::{Result, bail, ensure};

use self::measurements::{Row, figure, time};

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let text = match &arguments[..] {
        [what, folder] if what == "plot" => plot::svg(Path::new(folder))?,
        [what, folder, since] if what == "table" => {
            // Only this run's results, so that each ratio compares like with like.
            let since = SystemTime::UNIX_EPOCH + Duration::from_secs(since.parse()?);
            let rows = measurements::read(Path::new(folder), since)?;
            ensure!(!rows.is_empty(), "no benchmark matches the filter");
            let tables: String = rows.chunk_by(|a, b| a.group == b.group).map(table).collect();
            format!("\nA ratio is the rival's median time divided by ours.\n{tables}")
        }
        _ => bail!("use `cargo xtask bench` or `cargo xtask plot`"),
    };
    Ok(contest_io::terminal::print(&text)?)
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
    let mut table = format!("\n{}", line(&rows[0].group, &|name| Some(name.to_string())));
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

#[test]
fn the_table_gives_times_ratios_and_their_mean() {
    let row = |input: &str, ours: f64, rival: f64| Row {
        group: "race".into(),
        input: input.into(),
        times: vec![("ours".into(), ours), ("rival".into(), rival)],
    };
    let table = table(&[row("a", 500.0, 1e3), row("b", 25e3, 20e6), row("c", 1e9, 4e10)]);
    assert_eq!(
        table.split_whitespace().collect::<Vec<_>>().join(" "),
        "race ours rival a 500 ns 1.00 us 2.00x b 25.0 us 20.0 ms 800x c 1.00 s 40.0 s 40.0x geometric mean 40.0x"
    );
}
