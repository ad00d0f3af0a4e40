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
fn each_limit_is_exact() {
    let value = |length: usize| format!("1 {}5", "0".repeat(length - 1));
    let title = |length: usize| format!("{}\n1 5", "t".repeat(length));
    for (text, limit) in [(&value as &dyn Fn(usize) -> String, 10_000), (&title, 64 << 10)] {
        assert_eq!(read(text(limit)), Ok(vec![5]));
        assert_eq!(read(text(limit + 1)).unwrap_err().kind(), ErrorKind::TooLong);
    }
    // The gap begins on the fast path.
    let gap =
        |length| format!("200\n{}5{}{}", "5 ".repeat(99), " ".repeat(length), "5 ".repeat(100));
    assert_eq!(read(gap(16 << 20)), Ok(vec![5; 200]));
    assert_eq!(read(gap((16 << 20) + 1)).unwrap_err().kind(), ErrorKind::TooLong);
}
