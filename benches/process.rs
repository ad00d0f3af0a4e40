//! Races the whole `stepan-pens` process against the same formula in C++.

use std::cell::LazyCell;
use std::env::{self, consts::EXE_SUFFIX};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::race::Races;

const SOURCES: &str = env!("CARGO_MANIFEST_DIR");
/// The folder for the binaries and the inputs of races between processes.
pub const SCRATCH: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/process-race");
/// Each rival's name, and the compiler flag that selects its way of reading in the C++ source.
const RIVALS: [(&str, &str); 2] = [("cpp-cin", "-DCIN"), ("cpp-fread", "-DFREAD")];

/// Runs a build command in the benchmarks' folder, and panics if it fails.
pub fn build(mut command: Command) {
    let status = command.current_dir(SOURCES).status();
    assert!(status.is_ok_and(|status| status.success()), "{command:?} failed");
}

struct PensBinaries {
    ours: PathBuf,
    rivals: Vec<PathBuf>,
}

fn build_binaries(rivals: &[(&str, &str)]) -> PensBinaries {
    if rivals.is_empty() {
        eprintln!("note: skipping the rivals in C++: there is no compiler called c++");
    }
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--quiet", "--release", "--package=stepan-pens", "--target-dir", SCRATCH]);
    build(cargo);
    let ours = format!("{SCRATCH}/release/stepan-pens{EXE_SUFFIX}").into();
    let mut binaries = PensBinaries { ours, rivals: Vec::new() };
    for (name, flag) in rivals {
        let program = format!("{SCRATCH}/{name}{EXE_SUFFIX}");
        let mut compiler = Command::new("c++");
        compiler.args(["-O2", flag, "cpp/pens.cpp", "-o", &program]);
        build(compiler);
        binaries.rivals.push(program.into());
    }
    binaries
}

/// Runs a program with the file `input` on standard input, and returns its output.
pub fn run(program: &Path, arguments: &[&str], input: &Path) -> Vec<u8> {
    let mut command = Command::new(program);
    command.args(arguments);
    // Cargo's library path would slow each start down, because the loader searches it.
    command.env_remove("LD_LIBRARY_PATH").stdin(File::open(input).expect("the input exists"));
    let output = command.output().expect("the program starts");
    assert!(output.status.success(), "{} failed", program.display());
    output.stdout
}

fn has_cpp_compiler() -> bool {
    env::split_paths(&env::var_os("PATH").unwrap_or_default())
        .any(|folder| folder.join(format!("c++{EXE_SUFFIX}")).is_file())
}

/// Writes an input of this many pens to a file, and checks that all binaries print the same for it.
fn prepare_input(pens: usize, binaries: &PensBinaries) -> PathBuf {
    let input = PathBuf::from(format!("{SCRATCH}/pens-{pens}.in"));
    fs::write(&input, crate::inputs::pens(pens, 9, " ")).expect("the folder is ours");
    for rival in &binaries.rivals {
        assert_eq!(
            run(rival, &[], &input),
            run(&binaries.ours, &[], &input),
            "{rival:?} disagrees"
        );
    }
    input
}

pub fn races(races: &mut Races) {
    let rivals: &[_] = if has_cpp_compiler() { &RIVALS } else { &[] };
    let binaries = LazyCell::new(|| build_binaries(rivals));
    for pens in [50_000, 5_000_000] {
        let mut race = races.on("pens-process", pens, || prepare_input(pens, &binaries));
        race.run("ours", |input| run(&binaries.ours, &[], input));
        for (index, (name, _)) in rivals.iter().enumerate() {
            race.run(name, |input| run(&binaries.rivals[index], &[], input));
        }
    }
}
