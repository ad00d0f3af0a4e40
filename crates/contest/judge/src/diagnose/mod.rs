//! Finds out why a program fails.

pub mod findings;
pub mod mistakes;
pub mod named_files;
pub mod patterns;
pub mod shrink;
