//! Scans the BIFF records of an XLS file, as [MS-XLS] defines them, and refuses a
//! password or too much text. The file stores each text once, but calamine copies it to
//! every cell that shows it.

use std::io::{Cursor, Read};

use cfb::CompoundFile;

use crate::base::fault::Result;
use crate::base::limits::SPREADSHEET_SIZE;
use crate::read::spreadsheet::faults::{damaged, encrypted};

const FILE_PASS: u16 = 0x002f;
const CONTINUE: u16 = 0x003c;
const SHARED_STRINGS: u16 = 0x00fc;
const SHARED_STRING_CELL: u16 = 0x00fd;

// The flags of a shared string.
const HAS_WIDE_CHARACTERS: usize = 1;
const HAS_PHONETICS: usize = 4;
const HAS_FORMATTING_RUNS: usize = 8;

pub fn check(stream: &[u8]) -> Result<()> {
    let mut records = records(stream).peekable();
    let mut string_sizes = Vec::new();
    let mut text_bytes = 0;

    while let Some((kind, data)) = records.next() {
        match kind {
            FILE_PASS => return Err(encrypted()),
            SHARED_STRINGS => {
                let mut rest = Vec::new();
                while let Some((_, more)) = records.next_if(|next| next.0 == CONTINUE) {
                    rest.push(more);
                }
                let table = StringTable { current: data, rest: rest.into_iter() };
                string_sizes = table.sizes();
            }
            SHARED_STRING_CELL => {
                let index = data.get(6..10).map(little_endian);
                let size = index.and_then(|index| string_sizes.get(index));
                text_bytes = SPREADSHEET_SIZE.admit(text_bytes + size.unwrap_or(&0))?;
            }
            _ => {}
        }
    }
    Ok(())
}

pub fn workbook_stream(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut file = CompoundFile::open(Cursor::new(bytes)).map_err(damaged)?;
    // An XLSX file with a password is wrapped in the same container as XLS.
    if file.exists("EncryptedPackage") {
        return Err(encrypted());
    }

    let name = if file.exists("Workbook") {
        "Workbook"
    } else {
        "Book"
    };
    let stream = file.open_stream(name).map_err(|_| damaged("it holds no workbook"))?;
    let mut content = Vec::new();
    stream
        .take(SPREADSHEET_SIZE.most + 1)
        .read_to_end(&mut content)
        .map_err(damaged)?;
    SPREADSHEET_SIZE.admit(content.len())?;
    Ok(content)
}

/// The kind and the data of each whole record.
pub fn records(mut stream: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    std::iter::from_fn(move || {
        let (header, rest) = stream.split_at_checked(4)?;
        let (data, rest) = rest.split_at_checked(little_endian(&header[2..]))?;
        stream = rest;
        Some((little_endian(&header[..2]) as u16, data))
    })
}

/// The number in up to four bytes.
pub fn little_endian(bytes: &[u8]) -> usize {
    bytes
        .iter()
        .rev()
        .fold(0, |number, &byte| number << 8 | usize::from(byte))
}

/// The unread part of the shared strings, which run on over several records.
struct StringTable<'a> {
    current: &'a [u8],
    rest: std::vec::IntoIter<&'a [u8]>,
}

impl StringTable<'_> {
    /// The bytes that each string takes in the file, as far as the table is whole.
    fn sizes(mut self) -> Vec<usize> {
        // Two counts come first.
        self.skip(8);
        std::iter::from_fn(|| self.pass_string()).collect()
    }

    fn pass_string(&mut self) -> Option<usize> {
        let mut characters = self.number(2)?;
        let mut flags = self.number(1)?;
        let runs = if flags & HAS_FORMATTING_RUNS != 0 {
            self.number(2)?
        } else {
            0
        };
        let phonetics = if flags & HAS_PHONETICS != 0 {
            self.number(4)?
        } else {
            0
        };

        let mut size = 0;
        loop {
            let width = if flags & HAS_WIDE_CHARACTERS != 0 {
                2
            } else {
                1
            };
            let here = characters.min(self.current.len() / width);
            self.current = &self.current[here * width..];
            size += here * width;
            characters -= here;
            if characters == 0 {
                break;
            }
            // Each record in which a string goes on states the width afresh.
            self.current = self.rest.next()?;
            flags = self.number(1)?;
        }

        self.skip(4 * runs)?;
        self.skip(phonetics)?;
        Some(size)
    }

    fn number(&mut self, bytes: usize) -> Option<usize> {
        while self.current.is_empty() {
            self.current = self.rest.next()?;
        }
        let (digits, rest) = self.current.split_at_checked(bytes)?;
        self.current = rest;
        Some(little_endian(digits))
    }

    fn skip(&mut self, mut bytes: usize) -> Option<()> {
        while bytes > self.current.len() {
            bytes -= self.current.len();
            self.current = self.rest.next()?;
        }
        self.current = &self.current[bytes..];
        Some(())
    }
}
