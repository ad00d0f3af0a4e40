//! Finds out why a judged program fails.
//!
//! [`Evidence`] holds a program's results and the means to run it again. Its methods build up a
//! [`Diagnosis`]: the smallest [`Failure`], what the failing tests share ([`InputPattern`],
//! [`OutputPattern`]), the faulty lines ([`Finding`]), and a small change that fixes the program.
//! A [`Report`] joins that to the verdict, as data with no wording. The [`stress`] module looks for
//! a failing input among random ones.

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
