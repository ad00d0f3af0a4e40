//! The right and wrong solutions of a problem in a crate.

use anyhow::Result;
use contest_problem::{Example, Expected, JuryProgram, Setter, Verdict};
use contest_texts::Lang;

/// The right ones come first, starting with C++ if there is one.
pub fn examples_of(setter: &'static Setter) -> Result<Vec<Example>> {
    let example = |name: &str, source: &str, verdict| Example {
        name: name.into(),
        program: JuryProgram::of_text(name, source),
        expected: Expected::verdict(verdict),
    };
    let mut examples = Vec::new();
    for (extension, source) in setter.short_solutions() {
        // Some judges want the names to differ before the extension, and Java's is its class's.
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
        examples.push(example(&file_of(mistake.name), &source, mistake.verdict));
    }
    Ok(examples)
}

pub fn file_of(mistake: &str) -> String {
    format!("{}.rs", mistake.replace('-', "_"))
}
