//! The whole `stepan-pens` process beside the same formula in C++.

use std::cell::LazyCell;
use std::env::{self, consts::EXE_SUFFIX};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::race::Races;

const SOURCES: &str = env!("CARGO_MANIFEST_DIR");
pub const SCRATCH: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/process-race");
/// Each name, and the flag that makes the C++ program that contender.
const RIVALS: [(&str, &str); 2] = [("cpp-cin", "-DCIN"), ("cpp-fread", "-DFREAD")];

pub fn build(mut command: Command) {
    let status = command.current_dir(SOURCES).status();
    assert!(status.is_ok_and(|status| status.success()), "{command:?} failed");
}

/// Ours, and then each of `rivals`.
fn programs(rivals: &[(&str, &str)]) -> Vec<PathBuf> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--quiet", "--release", "--package=stepan-pens", "--target-dir", SCRATCH]);
    build(cargo);
    let mut programs = vec![format!("{SCRATCH}/release/stepan-pens{EXE_SUFFIX}").into()];
    for (name, flag) in rivals {
        let program = format!("{SCRATCH}/{name}{EXE_SUFFIX}");
        let mut compiler = Command::new("c++");
        compiler.args(["-O2", flag, "cpp/pens.cpp", "-o", &program]);
        build(compiler);
        programs.push(program.into());
    }
    programs
}

pub fn run(program: &Path, arguments: &[&str], input: &Path) -> Vec<u8> {
    let mut command = Command::new(program);
    command.args(arguments);
    // Cargo's library path would send the loader of each program on a search.
    command.env_remove("LD_LIBRARY_PATH").stdin(File::open(input).expect("the input exists"));
    let output = command.output().expect("the program starts");
    assert!(output.status.success(), "{} failed", program.display());
    output.stdout
}

pub fn races(races: &mut Races) {
    let has_compiler = env::split_paths(&env::var_os("PATH").unwrap_or_default())
        .any(|folder| folder.join(format!("c++{EXE_SUFFIX}")).is_file());
    let rivals: &[_] = if has_compiler { &RIVALS } else { &[] };
    let programs = LazyCell::new(|| {
        if !has_compiler {
            eprintln!("note: skipping the rivals in C++: there is no compiler called c++");
        }
        programs(rivals)
    });
    for pens in [50_000, 5_000_000] {
        let mut race = races.on("pens-process", pens, || {
            let ours = &programs[0];
            let input = PathBuf::from(format!("{SCRATCH}/pens-{pens}.in"));
            fs::write(&input, crate::inputs::pens(pens, 9, " ")).expect("the folder is ours");
            for rival in &programs[1..] {
                assert_eq!(run(rival, &[], &input), run(ours, &[], &input), "{rival:?} disagrees");
            }
            input
        });
        race.run("ours", |input| run(&programs[0], &[], input));
        for (index, (name, _)) in rivals.iter().enumerate() {
            race.run(name, |input| run(&programs[1 + index], &[], input));
        }
    }
}
