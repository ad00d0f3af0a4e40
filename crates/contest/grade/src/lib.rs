//! Grades a class: from the files that its pupils handed in to their marks, tables and pages.
//!
//! An [`Upload`] lists what was handed in. A [`Class`] says whose each file is, by the rule in
//! `owners`, the school's [`Roster`] and the coach's [`Decisions`]. [`Grading`] judges each program
//! for its [`Task`], and gives the [`Standings`], in which every file is accounted for: it counts,
//! it is a worse attempt, it is skipped for a reason, or it is a [`Question`]. The modules
//! [`tables`] and [`pages`] write the standings out.
//!
//! The crate's words:
//!
//! - The *coach* is the user. The *upload* is the folder or archive of the pupils' files.
//! - A *task* is a problem that the class was set. Its *label* is the coach's name for it, as `A`.
//! - The results table has a row for each pupil and a *column* for each task in use. A *cell* is
//!   one pupil's result on one task.
//! - A *mark* is the result of judging a program. A *mark by hand* is points that the coach gave.
//! - A file's *fate* is what becomes of it: it counts, is outranked, is skipped or is asked about.
//! - To *ask about* a file is to add a question to `decisions.csv`, where the coach answers it.
//! - A *step* is one folder or file name on a path.
//! - A *platform* is a site that the upload came from, such as Moodle. A *layout* is the coach's
//!   own pattern for paths, such as `{class}/{pupil}/*`.
//! - *Litter* is a file that a tool or the system made, and that is nobody's work.
//!
//! Throughout the crate, a `usize` called `pupil`, `task` or `file` is an index: into the class's
//! pupils, the tasks, or the class's submissions.

#[macro_use]
extern crate contest_texts;

mod builds;
mod class;
mod copies;
mod decisions;
mod doubts;
mod fates;
mod file;
mod grading;
mod judging;
mod listing;
mod litter;
mod mark;
mod marking;
mod owners;
pub mod pages;
mod questions;
mod review;
mod roster;
mod sheet;
mod standings;
mod store;
mod submission;
mod suggestions;
mod support_files;
pub mod tables;
mod tasks;
mod upload;
mod words;

pub use self::class::Class;
pub use self::decisions::{AnsweredVersions, Decisions};
pub use self::grading::Grading;
pub use self::litter::RESULTS_LIST;
pub use self::marking::GradingProgress;
pub use self::owners::PathLayout;
pub use self::questions::Question;
pub use self::roster::Roster;
pub use self::standings::Standings;
pub use self::store::Store;
pub use self::tasks::{Task, problem_name_words};
pub use self::upload::Upload;
pub use self::words::words;
