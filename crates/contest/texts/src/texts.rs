//! Texts from Fluent files: the shared ones, and a problem's own.

use std::io;
use std::sync::{Arc, OnceLock};

use anyhow::{Result, anyhow};
use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};

use crate::lang::Lang;

/// The language of errors and notes. It is set once, and stays for as long as the command runs.
static MESSAGE_LANG: OnceLock<Lang> = OnceLock::new();

/// Texts by their keys, for readers of one language.
#[derive(Clone)]
pub struct Texts {
    /// The readers' language. Texts that are added as a fallback may be in another.
    pub lang: Lang,
    /// The first bundle that has a key gives its text.
    bundles: Vec<Arc<FluentBundle<FluentResource>>>,
}

/// `say!(texts, "key", name = value, ...)`: a text with its variables filled in. A lone `name`
/// stands for `name = name`.
#[macro_export]
macro_rules! say {
    // Takes the value if one is given, and otherwise the variable that has the name.
    (@value $value:expr $(, $name:ident)?) => {
        $value.to_string()
    };
    ($texts:expr, $key:expr $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $texts.say(&$key, &[$((stringify!($name), $crate::say!(@value $($value,)? $name))),*])
    };
}

/// `tr!("key", name = value, ...)`: an error or a note, in the language of the command.
#[macro_export]
macro_rules! tr {
    ($($key_and_values:tt)*) => {
        $crate::say!($crate::Texts::of_messages(), $($key_and_values)*)
    };
}

impl Texts {
    /// Sets the language of [`tr!`], which is otherwise English.
    pub fn set_message_lang(lang: Lang) {
        MESSAGE_LANG.get_or_init(|| lang);
    }

    /// The shared texts in the language of the command, which [`tr!`] uses.
    pub fn of_messages() -> &'static Texts {
        Texts::shared(*MESSAGE_LANG.get_or_init(|| Lang::En))
    }

    /// The texts that belong to no particular problem. They are parsed on first use.
    pub fn shared(lang: Lang) -> &'static Texts {
        static SHARED: [OnceLock<Texts>; 3] = [const { OnceLock::new() }; 3];
        SHARED[lang as usize].get_or_init(|| {
            let mut texts = Texts { lang, bundles: Vec::new() };
            texts.add(lang, lang.code(), lang.shared_texts()).expect("a test reads these texts");
            texts
        })
    }

    /// Adds the texts of a Fluent `source`, whose name in error messages is `file`. A key that is
    /// here already keeps its text.
    pub fn add(&mut self, lang: Lang, file: &str, source: &str) -> Result<()> {
        let resource = parse(file, source)?;
        let mut bundle = FluentBundle::new_concurrent(vec![lang.code().parse()?]);
        // Direction marks around each variable would show in a terminal.
        bundle.set_use_isolating(false);
        bundle.add_resource(resource).map_err(|errors| anyhow!("{file}: {}", errors[0]))?;
        self.bundles.push(Arc::new(bundle));
        Ok(())
    }

    /// A number that was written with a point, as this language writes it.
    pub fn decimal(&self, number: &str) -> String {
        number.replace('.', &self.say("decimal-point", &[]))
    }

    /// Whether there is a text with this key.
    pub fn has(&self, key: &str) -> bool {
        self.bundles.iter().any(|bundle| bundle.has_message(key))
    }

    /// The text with this key, with `values` in place of its variables. [`say!`] is the short way
    /// to call it. A missing text shows as its key in braces, as Fluent shows a missing variable.
    pub fn say(&self, key: &str, values: &[(&str, String)]) -> String {
        let mut arguments = FluentArgs::new();
        for (name, text) in values {
            // Fluent chooses a plural form only by a number. A long or zero-padded number stays a
            // string, because Fluent would print it differently.
            match text.parse::<u32>() {
                Ok(number) if number.to_string() == *text => arguments.set(*name, number),
                _ => arguments.set(*name, text.as_str()),
            }
        }
        for bundle in &self.bundles {
            if let Some(pattern) = bundle.get_message(key).and_then(|message| message.value()) {
                let mut ignored_errors = Vec::new();
                let text = bundle.format_pattern(pattern, Some(&arguments), &mut ignored_errors);
                return text.into_owned();
            }
        }
        format!("{{{key}}}")
    }
}

/// The error names the file and the line of the first syntax error.
fn parse(file: &str, source: &str) -> Result<FluentResource> {
    let error = match FluentResource::try_new(source.to_string()) {
        Ok(resource) => return Ok(resource),
        Err((_, mut errors)) => errors.remove(0),
    };
    let before_error = &source.as_bytes()[..error.pos.start.min(source.len())];
    let line = 1 + before_error.iter().filter(|&&byte| byte == b'\n').count();
    Err(anyhow!("{file}:{line}: {error}"))
}

/// An error with its causes. The commonest errors of the operating system are translated.
pub fn error_text(error: &anyhow::Error) -> String {
    let mut causes = Vec::new();
    for cause in error.chain() {
        let translation = cause.downcast_ref::<io::Error>().and_then(translate_os_error);
        causes.push(translation.unwrap_or_else(|| cause.to_string()));
    }
    causes.join(": ")
}

fn translate_os_error(error: &io::Error) -> Option<String> {
    // An error with no code was made by a library or by us, and has a message worth keeping.
    error.raw_os_error()?;
    match error.kind() {
        io::ErrorKind::NotFound => Some(tr!("system-NotFound")),
        io::ErrorKind::PermissionDenied => Some(tr!("system-PermissionDenied")),
        io::ErrorKind::IsADirectory => Some(tr!("system-IsADirectory")),
        io::ErrorKind::NotADirectory => Some(tr!("system-NotADirectory")),
        io::ErrorKind::StorageFull => Some(tr!("system-StorageFull")),
        io::ErrorKind::ReadOnlyFilesystem => Some(tr!("system-ReadOnlyFilesystem")),
        io::ErrorKind::InvalidFilename => Some(tr!("system-InvalidFilename")),
        _ => None,
    }
}
