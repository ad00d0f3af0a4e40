//! Runs the real `contest` as a user would. Only Rust and `sh` are needed, unless a test is ignored.
#![cfg(target_os = "linux")]

mod classes;
mod confinement;
mod decisions;
mod dialogues;
mod exports;
mod fairness;
mod fixes;
mod folders;
mod graders;
mod grading;
mod harness;
mod imports;
mod judging;
mod languages;
mod packages;
mod problem_checks;
mod reader;
mod right_work;
mod round_trip;
mod rounds;
mod sanity_checks;
mod scoring;
mod setting;
mod stress;
mod study;
mod target_judges;
mod translations;
mod unruly;
mod walkthrough;
mod zeros;
