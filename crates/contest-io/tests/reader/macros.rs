//! `read!`, and reading to the end of a line or of the input.

use std::io::{self, Read};

use contest_io::marker::{Isize1, Usize1};
use contest_io::{read, Error, ErrorKind, Reader};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{trickle, utf16};

/// Defines a test. `read!` with `$variables` must give `$wanted` on `$text`. With `??` in place of
/// `$fault`, the error must name the variable `$name`.
macro_rules! format_test {
    ($test:ident, $text:literal, {$($variables:tt)*}, $got:expr => $wanted:expr, $fault:literal in $name:literal) => {
        #[test]
        fn $test() {
            let read = |text: &str| -> Result<_, Error> {
                let mut input = Reader::new(text.as_bytes());
                read!(input, $($variables)*);
                input.finish()?;
                Ok(format!("{:?}", $got))
            };
            assert_eq!(read($text).unwrap(), format!("{:?}", $wanted));
            let error = read(&$text.replace($fault, "??")).unwrap_err();
            assert!(error.message().starts_with(concat!($name, ": ")), "{error}");
        }
    };
}

// The formats are those of the problems named, and the values are ours.
format_test!(atcoder_practice_a, "7\n20 31\nalma\n", { a: u32, pair: (u32, u32), s: String },
    (a + pair.0 + pair.1, s) => (58, "alma"), "31" in "pair, field 2");
format_test!(atcoder_dp_g_longest_path, "3 2\n1 2\n3 1\n",
    { n: usize, m: usize, edges: [(usize in 1..=n, usize in 1..=n); m] },
    edges => [(1, 2), (3, 1)], "3 1" in "edges 2, field 1");
format_test!(atcoder_dp_h_grid, "2 3\n..#\n#..\n", { h: usize, w: usize, map: [Bytes in w..=w; h] },
    map => [b"..#", b"#.."], "#.." in "map 2");
format_test!(codeforces_263a_matrix, "0 0 0 0 0\n0 0 0 0 0\n0 0 0 1 0\n0 0 0 0 0\n0 0 0 0 0\n",
    { cells: [[u8 in 0..=1; 5]; 5] }, cells[2] => [0, 0, 0, 1, 0], "1" in "cells 3 4");
format_test!(codeforces_1399a_in_many_cases, "2\n3\n4 1 9\n1\n8\n", { t: usize, cases: [[u16]; t] },
    cases => [vec![4, 1, 9], vec![8]], "9" in "cases 1 3");
format_test!(letters_and_fractions, "3 + -0.5 ә ab", { _: i8, sign: char, x: f64, more: [char; 1], s: Chars, },
    (sign, x, more, s) => ('+', -0.5, ['ә'], ['a', 'b']), "+" in "sign");

/// What `with_macro` and `with_methods` both read: pairs, rows, a letter and a fraction.
type Values = (Vec<(i8, String)>, Vec<Vec<u16>>, Vec<char>, f64);

fn with_macro(input: &mut Reader<impl Read>) -> Result<Values, Error> {
    read!(input, mut n: usize in 0..=3, pairs: [(i8, String in 1..=2); n]);
    n += 1;
    read!(&mut *input, rows: [[u16; 2]; n], letter: Chars in 1..2, x: f64);
    Ok((pairs, rows, letter, x))
}

fn with_methods(input: &mut Reader<impl Read>) -> Result<Values, Error> {
    let n = input.value("n", 0..=3usize)?;
    let (mut pairs, mut rows) = (Vec::new(), Vec::new());
    for i in 1..=n {
        let name = |field| format!("pairs {i}, field {field}");
        pairs.push((input.value(name(1), -128..=127)?, input.word(name(2), 1..=2)?));
    }
    for i in 1..=n + 1 {
        let mut cell = |j| input.value(format!("rows {i} {j}"), 0..=65535);
        rows.push(vec![cell(1)?, cell(2)?]);
    }
    let letter = input.word("letter", 1..=1)?.chars().collect();
    Ok((pairs, rows, letter, input.value("x", f64::MIN..=f64::MAX)?))
}

proptest! {
    #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_macro_and_the_methods_agree(
        words in prop::collection::vec(prop_oneof![30 => "[0-3]", 1 => "[-0-9.,xә]{1,6}"], 0..40),
        gap in " |\n|\r\n|  |\t",
        size in 1..200usize,
    ) {
        let text = words.join(&gap);
        let by_macro = with_macro(&mut Reader::new(trickle(text.as_bytes(), &[size])));
        prop_assert_eq!(by_macro, with_methods(&mut Reader::new(text.as_bytes())));
    }
}

#[test]
fn a_false_count_allocates_nothing() {
    let read = || -> Result<usize, Error> {
        let mut input = Reader::new("1000000000000000000 1 2".as_bytes());
        read!(input, n: usize, rows: [([u8; n], String); n]);
        Ok(rows.len())
    };
    assert_eq!(read().unwrap_err().kind(), ErrorKind::TooFewValues);
}

#[test]
fn a_dialogue_is_not_read_ahead() -> Result<(), Error> {
    struct Silent;
    impl Read for Silent {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("it waits for the other side")
        }
    }
    let mut input = Reader::new("я\n".as_bytes().chain(Silent));
    read!(input, letter: char);
    let mut input = Reader::new("2 1 5 yes\n".as_bytes().chain(Silent));
    read!(input, list: [f64], word: String);
    assert_eq!((letter, list, &*word), ('я', vec![1.0, 5.0], "yes"));
    Ok(())
}

#[test]
fn asking_for_the_end_takes_nothing_away() -> Result<(), Error> {
    let blanks = 100_000;
    let text = format!(" a\r\n{}  b\n \n\u{1a}", "\n".repeat(blanks));
    for bytes in [text.clone().into_bytes(), utf16(&text, u16::to_le_bytes)] {
        let (mut input, mut lines) = (Reader::new(&bytes[..]), Vec::new());
        while !input.is_at_end()? {
            lines.push(input.line("line", 0..=9)?);
        }
        assert_eq!((lines.len(), &*lines[0], &*lines[blanks + 1]), (blanks + 2, " a", "  b"));
    }
    Ok(())
}

#[test]
fn a_closing_bracket_is_not_more_input() -> Result<(), Error> {
    let mut input = Reader::lenient("[1, 2]\n".as_bytes());
    input.values("item", 2, 1..=2)?;
    assert!(input.is_at_end()?);
    Ok(())
}

#[test]
fn a_byte_order_mark_alone_is_an_empty_input() {
    assert_eq!(Reader::new("\u{feff}".as_bytes()).is_at_end(), Ok(true));
}

#[test]
fn asking_for_the_end_refuses_what_may_be_a_thousands_separator() -> Result<(), Error> {
    let mut input = Reader::lenient("1,500\n".as_bytes());
    input.values("item", 2, 1..=999)?;
    assert_eq!(input.is_at_end().unwrap_err().kind(), ErrorKind::Malformed);
    Ok(())
}

#[test]
fn asking_for_the_end_of_endless_spaces_is_an_error() {
    let endless = Reader::new(io::repeat(b' ')).is_at_end();
    assert_eq!(endless.unwrap_err().kind(), ErrorKind::TooLong);
}

#[test]
fn the_rest_of_a_line_may_be_empty() -> Result<(), Error> {
    for (text, is_strict) in [("1\t a  b\r\n2", false), ("1 a  b\n2\n", true)] {
        let mut input = if is_strict { Reader::strict } else { Reader::new }(text.as_bytes());
        for rest in ["a  b", ""] {
            input.value("n", 1..=2)?;
            assert_eq!(input.rest_of_line("rest", 0..=9)?, rest);
            input.end_line()?;
        }
        input.finish()?;
    }
    Ok(())
}

#[test]
fn the_rest_of_a_line_follows_a_closing_quote_but_not_a_decimal_comma() -> Result<(), Error> {
    let mut input = Reader::lenient("\"9\" Abai\n1,5 kg".as_bytes());
    assert_eq!((input.value("n", 1..=9)?, input.rest_of_line("rest", 0..=9)?), (9, "Abai".into()));
    input.value("n", 1..=9)?;
    assert_eq!(input.rest_of_line("rest", 0..=9).unwrap_err().kind(), ErrorKind::Layout);
    Ok(())
}

#[test]
fn a_comma_that_may_be_a_decimal_one_is_refused() {
    let read = |text: &str| Reader::lenient(text.as_bytes()).values("x", 2, -9.0..=9.0);
    for text in ["1,5 2,5", "1 -2,5", "1,5, 2,5", "1,5;2", "\"1,5\",\"2,5\"", "1,5e0 2", "1,234.5"]
    {
        assert!(read(text).unwrap_err().message().contains("decimal comma"), "{text}");
    }
    for text in ["1, 2", "1,2.0", "1.0,2", "1,2,3", "1,\n2"] {
        assert_eq!(read(text), Ok(vec![1.0, 2.0]), "{text}");
    }
}

#[test]
fn a_mistyped_number_or_a_lone_word_is_no_title() {
    for text in [
        "З\n2 5 1",
        "О\n1",
        "б\n1",
        "l\n1",
        "I O\n1",
        "-З\n1",
        "lO,l1\n1",
        "З5 Abai\n4",
        "З.5 kg\n4",
        "x",
        "x\n\ny\n",
    ] {
        let error = Reader::lenient(text.as_bytes()).value("n", -9..=9).unwrap_err();
        assert_eq!((error.kind(), error.position().line), (ErrorKind::Malformed, 1), "{text}");
    }
}

/// A number modulo `M`, whose error has no traits at all.
#[derive(Debug, PartialEq)]
struct Residue<const M: u32>(u32);
struct NotANumber;

impl<const M: u32> std::str::FromStr for Residue<M> {
    type Err = NotANumber;

    fn from_str(word: &str) -> Result<Self, NotANumber> {
        word.parse::<u32>().map(|number| Residue(number % M)).map_err(|_| NotANumber)
    }
}

format_test!(any_from_str_type_is_read, "true 1.2.3.4 9 8", { yes: bool, at: std::net::Ipv4Addr, pair: (Residue<7>, [Residue<5>; 1]) },
    (yes, at.octets(), pair) => (true, [1, 2, 3, 4], (Residue::<7>(2), [Residue::<5>(3)])), "8" in "pair, field 2 1");
format_test!(markers_count_from_zero, "2 0 5", { edge: (Usize1, Isize1), far: [contest_io::marker::Usize1 in 1..=5; 1] },
    (edge, far) => ((1, -1), [4]), "5" in "far 1");
format_test!(a_count_has_any_integer_type, "1 2 7 8", { (h, mut _w): (u8, i64), rows: [[u32; _w]; h] },
    rows => [[7, 8]], "2" in "(h, mut _w), field 2");

/// The message for one variable that is read from the text.
macro_rules! refusal {
    ($text:literal, $($variable:tt)+) => {{
        let read = || -> Result<(), Error> {
            let mut input = Reader::new($text.as_bytes());
            read!(input, $($variable)+);
            Ok(())
        };
        read().unwrap_err().message().to_string()
    }};
}

#[test]
fn any_kind_of_range_is_checked_and_named() {
    assert_eq!(
        [
            refusal!("2", _x: u8 in 0..2),
            refusal!("0", _x: u8 in 1..),
            refusal!("1.0", _x: f32 in ..1.0),
            refusal!("A", _x: char in 'a'..),
            refusal!("abc", _x: String in 1..3),
            refusal!("0", _x: Usize1),
        ],
        [
            r#"_x: expected a number that is at least 0 and less than 2, found "2""#,
            r#"_x: expected a number from 1 to 255, found "0""#,
            r#"_x: expected a number that is at least -3.4028235e38 and less than 1.0, found "1.0""#,
            r#"_x: expected a value that is at least 'a', found "'A'""#,
            r#"_x: expected 1 to 2 characters, found more in "abc""#,
            r#"_x: expected a number that counts from 1, found "0""#,
        ]
    );
}

#[test]
fn a_negative_count_is_refused() {
    assert_eq!(refusal!("-1", n: i32, _a: [u8; n]), "_a: a list cannot have -1 items");
}

#[test]
fn a_generic_function_reads_its_own_type() -> Result<(), Error> {
    fn read_two<T: std::str::FromStr>(input: &mut Reader<impl Read>) -> Result<Vec<T>, Error> {
        read!(input, items: [T; 2]);
        Ok(items)
    }
    assert_eq!(read_two::<i8>(&mut Reader::new("-1 2".as_bytes()))?, [-1, 2]);
    Ok(())
}

#[test]
fn a_lenient_reader_takes_empty_brackets_for_an_empty_list() -> Result<(), Error> {
    for text in ["D\n0\n[]\nR\n", "D\n0\nR\n", "D\n1\n[42]\nR\n"] {
        let mut input = Reader::lenient(text.as_bytes());
        read!(input, _: String, _: [u32], last: String);
        assert_eq!(last, "R");
    }
    let mut input = Reader::lenient("0\n[]\n".as_bytes());
    read!(input, _: [u32]);
    assert!(input.is_at_end()?);
    Ok(())
}

#[test]
fn a_pair_that_may_be_one_number_is_refused_before_it_is_handed_out() {
    let sums = |text: &str| {
        let mut sums = Vec::new();
        let mut add_all = |input: &mut Reader<&[u8]>| -> Result<(), Error> {
            while !input.is_at_end()? {
                read!(input, a: u32, b: u32);
                sums.push(a + b);
            }
            Ok(())
        };
        let is_read = add_all(&mut Reader::lenient(text.as_bytes())).is_ok();
        (sums, is_read)
    };
    assert_eq!(sums("10,20\n30,400\n"), (vec![30, 430], true));
    assert_eq!(sums("10 20\n30,400\n"), (vec![30], false));
}

#[test]
fn the_type_of_a_count_is_inferred() -> Result<(), Error> {
    let mut input = Reader::new("1 1  7 8".as_bytes());
    read!(input, sizes: [usize; 2], items: [u8; sizes.iter().sum()]);
    assert_eq!(items, [7, 8]);
    Ok(())
}
