//! Turns Ctrl-C and termination signals into an error, so that clean-up still runs.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Once};

use anyhow::{Result, ensure};

use crate::os;

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Keeps signals from ending this process from now on. The caller has to call [`check`] often.
pub fn catch() -> Result<()> {
    static REGISTER: Once = Once::new();
    let mut result = Ok(());
    REGISTER.call_once(|| result = register_handlers());
    Ok(result?)
}

fn register_handlers() -> io::Result<()> {
    for signal in os::termination_signals() {
        signal_hook::flag::register(signal, INTERRUPTED.clone())?;
    }
    Ok(())
}

/// Fails if a signal has come since [`catch`] was called.
pub fn check() -> Result<()> {
    ensure!(!INTERRUPTED.load(Ordering::Relaxed), tr!("interrupted"));
    Ok(())
}
