//! Chooses the human language of the command's messages.

use contest_texts::Lang;

fn from_code(code: &str) -> Option<Lang> {
    Lang::ALL.into_iter().find(|lang| lang.code() == code)
}

/// Parses the value of `--lang` for clap.
pub fn parse(code: &str) -> Result<Lang, String> {
    from_code(code).ok_or_else(|| tr!("expected-one-of", values = "en, ru, kk"))
}

/// Returns the last valid `--lang` on the command line. This does not use clap, because clap's help
/// and usage errors already need the language.
pub fn from_arguments() -> Option<Lang> {
    let arguments: Vec<String> = std::env::args_os()
        .map(|argument| argument.to_string_lossy().into_owned())
        .take_while(|argument| argument != "--")
        .collect();
    arguments.windows(2).rev().find_map(|pair| from_argument(&pair[0], &pair[1]))
}

/// The language that `argument` names, either as `--lang=CODE` or as the code after `--lang`.
fn from_argument(previous: &str, argument: &str) -> Option<Lang> {
    match argument.strip_prefix("--lang=") {
        Some(code) => from_code(code),
        None if previous == "--lang" => from_code(argument),
        None => None,
    }
}

/// The language of the system's locale, or English if we have no texts in that language.
pub fn from_system() -> Lang {
    let locale = sys_locale::get_locale().unwrap_or_default();
    from_code(locale.split('-').next().unwrap_or_default()).unwrap_or(Lang::En)
}
