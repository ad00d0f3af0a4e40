//! The programs that come with a problem.

use crate::data::Data;

/// A checker, a scorer, a generator or a solution.
#[derive(Clone, Debug)]
pub struct Helper {
    /// The name of the file that is built. If it is `run`, that script is the program.
    pub main: String,
    /// That file, and the headers and modules that lie beside it.
    pub files: Vec<(String, Data)>,
}

impl Helper {
    pub fn of_text(name: &str, source: &str) -> Helper {
        Helper { main: name.into(), files: vec![(name.into(), source.into())] }
    }

    pub fn source(&self) -> Option<&Data> {
        self.files.iter().find(|(name, _)| *name == self.main).map(|(_, data)| data)
    }
}
