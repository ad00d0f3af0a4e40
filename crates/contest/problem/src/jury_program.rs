//! The programs that come with a problem.

use contest_files::Data;

/// A checker, a scorer, a generator or a solution.
#[derive(Clone, Debug)]
pub struct JuryProgram {
    /// The name of the file that is built. If it is `run`, that script is the program.
    pub main: String,
    /// That file, and the headers and modules that lie beside it.
    pub files: Vec<(String, Data)>,
}

/// The jury's side of a dialogue.
#[derive(Clone, Debug)]
pub struct Interactor {
    pub program: JuryProgram,
    pub style: DialogueStyle,
}

/// How an interactor is called. Unless it is said otherwise, it talks on its standard streams.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DialogueStyle {
    /// `INPUT OUTPUT ANSWER`. What it writes to `OUTPUT` then goes to the checker.
    Testlib,
    /// `INPUT ANSWER FEEDBACK/`.
    Kattis { gives_score: bool },
    /// `FROM_PROGRAM TO_PROGRAM`, which are named pipes. It reads the test, and prints a share.
    /// With a stub the program gets two named pipes as well.
    Cms { has_stub_pipes: bool },
    /// `INPUT ANSWER`, or `INPUT OUTPUT ANSWER` if it is built on testlib. No checker follows.
    Dmoj { is_testlib: bool, unbuffers_jury: bool, unbuffers_program: bool },
}

/// Code of the jury's that is built with a solution.
#[derive(Clone, Debug)]
pub struct Grader {
    /// The extension of its main file says which language it is for.
    pub program: JuryProgram,
    /// Whether it holds `main` and calls the solution. Otherwise it is a library, or just a symbol.
    pub is_driver: bool,
    /// It is false if we cannot build with its files. A program in its language is then not judged.
    pub is_usable: bool,
    /// What the solution's file is to be called, without its extension, if the package says.
    pub module: Option<String>,
    /// Lines of C or C++ to put before the solution.
    pub prelude: String,
    /// What is defined for C, C++ and Pascal.
    pub symbol: Option<&'static str>,
}

impl Grader {
    pub fn new(program: JuryProgram) -> Grader {
        Grader {
            program,
            is_driver: true,
            is_usable: true,
            module: None,
            prelude: String::new(),
            symbol: None,
        }
    }
}

impl JuryProgram {
    pub fn of_text(name: &str, source: &str) -> JuryProgram {
        JuryProgram { main: name.into(), files: vec![(name.into(), source.into())] }
    }

    /// The same program, with another name for its main file.
    pub fn renamed(mut self, name: &str) -> JuryProgram {
        self.files.retain(|(other, _)| other != name);
        for (own, _) in &mut self.files {
            if *own == self.main {
                *own = name.into();
            }
        }
        JuryProgram { main: name.into(), ..self }
    }

    pub fn source(&self) -> Option<&Data> {
        self.files.iter().find(|(name, _)| *name == self.main).map(|(_, data)| data)
    }
}
