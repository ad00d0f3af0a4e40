//! Misbehaves in the way that its first argument names.

use std::io::{stderr, stdout, Write};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let again = |mode: &str| {
        let mut command = Command::new(&arguments[0]);
        command.arg(mode);
        command
    };
    match arguments[1].as_str() {
        "sleep" => std::thread::sleep(Duration::from_secs(600)),
        "children" => {
            again("sleep").spawn().unwrap();
            again("parent").process_group(0).spawn().unwrap();
            std::fs::write(std::env::temp_dir().join("litter"), "").unwrap();
        }
        "parent" => drop(again("sleep").process_group(0).status()),
        "flood-stdout" => while stdout().write_all(&[b'1'; 1 << 16]).is_ok() {},
        "flood-stderr" => while stderr().write_all(&[b'1'; 1 << 16]).is_ok() {},
        "bytes" => {
            stdout().write_all(b"\xFE\xFD\x1B]0;title\x07\x1B[2J\xC2\x9B\r\x7F").unwrap();
            stderr().write_all(b"\x1B[31m\xFF").unwrap();
        }
        "eat" => {
            let meal: Vec<Vec<u8>> = (0..1000).map(|_| vec![1; 1 << 20]).collect();
            std::hint::black_box(&meal);
            std::thread::sleep(Duration::from_secs(600));
        }
        "eat-in-a-child" => drop(again("eat").status()),
        "abort" => std::process::abort(),
        _ => {}
    }
}
