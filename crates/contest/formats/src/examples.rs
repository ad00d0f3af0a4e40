//! The accepted and the wrong solutions of a built-in problem, which is written as a crate.

use anyhow::Result;
use contest_problem::{Example, Expected, JuryProgram, Setter, Verdict};
use contest_texts::Lang;

/// The solutions of a built-in problem. The accepted ones come first, starting with C++ if there is
/// one.
pub fn examples_of(setter: &'static Setter) -> Result<Vec<Example>> {
    let mut examples = Vec::new();
    for (extension, source) in setter.short_solutions() {
        // Some judges want the names to differ before the extension, and a Java file is named after
        // its class.
        let name = if extension == "java" {
            "Main.java".into()
        } else {
            format!("short_{extension}.{extension}")
        };
        examples.push(example(&name, source, Verdict::Accepted));
    }
    if let Some(independent) = &setter.independent {
        examples.push(example("independent.rs", &(independent.source)(), Verdict::Accepted));
    }
    let texts = setter.texts(Lang::En)?;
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
