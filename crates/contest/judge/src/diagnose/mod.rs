//! Finds out why a program fails.

mod changes;
pub mod findings;
pub mod mistakes;
pub mod named_files;
pub mod outputs;
pub mod patterns;
pub mod shrink;
pub mod small_change;
mod trial;
