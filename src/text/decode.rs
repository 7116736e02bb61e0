//! Bytes to text, however the file was saved: UTF-8, UTF-16 or Windows-1252, with or
//! without a byte-order mark, and with any line ending.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::fault::Fault;
use crate::limits::{LINE_LENGTH, Limit};

pub struct LineReader<'a> {
    input: BufReader<Box<dyn Read + 'a>>,
    /// The current line, without its ending.
    bytes: Vec<u8>,
    /// Whether the last line ended in `\r`, so that a `\n` next belongs to that ending.
    after_return: bool,
}

impl<'a> LineReader<'a> {
    pub fn new(mut input: impl Read + 'a) -> io::Result<Self> {
        let mut start = Vec::new();
        input.by_ref().take(4).read_to_end(&mut start)?;
        let utf16 = utf16_kind(&start);
        let whole = Cursor::new(start).chain(input);
        let input: Box<dyn Read> = match utf16 {
            Some(_) => {
                Box::new(DecodeReaderBytesBuilder::new().encoding(utf16).build(whole))
            }
            None => Box::new(whole),
        };
        let input = BufReader::with_capacity(1 << 16, input);
        Ok(Self { input, bytes: Vec::new(), after_return: false })
    }

    /// Appends the next line to `text`, ending in `\n` if it had any ending. False at the
    /// end.
    pub fn read_line(&mut self, text: &mut String) -> io::Result<bool> {
        let ended = self.read_bytes()?;
        if self.bytes.contains(&0) {
            let hint = "save it as plain text or CSV; an image is read with `scan`";
            return Err(Fault::text("this is not a text file", hint).into());
        }

        // A byte-order mark can start any line of files that were joined, and DOS ended a
        // file with Ctrl-Z.
        let line = self.bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&self.bytes);
        let line = line.strip_suffix(b"\x1a").unwrap_or(line);
        match std::str::from_utf8(line) {
            Ok(line) => text.push_str(line),
            Err(_) => text.push_str(&WINDOWS_1252.decode_without_bom_handling(line).0),
        }
        if ended {
            text.push('\n');
        }
        Ok(ended || !line.is_empty())
    }

    /// Reads the next line into `bytes`, and says whether it had an ending.
    fn read_bytes(&mut self) -> io::Result<bool> {
        self.bytes.clear();
        loop {
            let waiting = self.input.fill_buf()?;
            let Some(&first) = waiting.first() else {
                return Ok(false);
            };
            if std::mem::take(&mut self.after_return) && first == b'\n' {
                self.input.consume(1);
                continue;
            }

            let end = waiting.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = end.unwrap_or(waiting.len());
            LINE_LENGTH.admit(self.bytes.len() + length)?;
            self.bytes.extend_from_slice(&waiting[..length]);
            if end.is_some() {
                self.after_return = waiting[length] == b'\r';
                self.input.consume(length + 1);
                return Ok(true);
            }
            self.input.consume(length);
        }
    }
}

/// Without a mark, the zero byte in a first Latin character gives UTF-16 away.
fn utf16_kind(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [0xff, 0xfe, ..] | [1..=0xff, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..=0xff, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// A whole file as text, with `\n` between its lines.
pub fn decode(input: impl Read, limit: &Limit) -> io::Result<String> {
    let mut reader = LineReader::new(input)?;
    let mut text = String::new();
    while reader.read_line(&mut text)? {
        limit.admit(text.len())?;
    }
    Ok(text)
}

/// Text as it would come from a file: with no byte-order mark, and plain line ends.
pub fn as_if_read(text: &str) -> String {
    text.trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::TEXT_LENGTH;

    #[test]
    fn every_saved_form_gives_the_same_text() {
        let clean = "café €\n\n1 2\n";
        let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(order).collect()
        };
        let marked = format!("\u{feff}{clean}");
        for bytes in [
            marked.clone().into_bytes(),
            clean.replace('\n', "\r\n").into_bytes(),
            clean.replace('\n', "\r").into_bytes(),
            b"caf\xe9 \x80\r\n\r\n1 2\r\n\x1a".to_vec(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(clean, u16::to_le_bytes),
            utf16(clean, u16::to_be_bytes),
        ] {
            assert_eq!(
                decode(&bytes[..], &TEXT_LENGTH).unwrap(),
                clean,
                "{bytes:?}"
            );
        }
    }
}
