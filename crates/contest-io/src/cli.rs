//! The command line shared by the solvers (programs that each solve one contest problem): `NAME
//! [FILE] [--explain] [--strict]`.
//!
//! It exits with 0 after an answer, 1 if the input is bad or unreadable or the
//! answer cannot be written, and 2 on wrong usage.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{anyhow, ensure, Context};
use lexopt::{Arg, ValueExt};

pub use crate::phrase::{Phrase, Say};
use crate::{Error, Reader};

/// The keys that end the input in a terminal.
const END_KEYS: &str = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };

/// A solver's command line.
#[derive(Debug)]
pub struct Cli {
    name: &'static str,
    version: &'static str,
    about: &'static str,
    input: &'static str,
    size: Option<SizeOption>,
}

/// An extra option `--name N`. See [`Cli::size_option`].
#[derive(Debug)]
struct SizeOption {
    name: &'static str,
    help: &'static str,
    is_valid: fn(usize) -> bool,
}

enum Request {
    /// Print the help or the version, and exit.
    Print(String),
    Solve(SolveOptions),
}

#[derive(Default)]
struct SolveOptions {
    file: Option<PathBuf>,
    explain: bool,
    strict: bool,
    size: Option<usize>,
}

impl Cli {
    /// `about` opens the help. `input` says what to type, as the end of the
    /// sentence "The input is ...".
    ///
    /// ```
    /// let cli = contest_io::cli::Cli::new("double", "1.0", "Doubles a number.", "one number");
    /// ```
    pub fn new(
        name: &'static str,
        version: &'static str,
        about: &'static str,
        input: &'static str,
    ) -> Cli {
        Cli { name, version, about, input, size: None }
    }

    /// Adds the option `--name N`, which overrides a size that the problem's statement fixes and
    /// the input does not contain. `help` tells the user which sizes `is_valid` accepts.
    ///
    /// ```
    /// let cli = contest_io::cli::Cli::new("double", "1.0", "Doubles a number.", "one number")
    ///     .size_option("times", "from 1 to 9", |times| (1..=9).contains(&times));
    /// ```
    pub fn size_option(
        self,
        name: &'static str,
        help: &'static str,
        is_valid: fn(usize) -> bool,
    ) -> Cli {
        Cli { size: Some(SizeOption { name, help, is_valid }), ..self }
    }

    /// Runs the program. `solve` gets the input, and the value of the size option if one was given.
    /// `explain` gives the text that `--explain` prints after the answer.
    ///
    /// ```no_run
    /// # // It would wait for input.
    /// let cli = contest_io::cli::Cli::new("double", "1.0", "Doubles a number.", "one number");
    /// let exit_code = cli.run(
    ///     |input, _| Ok(2 * input.number("number", 0..=1000)?),
    ///     |answer| format!("{answer} is {} twice.\n", answer / 2),
    /// );
    /// ```
    pub fn run<A: Display>(
        &self,
        solve: impl FnOnce(&mut Reader<Box<dyn Read>>, Option<usize>) -> Result<A, Error>,
        explain: impl FnOnce(&A) -> String,
    ) -> ExitCode {
        let output = match self.parse_arguments() {
            Ok(Request::Print(text)) => Ok(text),
            Ok(Request::Solve(options)) => self.answer(&options, solve).map(|answer| {
                let explanation = if options.explain { explain(&answer) } else { String::new() };
                format!("{answer}\n{explanation}")
            }),
            Err(error) => {
                print_to_stderr(&format!("error: {error}\n  help: see `{} --help`", self.name));
                return ExitCode::from(2);
            }
        };
        match output.and_then(|text| print(&text).context("cannot write the answer")) {
            Ok(()) => ExitCode::SUCCESS,
            Err(error) => {
                print_to_stderr(&format!("error: {error:#}"));
                ExitCode::from(1)
            }
        }
    }

    fn parse_arguments(&self) -> Result<Request, lexopt::Error> {
        let mut options = SolveOptions::default();
        let mut parser = lexopt::Parser::from_env();
        while let Some(argument) = parser.next()? {
            match (argument, &self.size) {
                (Arg::Short('h') | Arg::Long("help"), _) => return Ok(Request::Print(self.help())),
                (Arg::Short('V') | Arg::Long("version"), _) => {
                    return Ok(Request::Print(format!("{} {}\n", self.name, self.version)));
                }
                (Arg::Long("explain"), _) => options.explain = true,
                (Arg::Long("strict"), _) => options.strict = true,
                (Arg::Long(name), Some(size)) if name == size.name => {
                    let text = parser.value()?.string()?;
                    let value = text.parse().ok().filter(|&value| (size.is_valid)(value));
                    let wrong = || format!("--{} takes {}, not {text:?}", size.name, size.help);
                    options.size = Some(value.ok_or_else(wrong)?);
                }
                (Arg::Value(file), _) if options.file.is_none() => options.file = Some(file.into()),
                (argument, _) => return Err(argument.unexpected()),
            }
        }
        Ok(Request::Solve(options))
    }

    fn help(&self) -> String {
        let Cli { name, about, input, .. } = self;
        let size = self.size.as_ref().map_or(String::new(), |size| {
            format!("  {:<12}{}\n", format!("--{} N", size.name), size.help)
        });
        format!(
            "{about}

Usage: {name} [FILE] [OPTIONS]

The input is {input}.
It comes from FILE, or from standard input if FILE is missing or `-`.

Options:
  --explain   after the answer, show the reason
  --strict    accept only the statement's exact layout and limits
{size}  --help      print this help
  --version   print the version

Exit status: 0 answered, 1 bad or unreadable input, 2 wrong usage.
"
        )
    }

    /// Opens the input, and runs `solve` on it.
    fn answer<A>(
        &self,
        options: &SolveOptions,
        solve: impl FnOnce(&mut Reader<Box<dyn Read>>, Option<usize>) -> Result<A, Error>,
    ) -> anyhow::Result<A> {
        let (name, source): (String, Box<dyn Read>) = match &options.file {
            Some(path) if path != Path::new("-") => {
                let name = path.display().to_string();
                ensure!(!path.is_dir(), "{name}: this is a folder\n  help: name a file in it");
                let file = File::open(path).with_context(|| format!("{name}: cannot open"))?;
                (name, Box::new(file))
            }
            _ => {
                if io::stdin().is_terminal() {
                    print_to_stderr(&format!(
                        "Type {}.\nEnd with {END_KEYS} on a new line.",
                        self.input
                    ));
                }
                ("<stdin>".to_string(), Box::new(io::stdin().lock()))
            }
        };
        let mut reader =
            if options.strict { Reader::strict(source) } else { Reader::lenient(source) };
        let answer = solve(&mut reader, options.size);
        match reader.title_lines() {
            0 => {}
            1 => print_to_stderr(&format!("note: {name}: skipped 1 title line")),
            lines => print_to_stderr(&format!("note: {name}: skipped {lines} title lines")),
        }
        answer.map_err(|error| anyhow!(error.report(&name)))
    }
}

/// Writes a line to standard error, with control codes spelled out: a file's name may hold them.
/// Unlike `eprintln!`, it does not panic if that stream is closed.
fn print_to_stderr(message: &str) {
    let mut line = String::new();
    for c in message.chars() {
        match c {
            '\n' | '\'' | '"' | '\\' => line.push(c),
            _ => line.extend(c.escape_debug()),
        }
    }
    let _ = writeln!(io::stderr(), "{line}");
}

/// Writes to standard output. Unlike `print!`, this does not panic if the stream is closed or full.
fn print(text: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.as_bytes())?;
    stdout.flush()
}
