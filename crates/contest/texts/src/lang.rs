//! The human languages that the tool speaks, and the Fluent files that are built in for each.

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

    /// This language, and then the others to fall back on. Most who read Kazakh read Russian too.
    pub fn with_fallbacks(self) -> impl Iterator<Item = Lang> {
        let by_preference = match self {
            Lang::En => [Lang::En, Lang::Ru, Lang::Kk],
            Lang::Ru => [Lang::Ru, Lang::En, Lang::Kk],
            Lang::Kk => [Lang::Kk, Lang::Ru, Lang::En],
        };
        by_preference.into_iter()
    }
}
