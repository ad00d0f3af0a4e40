//! A folder to work in, and the ways to run the command there.
//!
//! By convention the problem is the folder `p`, the pupils' programs are in `work`, and `grade`
//! writes to `out`. Most problems ask a program to print its input, so `cat` is a right solution.

use std::cell::Cell;
use std::fs;
use std::io::{Cursor, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use zip::write::SimpleFileOptions;

/// The problems that this repository came with. Users add others.
pub const BUILT_IN_PROBLEMS: [&str; 3] = ["stepan-pens", "runner-up", "oscar-votes"];
pub const CONTEST_BINARY: &str = env!("CARGO_BIN_EXE_contest");
pub const JUDGE_CAT: &str = "judge ./p -- cat";
/// The start of a Python checker in testlib's style. `output` and `answer` are lists of words.
pub const READ_OUTPUT_AND_ANSWER: &str =
    "import sys\noutput, answer = (open(path).read().split() for path in sys.argv[2:4])\n";

/// Where a test's two files lie. `#` stands for the test's number.
#[derive(Clone, Copy)]
pub struct TestPaths {
    pub input: &'static str,
    pub answer: &'static str,
}

pub const PLAIN_PATHS: TestPaths = TestPaths { input: "p/#.in", answer: "p/#.ans" };
pub const GROUP_G_PATHS: TestPaths = TestPaths { input: "p/g/#.in", answer: "p/g/#.ans" };
/// The tests of problem A in the round `r`.
pub const ROUND_PATHS: TestPaths = TestPaths { input: "r/A/#.in", answer: "r/A/#.ans" };
pub const POLYGON_PATHS: TestPaths = TestPaths { input: "p/#", answer: "p/#.a" };
pub const CMS_PATHS: TestPaths =
    TestPaths { input: "p/input/input#.txt", answer: "p/output/output#.txt" };
pub const KATTIS_PATHS: TestPaths =
    TestPaths { input: "p/data/secret/#.in", answer: "p/data/secret/#.ans" };
/// Each test is alone in a group: `g1`, `g2` and so on.
pub const KATTIS_GROUP_PATHS: TestPaths =
    TestPaths { input: "p/data/secret/g#/t.in", answer: "p/data/secret/g#/t.ans" };

/// Each file's path and text.
pub type TextFiles<'a> = &'a [(&'a str, &'a str)];

#[derive(Debug)]
pub struct CommandOutput {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl CommandOutput {
    #[track_caller]
    pub fn with_status(self, status: i32) -> CommandOutput {
        assert_eq!(self.status, status, "{}{}", self.stdout, self.stderr);
        self
    }

    /// A refusal has exit status 2, prints no result, and gives its reason on standard error.
    #[track_caller]
    pub fn assert_refusal(&self, reason: &str) {
        assert_eq!((self.status, &*self.stdout), (2, ""), "{reason}: {}", self.stderr);
        has(&self.stderr, &[reason]);
    }
}

pub struct GradedClass {
    /// Each pupil's points for problem A, as in `Kim 100, Li -`. A dash means "not judged".
    pub marks: String,
    /// All that was printed on the screen and in the pupils' pages.
    pub text: String,
}

/// A working folder with an awkward name, and a temporary folder that must end up empty.
///
/// Shell programs need no build, which keeps the tests quick, but `contest` knows that language
/// only from `--languages`. Commands get the flag once a `.sh` file has been put in the folder.
pub struct TestDir {
    root: tempfile::TempDir,
    has_shell_source: Cell<bool>,
}

impl TestDir {
    pub fn new(files: TextFiles) -> TestDir {
        let root = tempfile::TempDir::with_prefix("мой стол ").unwrap();
        let dir = TestDir { root, has_shell_source: Cell::new(false) };
        fs::create_dir(dir.path("tmp")).unwrap();
        dir.write(files);
        dir
    }

    /// Writes tests whose input and answer are both the test's number, and then `files`.
    pub fn with_echo_tests(
        paths: TestPaths,
        numbers: impl IntoIterator<Item = u32>,
        files: TextFiles,
    ) -> TestDir {
        let dir = TestDir::new(&[]);
        for number in numbers {
            for path in [paths.input, paths.answer] {
                dir.put(&path.replace('#', &number.to_string()), format!("{number}\n"));
            }
        }
        dir.write(files);
        dir
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    pub fn put(&self, name: &str, bytes: impl AsRef<[u8]>) {
        if name.ends_with(".sh") {
            self.enable_shell();
        }
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    /// A test calls this itself if its only shell sources are inside an archive.
    pub fn enable_shell(&self) {
        self.has_shell_source.set(true);
    }

    pub fn write(&self, files: TextFiles) {
        for (name, text) in files {
            self.put(name, text);
        }
    }

    pub fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.path(name)).expect(name)).into()
    }

    pub fn file_names(&self, folder: &str) -> Vec<String> {
        let entries = self.path(folder).read_dir().expect(folder);
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
    }

    /// The value of `PATH` with `folder` in front.
    pub fn search_path_with(&self, folder: &str) -> String {
        format!("{}:{}", self.path(folder).display(), std::env::var("PATH").unwrap())
    }

    /// A value for `PATH` under which Pascal does not work, whatever this machine has.
    pub fn search_path_with_broken_pascal(&self) -> String {
        self.put("bin/fpc", "#!/bin/sh\necho cannot find the system unit; exit 1\n");
        fs::set_permissions(self.path("bin/fpc"), fs::Permissions::from_mode(0o755)).unwrap();
        self.search_path_with("bin")
    }

    /// `contest` with the arguments in `line`, which is split into words as a shell would split it.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(CONTEST_BINARY);
        let names_its_languages = line.contains("--languages");
        if self.has_shell_source.get() && !names_its_languages {
            command.args(["--languages", &path_in_crate("tests/programs/shell.toml")]);
        }
        command.args(shlex::split(line).unwrap()).current_dir(&self.root);
        command.env("TMPDIR", self.path("tmp")).env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
        command.env_remove("CLICOLOR_FORCE").env_remove("LANGUAGE").env("LC_ALL", "C");
        command
    }

    /// Runs any command in this folder, and checks that it leaves no temporary file.
    #[track_caller]
    pub fn execute(&self, command: &mut Command) -> CommandOutput {
        let output = command.current_dir(&self.root).output().unwrap();
        self.assert_no_temporary_files();
        CommandOutput {
            status: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    #[track_caller]
    pub fn assert_no_temporary_files(&self) {
        assert_eq!(self.file_names("tmp"), [""; 0], "temporary files are left");
    }

    #[track_caller]
    fn run_with_status(&self, line: &str, status: i32) -> CommandOutput {
        let output = self.execute(&mut self.command(line));
        assert_eq!(output.status, status, "{line}: {}{}", output.stdout, output.stderr);
        output
    }

    /// Runs `contest`, checks the exit status, and returns the standard output.
    #[track_caller]
    pub fn run(&self, line: &str, status: i32) -> String {
        self.run_with_status(line, status).stdout
    }

    /// Runs `contest`, and checks the exit status and that each of `parts` is printed on either
    /// stream. Returns the two streams joined.
    #[track_caller]
    pub fn says(&self, line: &str, status: i32, parts: &[&str]) -> String {
        let output = self.run_with_status(line, status);
        has(output.stdout + &output.stderr, parts)
    }

    #[track_caller]
    pub fn refuses(&self, line: &str, reason: &str) {
        self.run_with_status(line, 2).assert_refusal(reason);
    }

    /// The report of `judge` or `stress`, whatever its verdict. The search for a small change is
    /// slow, so it is off unless `line` has `--search`.
    #[track_caller]
    pub fn json_report(&self, subcommand: &str, line: &str) -> Value {
        let search = if line.contains("--search") { "" } else { "--search 0" };
        let mut command = self.command(&format!("{subcommand} --json {search} {line}"));
        let output = self.execute(&mut command);
        let report: Value = serde_json::from_str(&output.stdout).expect(&output.stderr);
        let is_accepted = string(&report["verdict"]) == "AC";
        assert_eq!(output.status, if is_accepted { 0 } else { 1 }, "{line}: {}", output.stderr);
        report
    }

    /// Checks the verdict of `judge`, and returns the report.
    #[track_caller]
    pub fn judge(&self, line: &str, verdict: &str) -> Value {
        let report = self.json_report("judge", line);
        assert_eq!(report["verdict"], verdict, "{line}: {report}");
        report
    }

    /// The report on a line of `sh` as a solution of `p`, whatever its verdict.
    #[track_caller]
    pub fn judge_script(&self, script: &str) -> Value {
        self.json_report("judge", &format!("./p -- sh -c '{script}'"))
    }

    #[track_caller]
    pub fn score_of(&self, script: &str) -> Value {
        self.judge_script(script)["score"].take()
    }

    /// The score of a program that prints the inputs up to `last`, and negates the greater ones.
    #[track_caller]
    pub fn score_if_right_up_to(&self, last: u32) -> Value {
        self.score_of(&format!("read n; [ $n -le {last} ] && echo $n || echo -$n"))
    }

    /// Grades the folder `work`, with `p` as problem A.
    #[track_caller]
    pub fn grade(&self, options: &str) -> GradedClass {
        let _ = fs::remove_file(self.path("out/results.json"));
        let line = format!("grade work --out out --force --problem A=./p {options}");
        let output = self.execute(&mut self.command(&line));
        let mut text = output.stdout + &output.stderr;
        assert!(self.path("out/results.json").exists(), "{text}");
        let results = self.results();
        let has_questions = !items(&results["questions"]).is_empty();
        assert_eq!(output.status, if has_questions { 2 } else { 0 }, "{text}");

        let mut marks = Vec::new();
        for pupil in items(&results["pupils"]) {
            let points = match field(&pupil["points"], "A") {
                Value::Null => "-".to_string(),
                points => points.to_string(),
            };
            marks.push(format!("{} {points}", string(&pupil["name"])));
            text += &self.read(&format!("out/{}", string(&pupil["page"])));
        }
        GradedClass { marks: marks.join(", "), text }
    }

    /// Grades `work`, and checks the marks and that each of `parts` is on the screen or in a page.
    #[track_caller]
    pub fn assert_marks(&self, options: &str, marks: &str, parts: &[&str]) {
        let graded = self.grade(options);
        assert_eq!(graded.marks, marks, "{}", graded.text);
        has(graded.text, parts);
    }

    pub fn results(&self) -> Value {
        serde_json::from_str(&self.read("out/results.json")).unwrap()
    }

    /// `results.csv`, without the byte order mark and the line ends that Excel needs.
    pub fn table(&self) -> String {
        self.read("out/results.csv").strip_prefix('\u{feff}').unwrap().replace("\r\n", "\n")
    }

    /// Builds a Rust program once, and returns its path. Given the source, the judge would build it
    /// twice on each run.
    #[track_caller]
    pub fn build_rust(&self, source: &str) -> &'static str {
        let mut rustc = Command::new("rustc");
        rustc.args(["--edition=2021", "-Coverflow-checks=off", "-o", "program", source]);
        self.execute(&mut rustc).with_status(0);
        "./program"
    }
}

/// Checks that `text` contains each of `parts`, and returns it.
#[track_caller]
pub fn has(text: impl ToString, parts: &[&str]) -> String {
    let text = text.to_string();
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in: {text}");
    }
    text
}

/// Checks that `text` contains none of `parts`. An empty text would prove nothing, so it fails.
#[track_caller]
pub fn lacks(text: impl AsRef<str>, parts: &[&str]) {
    let text = text.as_ref();
    assert!(!text.trim().is_empty(), "the text is empty");
    for part in parts {
        assert!(!text.contains(part), "{part:?} is in: {text}");
    }
}

/// Replaces every `old` in `text`. A test whose edit changes nothing would check the wrong program.
#[track_caller]
pub fn edited(text: &str, old: &str, new: &str) -> String {
    has(text, &[old]).replace(old, new)
}

// Indexing a `Value` gives null for a missing key. The next three functions fail in that case.

#[track_caller]
pub fn field<'a>(object: &'a Value, key: &str) -> &'a Value {
    object.get(key).unwrap_or_else(|| panic!("{key} is not in {object}"))
}

#[track_caller]
pub fn items(list: &Value) -> &[Value] {
    list.as_array().expect("a list")
}

#[track_caller]
pub fn string(value: &Value) -> &str {
    value.as_str().expect("a string")
}

/// The value of `key` in each item of a list.
#[track_caller]
pub fn column(list: &Value, key: &str) -> Vec<Value> {
    items(list).iter().map(|item| field(item, key).clone()).collect()
}

#[track_caller]
pub fn assert_empty(list: &Value) {
    assert!(items(list).is_empty(), "{list}");
}

#[track_caller]
pub fn failure_note(report: &Value) -> &str {
    string(&report["counterexample"]["note"])
}

#[track_caller]
pub fn faulty_lines(report: &Value) -> Vec<Value> {
    column(&report["findings"], "line")
}

#[track_caller]
pub fn likely_mistakes(report: &Value) -> Vec<Value> {
    column(&report["likely_mistakes"], "name")
}

/// Polls until `condition` holds. Only a test that is broken anyway reaches the deadline.
#[track_caller]
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    for _ in 0..12_000 {
        if condition() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    panic!("it did not happen within two minutes");
}

pub fn path_in_crate(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

/// The text of a file of this crate.
pub fn own_file(path: &str) -> String {
    fs::read_to_string(path_in_crate(path)).unwrap()
}

/// A solution of `oscar-votes` that names a winner even in a tie, and so earns partial points.
pub fn oscar_solution_that_ignores_ties() -> String {
    edited(&own_file("problems/oscar-votes/solutions/short.rs"), "top.len() == 1", "true")
}

pub fn zip_of(files: &[(&str, &[u8])]) -> Vec<u8> {
    let options = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Bzip2);
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(*name, options).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// A zip of one more empty file in `folder` than `grade` takes, and then `files`.
pub fn zip_with_too_many_files(folder: &str, files: TextFiles) -> Vec<u8> {
    let options = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for number in 0..50_001 {
        archive.start_file(format!("{folder}{number}.py"), options).unwrap();
    }
    for (name, text) in files {
        archive.start_file(*name, options).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Overwrites each `old` with a `new` of the same length, to get names that no zip writer allows.
pub fn replace_bytes(bytes: &mut [u8], old: &[u8], new: &[u8]) {
    while let Some(start) = bytes.windows(old.len()).position(|window| window == old) {
        bytes[start..start + old.len()].copy_from_slice(new);
    }
}

/// The parts of a Polygon `problem.xml` that differ from test to test.
#[derive(Default)]
pub struct PolygonXml<'a> {
    pub test_count: u32,
    pub judging_attributes: &'a str,
    /// The `<tests>` and `<groups>` of the test set.
    pub testset: &'a str,
    pub assets: &'a str,
    /// Further children of `<problem>`, such as `<files>`.
    pub extra: &'a str,
}

impl PolygonXml<'_> {
    pub fn with_tests(test_count: u32) -> Self {
        PolygonXml { test_count, ..PolygonXml::default() }
    }

    pub fn text(&self) -> String {
        let PolygonXml { test_count, judging_attributes, testset, assets, extra } = self;
        format!(
            "<problem><judging {judging_attributes}><testset name='tests'><time-limit>9000</time-limit>\
             <memory-limit>268435456</memory-limit><test-count>{test_count}</test-count>\
             <input-path-pattern>%d</input-path-pattern><answer-path-pattern>%d.a</answer-path-pattern>\
             {testset}</testset></judging><assets>{assets}</assets>{extra}</problem>"
        )
    }
}
