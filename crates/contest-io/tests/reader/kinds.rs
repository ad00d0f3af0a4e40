//! Each method against `std`'s own splitting and parsing, however the bytes arrive.

use std::fmt::Debug;
use std::io::Read;
use std::ops::RangeInclusive;
use std::str::FromStr;

use contest_io::{Error, ErrorKind, Number, Reader};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::properties::{config, encode, read_sizes};
use crate::trickle;

const GAPS: &[&str] = &[" ", " ", " ", "\n", "\r\n", "\r", "\t", " \r\n", "     ", "\u{2003}"];
const LINE_ENDS: &[&str] = &["\n", "\r\n", "\r"];

/// How the bytes of a text reach the reader.
#[derive(Clone, Debug)]
struct Arrival {
    /// The argument for `encode`.
    encoding: usize,
    read_sizes: Vec<usize>,
}

/// The result from one whole buffer, which the fast paths serve. Small reads must give the same,
/// and so must the lenient reader.
fn read<T: PartialEq + Debug>(
    text: &str,
    arrival: &Arrival,
    ask: impl Fn(&mut Reader<Box<dyn Read + '_>>) -> Result<T, Error>,
) -> Result<T, Error> {
    let bytes = encode(text, arrival.encoding);
    let [plain, lenient] = [Reader::new, Reader::lenient].map(|reader_of| {
        let read_all = |source| {
            let mut input = reader_of(source);
            let value = ask(&mut input)?;
            input.finish().map(|()| (value, input.position()))
        };
        let whole = read_all(Box::new(&bytes[..]) as Box<dyn Read>);
        assert_eq!(read_all(Box::new(trickle(&bytes, &arrival.read_sizes))), whole);
        assert_eq!(read_all(Box::new(trickle(&bytes, &[]))), whole);
        whole
    });
    assert_eq!(plain.as_ref().map_err(Error::position), lenient.as_ref().map_err(Error::position));
    plain.map(|(value, _)| value)
}

fn arrival() -> impl Strategy<Value = Arrival> {
    (0..6usize, read_sizes()).prop_map(|(encoding, read_sizes)| Arrival { encoding, read_sizes })
}

/// Draws words that match `pattern`, with random gaps. The first numbers of an input never take a
/// fast path, so plenty of ones go before the words.
fn spaced(pattern: &'static str) -> impl Strategy<Value = String> {
    let words = vec((pattern, select(GAPS)), 1..12);
    words.prop_map(|words| {
        "1 ".repeat(70)
            + &words.into_iter().map(|(word, gap)| word + gap).collect::<String>()
            + &"1 ".repeat(20)
    })
}

/// Checks that `values` and `value` both give what `str::parse` does, within `range`.
fn assert_agrees<T: Number + FromStr + Debug>(
    text: &str,
    arrival: &Arrival,
    range: RangeInclusive<T>,
) {
    let words = || text.split_whitespace();
    let expected: Option<Vec<T>> =
        words().map(|word| word.parse().ok().filter(|value| range.contains(value))).collect();
    let listed = read(text, arrival, |input| input.values("value", words().count(), range.clone()));
    let single =
        read(text, arrival, |input| words().map(|_| input.value("value", range.clone())).collect());
    assert_eq!((listed.ok(), single.ok()), (expected.clone(), expected));
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn small_integers(text in spaced("[+-]?[0-9]{1,2}|12[789]|-12[89]|25[56]"), arrival in arrival()) {
        assert_agrees(&text, &arrival, i8::MIN..=i8::MAX);
        assert_agrees(&text, &arrival, u8::MIN..=u8::MAX);
        assert_agrees(&text, &arrival, -128..=128i32);
    }

    #[test]
    fn long_integers(text in spaced("-?[0-9]{1,19}|-?922337203685477580[789]"), arrival in arrival()) {
        assert_agrees(&text, &arrival, i64::MIN..=i64::MAX);
        assert_agrees(&text, &arrival, i128::MIN..=i128::MAX);
        assert_agrees(&text.replace('-', ""), &arrival, u64::MIN..=u64::MAX);
        assert_agrees(&text.replace('-', "9"), &arrival, u128::MIN..=u128::MAX);
    }

    #[test]
    fn fractions(text in spaced(r"[+-]?[0-9]{0,20}\.?[0-9]{1,25}([eE]-?[0-9]{1,2})?|1e309|5\."), arrival in arrival()) {
        assert_agrees(&text, &arrival, f64::MIN..=f64::MAX);
    }

    #[test]
    fn short_fractions(text in spaced(r"-?[0-9]{1,10}(\.[0-9]{1,16})?|-0\.0|9007199254740\.99[1-3]"), arrival in arrival()) {
        assert_agrees(&text, &arrival, f64::MIN..=f64::MAX);
        assert_agrees(&text, &arrival, f32::MIN..=f32::MAX);
    }

    #[test]
    fn words(words in vec(("[!-~]{1,40}|[a-zәқ,\"🖊]{1,5}", select(GAPS)), 1..40), max_length in 20..60usize, arrival in arrival()) {
        let text: String = words.iter().flat_map(|(word, gap)| [word, *gap]).collect();
        let expected = text.split_whitespace().map(|word| (word.chars().count() <= max_length).then(|| word.to_string()));
        let found = read(&text, &arrival, |input| words.iter().map(|_| input.word("word", 1..=max_length)).collect());
        prop_assert_eq!(found.ok(), expected.collect::<Option<Vec<_>>>());
    }

    #[test]
    fn lines(lines in vec("[ -~\tәқ]{0,40}", 1..20), end in select(LINE_ENDS), arrival in arrival()) {
        let text = format!("7 {end}{}{end}", lines.join(end));
        let found = read(&text, &arrival, |input| {
            input.number("count", 7..=7)?;
            lines.iter().map(|_| input.line("line", 0..=40)).collect()
        });
        prop_assert_eq!(found, Ok(lines));
    }

    #[test]
    fn grids(rows in vec("[.#]{9}|[.#]{9}|[.#]{9}|[.#]{9}|[.#]{9}|[.#x]{8,10}", 1..12), end in select(LINE_ENDS), arrival in arrival()) {
        let is_good = |row: &&String| row.len() == 9 && !row.contains('x');
        let expected: Option<Vec<_>> = rows.iter().map(|row| Some(row).filter(is_good).map(|row| row.clone().into_bytes())).collect();
        let found = read(&rows.join(end), &arrival, |input| input.grid("map", rows.len(), 9, ".#"));
        let first_bad = rows.iter().position(|row| !is_good(&row)).map(|row| row as u64 + 1);
        prop_assert_eq!(found.as_ref().err().map(|error| error.position().line), first_bad);
        prop_assert_eq!(found.ok(), expected);
    }
}

fn kind<T: Debug>(result: Result<T, Error>) -> ErrorKind {
    result.unwrap_err().kind()
}

#[test]
fn what_is_no_finite_number_is_refused_and_is_no_title() {
    for text in ["NaN\n5", "inf\n5", "-Infinity", "1e999", "+-1", "1.2.3"] {
        let error = Reader::lenient(text.as_bytes())
            .value("x", f64::NEG_INFINITY..=f64::INFINITY)
            .unwrap_err();
        assert_eq!((error.position().line, error.position().column), (1, 1), "{text}");
    }
}

#[test]
fn a_title_is_skipped_only_before_a_number() {
    let mut input = Reader::lenient("\u{feff}atcoder\n3;;\n# #\n".as_bytes());
    assert_eq!((input.word("name", 1..=9), input.value("n", 1..=9)), (Ok("atcoder".into()), Ok(3)));
    assert_eq!(input.grid("map", 1, 3, " #").unwrap(), [b"# #"]);
}

#[test]
fn the_first_of_two_faults_is_found_however_the_bytes_arrive() {
    let found = read("long\0", &Arrival { encoding: 3, read_sizes: Vec::new() }, |input| {
        input.word("word", 1..=3)
    });
    assert_eq!(kind(found), ErrorKind::OutOfRange);
}

#[test]
fn text_is_never_dropped_or_guessed() {
    let after_number = |text: &'static [u8]| {
        let mut input = Reader::lenient(text);
        input.number("n", 5..=5).map(|_| input).unwrap()
    };
    assert_eq!(kind(after_number(b"5 left\nnext").line("line", 0..=9)), ErrorKind::Layout);
    assert_eq!(kind(after_number(b"5,abc").word("word", 0..=9)), ErrorKind::Layout);
    assert_eq!(kind(after_number(b"5\n").line("line", 0..=9)), ErrorKind::TooFewValues);
    assert_eq!(kind(after_number(b"5 \xE0\xEB\xEC\xE0").word("word", 0..=9)), ErrorKind::Encoding);
}

#[test]
fn sizes_come_from_the_data_and_not_from_a_count() {
    let input = || Reader::new("1 2".as_bytes());
    assert_eq!(kind(input().values("x", usize::MAX, 0..=9u64)), ErrorKind::TooFewValues);
    assert_eq!(kind(input().grid("map", usize::MAX, usize::MAX, "1")), ErrorKind::OutOfRange);
}

#[test]
fn a_grid_with_rows_needs_a_column() {
    let mut input = Reader::new("1 2".as_bytes());
    assert_eq!(kind(input.grid("map", usize::MAX, 0, "1")), ErrorKind::Rule);
}

#[test]
fn endless_text_is_refused_at_its_length_limit() {
    let endless = || Reader::new(std::io::repeat(b'a'));
    assert_eq!(kind(endless().word("word", 1..=3_000_000)), ErrorKind::OutOfRange);
    assert_eq!(kind(endless().line("line", 1..=3_000_000)), ErrorKind::OutOfRange);
}

#[test]
fn a_word_may_be_longer_than_the_buffer() {
    let long = "я".repeat(3_000_000);
    assert_eq!(Reader::new(long.as_bytes()).word("word", 1..=usize::MAX), Ok(long));
}

#[test]
fn the_strict_reader_takes_one_spelling_of_each() {
    let read = |text: &str| {
        let mut input = Reader::strict(text.as_bytes());
        let first = (
            input.word("word", 1..=9)?,
            input.value("whole", -9..=9)?,
            input.value("fraction", -9.0..=9.0)?,
        );
        input.end_line()?;
        let rest = (input.line("line", 0..=9)?, input.grid("map", 2, 2, ".#")?);
        input.finish().map(|()| (first, rest))
    };
    let clean = "a,b -3 0.25\n\n.#\n#.\n";
    assert_eq!(
        read(clean),
        Ok((("a,b".into(), -3, 0.25), (String::new(), vec![b".#".to_vec(), b"#.".to_vec()])))
    );
    for (from, to, expected) in [
        ("a", "\u{feff}a", ErrorKind::Layout),
        (" -3", "  -3", ErrorKind::Layout),
        ("-3", "-03", ErrorKind::Malformed),
        ("-3", "-0", ErrorKind::Malformed),
        ("0.25", ".25", ErrorKind::Malformed),
        ("0.25", "25e-2", ErrorKind::Malformed),
        ("\n\n", "\n\r\n", ErrorKind::Layout),
        (".#\n", ".# ", ErrorKind::OutOfRange),
        ("#.\n", "#.", ErrorKind::Layout),
    ] {
        assert_eq!(kind(read(&clean.replace(from, to))), expected, "{to:?}");
    }
}
