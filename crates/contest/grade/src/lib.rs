//! Grades a class: from the files that its pupils handed in to their marks, tables and pages.
//!
//! An [`Upload`] lists what was handed in. A [`Class`] says whose each file is, by the rule in
//! `owners`, the school's [`Roster`] and the coach's [`Decisions`]. [`Grading`] judges each program
//! for its [`Task`], and gives the [`Standings`], in which every file is accounted for: it counts,
//! it is a worse attempt, it is skipped for a reason, or it is a [`Question`]. The modules
//! [`tables`] and [`pages`] write the standings out.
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
