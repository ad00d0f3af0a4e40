//! The `runner-up` command.

use runner_up::limits::{is_bracket_size, TEAMS};
use runner_up::InputErrorKind::{TooFewValues, TooManyValues};
use runner_up::{solve_teams, Answer, InputError};

fn main() -> std::process::ExitCode {
    contest_io::cli::Cli::new(
        env!("CARGO_PKG_NAME"),
        env!("CARGO_PKG_VERSION"),
        "Prints the number of the team that loses the final.",
        "the strengths of 32 teams, or of N with --teams N",
    )
    .size_option("teams", "a power of two from 2 to 2^20 (default 32)", is_bracket_size)
    .run(
        |input, teams| solve_teams(input, teams.unwrap_or(TEAMS)).map_err(suggest_teams_option),
        Answer::explain,
    )
}

/// A wrong number of strengths may mean that the user wants a bracket of another size.
fn suggest_teams_option(error: InputError) -> InputError {
    match error.kind() {
        TooFewValues | TooManyValues => error.with_help("--teams sets another size"),
        _ => error,
    }
}
