//! Races the solvers and the reader against their rivals, starting with Oscar on 50 digits.
//!
//! A benchmark is named `group/contender/input`. Criterion times each, and the table at the end
//! compares each contender with the one called `ours`. Each rival is first checked to give our
//! result.

mod inputs;
mod layouts;
mod oscar;
mod plot;
mod process;
mod race;
mod reader;
mod readers;
mod runner_up;
mod splitters;
mod stdin;
mod table;

fn main() -> anyhow::Result<()> {
    let mut races = race::Races::from_arguments();
    oscar::races(&mut races);
    reader::races(&mut races);
    stdin::races(&mut races);
    process::races(&mut races);
    runner_up::races(&mut races);

    // Under `cargo test`, `--test` or `--list`, criterion times nothing.
    let has_flag = |flag: &str| std::env::args().any(|argument| argument == flag);
    if has_flag("--bench") && !has_flag("--test") && !has_flag("--list") {
        anyhow::ensure!(!races.results.is_empty(), "no benchmark matches the filter");
        print!("{}", table::render(&races.results));
        plot::write(&races.results)?;
    }
    Ok(())
}
