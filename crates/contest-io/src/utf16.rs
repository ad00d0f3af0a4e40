//! Converts UTF-16 input to UTF-8, so that the rest of the crate handles only one encoding.

use std::io::{self, Read};

pub(crate) struct Utf16 {
    /// Makes a code unit from two bytes, in the input's byte order.
    pub(crate) unit: fn([u8; 2]) -> u16,
    /// The bytes that were read from the source and are not yet converted.
    pub(crate) undecoded: Vec<u8>,
}

impl Utf16 {
    /// Works like `Read::read`. Whatever is not UTF-16 becomes U+FFFD.
    pub(crate) fn read(&mut self, source: &mut impl Read, out: &mut [u8]) -> io::Result<usize> {
        // Four bytes hold any one character.
        while self.undecoded.len() < 4 {
            match source.read(out)? {
                0 => break,
                count => self.undecoded.extend_from_slice(&out[..count]),
            }
        }
        // A code unit takes at most three bytes in UTF-8, so this many fit in `out`.
        let pairs = self.undecoded.chunks_exact(2).take(out.len() / 3);
        let mut units: Vec<u16> = pairs.map(|pair| (self.unit)([pair[0], pair[1]])).collect();
        if let [_, .., 0xD800..=0xDBFF] = units[..] {
            units.pop(); // The second half of this surrogate pair is still to come.
        }
        let (text, used) = match self.undecoded[..] {
            // DOS tools append a one-byte Ctrl-Z to any file.
            [0x1A] => ("\u{1a}".to_string(), 1),
            [_] => ("\u{fffd}".to_string(), 1),
            _ => (String::from_utf16_lossy(&units), 2 * units.len()),
        };
        self.undecoded.drain(..used);
        out[..text.len()].copy_from_slice(text.as_bytes());
        Ok(text.len())
    }
}
