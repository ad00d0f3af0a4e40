//! `contest check`: tries a problem, and runs the solutions that come with it.

mod show;
pub mod solutions;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use contest_judge::CheckDepth;
use contest_problem::ProblemAsRead;
use contest_report::Wording;
use contest_texts::{Lang, error_text};

use crate::load::{self, Unread};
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

/// Whether every solution did as its author expects.
pub fn run(args: &Args, lang: Lang) -> Result<bool> {
    let Some(round) = load::round(&args.problem)? else {
        return check(load::problem(&args.problem, Unread::Warns, &args.options)?, args, lang);
    };
    let (mut is_as_expected, mut errors) = (true, Vec::new());
    for (label, folder) in round {
        let read = load::from_folder(folder, &label, Unread::Warns);
        match read.and_then(|read| check(read, args, lang)) {
            Ok(is_fine) => is_as_expected &= is_fine,
            Err(error) => errors.push(format!("{label}. {}", error_text(&error))),
        }
        contest_run::interrupt::check()?;
    }
    ensure!(errors.is_empty(), errors.join("\n"));
    Ok(is_as_expected)
}

fn check(mut read: ProblemAsRead, args: &Args, lang: Lang) -> Result<bool> {
    if read.time_rule.is_some() {
        args.options.apply(&mut read)?;
    } else {
        read = load::adjusted(read, &args.options)?;
    }
    let mut ready = load::checked(read, CheckDepth::EveryTest, &args.options)?;
    if let Some(setter) = ready.problem.setter {
        ready.problem.examples = contest_formats::examples_of(setter)?;
    }
    let wording = Wording::new(&ready.problem, if args.json { Lang::En } else { lang })?;
    let checked = solutions::check(&mut ready, &wording)?;
    let text =
        if args.json { show::json(&ready, &checked) } else { show::table(&checked, &wording) };
    terminal::print(&text)?;
    if checked.rows.iter().any(|row| row.is_as_expected() == Some(false)) {
        return Ok(false);
    }
    let missed = checked.rows.iter().filter(|row| row.judged.is_err()).count();
    ensure!(missed == 0, tr!("check-not-all-judged", count = missed));
    Ok(true)
}
