//! The problems that are built into the `contest` command. Each problem's reference solution (its
//! "solver") is a separate crate. Each problem has a folder here, whose `setter` module fills in a
//! [`contest_problem::Setter`] with the tests and the known mistakes. [`ALL`] lists the problems.
//!
//! Internal to the `contest` command: any of it may change in any release.

#[cfg(test)]
mod tests;

#[path = "stepan-pens/setter/mod.rs"]
mod stepan_pens;

#[path = "runner-up/setter/mod.rs"]
mod runner_up;

#[path = "oscar-votes/setter/mod.rs"]
mod oscar_votes;

/// Every problem that is built into the command.
///
/// `cargo xtask new` adds to the end of this list: keep one problem on each line.
#[rustfmt::skip]
pub static ALL: &[&contest_problem::Setter] = &[
    &stepan_pens::PROBLEM,
    &runner_up::PROBLEM,
    &oscar_votes::PROBLEM,
];
