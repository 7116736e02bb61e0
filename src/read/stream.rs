//! Reads a file of any length a line at a time, for `solve`.
//!
//! `solve` prints none of the file's text, so invalid UTF-8 just becomes U+FFFD. That
//! character does no harm in a title, and cannot be a cell of a puzzle.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::decode::{not_text, without_file_marks};
use crate::base::limits::LINE_LENGTH;

pub struct LineReader<'a> {
    input: BufReader<Box<dyn Read + 'a>>,
    /// The current line, without its ending.
    bytes: Vec<u8>,
    /// Whether the last line ended in `\r`, so that a `\n` next belongs to that ending.
    after_return: bool,
}

impl<'a> LineReader<'a> {
    pub fn new(input: impl Read + 'a) -> Self {
        let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(input);
        let input = BufReader::with_capacity(1 << 16, Box::new(decoded) as Box<dyn Read>);
        Self { input, bytes: Vec::new(), after_return: false }
    }

    /// Appends the next line to `text`, with `\n` if the line had any ending. Returns
    /// false at the end of the input.
    pub fn read_line(&mut self, text: &mut String) -> io::Result<bool> {
        let ended = self.read_bytes()?;
        if self.bytes.contains(&0) {
            return Err(not_text().into());
        }

        let line = String::from_utf8_lossy(&self.bytes);
        let line = without_file_marks(&line);
        text.push_str(line);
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
