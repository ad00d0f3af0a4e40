//! `Reader::new` splits at white space, and guesses nothing.

use contest_io::{read, Error, ErrorKind, Reader};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::properties::{config, read_sizes};
use crate::{read_list, trickle, utf16};

fn pair(text: &str) -> Result<(u32, u32), Error> {
    let mut input = Reader::new(text.as_bytes());
    read!(input, pair: (u32, u32));
    input.finish().map(|()| pair)
}

#[test]
fn what_only_the_lenient_reader_takes_is_refused_with_its_name() {
    for text in ["..#\n2 3", "2,3", "[2 3]", "\"2\" \"3\"", "2; 3"] {
        let error = pair(text).unwrap_err();
        assert_eq!((error.kind(), error.position().line), (ErrorKind::Malformed, 1), "{text}");
        assert!(error.to_string().contains("Reader::lenient"), "{error}");
    }
}

#[test]
fn a_mistyped_number_gets_no_advice_on_the_lenient_reader() {
    assert_eq!(pair("2 3x").unwrap_err().help().count(), 0);
}

#[test]
fn any_line_ends_and_byte_order_marks_are_taken() {
    let texts = ["\u{feff}2\r\n7 8\r\n", "2\r7\r8", "2\n7 8\n\u{1a}"].map(|text| text.into());
    for bytes in texts.into_iter().chain([utf16("2\r\n7 8", u16::to_le_bytes)]) {
        assert_eq!(read_list(Reader::new(&bytes[..])), Ok(vec![7, 8]));
    }
}

#[test]
fn an_endless_number_is_refused_by_name() {
    let error = read_list(Reader::new(std::io::repeat(b'7'))).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooLong);
}

#[test]
fn a_line_is_refused_while_the_last_one_holds_a_value() {
    let mut input = Reader::new("5 ;\nnext".as_bytes());
    assert_eq!(input.value("n", ..), Ok(5));
    assert_eq!(input.line("line", ..).unwrap_err().kind(), ErrorKind::Layout);
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn it_agrees_with_split_and_parse(
        pieces in vec(prop_oneof![
            40 => "[0-9]{1,10}",
            40 => select(&[" ", "\n", "\r\n", "\u{a0}"][..]).prop_map(String::from),
            1 => "[-+,;.a\\[\"１]",
        ], 1..60),
        sizes in read_sizes(),
    ) {
        let text = pieces.concat();
        let expected: Vec<i128> =
            text.split_whitespace().map_while(|word| word.parse().ok()).collect();
        let mut input = Reader::new(trickle(text.as_bytes(), &sizes));
        let found: Vec<i128> = std::iter::from_fn(|| input.value("x", ..).ok()).collect();
        prop_assert_eq!(found, expected);
    }
}
