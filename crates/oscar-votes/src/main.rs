//! The `oscar-votes` command.

fn main() -> std::process::ExitCode {
    contest_io::cli::Cli::new(
        env!("CARGO_PKG_NAME"),
        env!("CARGO_PKG_VERSION"),
        "Prints the number of the winning nominee, or -1 if the winner is not certain.",
        "the total of votes, then the five counts run together",
    )
    .run(|input, _| oscar_votes::solve(input), oscar_votes::Answer::explain)
}
