//! Makes Cargo watch the problems' folders and the solver crates' samples. By itself, Cargo
//! rebuilds this crate when an embedded file changes, but not when a new file is added.

use std::path::Path;

fn main() -> std::io::Result<()> {
    println!("cargo:rerun-if-changed=.");
    for problem in Path::new(".").read_dir()? {
        let samples = Path::new("../..").join(problem?.file_name()).join("samples");
        if samples.is_dir() {
            println!("cargo:rerun-if-changed={}", samples.display());
        }
    }
    Ok(())
}
