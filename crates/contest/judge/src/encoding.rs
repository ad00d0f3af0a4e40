//! The encodings that editors on Russian Windows save in.

use encoding_rs::{Encoding, IBM866, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1251};

/// The text, and the name of its encoding unless that is UTF-8.
pub fn decode(bytes: &[u8]) -> (String, Option<&'static str>) {
    let small_letters = |encoding: &&'static Encoding| {
        encoding.decode(bytes).0.chars().filter(|letter| ('а'..='я').contains(letter)).count()
    };
    let (encoding, name) = match bytes {
        [0xFF, 0xFE, ..] | [1..=255, 0, ..] => (UTF_16LE, Some("UTF-16")),
        [0xFE, 0xFF, ..] | [0, 1..=255, ..] => (UTF_16BE, Some("UTF-16")),
        _ if str::from_utf8(bytes).is_ok() => (UTF_8, None),
        _ if small_letters(&IBM866) > small_letters(&WINDOWS_1251) => (IBM866, Some("CP866")),
        _ => (WINDOWS_1251, Some("Windows-1251")),
    };
    (encoding.decode(bytes).0.into_owned(), name)
}

#[test]
fn each_encoding_is_told_from_the_others() {
    let text = "# Решение задачи";
    let utf16: Vec<u8> =
        "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    for (bytes, name) in [
        (text.as_bytes(), None),
        (&utf16, Some("UTF-16")),
        (&IBM866.encode(text).0, Some("CP866")),
        (&WINDOWS_1251.encode(text).0, Some("Windows-1251")),
    ] {
        assert_eq!(decode(bytes), (text.to_string(), name));
    }
}
