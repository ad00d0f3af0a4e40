//! How a problem decides that an output is right.

use crate::jury_program::JuryProgram;

#[derive(Clone, Debug)]
pub enum Checker {
    Words(Comparison),
    Program(JuryProgram, Protocol),
}

impl Default for Checker {
    fn default() -> Checker {
        Checker::Words(Comparison::default())
    }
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
    /// It stands for one of testlib's checkers, which let an output start with a byte-order mark.
    pub is_testlib_standard: bool,
    /// Whatever follows the answer's first word is a comment.
    pub reads_one_word: bool,
    /// Kattis ignores the case of Latin letters alone, and allows not a hair over a tolerance.
    pub is_like_kattis: bool,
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
    /// `check INPUT ANSWER FEEDBACK < OUTPUT`. It exits with 42 or 43, and may leave a score.
    Kattis { gives_score: bool },
    /// `check INPUT ANSWER OUTPUT`. It prints the share of the test's points.
    Cms,
    /// Our stand-in for DMOJ, which is called in the same way. It prints whether the output has
    /// passed, and then its share.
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
}
