use anyhow::Result;
use contest_problem::Fault;

use super::language::{Checks, Language};
use crate::languages::workshop::{Built, Compiled, Workshop, any_dialect};

pub static RUST: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    hello: "fn main() { println!(\"7\"); }\n",
    build,
    checks: Checks::Rebuild,
    line_pattern: r"FILE:(\d+):",
    faults: &[
        ("has overflowed its stack", Fault::StackOverflow),
        ("memory allocation of", Fault::Memory),
        ("out of bounds", Fault::Index),
        ("out of range", Fault::Index),
        ("with overflow", Fault::Overflow),
        ("by zero", Fault::DivisionByZero),
        ("divisor of zero", Fault::DivisionByZero),
        ("ParseIntError", Fault::Conversion),
        ("kind: NotFound", Fault::MissingFile),
        ("on a `None` value", Fault::Null),
    ],
};

fn build(shop: &Workshop) -> Result<Compiled> {
    let (rustc, binary) =
        (shop.real_tool("rustc", "rustc", &["--print=sysroot"], "/bin/rustc")?, shop.binary());
    let mode =
        if shop.checked { "-Copt-level=1 -Coverflow-checks -Cdebug-assertions" } else { "-O" };
    let printed = any_dialect(&["2021", "2024"], |edition| {
        let flags = format!("{mode} --edition={edition} --crate-name=solution --cfg ONLINE_JUDGE");
        shop.run(&rustc, &flags, &[&shop.source, &"-o", &binary])
    })?;
    Ok(printed.map(|_| Built::new(shop.source, &[&binary])))
}
