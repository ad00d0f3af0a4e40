//! Cargo rebuilds a crate when a file that it carries changes, but not when one is added. So this
//! script has it watch the problems' folders and the solvers' samples.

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
