//! Every race. Each rival is first checked to give our result.

pub mod oscar;
pub mod process;
pub mod reader;
pub mod runner_up;
