//! `contest hint`: prints one hint for a built-in problem.

use anyhow::{Result, ensure};
use contest_problem::Setter;
use contest_texts::Lang;

use crate::options::within;
use crate::terminal::{self, BOLD};
use crate::{locale, problems};

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_parser = problems::find)]
    problem: &'static Setter,
    #[arg(value_name = "N", default_value_t = 1, value_parser = within(0..=1000usize))]
    number: usize,
}

pub fn run(args: &Args, lang: Lang) -> Result<()> {
    let Args { problem, number } = *args;
    let texts = problem.texts(lang)?;
    // A problem's hints are its texts with the keys `hint-1`, `hint-2` and so on.
    let count = (1..).take_while(|number| texts.has(&format!("hint-{number}"))).count();
    ensure!(count > 0, tr!("no-hints", problem = problem.name));
    ensure!((1..=count).contains(&number), tr!("no-such-hint", problem = problem.name, count));

    let heading = say!(texts, "hint-heading", number, count);
    let hint = terminal::wrap(&say!(texts, format!("hint-{number}")).replace('\n', " "), 0);
    let next_step = if number < count {
        say!(texts, "hint-next", command = hint_command(problem, number + 1, lang))
    } else {
        say!(texts, "hint-last", command = solution_command(problem))
    };
    terminal::print(&format!("{BOLD}{heading}{BOLD:#}\n{hint}\n{next_step}\n"))
}

/// The command that prints hint `number` in `lang`.
fn hint_command(problem: &Setter, number: usize, lang: Lang) -> String {
    let mut command = format!("{} hint {} {number}", terminal::called_as(), problem.name);
    if lang != locale::from_system() {
        command += &format!(" --lang {}", lang.code());
    }
    command
}

/// Returns the command that prints a whole solution, to suggest after the last hint.
fn solution_command(problem: &Setter) -> String {
    let program = terminal::called_as();
    match problem.short_solutions().next() {
        Some((language, _)) => format!("{program} solution {} {language}", problem.name),
        None => format!("{program} bundle {}", problem.name),
    }
}
