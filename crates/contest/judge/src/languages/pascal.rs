use anyhow::Result;
use contest_problem::Fault;

use super::language::{Checks, Language};
use crate::languages::workshop::{Built, Compiled, Workshop, any_dialect};

pub static PASCAL: Language = Language {
    name: "Pascal",
    extensions: &["pas", "pp", "dpr"],
    hello: "begin writeln(7) end.\n",
    build,
    checks: Checks::Rebuild,
    line_pattern: r"line (\d+) of \S*FILE",
    // With `sysutils` a numbered error becomes an exception.
    faults: &[
        ("Runtime error 2 ", Fault::MissingFile),
        ("File not found", Fault::MissingFile),
        ("Runtime error 106 ", Fault::Conversion),
        ("Invalid input", Fault::Conversion),
        ("EConvertError", Fault::Conversion),
        ("Runtime error 200 ", Fault::DivisionByZero),
        ("EDivByZero", Fault::DivisionByZero),
        ("Runtime error 201 ", Fault::Range),
        ("ERangeError", Fault::Range),
        ("Runtime error 202 ", Fault::StackOverflow),
        ("EStackOverflow", Fault::StackOverflow),
        ("Runtime error 203 ", Fault::Memory),
        ("EOutOfMemory", Fault::Memory),
        ("Runtime error 215 ", Fault::Overflow),
        ("EIntOverflow", Fault::Overflow),
        ("Runtime error 216 ", Fault::BadAddress),
        ("EAccessViolation", Fault::BadAddress),
    ],
};

fn build(shop: &Workshop) -> Result<Compiled> {
    let (fpc, source) = (shop.tool("fpc", "fp-compiler")?, shop.copy_source("solution.pas")?);
    let mode = if shop.checked { "-O- -gl -Cr -Co" } else { "-O2" };
    // Delphi's comes first because it forgives more: `integer` has 32 bits, and `string` any length.
    let printed = any_dialect(&["delphi", "objfpc", "fpc"], |dialect| {
        shop.run(
            &fpc,
            &format!("{mode} -M{dialect} -Sgic -dONLINE_JUDGE -l- -v0 -ve solution.pas"),
            &[],
        )
    })?;
    Ok(printed.map(|_| Built::new(&source, &[&shop.binary()])))
}
