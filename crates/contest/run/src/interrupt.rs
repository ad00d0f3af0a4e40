//! Turns Ctrl-C and termination signals into an error, so that clean-up still runs.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Once};

use anyhow::{Result, ensure};

use crate::os;

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Installs signal handlers that only set a flag. From now on Ctrl-C no longer ends this process,
/// so the caller must call [`check`] often.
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

/// Returns an error if a termination signal has arrived since [`catch`] was called.
pub fn check() -> Result<()> {
    ensure!(!INTERRUPTED.load(Ordering::Relaxed), tr!("interrupted"));
    Ok(())
}
