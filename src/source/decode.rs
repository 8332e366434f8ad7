//! Bytes to text.

use super::{Source, Span};

/// How many bytes are looked at to tell UTF-16 that has no mark.
const SNIFFED_BYTES: usize = 512;

/// Why bytes could not be read as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadEncoding {
    /// A code page such as CP949, or no text at all.
    NotUtf8,
    UnmarkedUtf16,
    BrokenUtf16,
    Utf32,
}

#[derive(Debug)]
pub struct Undecodable {
    pub cause: BadEncoding,
    /// As much as could be read, with U+FFFD for the rest.
    pub source: Source,
    /// The first place that could not be read.
    pub span: Span,
}

impl Source {
    /// Reads UTF-8, or UTF-16 that starts with its byte-order mark.
    pub fn decode(name: &str, bytes: Vec<u8>) -> Result<Self, Undecodable> {
        let (cause, text) = match bytes[..] {
            [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
                (BadEncoding::Utf32, ascii_of(&bytes))
            }
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => match utf16(&bytes) {
                Ok(text) => return Ok(Self::new(name, text)),
                Err(text) => (BadEncoding::BrokenUtf16, text),
            },
            _ if looks_like_utf16(&bytes) => (BadEncoding::UnmarkedUtf16, ascii_of(&bytes)),
            _ => match String::from_utf8(bytes) {
                Ok(text) => return Ok(Self::new(name, text)),
                Err(error) => {
                    (BadEncoding::NotUtf8, String::from_utf8_lossy(error.as_bytes()).into_owned())
                }
            },
        };
        let source = Self::new(name, text);
        let first = source.text().match_indices(char::REPLACEMENT_CHARACTER).next();
        let span = first.map_or(Span::default(), |(at, mark)| Span::new(at, at + mark.len()));
        Err(Undecodable { cause, source, span })
    }
}

/// The text of marked UTF-16; as an error, what is left of it.
fn utf16(bytes: &[u8]) -> Result<String, String> {
    let unit = if bytes[0] == 0xff { u16::from_le_bytes } else { u16::from_be_bytes };
    let (pairs, odd) = bytes.as_chunks();
    let units: Vec<u16> = pairs.iter().map(|&pair| unit(pair)).collect();
    match String::from_utf16(&units) {
        Ok(text) if odd.is_empty() => Ok(text),
        Ok(text) => Err(format!("{text}{}", char::REPLACEMENT_CHARACTER)),
        Err(_) => Err(String::from_utf16_lossy(&units)),
    }
}

/// Mostly-ASCII text in UTF-16 has a zero in every other byte.
fn looks_like_utf16(bytes: &[u8]) -> bool {
    let (pairs, _) = bytes[..bytes.len().min(SNIFFED_BYTES)].as_chunks::<2>();
    let half_zero = pairs.iter().filter(|[a, b]| (*a == 0) != (*b == 0)).count();
    half_zero * 2 > pairs.len()
}

/// Enough of a text in a wide encoding for its owner to know it again.
fn ascii_of(bytes: &[u8]) -> String {
    let start = bytes.iter().take(SNIFFED_BYTES);
    start.filter(|byte| (1..0x80).contains(*byte)).map(|&byte| char::from(byte)).collect()
}
