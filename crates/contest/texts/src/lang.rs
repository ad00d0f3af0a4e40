//! Lists the human languages that the tool supports, and embeds each language's translated messages
//! (Fluent `.ftl` files) in the binary.

/// Expands to the contents of all the `.ftl` files for a language code, as one string.
macro_rules! texts_in {
    ($code:literal) => {
        concat!(
            include_str!(concat!("../", $code, "/reports.ftl")),
            include_str!(concat!("../", $code, "/errors.ftl")),
            include_str!(concat!("../", $code, "/help.ftl")),
        )
    };
}

/// A human language in which the tool writes messages, reports and statements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lang {
    /// English.
    En,
    /// Russian.
    Ru,
    /// Kazakh.
    Kk,
}

impl Lang {
    /// Every language, with English first.
    pub const ALL: [Lang; 3] = [Lang::En, Lang::Ru, Lang::Kk];

    /// The two-letter ISO 639-1 code.
    pub fn code(self) -> &'static str {
        match self {
            Lang::En => "en",
            Lang::Ru => "ru",
            Lang::Kk => "kk",
        }
    }

    /// The Fluent source of all the texts that belong to no particular problem.
    pub fn shared_texts(self) -> &'static str {
        match self {
            Lang::En => texts_in!("en"),
            Lang::Ru => texts_in!("ru"),
            Lang::Kk => texts_in!("kk"),
        }
    }

    /// The languages in which to look for a text, in order of preference, starting with `self`.
    /// Kazakh falls back on Russian before English, because most readers of Kazakh also read
    /// Russian.
    pub fn with_fallbacks(self) -> impl Iterator<Item = Lang> {
        let by_preference = match self {
            Lang::En => [Lang::En, Lang::Ru, Lang::Kk],
            Lang::Ru => [Lang::Ru, Lang::En, Lang::Kk],
            Lang::Kk => [Lang::Kk, Lang::Ru, Lang::En],
        };
        by_preference.into_iter()
    }
}
