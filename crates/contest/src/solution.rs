//! `contest solution`: prints a short solution to a built-in problem.

use anyhow::{Result, bail};
use contest_problem::{SOLUTION_LANGUAGES, Setter};

use crate::{problems, terminal};

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_parser = problems::find)]
    problem: &'static Setter,
    #[arg(value_parser = SOLUTION_LANGUAGES)]
    language: String,
}

pub fn run(Args { problem, language }: &Args) -> Result<()> {
    let mut available = Vec::new();
    for (solution_language, source) in problem.short_solutions() {
        if solution_language == language {
            return terminal::print(source);
        }
        available.push(solution_language);
    }
    let others = if available.is_empty() { tr!("nothing") } else { available.join(", ") };
    bail!(tr!("no-such-solution", problem = problem.name, language, others))
}
