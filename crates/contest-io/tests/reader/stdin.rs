//! `input!`. Each test runs itself again as a process, to give it a standard input.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::{env, thread};

use contest_io::marker::{Chars, Usize1};
use contest_io::{input, is_stdin_empty, lock_stdin, read_value};

const IS_CHILD: &str = "CONTEST_IO_TEST_CHILD";

/// Starts `program` in a process of its own. Called in that process, this runs `program` and exits.
fn start(program: fn()) -> Child {
    if env::var_os(IS_CHILD).is_some() {
        program();
        std::process::exit(0);
    }
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["--exact", "--nocapture", thread::current().name().unwrap()]).env(IS_CHILD, "1");
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
}

/// What `program` writes to standard error on that input.
fn errors_of(text: &str, program: fn()) -> String {
    let mut child = start(program);
    child.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
    String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap()
}

#[test]
fn calls_and_methods_share_one_input() {
    let printed = errors_of("2\n1 2\nab\n9 Abai Street\n7 8\n", || {
        input! { n: usize, edges: [(Usize1, Usize1); n - 1], word: Chars }
        let house = read_value!(u8);
        let street = lock_stdin().rest_of_line("street", ..).unwrap();
        let mut rest = Vec::new();
        while !is_stdin_empty() {
            rest.push(read_value!(i32));
        }
        eprint!("{edges:?} {word:?} {house} {street} {rest:?}");
    });
    assert_eq!(printed, "[(0, 1)] ['a', 'b'] 9 Abai Street [7, 8]");
}

#[test]
fn each_call_of_each_thread_reads_its_values_in_one_piece() {
    let text: String = (0..40_000).map(|number| format!("{number} {number}\n")).collect();
    let printed = errors_of(&text, || {
        fn equal_pairs() -> usize {
            let pairs = (0..10_000).map(|_| read_value!((u32, u32)));
            pairs.filter(|(a, b)| a == b).count()
        }
        let threads = [(); 4].map(|()| thread::spawn(equal_pairs));
        eprint!("{}", threads.map(|thread| thread.join().unwrap()).iter().sum::<usize>());
    });
    assert_eq!(printed, "40000");
}

#[test]
fn bad_input_panics_at_the_callers_line_with_its_place() {
    let printed = errors_of("3\n1 2x 3\n", || {
        input! { n: usize, _prices: [i64; n] }
    });
    let line = line!() - 2;
    assert!(printed.contains(&format!("{}:{line}:", file!())), "{printed}");
    assert!(printed.contains(r#"<stdin>:2:3: _prices 2: expected a whole number, found "2x""#));
}

#[test]
fn a_call_inside_another_panics_and_does_not_hang() {
    let printed = errors_of("1 5\n", || {
        input! { _list: [u8; read_value!(usize)] }
    });
    assert!(printed.contains("being read already"), "{printed}");
}

#[test]
fn a_dialogue_gets_each_answer_before_its_next_line() {
    let mut child = start(|| {
        for _ in 0..2 {
            eprintln!("{}", 2 * read_value!(i32));
        }
    });
    let mut answers = BufReader::new(child.stderr.take().unwrap()).lines();
    for (question, answer) in [("4\n", "8"), ("-5\r\n", "-10")] {
        child.stdin.as_mut().unwrap().write_all(question.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    assert!(child.wait().unwrap().success());
}
