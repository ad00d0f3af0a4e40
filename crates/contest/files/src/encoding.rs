//! The one place where the tools turn other people's bytes into text.

use std::io::{self, BufRead, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
pub use encoding_rs::UTF_8;
use encoding_rs::{IBM866, WINDOWS_1251};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use unicode_normalization::UnicodeNormalization;

pub type Encoding = &'static encoding_rs::Encoding;

/// DOS ended a text file with this byte.
const CTRL_Z: u8 = 0x1a;
/// A word or two fit several encodings. The detector reads this first, so that Windows-1251, the
/// one that our users' editors save in, wins unless the text speaks for another.
const HEAD_START: &str = "слово ";
const CHUNK_BYTES: usize = 64 << 10;

/// The text of a source, a list or a file of settings, and the encoding that it was saved in.
pub fn decode(bytes: &[u8]) -> (String, Encoding) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    if str::from_utf8(bytes).is_err() {
        detector.feed(&WINDOWS_1251.encode(HEAD_START).0, false);
    }
    detector.feed(bytes, true);
    // The domain tells the library that most of our users write in Cyrillic.
    let (text, encoding, _) = detector.guess(Some(b"ru"), Utf8Detection::Allow).decode(bytes);
    (text.into_owned(), encoding)
}

/// The same for what may be only the start of a text, and so may end inside a character.
pub fn decode_start(bytes: &[u8]) -> String {
    if !starts_as_utf8(bytes)
        && let (text, encoding) = decode(bytes)
        && encoding.is_single_byte()
    {
        return text;
    }
    String::from_utf8_lossy(bytes).into()
}

pub fn starts_as_utf8(bytes: &[u8]) -> bool {
    str::from_utf8(bytes).err().is_none_or(|error| error.error_len().is_none())
}

/// Russian Windows writes a zip's names in code page 866, and macOS writes й as two characters.
pub fn decode_name(bytes: &[u8]) -> String {
    str::from_utf8(bytes).map_or_else(|_| IBM866.decode(bytes).0, Into::into).nfc().collect()
}

/// Reads a test without what Windows and DOS add to it: a byte-order mark, the CR of each line
/// end, and a Ctrl-Z at the end. Only a byte-order mark makes it change the encoding.
pub(crate) struct PlainText<R> {
    file: DecodeReaderBytes<R, Vec<u8>>,
    chunk: Vec<u8>,
    /// The part of `chunk` that has yet to be read.
    unread: std::ops::Range<usize>,
    /// Bytes from the end of the last chunk, whose fate depends on what follows them.
    held: Vec<u8>,
    must_end_line: bool,
    is_in_line: bool,
}

impl<R: Read> PlainText<R> {
    pub fn new(file: R, must_end_line: bool) -> Self {
        let file = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file);
        let chunk = Vec::new();
        let held = Vec::new();
        PlainText { file, chunk, unread: 0..0, held, must_end_line, is_in_line: false }
    }

    /// Returns whether the file may hold more.
    fn refill(&mut self) -> io::Result<bool> {
        let held = self.held.len();
        // A small test does not pay for a large buffer.
        self.chunk.resize((held + 4096).max(CHUNK_BYTES.min(2 * self.chunk.len())), 0);
        self.chunk[..held].copy_from_slice(&self.held);
        let count = self.file.read(&mut self.chunk[held..])?;
        let filled = &self.chunk[..held + count];
        let undecided = filled.iter().rev().take_while(|&&byte| [b'\r', CTRL_Z].contains(&byte));
        let mut length = filled.len() - undecided.take(CHUNK_BYTES).count();
        self.held = if count == 0 { Vec::new() } else { filled[length..].to_vec() };
        if self.chunk[..length].contains(&b'\r') {
            let mut kept = 0;
            for at in 0..length {
                self.chunk[kept] = self.chunk[at];
                kept += usize::from(!self.chunk[at..length].starts_with(b"\r\n"));
            }
            length = kept;
        }
        if count == 0 && self.must_end_line && self.is_in_line {
            (self.chunk[0], length) = (b'\n', 1);
        }
        self.is_in_line = self.chunk[..length].last().map_or(self.is_in_line, |&end| end != b'\n');
        self.unread = 0..length;
        Ok(count > 0)
    }
}

impl<R: Read> BufRead for PlainText<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.unread.is_empty() && self.refill()? {}
        Ok(&self.chunk[self.unread.clone()])
    }

    fn consume(&mut self, count: usize) {
        self.unread.start += count;
    }
}

impl<R: Read> Read for PlainText<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}

#[test]
fn a_test_reads_the_same_however_it_was_saved() {
    let plain = |bytes: &[u8], must_end_line| {
        io::read_to_string(PlainText::new(bytes, must_end_line)).unwrap()
    };
    // It is long enough for a line end to fall across two chunks.
    let text = "да 1\n".repeat(50_000);
    let windows = format!("\u{feff}{}\x1a", text.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(plain(windows.as_bytes(), false) == text && plain(&utf16, true) == text);
    assert_eq!(plain(b"a\rb\x1ac", false), "a\rb\x1ac");
    assert_eq!([plain(b"1", true), plain(b"", true)], ["1\n", ""]);
}

#[test]
fn each_encoding_is_told_from_the_others() {
    use encoding_rs::UTF_16LE;
    for text in ["# Решение задачи", "ИВАНОВ ПЁТР\r\nКИМ ДИНА\r\n"] {
        let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let mut files: Vec<(Vec<u8>, _)> = vec![(utf16, UTF_16LE)];
        files.extend([UTF_8, IBM866, WINDOWS_1251].map(|one| (one.encode(text).0.into(), one)));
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
