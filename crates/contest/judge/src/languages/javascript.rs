use anyhow::Result;
use contest_problem::Fault;

use super::language::{Checks, Language};
use crate::languages::workshop::{Built, Compiled, Workshop, any_dialect};

pub static JAVASCRIPT: Language = Language {
    name: "JavaScript",
    extensions: &["js", "mjs", "cjs"],
    hello: "console.log(\"7\");\n",
    build,
    checks: Checks::Always,
    line_pattern: r"FILE:(\d+)",
    faults: &[
        ("Maximum call stack size", Fault::StackOverflow),
        ("out of memory", Fault::Memory),
        ("allocation failed", Fault::Memory),
        ("properties of undefined", Fault::Null),
        ("properties of null", Fault::Null),
        ("Division by zero", Fault::DivisionByZero),
        ("ENOENT", Fault::MissingFile),
        ("ReferenceError", Fault::Name),
        ("TypeError", Fault::Type),
    ],
};

/// Node itself, and its young garbage.
const RUNTIME_MEMORY: u64 = 96 << 20;

fn build(shop: &Workshop) -> Result<Compiled> {
    let node = shop.real_tool("node", "nodejs", &["--print", "process.execPath"], "")?;
    let heap = format!("--max-old-space-size={}", shop.limits.megabytes());
    // In KB. It is a little under the real stack, so that Node notices the end first.
    let stack = format!("--stack-size={}", shop.limits.megabytes().min(2000) * 960);
    // The extension chooses between `require` and `import`.
    any_dialect(&["solution.cjs", "solution.mjs"], |name| {
        let source = shop.copy_source(name)?;
        let built = Built::new(&source, &[&node, &heap, &stack, &source]);
        Ok(shop
            .run(&node, "--check", &[&source])?
            .map(|_| Built { runtime_memory: RUNTIME_MEMORY, ..built }))
    })
}
