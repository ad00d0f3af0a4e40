//! `input!` beside proconio's, as whole processes that read a file on standard input. The programs
//! are in `stdin/programs.rs`.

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
const SIDE: usize = 2000;

/// The input of one program: a count, and that many items.
struct Input {
    program: &'static str,
    count: usize,
    separator: &'static str,
    item: fn(&mut Xoshiro256PlusPlus) -> String,
}

const INPUTS: [Input; 7] = [
    Input { program: "list", count: 1_000_000, separator: " ", item: signed },
    Input { program: "edges", count: 500_000, separator: "\n", item: edge },
    Input { program: "queries", count: 500_000, separator: "\n", item: query },
    Input { program: "words", count: 500_000, separator: "\n", item: word },
    Input { program: "chars", count: SIDE, separator: "\n", item: row },
    Input { program: "bytes", count: SIDE, separator: "\n", item: row },
    Input { program: "fractions", count: 500_000, separator: "\n", item: point },
];

fn signed(rng: &mut Xoshiro256PlusPlus) -> String {
    rng.random_range(-BILLION..=BILLION).to_string()
}

fn edge(rng: &mut Xoshiro256PlusPlus) -> String {
    let [from, to] = [(); 2].map(|()| rng.random_range(1..=VERTICES));
    format!("{from} {to} {}", rng.random_range(1..=BILLION))
}

fn query(rng: &mut Xoshiro256PlusPlus) -> String {
    let [left, right] = [(); 2].map(|()| rng.random_range(1..=VERTICES));
    format!("{} {left} {right}", rng.random_range(1..=2))
}

fn word(rng: &mut Xoshiro256PlusPlus) -> String {
    let length = rng.random_range(1..=12);
    (0..length).map(|_| rng.random_range('a'..='z')).collect()
}

fn row(rng: &mut Xoshiro256PlusPlus) -> String {
    (0..SIDE).map(|_| if rng.random() { '#' } else { '.' }).collect()
}

fn point(rng: &mut Xoshiro256PlusPlus) -> String {
    let [x, y] = [(); 2].map(|()| rng.random_range(-1e4..1e4));
    format!("{x:.6} {y:.6}")
}

/// Ours and proconio's, with the settings of a project's default release build.
fn programs() -> [PathBuf; 2] {
    let folder = format!("{SCRATCH}/stdin");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--quiet", "--profile=bench", "--package=stdin-race"]);
    cargo.args(["--config=profile.release.panic='unwind'", "--target-dir", &folder]);
    build(cargo);
    ["contest-io", "proconio"].map(|name| format!("{folder}/release/on-{name}{EXE_SUFFIX}").into())
}

pub fn races(races: &mut Races) {
    let programs = LazyCell::new(programs);
    for Input { program, count, separator, item } in INPUTS {
        let mut race = races.on("stdin", program, || {
            let [ours, proconio] = &*programs;
            let mut rng = rng();
            let items: Vec<String> = (0..count).map(|_| item(&mut rng)).collect();
            let input = PathBuf::from(format!("{SCRATCH}/{program}.in"));
            let text = format!("{count}\n{}\n", items.join(separator));
            fs::write(&input, text).expect("the folder is ours");
            assert_eq!(run(proconio, &[program], &input), run(ours, &[program], &input));
            input
        });
        race.run("ours", |input| run(&programs[0], &[program], input));
        race.run("proconio", |input| run(&programs[1], &[program], input));
    }
}
