//! From a program and a problem's tests to verdicts and points. It knows no problem by name.
#![allow(missing_docs)]

#[macro_use]
extern crate contest_texts;

mod aiming;
mod batch;
mod checked;
mod checker;
mod checker_probe;
mod compare;
mod conversation;
mod dialogue;
mod drawing;
mod effort;
mod ending;
mod generate;
mod inputs;
mod interactive;
mod judge;
pub mod jury_program;
mod mentions;
mod near_miss;
mod outcome;
mod protocol;
mod ready;
mod results;
mod samples;
mod sanity;
mod score;
mod shaped;
mod summary;
mod text;
mod unused_source;
mod window;
mod wires;

pub use self::checked::{CheckDepth, CheckedProblem, outputs};
pub use self::checker::ReadyChecker;
pub use self::checker_probe::probe_checker;
pub use self::compare::{Difference, same_words};
pub use self::dialogue::{Dialogue, Side, Turn};
pub use self::effort::{Effort, Plan};
pub use self::ending::outcome_of;
pub use self::inputs::Inputs;
pub use self::interactive::Wiring;
pub use self::judge::Judge;
pub use self::outcome::{Note, Outcome};
pub use self::ready::ReadyProblem;
pub use self::results::{Results, UnprovenChecker, judge_all};
pub use self::sanity::have_one_answer;
pub use self::score::total_points;
pub use self::shaped::Shaped;
pub use self::summary::{GroupResult, Summary};
