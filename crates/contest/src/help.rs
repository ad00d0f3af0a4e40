//! Reads the command line, and gives its help and its usage errors in the user's language.

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, Command, Parser};
use contest_texts::{Lang, Texts};

use crate::{problems, terminal};

pub fn parse<Cli: Parser>() -> Cli {
    let name = terminal::called_as();
    let after_help = tr!("help-after", problems = problems::names(problems::ALL));
    let mut command = Cli::command().bin_name(&name).after_help(after_help).mut_subcommand("judge", |judge| {
        judge.override_usage(format!("{name} judge [OPTIONS] <PROBLEM> <SOURCE>\n       {name} judge [OPTIONS] <PROBLEM> -- <COMMAND>..."))
    }).mut_subcommand("stress", |stress| {
        stress.override_usage(format!("{name} stress [OPTIONS] <SOURCE>\n       {name} stress [OPTIONS] -- <COMMAND>..."))
    });
    // This adds clap's own `help` and `--help`, so that they are described too.
    command.build();
    let matches = described(command).try_get_matches();
    matches.and_then(|matches| Cli::from_arg_matches(&matches)).unwrap_or_else(|error| {
        if Texts::of_messages().lang == Lang::En {
            error.exit()
        }
        let Some(message) = usage_error(&error) else { error.exit() };
        terminal::tell(&format!("{}\n{}", tr!("error", message), tr!("usage-see-help")));
        std::process::exit(2)
    })
}

/// An option's text is `help-COMMAND-OPTION`, or else `help-OPTION` for all commands.
fn described(command: Command) -> Command {
    let name = command.get_name().to_string();
    let describe = |argument: Arg| {
        let option = argument.get_id().as_str().replace('_', "-");
        let own = Some(format!("help-{name}-{option}")).filter(|key| Texts::of_messages().has(key));
        let heading = if argument.is_positional() {
            "help-heading-arguments"
        } else {
            "help-heading-options"
        };
        let text = tr!(own.unwrap_or(format!("help-{option}")));
        // Under a heading of ours, arguments would be sorted by name.
        let order = argument.get_index().unwrap_or(argument.get_display_order());
        let argument = argument.display_order(order).help_heading(kept(heading));
        argument.help(text).long_help(None).hide_default_value(true).hide_possible_values(true)
    };
    let usage = tr!("help-heading-usage");
    let template =
        format!("{{about-with-newline}}\n{usage}: {{usage}}\n\n{{all-args}}{{after-help}}");
    let command = command.about(tr!(format!("about-{name}"))).help_template(template);
    let command = command.subcommand_help_heading(kept("help-heading-commands"));
    command.mut_args(describe).mut_subcommands(described)
}

/// Clap keeps a heading for as long as the program runs.
fn kept(key: &str) -> &'static str {
    tr!(key).leak()
}

/// `None` for what is no error, such as `--help`.
fn usage_error(error: &clap::Error) -> Option<String> {
    let part = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let argument = part(ContextKind::InvalidArg);
    let value = part(ContextKind::InvalidValue);
    Some(match error.kind() {
        ErrorKind::DisplayHelp
        | ErrorKind::DisplayVersion
        | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => return None,
        ErrorKind::UnknownArgument => tr!("usage-unknown", argument),
        ErrorKind::InvalidSubcommand => {
            tr!("usage-unknown", argument = part(ContextKind::InvalidSubcommand))
        }
        ErrorKind::MissingRequiredArgument => tr!("usage-missing", argument),
        ErrorKind::MissingSubcommand => tr!("usage-missing", argument = "<COMMAND>"),
        ErrorKind::ArgumentConflict if argument == part(ContextKind::PriorArg) => {
            tr!("usage-twice", argument)
        }
        ErrorKind::ArgumentConflict => {
            tr!("usage-conflict", argument, other = part(ContextKind::PriorArg))
        }
        ErrorKind::ValueValidation => {
            tr!("usage-wrong-value", argument, value, reason = std::error::Error::source(error)?)
        }
        ErrorKind::InvalidValue if !value.is_empty() => {
            let reason = tr!("expected-one-of", values = part(ContextKind::ValidValue));
            tr!("usage-wrong-value", argument, value, reason)
        }
        _ => tr!("usage-values", argument),
    })
}
