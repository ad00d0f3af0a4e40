//! Which human language to speak.

use contest_problem::Lang;

pub fn parse(code: &str) -> Result<Lang, &'static str> {
    Lang::ALL.into_iter().find(|lang| lang.code() == code).ok_or("expected en, ru or kk")
}

/// That of the system's locale, or English.
pub fn language() -> Lang {
    let locale = sys_locale::get_locale().unwrap_or_default();
    parse(locale.split('-').next().unwrap_or_default()).unwrap_or(Lang::En)
}
