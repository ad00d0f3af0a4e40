//! Problems in each format for other tests to use. Every answer equals its input.

use serde_json::Value;

use crate::{Desk, text};

pub const PLAIN: [&str; 2] = ["p/#.in", "p/#.ans"];
pub const KATTIS: [&str; 2] = ["p/data/secret/#.in", "p/data/secret/#.ans"];
pub const POLYGON: [&str; 2] = ["p/#", "p/#.a"];
pub const JUDGE: &[&str] = &["judge", "./p", "--", "cat"];
/// The start of a checker: the words of its second and third files.
pub const TWO: &str = "import sys\na, b = (open(path).read().split() for path in sys.argv[2:4])\n";

pub fn desk(names: [&str; 2], numbers: &[u32], files: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    desk.write_echoes(names, numbers);
    desk.write(files);
    desk
}

/// The score of a command that is right on the inputs up to `last`, and otherwise negates them.
#[track_caller]
pub fn score(desk: &Desk, last: u32) -> Value {
    let script = format!("read n; [ $n -le {last} ] && echo $n || echo -$n");
    let output =
        desk.command(&["judge", "./p", "--json", "--", "sh", "-c", &script]).output().unwrap();
    let report: Value =
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    report["score"].clone()
}

#[track_caller]
pub fn refusal(desk: &Desk, command: &[&str]) -> String {
    text(&desk.run(command, 2).stderr).into()
}

pub fn polygon(count: u32, judging: &str, set: &str, assets: &str) -> String {
    format!(
        "<problem><judging {judging}><testset name='tests'><time-limit>9000</time-limit>\
         <memory-limit>268435456</memory-limit><test-count>{count}</test-count>\
         <input-path-pattern>%d</input-path-pattern><answer-path-pattern>%d.a</answer-path-pattern>\
         {set}</testset></judging><assets>{assets}</assets></problem>"
    )
}
