//! Decides whether an output is right, and what it earns.

pub mod checker;
pub mod compare;
pub mod near_miss;
pub mod outcome;
pub mod score;
mod window;
