//! Decodes other people's files and file names into text, and guesses their encoding. All the
//! crates decode through this module.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
pub use encoding_rs::UTF_8;
use encoding_rs::{IBM866, WINDOWS_1251};
use unicode_normalization::UnicodeNormalization;

/// A character encoding, such as UTF-8 or Windows-1251.
pub type Encoding = &'static encoding_rs::Encoding;

/// A very short text is plausible in several encodings. So the detector is first fed this Russian
/// word in Windows-1251, the encoding that our users' editors save in. Windows-1251 then wins
/// unless the text gives evidence for another encoding.
const RUSSIAN_HINT: &str = "слово ";

/// Guesses the encoding of a whole file, and returns the decoded text and that encoding.
pub fn decode(bytes: &[u8]) -> (String, Encoding) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    if str::from_utf8(bytes).is_err() {
        detector.feed(&WINDOWS_1251.encode(RUSSIAN_HINT).0, false);
    }
    detector.feed(bytes, true);
    // The detector takes a top-level domain as a hint, and `ru` makes it favour Cyrillic encodings.
    let (text, encoding, _) = detector.guess(Some(b"ru"), Utf8Detection::Allow).decode(bytes);
    (text.into_owned(), encoding)
}

/// Decodes bytes that may be only the start of a text, and so may end inside a character. The bytes
/// are read as UTF-8, unless they are invalid as UTF-8 and look like a single-byte encoding.
pub fn decode_start(bytes: &[u8]) -> String {
    if !starts_as_utf8(bytes)
        && let (text, encoding) = decode(bytes)
        && encoding.is_single_byte()
    {
        return text;
    }
    String::from_utf8_lossy(bytes).into()
}

/// Whether the bytes are valid UTF-8, except that the last character may be cut short.
pub fn starts_as_utf8(bytes: &[u8]) -> bool {
    match str::from_utf8(bytes) {
        Ok(_) => true,
        Err(error) => error.error_len().is_none(),
    }
}

/// Decodes a file's name. A name that is not UTF-8 is read as code page 866, which Russian Windows
/// uses in zips. The result is normalised to NFC, because macOS stores letters such as й as two
/// characters.
pub fn decode_name(bytes: &[u8]) -> String {
    match str::from_utf8(bytes) {
        Ok(name) => name.nfc().collect(),
        Err(_) => IBM866.decode(bytes).0.nfc().collect(),
    }
}

#[test]
fn each_encoding_is_told_from_the_others() {
    use encoding_rs::UTF_16LE;
    for text in ["# Решение задачи", "ИВАНОВ ПЁТР\r\nКИМ ДИНА\r\n"] {
        let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let mut files: Vec<(Vec<u8>, _)> = vec![(utf16, UTF_16LE)];
        for encoding in [UTF_8, IBM866, WINDOWS_1251] {
            files.push((encoding.encode(text).0.into(), encoding));
        }
        for (bytes, encoding) in files {
            assert_eq!(decode(&bytes), (text.to_string(), encoding));
        }
    }
}

#[test]
fn a_word_or_two_are_read_as_windows_1251() {
    for text in ["print(input().count(\"а\"))", "print(n, 'руб.', k, 'коп.')", "Ч", "Да\nНет\n"]
    {
        assert_eq!(decode(&WINDOWS_1251.encode(text).0).0, text);
    }
}

#[test]
fn a_short_text_from_dos_is_still_told_apart() {
    for text in ["writeln('Нет решений')", "writeln('Да'); writeln('Нет')"] {
        assert_eq!(decode(&IBM866.encode(text).0).0, text);
    }
}
