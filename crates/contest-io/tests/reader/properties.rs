//! Random lists, in random spellings and encodings, which arrive in reads of random sizes.

use contest_io::Reader;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, Index};
use proptest::test_runner::RngSeed;

use crate::{read, read_list, trickle, utf16};

const PLAIN_GAPS: &[&str] = &[" ", " ", " ", "\n", "\r\n", "\r", "\t", "  ", " \r\n\n", "\u{b}"];
/// A bare comma or no-break space beside a semicolon would make one cell of two numbers.
const UNUSUAL_GAPS: &[&str] = &[", ", ";", "\",\"", "]\n[", "\u{a0} ", "\u{200b}\r", "\u{3000}"];
const FAULTS: &[&str] = &["0", "-1", "1e3", "2.5", "x", "1000000000000000001", "4:", "/4"];
/// First bytes that choose an encoding, or give a count.
const OPENINGS: &[&[u8]] = &[b"", b"", b"\xFF\xFE", b"\xFE\xFF", b"\xEF\xBB", b"99 "];

fn value() -> impl Strategy<Value = u64> {
    let digits = prop_oneof![3 => 1..=9u32, 1 => 10..=18u32];
    (digits, any::<u64>()).prop_map(|(digits, random)| random % 10u64.pow(digits) + 1)
}

/// A value, how it is written, and the separator after it.
#[derive(Clone, Debug)]
struct Spelled {
    value: u64,
    word: String,
    gap: &'static str,
}

fn plain() -> impl Strategy<Value = Spelled> {
    (value(), select(PLAIN_GAPS)).prop_map(|(value, gap)| Spelled {
        value,
        word: value.to_string(),
        gap,
    })
}

fn unusual() -> impl Strategy<Value = Spelled> {
    let prefix = select(&["", "+", "00", "+00000000000000000000"][..]);
    (value(), prefix, any::<bool>(), select(UNUSUAL_GAPS)).prop_map(|(value, prefix, wide, gap)| {
        let widen = |c| if wide { char::from_u32(c as u32 + 0xFEE0).unwrap() } else { c };
        Spelled { value, word: format!("{prefix}{value}").chars().map(widen).collect(), gap }
    })
}

fn list() -> impl Strategy<Value = Vec<Spelled>> {
    prop_oneof![
        vec(plain(), 1..700),
        vec(prop_oneof![30 => plain(), 1 => unusual()], 1..300),
        vec(unusual(), 1..50),
    ]
}

/// The text up to the value at `index`.
fn text_before(list: &[Spelled], index: usize, title: &str) -> String {
    let words = list[..index].iter().flat_map(|spelled| [spelled.word.as_str(), spelled.gap]);
    format!("{title}{}\n{}", list.len(), words.collect::<String>())
}

/// The text in UTF-16 for `encoding` 0 and 1, in UTF-8 with a byte-order mark for 2, and otherwise
/// in plain UTF-8.
pub fn encode(text: &str, encoding: usize) -> Vec<u8> {
    match encoding {
        0 => utf16(text, u16::to_le_bytes),
        1 => utf16(text, u16::to_be_bytes),
        2 => format!("\u{feff}{text}").into_bytes(),
        _ => text.as_bytes().to_vec(),
    }
}

pub fn read_sizes() -> impl Strategy<Value = Vec<usize>> {
    vec(prop_oneof![0..5usize, 1..300usize, Just(1 << 16)], 0..6)
}

fn titles() -> impl Strategy<Value = &'static str> {
    select(&["", "", "\n\n", "Input\r\n", "Кіріс 🖊\n\n入力\r"][..])
}

/// The plain reference: the standard library's split and parse.
fn reference(text: &str) -> Option<Vec<u64>> {
    let numbers: Option<Vec<u64>> = text.split_whitespace().map(|word| word.parse().ok()).collect();
    let numbers = numbers?;
    let (&count, values) = numbers.split_first()?;
    let valid = values.iter().all(|value| (1..=10u64.pow(18)).contains(value));
    (valid && count == values.len() as u64).then(|| values.to_vec())
}

pub fn config() -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn any_spelling_gives_the_same_values(
        list in list(), title in titles(), encoding in 0..6usize, sizes in read_sizes(),
    ) {
        let bytes = encode(&text_before(&list, list.len(), title), encoding);
        let values: Vec<u64> = list.iter().map(|spelled| spelled.value).collect();
        prop_assert_eq!(read(&bytes), Ok(values.clone()));
        prop_assert_eq!(read_list(Reader::lenient(trickle(&bytes, &sizes))), Ok(values));
    }

    #[test]
    fn a_fault_is_found_where_it_is(
        mut list in list(), index in any::<Index>(), fault in select(FAULTS),
        title in titles(), encoding in 0..6usize, sizes in read_sizes(),
    ) {
        let index = index.index(list.len());
        list[index].word = fault.to_string();
        let bytes = encode(&text_before(&list, list.len(), title), encoding);
        let before = text_before(&list, index, title).replace("\r\n", "\n").replace('\r', "\n");
        let line = before.matches('\n').count() + 1;
        let column = before.rsplit('\n').next().unwrap().chars().count() + 1;

        let error = read(&bytes).unwrap_err();
        let place = format!("in:{line}:{column}: value {}: ", index + 1);
        prop_assert!(error.report("in").starts_with(&place), "{} is not at {}", error, place);
        prop_assert_eq!(read_list(Reader::lenient(trickle(&bytes, &sizes))), Err(error));
    }

    #[test]
    fn the_fast_path_agrees_with_the_reference(
        list in vec(plain(), 1..900), corruptions in vec((any::<Index>(), select(&b" \n09/:"[..])), 0..3),
    ) {
        let mut bytes = text_before(&list, list.len(), "").into_bytes();
        for (index, byte) in corruptions {
            let index = 1 + index.index(bytes.len() - 1);
            bytes[index] = byte;
        }
        prop_assert_eq!(read(&bytes).ok(), reference(std::str::from_utf8(&bytes).unwrap()));
    }

    #[test]
    fn any_bytes_give_one_result_and_no_panic(
        mark in select(OPENINGS),
        rest in vec(prop_oneof![any::<u8>(), select(&b"0123456789  ,\r\n\x1A\xD8"[..])], 0..200),
        sizes in read_sizes(),
    ) {
        let bytes = [mark, &rest].concat();
        prop_assert_eq!(read_list(Reader::lenient(trickle(&bytes, &sizes))), read(&bytes));
        let strict = read_list(Reader::strict(&bytes[..]));
        prop_assert_eq!(read_list(Reader::strict(trickle(&bytes, &sizes))), strict);
    }
}

#[test]
fn numbers_cross_the_buffers_own_edge() {
    for padding in 0..12 {
        let values: Vec<u64> = (0..20_000).map(|i| 1 + i * 49_999).collect();
        let words: Vec<String> = values.iter().map(u64::to_string).collect();
        let text = format!("{}20000\r\n{}", " ".repeat(padding), words.join("\r\n"));
        assert_eq!(read(&text), Ok(values));
        let error = read(utf16(&(text + "\r\n7"), u16::to_le_bytes)).unwrap_err();
        assert_eq!((error.position().line, error.position().column), (20_002, 1));
    }
}
