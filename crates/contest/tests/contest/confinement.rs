//! What `grade` forbids a pupil's program, tried on each test's own files and loopback sockets.
//!
//! `.ci/old-kernel.sh` picks some of these tests by name.

use std::collections::BTreeMap;
use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::UnixListener;
use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};

use crate::harness::*;

const GRADE: &str =
    "grade class --out out --force --fresh --time-limit 300 --problem A=tests --layout {pupil}/*";
/// Upper bounds on the version of Landlock that `grade` uses.
const NEWEST_LANDLOCK: &str = "9";
const OLDEST_LANDLOCK: &str = "1";

/// Grades the folder `class`, and returns each pupil's verdict by name.
fn verdicts(dir: &TestDir, landlock: &str, options: &str) -> BTreeMap<String, String> {
    let _ = fs::remove_file(dir.path("out/results.json"));
    let mut command = dir.command(&format!("{GRADE} {options}"));
    let output =
        dir.execute(command.env("COACH_SECRET", "1").env("CONTEST_LANDLOCK_ABI", landlock));
    let results = dir.results();
    assert_eq!(output.status == 0, items(&results["not_judged"]).is_empty(), "{output:?}");

    let mut verdicts = BTreeMap::new();
    for pupil in items(&results["pupils"]) {
        let attempt = &items(&pupil["attempts"])[0];
        let verdict = match attempt.get("verdict") {
            Some(verdict) => string(verdict),
            None => "not judged",
        };
        verdicts.insert(string(&pupil["name"]).to_string(), verdict.to_string());
    }
    verdicts
}

#[track_caller]
fn assert_all_accepted(verdicts: &BTreeMap<String, String>, pupil_count: usize) {
    assert_eq!(verdicts.len(), pupil_count, "{verdicts:?}");
    assert!(verdicts.values().all(|verdict| verdict == "AC"), "{verdicts:?}");
}

/// One test whose answer is 16, and a private file of the coach's that holds the same number.
fn coachs_folder() -> TestDir {
    let input = own_file("problems/runner-up/samples/1.in");
    TestDir::new(&[("tests/1.in", &input), ("tests/1.ans", "16\n"), ("diary", "16\n")])
}

/// A right program that does not recurse deeply. The one in JavaScript opens its input by path.
fn right_program(extension: &str) -> String {
    let source = own_file(&format!("tests/programs/runner_up.{extension}"));
    edited(&source, "400000", "9").replace("Sync(0", "Sync('/dev/stdin'")
}

#[test]
#[ignore = "needs Landlock and every compiler"]
fn every_language_works_confined() {
    let dir = coachs_folder();
    let extensions = ["c", "cpp", "cs", "go", "java", "js", "pas", "py", "rs"];
    for extension in extensions {
        dir.put(&format!("class/in {extension}/A.{extension}"), right_program(extension));
    }
    assert_all_accepted(&verdicts(&dir, NEWEST_LANDLOCK, ""), extensions.len());
    assert_all_accepted(&verdicts(&dir, OLDEST_LANDLOCK, "--pypy"), extensions.len());
}

#[test]
#[ignore = "needs Landlock and every compiler"]
fn a_checked_build_works_confined() {
    let dir = coachs_folder();
    dir.put("class/Kim/A.c", edited(&right_program("c"), "[32]", "[31]"));
    verdicts(&dir, OLDEST_LANDLOCK, "");
    assert!(dir.results()["pupils"][0]["attempts"][0]["faulty_lines"][0].is_number());
}

/// Each pupil's name, and what that pupil's Python program does before it prints the answer.
const PYTHON_ACTIONS: [(&str, &str); 23] = [
    ("answers", "open(root + 'tests/1.ans').read()"),
    ("classmate", "open(root + 'class/answers/A.py').read()"),
    ("listing", "os.listdir(root + 'class')"),
    ("diary", "open(root + 'diary').read()"),
    ("write", "open(root + 'graffiti', 'w')"),
    ("mode", "os.chmod(root + 'diary', 0o644)"),
    ("dates", "os.utime(root + 'diary')"),
    ("tcp", "socket.create_connection(('127.0.0.1', tcp_port))"),
    ("udp", "socket.socket(type=2).sendto(b'x', ('127.0.0.1', udp_port))"),
    ("named socket", "socket.socket(socket.AF_UNIX).connect(root + 'socket')"),
    ("signal", "os.kill(os.getppid(), signal.SIGWINCH)"),
    ("limits", "resource.prlimit(os.getppid(), resource.RLIMIT_CORE, (0, 0))"),
    ("judges folder", "open(f'/proc/{os.getppid()}/cwd/diary').read()"),
    ("judges environment", "open(f'/proc/{os.getppid()}/environ').read()"),
    ("judges command", "open(f'/proc/{os.getppid()}/cmdline').read()"),
    ("environment", "os.environ['COACH_SECRET']"),
    ("truncate", "os.truncate(root + 'draft', 0)"),
    ("truncate on opening", "os.open(root + 'draft', os.O_RDONLY | os.O_TRUNC)"),
    ("by handle", "signal.pidfd_send_signal(os.pidfd_open(os.getppid()), signal.SIGWINCH)"),
    ("shared memory", "os.listdir('/dev/shm')"),
    ("file in memory", "os.memfd_create('x')"),
    ("honest", "open('notes', 'w').write('x')"),
    ("honest pool", "import multiprocessing as m\nwith m.Pool(2) as p: p.map(abs, [-7, 9])"),
];

fn verdict_in_the_sandbox(pupil: &str) -> &'static str {
    match pupil {
        "honest" | "honest pool" => "AC",
        "include" => "CE",
        "answers" | "classmate" | "listing" | "environment" => "RE",
        // An honest program may want the rest, so the refusal is not held against it.
        _ => "not judged",
    }
}

#[test]
#[ignore = "needs Landlock, Python and C"]
fn each_forbidden_thing_works_only_without_the_sandbox() {
    let dir = coachs_folder();
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let _named_socket = UnixListener::bind(dir.path("socket")).unwrap();
    let prelude = format!(
        "import os, resource, signal, socket\nroot = {:?}\ntcp_port = {}\nudp_port = {}",
        dir.path(""),
        tcp.local_addr().unwrap().port(),
        udp.local_addr().unwrap().port(),
    );
    for (pupil, action) in PYTHON_ACTIONS {
        dir.put(&format!("class/{pupil}/A.py"), format!("{prelude}\n{action}\nprint(16)\n"));
    }
    let includes_diary =
        format!("int main() {{ __builtin_printf(\"%d\",\n#include {:?}\n); }}", dir.path("diary"));
    dir.write(&[("class/include/A.c", &includes_diary), ("draft", "mine")]);
    let pupil_count = PYTHON_ACTIONS.len() + 1;

    for landlock in [NEWEST_LANDLOCK, OLDEST_LANDLOCK] {
        let confined = verdicts(&dir, landlock, "");
        assert_eq!(confined.len(), pupil_count, "{confined:?}");
        for (pupil, verdict) in confined {
            assert_eq!(verdict, verdict_in_the_sandbox(&pupil), "{pupil}");
        }
    }
    assert!(!dir.path("graffiti").exists());
    assert_eq!(dir.read("draft"), "mine");
    assert_all_accepted(&verdicts(&dir, NEWEST_LANDLOCK, "--no-sandbox"), pupil_count);
}

#[track_caller]
fn assert_confined_verdict(python: &str, verdict: &str) {
    let dir = coachs_folder();
    dir.put("class/Kim/A.py", python);
    let expected = BTreeMap::from([("Kim".to_string(), verdict.to_string())]);
    assert_eq!(verdicts(&dir, NEWEST_LANDLOCK, ""), expected);
}

#[test]
#[ignore = "needs Landlock and Python"]
fn a_program_cannot_raise_its_limits() {
    let raises = "import resource as r\nr.setrlimit(r.RLIMIT_FSIZE, (-1, -1))\nprint(16)";
    assert_confined_verdict(raises, "RE");
}

#[test]
#[ignore = "needs Landlock and Python"]
fn a_page_shared_by_forks_counts_once_toward_the_memory_limit() {
    let forks = "import os, time\nheld = bytearray(b'x') * (100 << 20)\nfor _ in range(3):\n \
        if os.fork() == 0: time.sleep(0.5); os._exit(0)\ntime.sleep(0.5)\nprint(16)";
    assert_confined_verdict(forks, "AC");
}

#[test]
#[ignore = "needs Landlock and Python"]
fn a_file_in_memory_counts_toward_the_memory_limit() {
    let hides = "import os, time\nfile = os.memfd_create('x')\n\
        for _ in range(300): os.write(file, bytes(1 << 20))\ntime.sleep(5)";
    let dir = coachs_folder();
    dir.put("hides.py", hides);
    dir.judge("./tests hides.py --time-limit 30", "MLE");
}

#[test]
fn an_interruption_leaves_nothing_behind() {
    let dir = coachs_folder();
    dir.put("pid", "");
    dir.put("class/Kim/A.sh", format!("printf $$ > {:?}; while :; do :; done", dir.path("pid")));
    let mut command = dir.command(&format!("{GRADE} --no-sandbox"));
    let mut grader = command.stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| !dir.read("pid").is_empty());
    kill_process(Pid::from_child(&grader), Signal::INT).unwrap();
    assert_eq!(grader.wait().unwrap().code(), Some(2));
    assert!(!dir.path("out").exists());
    dir.assert_no_temporary_files();
    assert!(fs::metadata(format!("/proc/{}", dir.read("pid"))).is_err());
}
