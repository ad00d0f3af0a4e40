//! Rust programs that use `contest_io`: under the judge as they are, and in a bundle.

use std::sync::LazyLock;

use crate::harness::*;

const SUM: &str = "use contest_io::input;

fn main() {
    input! { n: usize, a: [i64; n] }
    println!(\"{}\", a[0] + a[n - 1]);
}
";

/// The task is to add the first and the last number of a list.
fn sum_problem(files: TextFiles) -> TestDir {
    let dir = TestDir::new(&[("p/1.in", "2\n1 2\n"), ("p/1.ans", "3\n")]);
    dir.write(files);
    dir
}

/// Bundles `a.rs`, and checks that the bundle builds by itself and is accepted.
fn accepted_bundle(dir: &TestDir) -> String {
    dir.run("bundle a.rs --out whole.rs", 0);
    dir.judge(&format!("./p -- {}", dir.build_rust("whole.rs")), "AC");
    dir.read("whole.rs")
}

#[test]
fn reading_past_the_end_is_found_on_the_users_line() {
    let dir = sum_problem(&[("a.rs", &edited(SUM, "; n]", "; n + 1]"))]);
    let report = dir.judge("./p a.rs", "RE");
    assert_eq!(faulty_lines(&report), [4]);
    has(&report["findings"], &["reads more than the input holds"]);
}

#[test]
fn a_wrong_type_in_the_macro_is_one_compile_error() {
    let dir = sum_problem(&[("a.rs", &edited(SUM, "[i64; n]", "[i64; n], b: [(u8, Vec<u8>); n]"))]);
    let screen = dir.says("judge ./p a.rs", 1, &["Vec<u8>", "FromStr"]);
    assert_eq!(screen.matches("error[").count(), 1, "{screen}");
}

/// The bundle of `SUM`. Building and judging it is slow, so two tests share it.
static SUM_BUNDLE: LazyLock<String> =
    LazyLock::new(|| accepted_bundle(&sum_problem(&[("a.rs", SUM)])));

#[test]
fn a_bundle_is_short() {
    assert!(SUM_BUNDLE.len() <= 32_000, "{}", SUM_BUNDLE.len());
}

#[test]
fn a_bundle_keeps_the_users_line_numbers() {
    assert_eq!(SUM_BUNDLE.lines().nth(4).unwrap(), SUM.lines().nth(4).unwrap());
}

#[test]
fn a_bundle_takes_in_only_what_its_modules_call() {
    let main = "mod part;\nuse contest_io::{read, Error, Reader};
        macro_rules! call { ($name:ident) => { Reader::lenient(&b\"[1]\"[..]).$name(\"a\", 1, 0..=9u8) } }
        fn main() -> Result<(), Error> { call!(values)?; let mut input = Reader::new(std::io::stdin());
            read!(input, a: [(i8, i8); 1]); contest_io::read!(input, b: [Chars; 0]);
            Ok(println!(\"{}\", a[0].0 - a[0].1 + b.len() as i8 + part::next(&mut input))) }";
    let part = "use ::contest_io::Reader;
        pub fn next(input: &mut Reader<std::io::Stdin>) -> i8 { input.value(\"a\", 0..=9).unwrap() }";
    let bundle = accepted_bundle(&sum_problem(&[("a.rs", main), ("part.rs", part)]));
    lacks(bundle, &["fn grid"]);
}

#[test]
fn a_bundle_of_the_whole_reader_gives_the_same_errors() {
    let main = r#"use contest_io::{marker::*, *};
        fn all(mut input: Reader<&[u8]>) -> Result<(), Error> {
            input.set_count_help("more");
            input.numbers("a", 1, 0..=9, drop)?;
            read!(input, _: [(Usize1, Isize1, f32, char in 'a'.., Chars, Bytes)]);
            (input.digits("b")?, input.rest_of_line("c", ..)?, input.line("d", ..)?);
            (input.grid("e", 1, 1, ".")?, input.refuse_table()?, input.title_lines());
            (input.end_line()?, input.is_at_end()?, input.position().line);
            input.finish()
        }
        fn main() {
            input! { _: [u8] }
            let text = "1 1 1 1 0.5 b x y 7 z\nline\n.\n2,000".as_bytes();
            for input in [Reader::new(text), Reader::lenient(text), Reader::strict(text)] {
                eprintln!("{:?} {}", all(input), is_stdin_empty());
            }
            panic!("{}", read_value!(u8))
        }"#;
    let dir = sum_problem(&[("a.rs", main)]);
    dir.run("bundle a.rs --out whole.rs", 0);
    let errors_of_bundle = reading_errors(&dir, "whole.rs");
    assert_eq!(errors_of_bundle.len(), 4);
    assert_eq!(errors_of_bundle, reading_errors(&dir, "a.rs"));
}

/// The reader's errors in the judge's report on `source`.
fn reading_errors(dir: &TestDir, source: &str) -> Vec<String> {
    let screen = dir.says(&format!("judge ./p {source} --search 0"), 1, &["<stdin>:3:1"]);
    screen.lines().filter(|line| line.contains("expected")).map(String::from).collect()
}

#[test]
fn macro_use_reaches_every_module_of_a_bundle() {
    let main = "#[macro_use]\nextern crate contest_io;\nmod part;
        mod inner { pub fn next() -> u8 { read_value!(u8) } }
        const _: Option<&str> = option_env!(\"LOCAL\");
        fn main() { input! { _n: u8 } println!(\"{}\", inner::next() + part::next()) }";
    let part = "pub fn next() -> u8 { input! { x: u8 } x } // the last line";
    accepted_bundle(&sum_problem(&[("a.rs", main), ("part.rs", part)]));
}

#[test]
fn the_users_own_names_do_not_reach_the_reader_in_a_bundle() {
    let main =
        "#![allow(warnings)] extern crate contest_io as proconio; use contest_io::{self, input};
        static mut count: u8 = 0; static aa: u8 = 0;
        macro_rules! format { ($x:expr) => { println!(\"{}\", $x) } }
        mod inner { pub fn last() -> u8 { proconio::read_value!(u8) } }
        fn main() { input! { _n: u8, a: [(u8,); 1] } format!(a[0].0 + inner::last()) }";
    accepted_bundle(&sum_problem(&[("a.rs", main)]));
}

#[test]
fn an_overflow_inside_the_standard_library_is_found_on_the_users_line() {
    let source = edited(&edited(SUM, "i64", "i8"), "a[0] + a[n - 1]", "a.iter().sum::<i8>()");
    let dir = TestDir::new(&[("a.rs", &source), ("p/1.in", "2\n100 100\n"), ("p/1.ans", "200\n")]);
    assert_eq!(faulty_lines(&dir.judge("./p a.rs", "WA")), [5]);
}

#[test]
fn a_bundle_that_does_not_build_points_to_the_users_line() {
    let dir = sum_problem(&[("a.rs", &edited(SUM, "a[0]", "b[0]"))]);
    dir.refuses("bundle a.rs", "--> a.rs:5:");
}

#[test]
fn a_bundle_cannot_take_in_another_library() {
    sum_problem(&[("a.rs", "use my_library::f;\nfn main() {}")])
        .refuses("bundle a.rs", "my_library");
}
