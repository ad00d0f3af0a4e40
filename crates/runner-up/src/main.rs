//! The `runner-up` command.

use runner_up::limits::{is_bracket_size, TEAMS};
use runner_up::InputErrorKind::{TooFewValues, TooManyValues};

fn main() -> std::process::ExitCode {
    contest_io::cli::Cli::new(
        env!("CARGO_PKG_NAME"),
        env!("CARGO_PKG_VERSION"),
        "Prints the number of the team that loses the final.",
        "the strengths of 32 teams, or of N with --teams N",
    )
    .size_option("teams", "a power of two from 2 to 2^20 (default 32)", is_bracket_size)
    .run(
        |input, teams| {
            runner_up::solve_teams(input, teams.unwrap_or(TEAMS)).map_err(|error| {
                match error.kind() {
                    TooFewValues | TooManyValues => error.with_help("--teams sets another size"),
                    _ => error,
                }
            })
        },
        runner_up::Answer::explain,
    )
}
