//! Runs processes within limits, and confines them.

pub mod interrupt;
#[cfg_attr(unix, path = "os/unix.rs")]
#[cfg_attr(windows, path = "os/windows.rs")]
pub mod os;
pub mod parallel;
pub mod process;
pub mod request;
pub mod sandbox;
pub mod scratch;
