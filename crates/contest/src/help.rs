//! Reads the command line, and gives its help and its usage errors in the user's language.

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, Command, Parser};
use contest_problem::{Lang, Texts, tr};

use crate::{problems, terminal};

pub fn texts(lang: Lang) -> &'static str {
    match lang {
        Lang::En => include_str!("../texts/en.ftl"),
        Lang::Ru => include_str!("../texts/ru.ftl"),
        Lang::Kk => include_str!("../texts/kk.ftl"),
    }
}

pub fn parse<Cli: Parser>() -> Cli {
    let name = terminal::called_as();
    let after_help = tr!("help-after", problems = problems::names(problems::ALL));
    let mut command = Cli::command().bin_name(&name).after_help(after_help).mut_subcommand("judge", |judge| {
        judge.override_usage(format!("{name} judge [OPTIONS] <PROBLEM> <SOURCE>\n       {name} judge [OPTIONS] <PROBLEM> -- <COMMAND>..."))
    });
    // This adds clap's own `help` and `--help`, so that they are described too.
    command.build();
    let matches = described(command).try_get_matches();
    matches.and_then(|matches| Cli::from_arg_matches(&matches)).unwrap_or_else(|error| {
        if Texts::of_messages().lang == Lang::En {
            error.exit()
        }
        let Some(message) = usage_error(&error) else { error.exit() };
        terminal::tell(&format!("{}\n{}", tr!("error", message = message), tr!("usage-see-help")));
        std::process::exit(2)
    })
}

/// An option's text is `help-COMMAND-OPTION`, or else `help-OPTION` for all commands.
fn described(command: Command) -> Command {
    let name = command.get_name().to_string();
    let describe = |argument: Arg| {
        let option = argument.get_id().as_str().replace('_', "-");
        let own = Some(format!("help-{name}-{option}")).filter(|key| Texts::of_messages().has(key));
        let heading = heading(if argument.is_positional() {
            "help-heading-arguments"
        } else {
            "help-heading-options"
        });
        let text = tr!(own.unwrap_or(format!("help-{option}")));
        // Under a heading of ours, arguments would be sorted by name.
        let order = argument.get_index().unwrap_or(argument.get_display_order());
        argument
            .display_order(order)
            .help(text)
            .long_help(None)
            .help_heading(heading)
            .hide_default_value(true)
            .hide_possible_values(true)
    };
    let template = format!(
        "{{about-with-newline}}\n{}: {{usage}}\n\n{{all-args}}{{after-help}}",
        tr!("help-heading-usage")
    );
    let command = command
        .about(tr!(format!("about-{name}")))
        .help_template(template)
        .subcommand_help_heading(heading("help-heading-commands"));
    command.mut_args(describe).mut_subcommands(described)
}

/// Clap keeps a heading for as long as the program runs.
fn heading(key: &str) -> &'static str {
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
        ErrorKind::UnknownArgument => tr!("usage-unknown", argument = argument),
        ErrorKind::InvalidSubcommand => {
            tr!("usage-unknown", argument = part(ContextKind::InvalidSubcommand))
        }
        ErrorKind::MissingRequiredArgument => tr!("usage-missing", argument = argument),
        ErrorKind::MissingSubcommand => tr!("usage-missing", argument = "<COMMAND>"),
        ErrorKind::ArgumentConflict if argument == part(ContextKind::PriorArg) => {
            tr!("usage-twice", argument = argument)
        }
        ErrorKind::ArgumentConflict => {
            tr!("usage-conflict", argument = argument, other = part(ContextKind::PriorArg))
        }
        ErrorKind::ValueValidation => tr!(
            "usage-wrong-value",
            argument = argument,
            value = value,
            reason = std::error::Error::source(error)?
        ),
        ErrorKind::InvalidValue if !value.is_empty() => {
            tr!(
                "usage-wrong-value",
                argument = argument,
                value = value,
                reason = tr!("expected-one-of", values = part(ContextKind::ValidValue))
            )
        }
        _ => tr!("usage-values", argument = argument),
    })
}
