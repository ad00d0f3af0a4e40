//! Inputs that are refused, and the errors that they get.

use std::io::{self, Read};

use contest_io::{ErrorKind, Reader};
use snapbox::{assert_data_eq, file};

use crate::{read, read_list, utf16};

/// Inputs that a lenient reader refuses.
const BAD_TEXTS: &[&str] = &[
    "",
    "nothing but words\n",
    "3\n1 2\n",
    "2\n1 2\n3\n",
    "2\n1,500 20\n",
    "2\n20 12\u{202f}500\n",
    "2\n3,5 20\n",
    "2\n1,2,3\n",
    "1,000\n5 5\n",
    "1\n1.500\n",
    "1\n1'500\n",
    "1\n2.0\n",
    "1\n1/2\n",
    "1\n2E3\n",
    "1\n10^6\n",
    "1\n1.5e+30\n",
    "1\n-4\n",
    "1\n\u{2212}4\n",
    "1\n++4\n",
    "1\n+\n",
    "1\n0\n",
    "1\n1000000000000000001\n",
    "1\n184467440737095516170000000000\n",
    "1\nl0\n",
    "1\n0x1f\n",
    "1\n4\u{1b}[31m\u{3164}\n",
    "1\n4\u{3164}\n",
    "٢\n1 5\n",
    "count: 1\n4\n",
    "Example 1\n1\n4\n",
    "1\ntitle below the data\n4\n",
    "2\n4\u{1a} 5\n",
    "3\n\"1,500\",2,\n",
    "3\n2,'1 500'\n",
    "3\n1,5;2;\n",
    "3\n2\t1,5\n",
    "3\n2;1\u{a0}500\n",
    "2;\n1,5E+08;5\n",
    "3\n1,2,5E+08\n",
    "2\n1 000 2 000\n",
    "25.12.2026\n1\n4\n",
    "2 May 2026\n1\n4\n",
    "1. Pens\n1\n4\n",
    "l0\n1\n4\n",
    "# test 1\n1\n4\n",
    "1\n4 // ink\n",
    "pen;ink\n3;500\n2;400\n1;300\n",
];

#[test]
fn lenient_messages_match_the_snapshot() {
    let encoded = [
        ("a numbered title in Windows-1251", b"\xD2\xE5\xF1\xF2 1\n1\n4\n".to_vec()),
        ("Latin-1", b"2\n4\xA05\n".to_vec()),
        ("UTF-16 with no mark", b"1\0\n\x004\0".to_vec()),
        ("UTF-32", b"\xFF\xFE\0\x001\0\0\0".to_vec()),
        ("UTF-16 cut short", [utf16("1 4", u16::to_le_bytes), vec![b'5']].concat()),
        ("a lone surrogate", [utf16("1 4", u16::to_le_bytes), vec![0, 0xD8]].concat()),
    ];
    let report =
        |name: &str, bytes: &[u8]| format!("{name}\n{}\n\n", read(bytes).unwrap_err().report("in"));
    let mut reports = String::new();
    for text in BAD_TEXTS {
        reports += &report(&format!("{text:?}"), text.as_bytes());
    }
    for (name, bytes) in encoded {
        reports += &report(name, &bytes);
    }
    assert_data_eq!(reports, file!["refused.txt"].raw());
}

#[test]
fn strict_messages_match_the_snapshot() {
    let texts = [
        "2\r\n1 2\r\n",
        "2\n1 2",
        "2\n1 2\n\n",
        "2\n1 2 \n",
        "2\n1  2\n",
        "2\n1\t2\n",
        "2\n1\n2\n",
        "2\n 1 2\n",
        "2 1 2\n",
        "2\n1 2 3\n",
        "2\n+1 2\n",
        "2\n01 2\n",
        "2\n１ 2\n",
        "\u{feff}2\n1 2\n",
        "Title\n2\n1 2\n",
    ];
    let mut reports = String::new();
    for text in texts {
        let error = read_list(Reader::strict(text.as_bytes())).unwrap_err();
        reports += &format!("{text:?}\n{}\n\n", error.report("in"));
    }
    assert_data_eq!(reports, file!["refused-strict.txt"].raw());
}

#[test]
fn a_failed_read_is_not_the_end_of_the_input() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::new(io::ErrorKind::Other, "disk on fire"))
        }
    }
    let error = read_list(Reader::lenient("1 12".as_bytes().chain(Broken))).unwrap_err();
    assert_eq!(error.to_string(), "line 1, column 5: cannot read: disk on fire");
    assert_eq!(error.kind(), ErrorKind::Io);
    let source = std::error::Error::source(&error).unwrap().downcast_ref::<io::Error>();
    assert_eq!(source.unwrap().to_string(), "disk on fire");
}

#[test]
fn errors_can_cross_threads_and_unwinding() {
    fn require_auto_traits<T: Send + Sync + std::panic::UnwindSafe + std::panic::RefUnwindSafe>(
        value: T,
    ) -> T {
        value
    }
    assert_eq!(require_auto_traits(read("1")).unwrap_err().kind(), ErrorKind::TooFewValues);
}
