//! Decides whether an output is right, and what it earns.

pub mod compare;
pub mod outcome;
