//! From a judged program to the cause of its failure, and the search for a failure in `stress`.
#![allow(missing_docs)]

#[macro_use]
extern crate contest_texts;

mod budget;
mod changes;
mod confinement;
mod drafts;
mod evidence;
mod findings;
mod flush;
mod mistakes;
mod named_files;
mod outputs;
mod patterns;
mod report;
mod shadow;
mod shrink;
mod small_change;
pub mod stress;
mod trial;

pub use self::evidence::Evidence;
pub use self::findings::Finding;
pub use self::named_files::files_that_suit;
pub use self::outputs::OutputPattern;
pub use self::patterns::InputPattern;
pub use self::report::{Diagnosis, Failure, Report};
pub use self::shadow::without_shadows;
pub use self::small_change::Unfinished;
