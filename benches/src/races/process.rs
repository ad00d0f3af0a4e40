//! The whole `stepan-pens` process beside the same formula in C++.

use std::env::{self, consts::EXE_SUFFIX};
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::race::{Race, Timer};

const SOURCES: &str = env!("CARGO_MANIFEST_DIR");

/// Beside the running benchmark, in cargo's own folder.
fn scratch() -> Result<PathBuf> {
    let folder = env::current_exe()?.with_file_name("process-race");
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

fn build_ours() -> Result<PathBuf> {
    let target = &scratch()?;
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["build", "--quiet", "--release", "--package", "stepan-pens", "--target-dir"]);
    ensure!(cargo.arg(target).current_dir(SOURCES).status()?.success(), "cargo build failed");
    Ok(target.join(format!("release/stepan-pens{EXE_SUFFIX}")))
}

/// `None` where there is no C++ compiler.
fn build_rival(name: &str, define: &str) -> Result<Option<PathBuf>> {
    let program = scratch()?.join(format!("{name}{EXE_SUFFIX}"));
    let mut compiler = Command::new("c++");
    compiler.args(["-O2", define, "cpp/pens.cpp", "-o"]).arg(&program).current_dir(SOURCES);
    match compiler.status() {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        status => ensure!(status?.success(), "cannot compile {name}"),
    }
    Ok(Some(program))
}

fn run(program: &Path, input: &Path) -> Vec<u8> {
    let mut command = Command::new(program);
    // Cargo's library path would send the loader of each program on a search.
    command.env_remove("LD_LIBRARY_PATH").stdin(File::open(input).expect("the input exists"));
    let output = command.output().expect("the program starts");
    assert!(output.status.success(), "{} failed", program.display());
    output.stdout
}

fn try_races(time: Timer) -> Result<()> {
    let mut programs = vec![("ours", build_ours()?)];
    for (name, define) in [("cpp-cin", "-DCIN"), ("cpp-fread", "-DFREAD")] {
        match build_rival(name, define)? {
            Some(program) => programs.push((name, program)),
            None => eprintln!("note: skipping {name}: there is no C++ compiler called c++"),
        }
    }
    for pens in [50_000, 5_000_000] {
        let input = scratch()?.join(format!("pens-{pens}.in"));
        fs::write(&input, crate::inputs::pens(pens, 9, " "))?;
        let answer = run(&programs[0].1, &input);
        let mut race = Race::new("pens-process", pens);
        for (name, program) in &programs {
            assert_eq!(run(program, &input), answer, "{name} disagrees");
            race = race.with(name, || run(program, &input));
        }
        time(race);
    }
    Ok(())
}

/// All of them.
pub fn races(time: Timer) {
    try_races(time).expect("cannot set up the race");
}
