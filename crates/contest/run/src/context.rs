//! Defines the settings that all builds and runs share during one invocation of the judge.

use std::sync::Arc;

use crate::sandbox::Sandbox;

/// The sandbox, the number of parallel jobs, and a way to show notes to the user.
#[derive(Clone)]
pub struct RunContext {
    /// Without a sandbox, programs run with all the user's rights.
    pub sandbox: Option<Arc<Sandbox>>,
    /// How many programs may run at once.
    pub jobs: usize,
    /// Shows a note to the user.
    pub tell: Arc<dyn Fn(&str) + Send + Sync>,
}
