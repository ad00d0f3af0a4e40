//! Runs processes within limits, and confines them.

pub mod interrupt;
#[cfg_attr(unix, path = "os/unix.rs")]
#[cfg_attr(not(unix), path = "os/other.rs")]
pub mod os;
pub mod process;
pub mod request;
pub mod sandbox;
