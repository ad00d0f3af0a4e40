//! Describes how a problem decides that a program's output is right: by comparing the output with
//! the jury's answer, or by running a checker program.

use crate::jury_program::JuryProgram;

/// What judges an output.
#[derive(Clone, Debug)]
pub enum Checker {
    /// The output is compared with the answer, word by word.
    Words(Comparison),
    /// A jury program decides.
    Program(JuryProgram, Protocol),
}

impl Default for Checker {
    fn default() -> Checker {
        Checker::Words(Comparison::default())
    }
}

/// The settings for comparing an output with the jury's answer. By default each word (a token
/// between white space) must match exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    /// Which white space has to match.
    pub spacing: Spacing,
    /// Whether `YES` equals `yes`.
    pub ignores_case: bool,
    /// The allowed absolute error. A number is accepted if it is within either this error or
    /// `relative_error`.
    pub absolute_error: Option<f64>,
    /// The allowed relative error, as a fraction of the jury's number.
    pub relative_error: Option<f64>,
    /// Whether the words may come in any order. Unless `spacing` is `Free`, this applies to whole
    /// lines instead of words.
    pub any_order: bool,
    /// Whether this comparison stands in for one of testlib's standard checkers. Those checkers
    /// allow a byte-order mark at the start of an output.
    pub is_testlib_standard: bool,
    /// Whether only the answer's first word is compared. The rest of the answer is then a comment.
    pub reads_one_word: bool,
    /// Whether to compare as Kattis does: `ignores_case` applies only to Latin letters, and the
    /// allowed errors get no extra margin for rounding.
    pub is_like_kattis: bool,
}

/// Which white space must match the answer's, from the most lenient rule to the strictest.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Spacing {
    /// No white space counts.
    #[default]
    Free,
    /// The words must be on the same lines, but empty lines do not count.
    FilledLines,
    /// Empty lines count too, except at the end.
    Lines,
    /// Every space counts too, except at the end of a line.
    TrimmedLines,
    /// Every space and line end counts, except for empty lines at the end.
    ExactLines,
    /// Every byte counts.
    Exact,
}

/// The way that a judge calls a checker, and reads its reply.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Protocol {
    /// `check INPUT OUTPUT ANSWER`. The exit code is the verdict.
    Testlib(PartialPoints),
    /// `check INPUT ANSWER FEEDBACK < OUTPUT`. The checker exits with 42 to accept, or 43 to
    /// reject.
    Kattis {
        /// Whether the checker leaves a score in the feedback folder.
        gives_score: bool,
    },
    /// `check INPUT ANSWER OUTPUT`. The checker prints the fraction of the test's points earned.
    Cms,
    /// Our adapter around a DMOJ checker. The adapter takes the same arguments as `Cms`. It prints
    /// whether the output passed, and then the fraction of the points earned.
    Dmoj,
}

impl Protocol {
    /// The values of `checker_style` in `problem.toml`.
    pub const STYLES: [(&str, Protocol); 3] = [
        ("testlib", Protocol::Testlib(PartialPoints::Points)),
        ("cms", Protocol::Cms),
        ("kattis", Protocol::Kattis { gives_score: false }),
    ];
}

/// The meaning of the number that a testlib checker gives for a partly right output.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PartialPoints {
    /// The number is the points themselves.
    Points,
    /// The number is on a scale from 0 to this value, such as 100 or 1. The top of the scale earns
    /// all of the test's points.
    OutOf(f64),
}

impl Comparison {
    /// Returns a copy that allows `error` as both the absolute and the relative error.
    pub fn within(self, error: f64) -> Comparison {
        Comparison { absolute_error: Some(error), relative_error: Some(error), ..self }
    }
}
