//! Turns a program and a problem's tests into verdicts and points. It knows no problem by name.
//!
//! A [`ReadyProblem`] has its jury programs built and its missing tests generated, and becomes a
//! [`CheckedProblem`] by passing the sanity checks. A [`Judge`] runs one program on a test and
//! gives an [`Outcome`]. [`judge_all`] does so for the tests of a [`Plan`], and scores them in a
//! [`Summary`]. The crate uses these words:
//!
//! - The *program* is the submission that is being judged. A *jury program* comes with the problem:
//!   a checker, interactor, validator, generator, scorer or reference solution.
//! - The *output* is what the program printed, and the *answer* is the jury's file for that test.
//! - A *credit* is a checker's decision on one output: wrong, partly right or right, with points.
//! - A *sanity check* tests the problem itself. It may raise a *doubt* (a warning), or find a
//!   *contradiction* (proof that the problem is broken, after which no result can be trusted).
//! - A *shape* describes the format and the bounds of an input. To *draw* an input is to generate
//!   it at random.
//! - A *dialogue* is what the program and the interactor send each other on one test.
//! - A *package* is a problem in another judge's format, as opposed to a plain folder of tests.

#[macro_use]
extern crate contest_texts;

mod aiming;
mod batch;
mod blocking;
mod checked;
mod checker;
mod checker_probe;
mod compare;
mod conversation;
mod cross_check;
mod decoder;
mod dialogue;
mod drawing;
mod ending;
mod failures;
mod inputs;
mod interactive;
mod judge;
pub mod jury_program;
mod launch;
mod mentions;
mod near_miss;
mod outcome;
mod pipes;
mod plan;
mod protocol;
mod ready;
mod reference;
mod results;
mod samples;
mod sanity;
mod score;
mod scored_part;
mod shaped;
mod summary;
mod test_builder;
mod unused_source;
mod word_reader;

pub use self::checked::{CheckDepth, CheckedProblem};
pub use self::checker::ReadyChecker;
pub use self::checker_probe::probe_checker;
pub use self::compare::{Difference, same_words};
pub use self::dialogue::{Dialogue, Side, Turn};
pub use self::ending::outcome_of;
pub use self::inputs::Inputs;
pub use self::judge::Judge;
pub use self::launch::Wiring;
pub use self::outcome::{Note, Outcome, found_and_expected};
pub use self::plan::{Effort, Plan};
pub use self::ready::ReadyProblem;
pub use self::results::{Results, UnprovenChecker, judge_all};
pub use self::sanity::have_one_answer;
pub use self::score::total_points;
pub use self::shaped::ShapedTestSource;
pub use self::summary::{GroupResult, Summary};
