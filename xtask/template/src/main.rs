//! The `NEW-NAME` command.

fn main() -> std::process::ExitCode {
    contest_io::cli::Cli::new(
        env!("CARGO_PKG_NAME"),
        env!("CARGO_PKG_VERSION"),
        "Prints the answer to one input.",
        "as the statement describes it",
    )
    .run(|input, _| NEW_NAME::solve(input), |_| "This problem has no explanation.\n".into())
}
