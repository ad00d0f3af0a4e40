//! The programming languages, and what other judges need to know of each.

/// One programming language. `contest-run` says how we build it ourselves.
pub struct KnownLanguage {
    /// The extensions of its source files, with the usual one first.
    extensions: &'static [&'static str],
    /// The language's name in a Polygon package.
    pub in_polygon: &'static str,
    /// The language's name on DMOJ.
    pub in_dmoj: &'static str,
    /// For a script in a Kattis package: the command that builds `FILE`, which may be empty, and
    /// the command that then runs it from the folder `HERE`.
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
    /// The language of a file's name, or of an extension alone.
    pub fn of(name: &str) -> Option<KnownLanguage> {
        let extension = name.rsplit('.').next()?.to_lowercase();
        LANGUAGES.into_iter().find(|language| language.extensions.contains(&extension.as_str()))
    }

    /// The extension that we give to a source file, such as `cpp` and not `cc`.
    pub fn usual_extension(&self) -> &'static str {
        self.extensions[0]
    }
}
