//! The `stepan-pens` command.

fn main() -> std::process::ExitCode {
    contest_io::cli::Cli::new(
        env!("CARGO_PKG_NAME"),
        env!("CARGO_PKG_VERSION"),
        "Prints the number of the pen that runs dry first.",
        "the number of pens, then the ink in each",
    )
    .run(|input, _| stepan_pens::solve(input), stepan_pens::Answer::explain)
}
