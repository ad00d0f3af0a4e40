//! Reads the command line, and gives its help and its usage errors in the user's language.

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, Command, Parser};
use contest_texts::{Lang, Texts};

use crate::problems;
use crate::terminal::{self, EXIT_ERROR};

/// Parses the command line. After a usage error, `--help` or `--version`, the process exits.
pub fn parse<CommandLine: Parser>() -> CommandLine {
    let name = terminal::called_as();
    let mut command = CommandLine::command()
        .bin_name(&name)
        .after_help(tr!("help-after", problems = problems::names(problems::ALL)))
        .mut_subcommand("judge", |judge| {
            judge.override_usage(source_or_command(&format!("{name} judge [OPTIONS] <PROBLEM>")))
        })
        .mut_subcommand("stress", |stress| {
            stress.override_usage(source_or_command(&format!("{name} stress [OPTIONS]")))
        });
    // Building adds clap's own `help` and `--help`, so that they are translated too.
    command.build();
    let matches = translate_command(command).try_get_matches();
    match matches.and_then(|matches| CommandLine::from_arg_matches(&matches)) {
        Ok(cli) => cli,
        Err(error) => exit_with(&error),
    }
}

/// The two usage lines of a subcommand that takes either a source file or a command to run.
fn source_or_command(prefix: &str) -> String {
    format!("{prefix} <SOURCE>\n       {prefix} -- <COMMAND>...")
}

/// Prints the error and exits. Clap's messages exist only in English, so for other languages we
/// print our own translation.
fn exit_with(error: &clap::Error) -> ! {
    if Texts::of_messages().lang != Lang::En
        && let Some(message) = usage_error(error)
    {
        terminal::print_to_stderr(&format!("{}\n{}", tr!("error", message), tr!("usage-see-help")));
        std::process::exit(EXIT_ERROR.into());
    }
    error.exit()
}

/// Gives a command, its arguments and its subcommands their help in the user's language.
fn translate_command(command: Command) -> Command {
    let name = command.get_name().to_string();
    let usage = tr!("help-heading-usage");
    let template =
        format!("{{about-with-newline}}\n{usage}: {{usage}}\n\n{{all-args}}{{after-help}}");
    command
        .about(tr!(format!("about-{name}")))
        .help_template(template)
        .subcommand_help_heading(heading("help-heading-commands"))
        .mut_args(|argument| translate_argument(argument, &name))
        .mut_subcommands(translate_command)
}

/// Sets the argument's help in the user's language. The text's key is `help-COMMAND-OPTION` if that
/// exists, or else `help-OPTION`, which all commands share.
fn translate_argument(argument: Arg, command: &str) -> Arg {
    let option = argument.get_id().as_str().replace('_', "-");
    let mut key = format!("help-{command}-{option}");
    if !Texts::of_messages().has(&key) {
        key = format!("help-{option}");
    }
    let heading_key =
        if argument.is_positional() { "help-heading-arguments" } else { "help-heading-options" };
    // Under a custom heading, clap would sort the positional arguments by name.
    let order = argument.get_index().unwrap_or(argument.get_display_order());
    argument
        .display_order(order)
        .help_heading(heading(heading_key))
        .help(tr!(key))
        .long_help(None)
        .hide_default_value(true)
        .hide_possible_values(true)
}

/// A translated heading. The text is leaked, because clap takes only a `&'static str`.
fn heading(key: &str) -> &'static str {
    tr!(key).leak()
}

/// Translates a usage error. Returns `None` for `--help` and `--version`, which clap also reports
/// as errors.
fn usage_error(error: &clap::Error) -> Option<String> {
    let context = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let argument = context(ContextKind::InvalidArg);
    let value = context(ContextKind::InvalidValue);
    Some(match error.kind() {
        ErrorKind::DisplayHelp
        | ErrorKind::DisplayVersion
        | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => return None,
        ErrorKind::UnknownArgument => tr!("usage-unknown", argument),
        ErrorKind::InvalidSubcommand => {
            tr!("usage-unknown", argument = context(ContextKind::InvalidSubcommand))
        }
        ErrorKind::MissingRequiredArgument => tr!("usage-missing", argument),
        ErrorKind::MissingSubcommand => tr!("usage-missing", argument = "<COMMAND>"),
        ErrorKind::ArgumentConflict if argument == context(ContextKind::PriorArg) => {
            tr!("usage-twice", argument)
        }
        ErrorKind::ArgumentConflict => {
            tr!("usage-conflict", argument, other = context(ContextKind::PriorArg))
        }
        ErrorKind::ValueValidation => {
            tr!("usage-wrong-value", argument, value, reason = std::error::Error::source(error)?)
        }
        ErrorKind::InvalidValue if !value.is_empty() => {
            let reason = tr!("expected-one-of", values = context(ContextKind::ValidValue));
            tr!("usage-wrong-value", argument, value, reason)
        }
        _ => tr!("usage-values", argument),
    })
}
