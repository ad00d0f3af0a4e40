//! How a problem decides that an output is right.

use anyhow::{Result, bail};

use crate::data::Data;
use crate::tr;

#[derive(Clone, Debug)]
pub enum Checker {
    Words(Comparison),
    Program(Helper, Protocol),
}

/// What of an output has to equal the answer. By default that is each word, exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    pub spacing: Spacing,
    pub ignores_case: bool,
    /// A number is right if it is within either of these errors.
    pub absolute_error: Option<f64>,
    pub relative_error: Option<f64>,
    /// The words may come in any order. With any spacing but `Free`, the lines may.
    pub any_order: bool,
    /// Checkers that are built on testlib let an output start with a byte-order mark.
    pub skips_byte_order_mark: bool,
}

/// Which white space counts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Spacing {
    /// None does.
    #[default]
    Free,
    /// The words must be on the same lines, but empty lines do not count.
    FilledLines,
    /// Empty lines count too, except at the end.
    Lines,
    /// Every space and line end counts, except at the end.
    ExactLines,
    /// Every byte counts.
    Exact,
}

/// A program that comes with a problem: a checker, a grader, a generator or a solution.
#[derive(Clone, Debug)]
pub struct Helper {
    /// The name of the file that is built. If it is `run`, that script is the program.
    pub main: String,
    /// That file, and the headers and modules that lie beside it.
    pub files: Vec<(String, Data)>,
}

/// The way that a judge calls a checker, and reads its reply.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Protocol {
    /// `check INPUT OUTPUT ANSWER`. The exit code is the verdict.
    Testlib(PartialPoints),
    /// `check INPUT ANSWER FEEDBACK < OUTPUT`. It exits with 42 or 43, and may leave a score.
    Kattis { gives_score: bool },
    /// `check INPUT ANSWER OUTPUT`. It prints the share of the test's points.
    Cms,
}

/// What the number means that a testlib checker gives for a partly right output.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PartialPoints {
    Points,
    /// The number that stands for all of the test's points, such as 100 or 1.
    OutOf(f64),
}

impl Comparison {
    pub fn within(self, error: f64) -> Comparison {
        Comparison { absolute_error: Some(error), relative_error: Some(error), ..self }
    }

    /// Applies a test's own options, which are those of Kattis's default checker.
    pub fn with_options(mut self, options: &[String]) -> Result<Comparison> {
        let mut words = options.iter();
        while let Some(option) = words.next() {
            let mut error = || match words.next().and_then(|word| word.parse::<f64>().ok()) {
                Some(error) if error >= 0.0 && error.is_finite() => Ok(error),
                _ => bail!(tr!("wrong-setting", setting = option)),
            };
            match option.as_str() {
                "case_sensitive" => self.ignores_case = false,
                "space_change_sensitive" => self.spacing = Spacing::Exact,
                "float_tolerance" => self = self.within(error()?),
                "float_absolute_tolerance" => self.absolute_error = Some(error()?),
                "float_relative_tolerance" => self.relative_error = Some(error()?),
                _ => bail!(tr!("refused-setting", setting = option)),
            }
        }
        Ok(self)
    }
}

impl Helper {
    pub fn source(&self) -> Option<&Data> {
        self.files.iter().find(|(name, _)| *name == self.main).map(|(_, data)| data)
    }
}
