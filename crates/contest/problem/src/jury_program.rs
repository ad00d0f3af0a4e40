//! The programs that come with a problem.

use contest_files::Data;

/// A checker, a scorer, a generator or a solution.
#[derive(Clone, Debug)]
pub struct JuryProgram {
    /// The name of the main source file. A file called `run` is a script, which is run as it is.
    pub main: String,
    /// The name and the contents of each file: the main file, and any headers and modules.
    pub files: Vec<(String, Data)>,
}

/// The jury's program in an interactive problem.
#[derive(Clone, Debug)]
pub struct Interactor {
    /// The program that talks to the solution.
    pub program: JuryProgram,
    /// How the program is called.
    pub style: DialogueStyle,
}

/// How an interactor is called. Unless a style says otherwise, the interactor talks on its standard
/// streams.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DialogueStyle {
    /// The arguments are `INPUT OUTPUT ANSWER`. What is written to `OUTPUT` then goes to the
    /// checker.
    Testlib,
    /// The arguments are `INPUT ANSWER FEEDBACK/`.
    Kattis {
        /// Whether the interactor leaves a score in the feedback folder.
        gives_score: bool,
    },
    /// The arguments are the named pipes `FROM_PROGRAM TO_PROGRAM`. The interactor reads the test
    /// on its standard input, and prints the share of the points.
    Cms {
        /// Whether the solution also talks over named pipes. The jury's stub, which is compiled
        /// with the solution, then gets their paths.
        has_stub_pipes: bool,
    },
    /// The arguments are `INPUT ANSWER`. The interactor alone gives the verdict, with no checker.
    Dmoj {
        /// Whether the interactor is built on testlib, and so takes `INPUT OUTPUT ANSWER`.
        is_testlib: bool,
        /// Whether the interactor's output is passed on without waiting for a flush.
        unbuffers_jury: bool,
        /// Whether the solution's output is passed on without waiting for a flush.
        unbuffers_program: bool,
    },
}

/// Jury code that is compiled together with a contestant's solution, as at the IOI.
#[derive(Clone, Debug)]
pub struct Grader {
    /// The grader's files. The extension of the main file says which language they are for.
    pub program: JuryProgram,
    /// Whether the grader holds `main` and calls the solution. Otherwise it is a library, or only
    /// defines a symbol.
    pub is_driver: bool,
    /// Whether we know how to build a solution with this grader. If not, solutions in the grader's
    /// language are not judged.
    pub is_usable: bool,
    /// The file name, without its extension, under which the grader expects the solution.
    pub module: Option<String>,
    /// Lines of C or C++ to put before the solution.
    pub prelude: String,
    /// A preprocessor symbol to define for C, C++ and Pascal.
    pub symbol: Option<&'static str>,
}

impl Grader {
    /// A grader that holds `main`, and needs nothing else.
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
    /// A program that consists of one file, `name`, with the contents `source`.
    pub fn of_text(name: &str, source: &str) -> JuryProgram {
        JuryProgram { main: name.into(), files: vec![(name.into(), source.into())] }
    }

    /// Renames the main file to `name`. Any file that already has that name is dropped.
    pub fn renamed(mut self, name: &str) -> JuryProgram {
        self.files.retain(|(file, _)| file != name);
        for (file, _) in &mut self.files {
            if *file == self.main {
                *file = name.into();
            }
        }
        JuryProgram { main: name.into(), ..self }
    }

    /// The contents of the main file.
    pub fn source(&self) -> Option<&Data> {
        self.files.iter().find(|(name, _)| *name == self.main).map(|(_, data)| data)
    }
}
