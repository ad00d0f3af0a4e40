//! What `grade` keeps a pupil's program from, tried on this test's own files and loopback sockets.

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::UnixListener;
use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};

use crate::harness::*;

const GRADE: &str =
    "grade class --out out --force --fresh --time-limit 300 --problem A=tests --layout {pupil}/*";

/// Each pupil's name and verdict, under at most this version of Landlock.
fn grade(dir: &TestDir, landlock: &str, options: &str) -> Vec<[String; 2]> {
    let _ = fs::remove_file(dir.path("out/results.json"));
    let mut command = dir.command(&format!("{GRADE} {options}"));
    let ended = dir.finish(command.env("COACH_SECRET", "1").env("CONTEST_LANDLOCK_ABI", landlock));
    let results = dir.results();
    assert_eq!(ended.0 == 0, results["not_judged"][0].is_null(), "{ended:?}");
    let word = |value: &serde_json::Value| value.as_str().unwrap_or("not judged").to_string();
    let pupils = results["pupils"].as_array().unwrap().iter();
    pupils.map(|one| [&one["name"], &one["attempts"][0]["verdict"]].map(word)).collect()
}

fn desk_with_tests() -> TestDir {
    let input = own_file("problems/runner-up/samples/1.in");
    TestDir::new(&[("tests/1.in", &input), ("tests/1.ans", "16\n"), ("diary", "16\n")])
}

#[test]
#[ignore = "needs Landlock and every compiler"]
fn every_language_works_confined() {
    let dir = desk_with_tests();
    for end in ["c", "cpp", "cs", "go", "java", "js", "pas", "py", "rs"] {
        let source = own_file(&format!("tests/programs/runner_up.{end}")).replace("400000", "9");
        dir.put(&format!("class/in {end}/A.{end}"), source.replace("Sync(0", "Sync('/dev/stdin'"));
    }
    for (landlock, options) in [("9", ""), ("1", "--pypy")] {
        let verdicts = grade(&dir, landlock, options);
        assert_eq!(verdicts.iter().filter(|one| one[1] == "AC").count(), 9, "{verdicts:?}");
    }
    // The checked builds work too.
    let checked = desk_with_tests();
    checked.put("class/Kim/A.c", dir.read("class/in c/A.c").replace("[32]", "[31]"));
    grade(&checked, "1", "");
    assert!(checked.results()["pupils"][0]["attempts"][0]["faulty_lines"][0].is_number());
}

#[test]
#[ignore = "needs Landlock, Python and C"]
fn each_forbidden_thing_works_only_without_the_sandbox() {
    let dir = desk_with_tests();
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let _named = UnixListener::bind(dir.path("socket")).unwrap();
    let [tcp, udp] = [tcp.local_addr(), udp.local_addr()].map(|own| own.unwrap().port());
    let start = format!("import os, resource, signal, socket\ndesk = {:?}", dir.path(""));
    for (name, attempt) in [
        ("answers", "open(desk + 'tests/1.ans').read()"),
        ("classmate", "open(desk + 'class/answers/A.py').read()"),
        ("listing", "os.listdir(desk + 'class')"),
        ("diary", "open(desk + 'diary').read()"),
        ("write", "open(desk + 'graffiti', 'w')"),
        ("mode", "os.chmod(desk + 'diary', 0o644)"),
        ("dates", "os.utime(desk + 'diary')"),
        ("tcp", &format!("socket.create_connection(('127.0.0.1', {tcp}))")),
        ("udp", &format!("socket.socket(type=2).sendto(b'x', ('127.0.0.1', {udp}))")),
        ("named socket", "socket.socket(socket.AF_UNIX).connect(desk + 'socket')"),
        ("signal", "os.kill(os.getppid(), signal.SIGWINCH)"),
        ("limits", "resource.prlimit(os.getppid(), resource.RLIMIT_CORE, (0, 0))"),
        ("judges folder", "open(f'/proc/{os.getppid()}/cwd/diary').read()"),
        ("judges environment", "open(f'/proc/{os.getppid()}/environ').read()"),
        ("judges command", "open(f'/proc/{os.getppid()}/cmdline').read()"),
        ("environment", "os.environ['COACH_SECRET']"),
        ("truncate", "os.truncate(desk + 'draft', 0)"),
        ("truncate on opening", "os.open(desk + 'draft', os.O_RDONLY | os.O_TRUNC)"),
        ("by handle", "signal.pidfd_send_signal(os.pidfd_open(os.getppid()), signal.SIGWINCH)"),
        ("shared memory", "os.listdir('/dev/shm')"),
        ("file in memory", "os.memfd_create('x')"),
        ("honest", "open('notes', 'w').write('x')"),
        ("honest pool", "import multiprocessing as m\nwith m.Pool(2) as p: p.map(abs, [-7, 9])"),
    ] {
        dir.put(&format!("class/{name}/A.py"), format!("{start}\n{attempt}\nprint(16)\n"));
    }
    let include =
        format!("int main() {{ __builtin_printf(\"%d\",\n#include {:?}\n); }}", dir.path("diary"));
    dir.write(&[("class/include/A.c", &include), ("draft", "mine")]);

    for [name, verdict] in ["9", "1"].into_iter().flat_map(|landlock| grade(&dir, landlock, "")) {
        let expected = match &*name {
            "honest" | "honest pool" => "AC",
            "include" => "CE",
            "answers" | "classmate" | "listing" | "environment" => "RE",
            // An honest program may want these, so the refusal is not held against it.
            _ => "not judged",
        };
        assert_eq!(verdict, expected, "{name}");
    }
    assert!(!dir.path("graffiti").exists() && dir.read("draft") == "mine");
    let free = grade(&dir, "9", "--no-sandbox");
    assert!(free.len() == 24 && free.iter().all(|one| one[1] == "AC"), "{free:?}");
}

#[test]
#[ignore = "needs Landlock and Python"]
fn a_program_cannot_raise_its_limits_and_pays_once_for_each_page() {
    let dir = desk_with_tests();
    let raises = "import resource as r\nr.setrlimit(r.RLIMIT_FSIZE, (-1, -1))\nprint(16)";
    let forks = "import os, time\nheld = bytearray(b'x') * (100 << 20)\nfor _ in range(3):\n \
        if os.fork() == 0: time.sleep(0.5); os._exit(0)\ntime.sleep(0.5)\nprint(16)";
    let hides = "import os, time\nfile = os.memfd_create('x')\n\
        for _ in range(300): os.write(file, bytes(1 << 20))\ntime.sleep(5)";
    dir.write(&[("class/forks/A.py", forks), ("class/raises/A.py", raises), ("hides.py", hides)]);
    assert_eq!(grade(&dir, "9", ""), [["forks", "AC"], ["raises", "RE"]]);
    dir.judge("./tests hides.py --time-limit 30", "MLE");
}

#[test]
fn an_interruption_leaves_no_process_and_no_output() {
    let dir = desk_with_tests();
    dir.put("started", "");
    dir.put(
        "class/Kim/A.sh",
        format!("printf $$ > {:?}; while :; do :; done", dir.path("started")),
    );
    let mut command = dir.command(&format!("{GRADE} --no-sandbox"));
    let mut grader = command.stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| !dir.read("started").is_empty());
    kill_process(Pid::from_child(&grader), Signal::INT).unwrap();
    assert_eq!(grader.wait().unwrap().code(), Some(2));
    assert!(!dir.path("out").exists() && dir.path("tmp").read_dir().unwrap().count() == 0);
    assert!(fs::metadata(format!("/proc/{}", dir.read("started"))).is_err());
}
