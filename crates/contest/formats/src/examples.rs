//! Lists the examples of a built-in problem: the accepted and wrong solutions that come with it.
//!
//! A built-in problem is a Rust crate, and its [`Setter`] describes it.

use anyhow::Result;
use contest_problem::{Example, Expected, JuryProgram, Setter, Verdict};
use contest_texts::Lang;

/// Returns the solutions of the built-in problem that `setter` describes. The accepted solutions
/// come first, starting with the C++ solution if there is one.
pub fn examples_of(setter: &'static Setter) -> Result<Vec<Example>> {
    let mut examples = Vec::new();
    for (extension, source) in setter.short_solutions() {
        // Java requires a file to be named after its class. The other names repeat the extension,
        // because some judges require solutions to have different stems.
        let name = if extension == "java" {
            "Main.java".into()
        } else {
            format!("short_{extension}.{extension}")
        };
        examples.push(example(&name, source, Verdict::Accepted));
    }
    // The independent solution is a second accepted solution, which cross-checks the answers.
    if let Some(independent) = &setter.independent {
        examples.push(example("independent.rs", &(independent.source)(), Verdict::Accepted));
    }
    let texts = setter.texts(Lang::En)?;
    // Each known mistake has a wrong solution. We head it with its verdict and an explanation.
    for mistake in setter.mistakes {
        let reason = say!(texts, mistake.reason_key()).replace('\n', " ");
        let source = format!("// {}: {reason}\n\n{}", mistake.verdict, (mistake.solution.source)());
        examples.push(example(&mistake_file_name(mistake.name), &source, mistake.verdict));
    }
    Ok(examples)
}

fn example(name: &str, source: &str, verdict: Verdict) -> Example {
    Example {
        name: name.into(),
        program: JuryProgram::of_text(name, source),
        expected: Expected::verdict(verdict),
    }
}

/// The name of the source file of the wrong solution that makes this mistake.
pub fn mistake_file_name(mistake: &str) -> String {
    format!("{}.rs", mistake.replace('-', "_"))
}
