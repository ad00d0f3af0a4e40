//! `contest check`: tests a problem itself. It runs the sanity checks on the problem's tests and
//! checker, and verifies that each solution that comes with the problem gets its expected result.
//!
//! Given a round (a folder or zip of several problems), it checks each problem in turn.

mod show;
pub mod solutions;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use contest_judge::CheckDepth;
use contest_problem::ProblemAsRead;
use contest_report::Wording;
use contest_texts::{Lang, error_text};

use self::solutions::SolutionRow;
use crate::load::{self, LoadPolicy};
use crate::options::Options;
use crate::terminal;

#[derive(clap::Args)]
pub struct Args {
    problem: PathBuf,
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: Options,
}

/// Returns whether every solution got the result that its author expects.
pub fn run(args: &Args, lang: Lang) -> Result<bool> {
    let Some(round) = load::round(&args.problem)? else {
        let problem = load::problem(&args.problem, LoadPolicy::Warn, &args.options)?;
        return check_problem(problem, args, lang);
    };
    let mut all_as_expected = true;
    let mut errors = Vec::new();
    for (label, folder) in round {
        let problem = load::from_folder(folder, &label, LoadPolicy::Warn);
        match problem.and_then(|problem| check_problem(problem, args, lang)) {
            Ok(is_as_expected) => all_as_expected &= is_as_expected,
            Err(error) => errors.push(format!("{label}. {}", error_text(&error))),
        }
        // An error in one problem does not stop the loop, but Ctrl-C must.
        contest_run::interrupt::check()?;
    }
    ensure!(errors.is_empty(), errors.join("\n"));
    Ok(all_as_expected)
}

/// Checks one problem, prints its report, and returns whether every solution did as expected.
fn check_problem(mut problem: ProblemAsRead, args: &Args, lang: Lang) -> Result<bool> {
    args.options.apply(&mut problem)?;
    // A time rule derives the limit from the solutions' times, so no default limit is assumed.
    if problem.time_rule.is_none() {
        load::warn_of_default_time_limit(&problem);
    }
    let mut checked = load::checked(problem, CheckDepth::EveryTest, &args.options)?;
    // Only a built-in problem has a setter. Its solutions are not loaded until they are needed.
    if let Some(setter) = checked.problem.setter {
        checked.problem.examples = contest_formats::examples_of(setter)?;
    }
    let wording = Wording::new(&checked.problem, if args.json { Lang::En } else { lang })?;
    let report = solutions::check(&mut checked, &wording)?;
    if args.json {
        terminal::print(&show::json(&checked.problem, &report))?;
    } else {
        terminal::print(&show::text(&report, &wording))?;
    }
    if report.rows.iter().any(SolutionRow::is_unexpected) {
        return Ok(false);
    }
    let not_judged = report.rows.iter().filter(|row| row.summary.is_err()).count();
    ensure!(not_judged == 0, tr!("check-not-all-judged", count = not_judged));
    Ok(true)
}
