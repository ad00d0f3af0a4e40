//! Lists the judges (contest systems) that we can export a problem to.

use std::fmt;

/// The judge that a package is for. ejudge and CMS each import a dialect of Polygon's format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Kattis, and DOMjudge too.
    Kattis,
    /// Polygon and Codeforces.
    Polygon,
    /// ejudge, through its `ej-polygon`.
    Ejudge,
    /// CMS, through its loader `polygon_task`.
    Cms,
    /// DMOJ, which takes a folder with an `init.yml`.
    Dmoj,
}

impl Format {
    /// Each format, with its name on the command line.
    pub const NAMED: [(&str, Format); 5] = [
        ("kattis", Format::Kattis),
        ("polygon", Format::Polygon),
        ("ejudge", Format::Ejudge),
        ("cms", Format::Cms),
        ("dmoj", Format::Dmoj),
    ];
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Format::Kattis => "Kattis",
            Format::Polygon => "Polygon",
            Format::Ejudge => "ejudge",
            Format::Cms => "CMS",
            Format::Dmoj => "DMOJ",
        })
    }
}
