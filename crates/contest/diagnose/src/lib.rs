//! Finds out why a judged program fails.
//!
//! [`Evidence`] holds a program's results and the means to run it again. The methods of `Evidence`
//! build up a [`Diagnosis`]: the smallest [`Failure`], what the failing tests share
//! ([`InputPattern`], [`OutputPattern`]), the faulty lines ([`Finding`]), and a small change that
//! fixes the program ([`Fix`]). A [`Report`] joins the diagnosis to the verdict, as data with no
//! wording. The [`stress`] module looks for a failing input among random inputs.
//!
//! # Glossary
//!
//! - *Outcome*: the verdict, output and resource use of one run of a program on one test.
//! - *Hit a limit*: a run was stopped by a resource limit, so it says nothing about the answer.
//! - *Shown failure*: the one failing input that the report displays.
//! - *Setter*: the description of a problem that is written as a Rust crate.
//! - *Known mistake*: a common error that a setter lists, with a model solution that makes it.
//! - *Trait*: a property of inputs that a setter declares, such as a size. It is not a Rust trait.
//! - *Test source*: generates, validates, answers and shrinks the inputs of a problem.
//! - *Shape*: the format and bounds of an input, from which random inputs are drawn.
//! - *Checked build*: a build with run-time checks, such as for array bounds and overflow.
//! - *Sighting*: one crash or compiler warning. A *finding* sums up the sightings on one line.
//! - *Change*: one small edit of the program's source. Changes with a lower *rank* are tried
//!   sooner. A *fix* is a change with which the program passes every test.
//! - *Draft*: a quick, unoptimised build of a changed program.
//! - *Budget*: a limit on the estimated cost of a search.

#[macro_use]
extern crate contest_texts;

mod budget;
mod changes;
mod evidence;
mod findings;
mod flaky;
mod flush;
mod input_patterns;
mod mistakes;
mod named_files;
mod output_patterns;
mod report;
mod shadow;
mod shrink;
mod small_change;
pub mod stress;
mod test_run;

pub use self::evidence::Evidence;
pub use self::findings::{Finding, Inspection};
pub use self::input_patterns::InputPattern;
pub use self::named_files::detect_named_files;
pub use self::output_patterns::OutputPattern;
pub use self::report::{Diagnosis, Failure, Report};
pub use self::shadow::isolate_from_shadowing_file;
pub use self::small_change::{Fix, Unfinished};
