//! The data model of a contest problem, whether it came from a Rust crate, another judge's package
//! or a plain folder of tests. Nothing here starts a process.
//!
//! A [`Problem`] has [`Limits`], a [`Checker`], [`JuryProgram`]s, and a tree of [`TestGroup`]s
//! whose [`Scoring`] says how the points of each [`Test`] add up. A [`Shape`] describes the valid
//! inputs in a small language, as in `n=1..100; a[n]=1..9`, and can validate, generate and shrink
//! them. The author of a problem in a crate fills in a [`Setter`], with [`Group`]s of tests and
//! known [`Mistake`]s.
//!
//! # Glossary
//!
//! - *answer*: the jury's output for a test. What a contestant's program prints is its *output*.
//! - *package*: a problem in the format of another judge (Polygon, Kattis, CMS or DMOJ).
//! - *text*, *key*: a translated message in a Fluent (`.ftl`) file, and its identifier.
//! - *word*: a token between white space.
//! - *draw*: generate at random.
//! - *shrink*: find a smaller input on which a program still fails.
//! - *item*: one variable of a shape, such as the number `n` or the list `a`.
//! - *size*: an item that says how many things there are, such as `n`.
//! - *block*, *pass*, *counter*: a loop such as `q times:`, one iteration, and its variable `i`.
//! - *slot*: one occurrence of an item in an input. An item in a block has a slot for each pass.
//! - *units*: a decimal number as an integer. With two decimal places, 1.50 is 150 units.
//! - *aimed test*: a small test that is chosen to catch a typical mistake, such as `>` for `>=`.

#[macro_use]
extern crate contest_texts;

mod checker;
mod doubt;
mod example;
mod fault;
mod group;
pub mod inputs;
mod jury_program;
mod language;
mod limits;
mod mistake;
mod problem;
mod setter;
mod shape;
pub mod shrink;
mod source;
mod test;
mod verdict;

pub use rand;

pub use self::checker::{Checker, Comparison, PartialPoints, Protocol, Spacing};
pub use self::doubt::Doubt;
pub use self::example::{Example, Expected};
pub use self::fault::Fault;
pub use self::group::{Acceptance, GroupName, ReportRow, Rule, SLACK, Scoring, TestGroup, rounded};
pub use self::inputs::Rng;
pub use self::jury_program::{DialogueStyle, Grader, Interactor, JuryProgram};
pub use self::language::KnownLanguage;
pub use self::limits::{Limits, NamedFiles, TimeRule};
pub use self::mistake::{Mistake, Probe, Sign, Solution};
pub use self::problem::{Problem, ProblemAsRead, StatementText};
pub use self::setter::{Group, SOLUTION_LANGUAGES, Setter, Trait};
pub use self::shape::{Aim, Count, Mentions, Shape, Sizes, Solve};
pub use self::source::TestSource;
pub use self::test::{AllowedPoints, Input, PlannedTest, Test, TestKind, TestName};
pub use self::verdict::Verdict;
