//! How one command does its work.

use std::sync::Arc;

use crate::sandbox::Sandbox;

#[derive(Clone)]
pub struct RunContext {
    /// Without one, programs run with all the user's rights.
    pub sandbox: Option<Arc<Sandbox>>,
    /// How many programs may run at once.
    pub jobs: usize,
    /// It hears each note for the user.
    pub tell: Arc<dyn Fn(&str) + Send + Sync>,
}
