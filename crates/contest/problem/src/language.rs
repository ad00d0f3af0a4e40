//! A table of programming languages, with the names and the commands that other judges' packages
//! use for them.

/// One programming language. The commands for our own judging are in `contest-run`, not here.
pub struct KnownLanguage {
    /// The extensions of its source files, with the usual one first.
    extensions: &'static [&'static str],
    /// The language's name in a Polygon package.
    pub in_polygon: &'static str,
    /// The language's name on DMOJ.
    pub in_dmoj: &'static str,
    /// The build command and the run command, for a script in a Kattis package. The build command
    /// is empty for an interpreted language. The placeholders are `FILE` (the source file), `STEM`
    /// (its name without the extension) and `HERE` (the program's folder).
    pub commands: [&'static str; 2],
}

const LANGUAGES: [KnownLanguage; 9] = [
    KnownLanguage {
        extensions: &["cpp", "cc", "cxx", "c++"],
        in_polygon: "cpp.g++17",
        in_dmoj: "CPP17",
        commands: ["c++ -O2 -std=gnu++17 -o program -x c++ ./FILE", "HERE/program"],
    },
    KnownLanguage {
        extensions: &["py", "py3"],
        in_polygon: "python.3",
        in_dmoj: "PY3",
        commands: ["", "python3 HERE/FILE"],
    },
    KnownLanguage {
        extensions: &["pas", "pp", "dpr"],
        in_polygon: "pas.fpc",
        in_dmoj: "PAS",
        commands: ["fpc -O2 -Mobjfpc -Sh -oprogram ./FILE", "HERE/program"],
    },
    KnownLanguage {
        extensions: &["java"],
        in_polygon: "java11",
        in_dmoj: "JAVA",
        commands: ["javac -encoding UTF-8 ./FILE", "java -cp HERE STEM"],
    },
    KnownLanguage {
        extensions: &["c"],
        in_polygon: "c.gcc",
        in_dmoj: "C",
        commands: ["cc -O2 -o program ./FILE -lm", "HERE/program"],
    },
    KnownLanguage {
        extensions: &["cs"],
        in_polygon: "csharp.mono",
        in_dmoj: "MONOCS",
        commands: ["mcs -out:program.exe ./FILE", "mono HERE/program.exe"],
    },
    KnownLanguage {
        extensions: &["go"],
        in_polygon: "go",
        in_dmoj: "GO",
        commands: ["go build -o program ./FILE", "HERE/program"],
    },
    KnownLanguage {
        extensions: &["js", "mjs", "cjs"],
        in_polygon: "js",
        in_dmoj: "NODEJS",
        commands: ["", "node HERE/FILE"],
    },
    KnownLanguage {
        extensions: &["rs"],
        in_polygon: "rust",
        in_dmoj: "RUST",
        commands: ["rustc -O --edition 2021 --crate-name program ./FILE", "HERE/program"],
    },
];

impl KnownLanguage {
    /// Looks a language up by `name`, which is a file name or a bare extension.
    pub fn of(name: &str) -> Option<KnownLanguage> {
        let extension = name.rsplit('.').next()?.to_lowercase();
        LANGUAGES.into_iter().find(|language| language.extensions.contains(&extension.as_str()))
    }

    /// The extension that we give to a source file, such as `cpp` and not `cc`.
    pub fn usual_extension(&self) -> &'static str {
        self.extensions[0]
    }
}
