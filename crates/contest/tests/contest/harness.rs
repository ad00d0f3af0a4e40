//! A folder to work in, and the ways to run the command there.

use std::fs;
use std::io::{Cursor, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use zip::write::SimpleFileOptions;

/// The problems that this repository came with. Users add others.
pub const PROBLEMS: [&str; 3] = ["stepan-pens", "runner-up", "oscar-votes"];
pub const CONTEST: &str = env!("CARGO_BIN_EXE_contest");
/// The names of a test's two files in each format. `#` is its number.
pub const PLAIN: [&str; 2] = ["p/#.in", "p/#.ans"];
pub const KATTIS: [&str; 2] = ["p/data/secret/#.in", "p/data/secret/#.ans"];
pub const POLYGON: [&str; 2] = ["p/#", "p/#.a"];
pub const CMS: [&str; 2] = ["p/input/input#.txt", "p/output/output#.txt"];
pub const JUDGE: &str = "judge ./p -- cat";
/// The start of a checker: the words of its second and third files.
pub const TWO: &str = "import sys\na, b = (open(path).read().split() for path in sys.argv[2:4])\n";

pub type Files<'a> = &'a [(&'a str, &'a str)];

/// A working folder with an awkward name, and a temporary folder that must end up empty.
pub struct TestDir(tempfile::TempDir);

impl TestDir {
    pub fn new(files: Files) -> TestDir {
        let dir = TestDir(tempfile::TempDir::with_prefix("мой стол ").unwrap());
        fs::create_dir(dir.path("tmp")).unwrap();
        dir.write(files);
        dir
    }

    /// With tests whose answers equal their inputs.
    pub fn echoes(
        names: [&str; 2],
        numbers: impl IntoIterator<Item = u32>,
        files: Files,
    ) -> TestDir {
        let dir = TestDir::new(&[]);
        for number in numbers {
            for name in names {
                dir.put(&name.replace('#', &number.to_string()), format!("{number}\n"));
            }
        }
        dir.write(files);
        dir
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn put(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn write(&self, files: Files) {
        files.iter().for_each(|(name, text)| self.put(name, text));
    }

    pub fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.path(name)).expect(name)).into()
    }

    /// A value for `PATH` under which Pascal does not work, whatever this machine has.
    pub fn without_pascal(&self) -> String {
        self.put("bin/fpc", "#!/bin/sh\necho cannot find the system unit; exit 1\n");
        fs::set_permissions(self.path("bin/fpc"), fs::Permissions::from_mode(0o755)).unwrap();
        format!("{}:{}", self.path("bin").display(), std::env::var("PATH").unwrap())
    }

    /// The line is split into words as a shell would split it.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(CONTEST);
        if !line.contains("--languages") {
            command.args(["--languages", &in_crate("tests/programs/shell.toml")]);
        }
        command.args(shlex::split(line).unwrap()).current_dir(&self.0);
        command.env("TMPDIR", self.path("tmp")).env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
        command.env_remove("CLICOLOR_FORCE").env_remove("LANGUAGE").env("LC_ALL", "C");
        command
    }

    /// The exit status, and what was printed on the two streams.
    #[track_caller]
    pub fn finish(&self, command: &mut Command) -> (i32, String, String) {
        let output = command.current_dir(&self.0).output().unwrap();
        assert_eq!(self.path("tmp").read_dir().unwrap().count(), 0, "temporary files are left");
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
    }

    /// What it prints on standard output.
    #[track_caller]
    pub fn run(&self, line: &str, status: i32) -> String {
        let (own, printed, errors) = self.finish(&mut self.command(line));
        assert_eq!(own, status, "{line}: {printed}{errors}");
        printed
    }

    /// Each of `parts` must be on one stream or the other. It returns both.
    #[track_caller]
    pub fn says(&self, line: &str, status: i32, parts: &[&str]) -> String {
        let (own, printed, errors) = self.finish(&mut self.command(line));
        assert_eq!(own, status, "{line}: {printed}{errors}");
        has(printed + &errors, parts)
    }

    #[track_caller]
    pub fn refuses(&self, line: &str, reason: &str) {
        let (status, printed, errors) = self.finish(&mut self.command(line));
        assert_eq!((status, &*printed), (2, ""), "{line}: {errors}");
        has(errors, &[reason]);
    }

    /// The report, whatever its verdict. It looks for no small change unless asked.
    #[track_caller]
    pub fn report(&self, command: &str, line: &str) -> Value {
        let search = if line.contains("--search") { "" } else { "--search 0" };
        let mut command = self.command(&format!("{command} --json {search} {line}"));
        let (status, printed, errors) = self.finish(&mut command);
        let report: Value = serde_json::from_str(&printed).expect(&errors);
        assert_eq!(status, i32::from(report["verdict"] != "AC"), "{line}: {errors}");
        report
    }

    #[track_caller]
    pub fn judge(&self, line: &str, verdict: &str) -> Value {
        let report = self.report("judge", line);
        assert_eq!(report["verdict"], verdict, "{line}: {report}");
        report
    }

    /// The report on a line of `sh`, for the problem `p`.
    #[track_caller]
    pub fn script(&self, script: &str) -> Value {
        self.report("judge", &format!("./p -- sh -c '{script}'"))
    }

    /// The score of a command that is right on the inputs up to `last`, and otherwise negates them.
    #[track_caller]
    pub fn score(&self, last: u32) -> Value {
        self.script(&format!("read n; [ $n -le {last} ] && echo $n || echo -$n"))["score"].take()
    }

    /// Grades the folder `work` on the problem `p`. It gives each pupil's points, which are `-` if
    /// they were not judged, and all that was said on the screen and in the pages.
    #[track_caller]
    pub fn marks(&self, options: &str) -> (String, String) {
        let _ = fs::remove_file(self.path("out/results.json"));
        let line = format!("grade work --out out --force --problem A=./p {options}");
        let (status, printed, errors) = self.finish(&mut self.command(&line));
        let mut said = printed + &errors;
        assert!(self.path("out/results.json").exists(), "{said}");
        let (results, mut marks) = (self.results(), Vec::new());
        assert_eq!(status, if results["questions"][0].is_null() { 0 } else { 2 }, "{said}");
        for pupil in results["pupils"].as_array().unwrap() {
            let points = pupil["points"]["A"].to_string().replace("null", "-");
            marks.push(format!("{} {points}", pupil["name"].as_str().unwrap()));
            said += &self.read(&format!("out/{}", pupil["page"].as_str().unwrap()));
        }
        (marks.join(", "), said)
    }

    /// The same, where the marks are known and each of `parts` must be said.
    #[track_caller]
    pub fn gives(&self, options: &str, marks: &str, parts: &[&str]) {
        let (own, said) = self.marks(options);
        assert_eq!(own, marks, "{said}");
        has(said, parts);
    }

    pub fn results(&self) -> Value {
        serde_json::from_str(&self.read("out/results.json")).unwrap()
    }

    pub fn table(&self) -> String {
        self.read("out/results.csv").strip_prefix('\u{feff}').unwrap().replace("\r\n", "\n")
    }

    /// Builds a Rust program once. As a source, the judge would build it twice each time.
    pub fn build(&self, source: &str) -> &'static str {
        let mut rustc = Command::new("rustc");
        rustc.args(["--edition=2021", "-Coverflow-checks=off", "-o", "program", source]);
        assert_eq!(self.finish(&mut rustc).0, 0);
        "./program"
    }
}

#[track_caller]
pub fn has(text: impl ToString, parts: &[&str]) -> String {
    let text = text.to_string();
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in: {text}");
    }
    text
}

pub fn note(report: &Value) -> &str {
    report["counterexample"]["note"].as_str().unwrap()
}

/// One key of each item of a list.
pub fn each(list: &Value, key: &str) -> Vec<Value> {
    list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}

/// Polls until `holds` does. Only a test that is broken anyway reaches the deadline.
#[track_caller]
pub fn wait_until(mut holds: impl FnMut() -> bool) {
    for _ in 0..12_000 {
        if holds() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    panic!("it did not happen within two minutes");
}

pub fn in_crate(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

pub fn own_file(path: &str) -> String {
    fs::read_to_string(in_crate(path)).unwrap()
}

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let options = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Bzip2);
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, options).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn polygon(count: u32, judging: &str, set: &str, assets: &str) -> String {
    format!(
        "<problem><judging {judging}><testset name='tests'><time-limit>9000</time-limit>\
         <memory-limit>268435456</memory-limit><test-count>{count}</test-count>\
         <input-path-pattern>%d</input-path-pattern><answer-path-pattern>%d.a</answer-path-pattern>\
         {set}</testset></judging><assets>{assets}</assets></problem>"
    )
}
