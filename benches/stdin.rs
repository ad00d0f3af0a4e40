//! Races our `input!` against proconio's, as whole processes that read a file on standard input.
//! The programs are in `stdin/programs.rs`.

use std::cell::LazyCell;
use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use crate::inputs::rng;
use crate::process::{SCRATCH, build, run};
use crate::race::Races;

const BILLION: i64 = 1_000_000_000;
const VERTICES: u32 = 200_000;
/// The side of the square grid.
const GRID_SIDE: usize = 2000;

/// The input of one program: a count, and that many items.
struct Workload {
    program: &'static str,
    count: usize,
    separator: &'static str,
    item: fn(&mut Xoshiro256PlusPlus) -> String,
}

const WORKLOADS: [Workload; 7] = [
    Workload { program: "list", count: 1_000_000, separator: " ", item: signed },
    Workload { program: "edges", count: 500_000, separator: "\n", item: edge },
    Workload { program: "queries", count: 500_000, separator: "\n", item: query },
    Workload { program: "words", count: 500_000, separator: "\n", item: word },
    Workload { program: "chars", count: GRID_SIDE, separator: "\n", item: row },
    Workload { program: "bytes", count: GRID_SIDE, separator: "\n", item: row },
    Workload { program: "fractions", count: 500_000, separator: "\n", item: point },
];

fn signed(rng: &mut Xoshiro256PlusPlus) -> String {
    rng.random_range(-BILLION..=BILLION).to_string()
}

fn edge(rng: &mut Xoshiro256PlusPlus) -> String {
    let from = rng.random_range(1..=VERTICES);
    let to = rng.random_range(1..=VERTICES);
    format!("{from} {to} {}", rng.random_range(1..=BILLION))
}

fn query(rng: &mut Xoshiro256PlusPlus) -> String {
    let left = rng.random_range(1..=VERTICES);
    let right = rng.random_range(1..=VERTICES);
    format!("{} {left} {right}", rng.random_range(1..=2))
}

fn word(rng: &mut Xoshiro256PlusPlus) -> String {
    let length = rng.random_range(1..=12);
    (0..length).map(|_| rng.random_range('a'..='z')).collect()
}

fn row(rng: &mut Xoshiro256PlusPlus) -> String {
    (0..GRID_SIDE).map(|_| if rng.random() { '#' } else { '.' }).collect()
}

fn point(rng: &mut Xoshiro256PlusPlus) -> String {
    let x: f64 = rng.random_range(-1e4..1e4);
    let y: f64 = rng.random_range(-1e4..1e4);
    format!("{x:.6} {y:.6}")
}

/// The same programs, built on each of the two readers.
struct Binaries {
    ours: PathBuf,
    proconio: PathBuf,
}

/// Builds both binaries with the settings of a project's default release build.
fn build_binaries() -> Binaries {
    let folder = format!("{SCRATCH}/stdin");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--quiet", "--profile=bench", "--package=stdin-race"]);
    cargo.args(["--config=profile.release.panic='unwind'", "--target-dir", &folder]);
    build(cargo);
    let path = |reader: &str| PathBuf::from(format!("{folder}/release/on-{reader}{EXE_SUFFIX}"));
    Binaries { ours: path("contest-io"), proconio: path("proconio") }
}

/// Writes the workload's input to a file, and checks that both binaries print the same for it.
fn prepare_input(workload: &Workload, binaries: &Binaries) -> PathBuf {
    let Workload { program, count, separator, item } = *workload;
    let mut rng = rng();
    let items: Vec<String> = (0..count).map(|_| item(&mut rng)).collect();
    let input = PathBuf::from(format!("{SCRATCH}/{program}.in"));
    let text = format!("{count}\n{}\n", items.join(separator));
    fs::write(&input, text).expect("the folder is ours");
    assert_eq!(
        run(&binaries.proconio, &[program], &input),
        run(&binaries.ours, &[program], &input)
    );
    input
}

pub fn races(races: &mut Races) {
    let binaries = LazyCell::new(build_binaries);
    for workload in &WORKLOADS {
        let program = workload.program;
        let mut race = races.on("stdin", program, || prepare_input(workload, &binaries));
        race.run("ours", |input| run(&binaries.ours, &[program], input));
        race.run("proconio", |input| run(&binaries.proconio, &[program], input));
    }
}
