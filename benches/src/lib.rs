//! The benchmarks, their inputs and their baselines.
//!
//! A benchmark is named `group/contender/input`. `cargo bench` times each with criterion, and
//! `cargo xtask bench` compares each contender with the one called `ours` on the same input.

pub mod inputs;
pub mod layouts;
pub mod race;
pub mod races;
pub mod readers;
pub mod splitters;
