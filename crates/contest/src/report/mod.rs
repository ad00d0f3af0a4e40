//! Shows a judge's report: on the screen as it becomes known, or at the end as JSON.

mod json;
mod save;
mod screen;

use std::path::PathBuf;

use contest_problem::Lang;

pub use self::screen::Screen;

#[derive(clap::Args)]
pub struct Showing {
    #[arg(long)]
    pub reveal: bool,
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    #[arg(long)]
    json: bool,
}

impl Showing {
    /// JSON is for programs, so its sentences are always in English.
    pub fn lang(&self, asked_for: Lang) -> Lang {
        if self.json { Lang::En } else { asked_for }
    }
}
