//! The settings that all builds and runs of one command share.

use std::sync::Arc;

use crate::sandbox::Sandbox;

/// How one command runs programs, and how it reaches the user meanwhile.
#[derive(Clone)]
pub struct RunContext {
    /// Without a sandbox, programs run with all the user's rights.
    pub sandbox: Option<Arc<Sandbox>>,
    /// How many programs may run at once.
    pub jobs: usize,
    /// Shows a note to the user.
    pub tell: Arc<dyn Fn(&str) + Send + Sync>,
}
