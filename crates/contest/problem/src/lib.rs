//! What a problem is, whether it came from a crate, a package or a folder. Nothing here starts a
//! process.
//!
//! A [`Problem`] has [`Limits`], a [`Checker`], its [`JuryProgram`]s, and a tree of [`TestGroup`]s
//! whose [`Scoring`] says how the points of each [`Test`] add up. A [`Shape`] describes the valid
//! inputs in one line, and can check, draw and shrink them. The author of a problem in a crate
//! fills in a [`Setter`], with its [`Group`]s of tests and its known [`Mistake`]s.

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
