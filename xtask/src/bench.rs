//! `cargo xtask bench` and `plot`. The work is done in `benches`.

use anyhow::Result;

use crate::workspace;

pub fn report(arguments: &[&str]) -> Result<()> {
    let mut cargo = workspace::cargo("run");
    workspace::succeed(
        cargo.args(["--profile=bench", "--package=benches", "--bin=report", "--"]).args(arguments),
    )
}
