//! Races the solvers and the reader against their rivals, starting with Oscar on 50 digits.
//!
//! A benchmark is named `group/contender/input`. Criterion times each, and the table at the end
//! compares each contender with the one called `ours`. Each rival is first checked to give our result.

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

    let has = |flag: &str| std::env::args().any(|argument| argument == flag);
    if has("--bench") && !has("--test") && !has("--list") {
        anyhow::ensure!(!races.rows.is_empty(), "no benchmark matches the filter");
        print!("{}", table::all(&races.rows));
        plot::write(&races.rows)?;
    }
    Ok(())
}
