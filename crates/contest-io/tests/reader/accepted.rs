//! Inputs that are accepted, and the values that they give.

use contest_io::Reader;

use crate::{read, read_list, trickle, utf16};

/// Checks that the input is the list 7, 250, 31, whether it comes whole or byte by byte.
fn assert_reads(bytes: impl AsRef<[u8]>) {
    let bytes = bytes.as_ref();
    let shown = String::from_utf8_lossy(bytes);
    assert_eq!(read(bytes), Ok(vec![7, 250, 31]), "{shown:?}");
    assert_eq!(read_list(Reader::lenient(trickle(bytes, &[]))), Ok(vec![7, 250, 31]), "{shown:?}");
}

#[test]
fn any_white_space_separates_numbers() {
    assert_reads("3\n7 250 31\n");
    assert_reads("3\r7\r250\r31");
    assert_reads("\r\n\t 3 7\u{85}250\u{2028}\u{c}31 \n\n");
    assert_reads("3\r\n7 250 31\u{1a}");
    assert_reads("3\r\n7 250 31\r\n\u{1a}\r\n\u{1a}");
}

#[test]
fn commas_quotes_and_brackets_separate_numbers() {
    assert_reads("3,,,\n7,250,31\n");
    assert_reads("\"3\";;\r\n\"7\";\"250\";\"31\"\r\n");
    assert_reads("3,,\n\"7, 250, 31\",,\n");
    assert_reads("3;7,250,31");
    assert_reads("3\t\n\t7,250,31\t\n");
    assert_reads("['3']\n['7', '250', '31']");
    assert_reads("3\n7\u{a0}250\u{a0}31");
    assert_reads("[3, [7, 250, 31]]");
    assert_reads("3\u{2003}7\u{202f}250\u{2060}31\u{200e}");
    assert_reads("３\u{3000}７，２５０、“31”");
}

#[test]
fn plus_signs_and_leading_zeros_are_ignored() {
    assert_reads("+3 007 ＋250 +0000000000000000000000000031");
}

#[test]
fn a_byte_order_mark_chooses_the_encoding() {
    assert_reads("\u{feff}3 7 250 31");
    assert_reads(utf16("Pens 🖊\r\n3 7 ２50 31", u16::to_le_bytes));
    assert_reads(utf16("3 7 250 31", u16::to_be_bytes));
    assert_reads([utf16("3 7 250 31", u16::to_le_bytes), vec![0x1A]].concat());
}

#[test]
fn titles_are_skipped() {
    assert_reads("Кіріс деректері:\n\n--- + ---\n3 7 250 31");
    assert_reads("sep=;\ncount;ink\n3;7;250;31");
    assert_reads("n,a1,a2,a3\n3,7,250,31");
    assert_reads("\"Pen count\";\"Pen 1\";\"Pen 2\"\n3;7;250;31");
    assert_reads(b"\xF01 \xF02\n3 7 250 31");
    // Windows-1251 whose first two bytes are the UTF-8 of a superscript 3.
    assert_reads(b"\xC2\xB3\xE4\xEE\xEC\xEE\r\n3 7 250 31");
    // Shift JIS, ending in what looks like the start of a UTF-8 character.
    assert_reads(b"\x93\xFC\x97\xCD\xE0\n3 7 250 31");
}

#[test]
fn skipped_title_lines_are_counted() {
    let mut input = Reader::lenient("one\n\ntwo\n5".as_bytes());
    assert_eq!(input.number("value", 0..=9), Ok(5));
    assert_eq!((input.title_lines(), input.position().line), (2, 4));
}

#[test]
fn digit_strings_keep_their_zeros() {
    assert_eq!(Reader::lenient("+00１2".as_bytes()).digits("code").unwrap(), "0012");
}

#[test]
fn a_list_may_span_the_whole_of_u64() {
    let mut values = Vec::new();
    let text = "0 18446744073709551615 9223372036854775808 ".repeat(50);
    let mut input = Reader::lenient(text.as_bytes());
    input.numbers("value", 150, 0..=u64::MAX, |value| values.push(value)).unwrap();
    assert_eq!(values, [0, u64::MAX, 1 << 63].repeat(50));
}

#[test]
fn the_position_after_many_numbers_is_that_of_the_last() {
    let text = "7 ".repeat(400);
    for count in 1..200 {
        let mut input = Reader::lenient(text.as_bytes());
        input.numbers("value", count, 7..=7, drop).unwrap();
        assert_eq!(input.position().column, 2 * count - 1);
    }
}

#[test]
fn the_strict_reader_takes_the_exact_layout() {
    assert_eq!(read_list(Reader::strict("2\n10 5\n".as_bytes())), Ok(vec![10, 5]));
}
