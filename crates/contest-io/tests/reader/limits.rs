//! The reader's own limits, which stop an endless input.

use std::io::{self, Read};

use contest_io::{ErrorKind, Reader};

use crate::{read, read_list};

/// Repeats a pattern for ever.
struct Endless(std::iter::Cycle<std::str::Bytes<'static>>);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        buffer.fill_with(|| self.0.next().unwrap());
        Ok(buffer.len())
    }
}

#[test]
fn endless_input_is_refused_by_name() {
    for (start, pattern, reason) in [
        ("", "\0", "zero byte"),
        ("", "7", "at most 10000 characters"),
        ("1 ", "0", "at most 10000 characters"),
        ("", "\n", "16 MiB of separators"),
        ("1 5", ", ", "16 MiB of separators"),
        ("", "y", "64 KiB of title"),
        ("", "yes\n", "64 KiB of title"),
        ("", "1\n", "too many values"),
    ] {
        let source = start.as_bytes().chain(Endless(pattern.bytes().cycle()));
        let error = read_list(Reader::lenient(source)).unwrap_err().to_string();
        assert!(error.contains(reason), "{pattern:?}: {error}");
    }
}

#[test]
fn a_number_may_have_exactly_ten_thousand_characters() {
    let text = |length: usize| format!("1 {}5", "0".repeat(length - 1));
    assert_eq!(read(text(10_000)), Ok(vec![5]));
    assert_eq!(read(text(10_001)).unwrap_err().kind(), ErrorKind::TooLong);
}

#[test]
fn a_title_may_have_exactly_64_kibibytes() {
    let text = |length: usize| format!("{}\n1 5", "t".repeat(length));
    assert_eq!(read(text(64 << 10)), Ok(vec![5]));
    assert_eq!(read(text((64 << 10) + 1)).unwrap_err().kind(), ErrorKind::TooLong);
}

#[test]
fn a_gap_may_have_exactly_16_mebibytes() {
    // The gap begins on the fast path.
    let gap =
        |length| format!("200\n{}5{}{}", "5 ".repeat(99), " ".repeat(length), "5 ".repeat(100));
    assert_eq!(read(gap(16 << 20)), Ok(vec![5; 200]));
    assert_eq!(read(gap((16 << 20) + 1)).unwrap_err().kind(), ErrorKind::TooLong);
}
