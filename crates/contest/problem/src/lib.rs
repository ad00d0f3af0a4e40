//! What a problem is: a name, limits and tests, and perhaps a [`Setter`] with
//! everything else. Plain data; nothing here starts a process.
//!
//! Internal to the `contest` command: any of it may change in any release.
#![allow(missing_docs)]

mod fault;
pub mod inputs;
mod mistake;
mod problem;
mod setter;
pub mod shrink;
mod test;
mod texts;
mod verdict;

pub use include_dir;
pub use rand;

pub use self::fault::Fault;
pub use self::inputs::Rng;
pub use self::mistake::{Mistake, Probe, Sign, Solution};
pub use self::problem::{Limits, Problem};
pub use self::setter::{Group, SOLUTION_LANGUAGES, Setter, Trait};
pub use self::test::{Comparison, SAMPLES, STRESS, Test, by_group};
pub use self::texts::{Lang, Texts};
pub use self::verdict::Verdict;
