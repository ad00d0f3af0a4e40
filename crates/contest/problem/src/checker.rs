//! How a problem decides that an output is right.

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

/// What of an output has to equal the answer. By default that is each word, exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    /// Which white space has to match.
    pub spacing: Spacing,
    /// Whether `YES` equals `yes`.
    pub ignores_case: bool,
    /// How far a number may be from the answer. Meeting either of the two errors is enough.
    pub absolute_error: Option<f64>,
    /// How far a number may be from the answer, as a share of the answer.
    pub relative_error: Option<f64>,
    /// Whether the words may come in any order. With any spacing but `Free`, the lines may.
    pub any_order: bool,
    /// Whether this replaces one of testlib's standard checkers, which let an output start with a
    /// byte-order mark.
    pub is_testlib_standard: bool,
    /// Whether all that follows the answer's first word is a comment.
    pub reads_one_word: bool,
    /// Whether to follow Kattis, which ignores the case of Latin letters alone, and adds no margin
    /// to a tolerance.
    pub is_like_kattis: bool,
}

/// Which white space counts.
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
    /// `check INPUT ANSWER FEEDBACK < OUTPUT`. It exits with 42 or 43.
    Kattis {
        /// Whether the checker leaves a score in the feedback folder.
        gives_score: bool,
    },
    /// `check INPUT ANSWER OUTPUT`. It prints the share of the test's points.
    Cms,
    /// Our stand-in for DMOJ, which is called as for `Cms`. It prints whether the output has
    /// passed, and then the share of the points.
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
    /// The number is out of this value, such as 100 or 1, which stands for all of the test's
    /// points.
    OutOf(f64),
}

impl Comparison {
    /// Allows this absolute or relative error in each number.
    pub fn within(self, error: f64) -> Comparison {
        Comparison { absolute_error: Some(error), relative_error: Some(error), ..self }
    }
}
