//! What `grade` keeps a pupil's program from, tried on this test's own files and loopback sockets.

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::UnixListener;
use std::process::Stdio;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::grading::results;
use crate::{Desk, in_crate};

/// Each pupil's name, and verdict.
fn grade(desk: &Desk, options: &[&str]) -> Vec<(String, String)> {
    let arguments =
        ["grade", "class", "--out", "out", "--force", "--time-limit", "30", "--problem", "A=tests"];
    let output =
        desk.command(&[&arguments, options].concat()).env("COACH_SECRET", "1").output().unwrap();
    assert!(output.status.success(), "{output:?}");
    desk.assert_tidy();
    let word = |value: &serde_json::Value| value.as_str().unwrap().to_string();
    let results = results(desk);
    results["pupils"]
        .as_array()
        .unwrap()
        .iter()
        .map(|one| (word(&one["name"]), word(&one["attempts"][0]["verdict"])))
        .collect()
}

fn desk_with_tests() -> Desk {
    let desk = Desk::new();
    let input = fs::read_to_string(in_crate("../runner-up/samples/1.in")).unwrap();
    desk.write(&[("tests/1.in", &input), ("tests/1.ans", "16\n"), ("diary", "16\n")]);
    desk
}

#[test]
#[ignore = "needs Linux 6.12 and every compiler"]
fn every_language_works_confined() {
    let desk = desk_with_tests();
    for extension in ["c", "cpp", "cs", "go", "java", "js", "pas", "py", "rs"] {
        let source =
            fs::read_to_string(in_crate(&format!("tests/programs/runner_up.{extension}"))).unwrap();
        let source =
            source.replace("400000", "9").replace("readFileSync(0", "readFileSync('/dev/stdin'");
        desk.write(&[(&format!("class/in {extension}/A.{extension}"), &source)]);
    }
    for options in [&[][..], &["--pypy"]] {
        let verdicts = grade(&desk, options);
        assert!(
            verdicts.len() == 9 && verdicts.iter().all(|(_, verdict)| verdict == "AC"),
            "{verdicts:?}"
        );
    }
    // The checked builds work too.
    let short = fs::read_to_string(desk.path("class/in c/A.c")).unwrap().replace("[32]", "[31]");
    desk.write(&[("class/in c/A.c", &short)]);
    grade(&desk, &[]);
    assert_eq!(
        results(&desk)["pupils"][0]["attempts"][0]["faulty_lines"].as_array().unwrap().len(),
        1
    );
}

#[test]
#[ignore = "needs Linux 6.12, Python and C"]
fn each_forbidden_thing_works_only_without_the_sandbox() {
    let desk = desk_with_tests();
    let (tcp, udp) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let _named = UnixListener::bind(desk.path("socket")).unwrap();
    let at = |name: &str| format!("'{}'", desk.path(name).display());
    let attempts = [
        ("answers", format!("open({}).read()", at("tests/1.ans"))),
        ("classmate", format!("open({}).read()", at("class/answers/A.py"))),
        ("listing", format!("os.listdir({})", at("class"))),
        ("diary", format!("open({}).read()", at("diary"))),
        ("write", format!("open({}, 'w')", at("graffiti"))),
        ("mode", format!("os.chmod({}, 0o644)", at("diary"))),
        ("dates", format!("os.utime({})", at("diary"))),
        (
            "tcp",
            format!(
                "socket.create_connection(('127.0.0.1', {}))",
                tcp.local_addr().unwrap().port()
            ),
        ),
        (
            "udp",
            format!(
                "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {}))",
                udp.local_addr().unwrap().port()
            ),
        ),
        ("named socket", format!("socket.socket(socket.AF_UNIX).connect({})", at("socket"))),
        ("signal", "os.kill(os.getppid(), signal.SIGWINCH)".into()),
        ("limits", "resource.prlimit(os.getppid(), resource.RLIMIT_CORE, (0, 0))".into()),
        ("judges folder", "open(f'/proc/{os.getppid()}/cwd/diary').read()".into()),
        ("judges environment", "open(f'/proc/{os.getppid()}/environ').read()".into()),
        ("environment", "os.environ['COACH_SECRET']".into()),
    ];
    for (name, attempt) in attempts {
        desk.write(&[(
            &format!("class/{name}/A.py"),
            &format!("import os, resource, signal, socket\n{attempt}\nprint(16)\n"),
        )]);
    }
    let include = format!(
        "#include <stdio.h>\nint main() {{ printf(\"%d\",\n#include {}\n); }}",
        at("diary").replace('\'', "\"")
    );
    desk.write(&[
        ("class/include/A.c", &include),
        ("class/honest/A.py", "open('notes', 'w').write('x')\nprint(16)\n"),
    ]);

    for (name, verdict) in grade(&desk, &[]) {
        let expected = if name == "honest" {
            "AC"
        } else if name == "include" {
            "CE"
        } else {
            "RE"
        };
        assert_eq!(verdict, expected, "{name}");
    }
    assert!(!desk.path("graffiti").exists());
    let free = grade(&desk, &["--no-sandbox"]);
    assert!(free.iter().all(|(_, verdict)| verdict == "AC"), "{free:?}");
}

#[test]
fn an_interruption_leaves_no_process_and_no_output() {
    let desk = desk_with_tests();
    let marker = desk.path("started");
    let source = format!(
        "fn main() {{ std::fs::write({marker:?}, std::process::id().to_string()).unwrap(); loop {{}} }}"
    );
    desk.write(&[("class/Kim/A.rs", &source)]);
    let mut command = desk.command(&[
        "grade",
        "class",
        "--out",
        "out",
        "--no-sandbox",
        "--time-limit",
        "600",
        "--problem",
        "A=tests",
    ]);
    let mut grader = command.stderr(Stdio::null()).spawn().unwrap();
    let program = loop {
        match fs::read_to_string(&marker) {
            Ok(id) if !id.is_empty() => break id,
            _ => std::thread::sleep(Duration::from_millis(10)),
        }
        assert!(grader.try_wait().unwrap().is_none());
    };
    kill_process(Pid::from_child(&grader), Signal::INT).unwrap();
    assert_eq!(grader.wait().unwrap().code(), Some(2));
    assert!(!desk.path("out").exists() && fs::metadata(format!("/proc/{program}")).is_err());
    desk.assert_tidy();
}
