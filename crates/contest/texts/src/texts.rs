//! Looks up translated messages ("texts") by key, and fills in their variables. The texts come from
//! files in the Fluent localisation format. *Shared* texts are built into the tool, and a problem
//! may add texts of its own.

use std::io;
use std::sync::{Arc, OnceLock};

use anyhow::{Result, anyhow};
use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};

use crate::lang::Lang;

/// The language of [`tr!`], which gives errors and progress notes. It is set once for the process.
static MESSAGE_LANG: OnceLock<Lang> = OnceLock::new();

/// Texts by their keys, for readers of one language.
#[derive(Clone)]
pub struct Texts {
    /// The readers' language. A single text may be in another language, if it was added as a
    /// fallback.
    pub lang: Lang,
    /// One bundle for each call of [`Texts::add`]. They are searched in order, so the earliest
    /// bundle with a key wins.
    bundles: Vec<Arc<FluentBundle<FluentResource>>>,
}

/// `say!(texts, "key", name = value, ...)` returns the text for the key from `texts`, with `value`
/// in place of the variable `name`. A lone `name` is short for `name = name`.
#[macro_export]
macro_rules! say {
    // An internal rule that expands to its first argument. The rule below passes `value, name` or
    // just `name`, so this picks the explicit value if there is one.
    (@value $value:expr $(, $name:ident)?) => {
        $value.to_string()
    };
    ($texts:expr, $key:expr $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $texts.say(&$key, &[$((stringify!($name), $crate::say!(@value $($value,)? $name))),*])
    };
}

/// `tr!("key", name = value, ...)` is [`say!`] for errors and notes: it uses the shared texts, in
/// the language set by [`Texts::set_message_lang`].
#[macro_export]
macro_rules! tr {
    ($($key_and_values:tt)*) => {
        $crate::say!($crate::Texts::of_messages(), $($key_and_values)*)
    };
}

impl Texts {
    /// Sets the language of [`tr!`], which is otherwise English. This has no effect after an
    /// earlier call, or after the first use of [`tr!`].
    pub fn set_message_lang(lang: Lang) {
        MESSAGE_LANG.get_or_init(|| lang);
    }

    /// The texts that [`tr!`] uses: the shared texts, in the language set by
    /// [`Texts::set_message_lang`].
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

    /// Parses the Fluent `source`, which is written in `lang`, and adds its texts. `file` is the
    /// name to show in error messages. If a key was added earlier, the earlier text wins.
    pub fn add(&mut self, lang: Lang, file: &str, source: &str) -> Result<()> {
        let resource = parse(file, source)?;
        let mut bundle = FluentBundle::new_concurrent(vec![lang.code().parse()?]);
        // By default Fluent wraps each variable in Unicode direction marks, which a terminal would
        // show.
        bundle.set_use_isolating(false);
        bundle.add_resource(resource).map_err(|errors| anyhow!("{file}: {}", errors[0]))?;
        self.bundles.push(Arc::new(bundle));
        Ok(())
    }

    /// Replaces the `.` in `number` with this language's decimal separator.
    pub fn decimal(&self, number: &str) -> String {
        number.replace('.', &self.say("decimal-point", &[]))
    }

    /// Whether there is a text with this key.
    pub fn has(&self, key: &str) -> bool {
        self.bundles.iter().any(|bundle| bundle.has_message(key))
    }

    /// Returns the text for `key`, with its variables filled in from the `(name, value)` pairs in
    /// `values`. [`say!`] is the short way to call this. A missing text is returned as `{key}`.
    pub fn say(&self, key: &str, values: &[(&str, String)]) -> String {
        let mut arguments = FluentArgs::new();
        for (name, text) in values {
            // Fluent can choose a plural form only for a numeric argument, so integers are passed
            // as numbers. A long or zero-padded number stays a string, because Fluent would
            // reformat it.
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

/// Parses the Fluent `source`. On failure, the error gives `file` and the line of the first syntax
/// error.
fn parse(file: &str, source: &str) -> Result<FluentResource> {
    let error = match FluentResource::try_new(source.to_string()) {
        Ok(resource) => return Ok(resource),
        Err((_, mut errors)) => errors.remove(0),
    };
    let before_error = &source.as_bytes()[..error.pos.start.min(source.len())];
    let line = 1 + before_error.iter().filter(|&&byte| byte == b'\n').count();
    Err(anyhow!("{file}:{line}: {error}"))
}

/// Formats `error` and its causes, joined by `: `. The commonest errors of the operating system are
/// translated.
pub fn error_text(error: &anyhow::Error) -> String {
    let mut causes = Vec::new();
    for cause in error.chain() {
        let translation = cause.downcast_ref::<io::Error>().and_then(translate_os_error);
        causes.push(translation.unwrap_or_else(|| cause.to_string()));
    }
    causes.join(": ")
}

fn translate_os_error(error: &io::Error) -> Option<String> {
    // Only errors with an OS error code are translated. Any other `io::Error` was created by a
    // library or by us, and has a more specific message.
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
