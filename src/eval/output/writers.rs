//! Writers that end a long output early.

use std::io::{self, Write};
use std::path::Path;

use crate::base::control::Control;
use crate::base::fault::{Fault, Result};

/// What `write` writes, or `None` if that is more than `most` bytes.
pub fn into_text(
    most: usize,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<Option<String>> {
    let (bytes, is_whole) = start_of(most, write)?;
    Ok(String::from_utf8(bytes).ok().filter(|_| is_whole))
}

/// The first `most` bytes that `write` writes, and whether they are all of it.
pub fn start_of(
    most: usize,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(Vec<u8>, bool)> {
    let mut room = BoundedBuffer { bytes: Vec::new(), most };
    match write(&mut room) {
        Ok(()) => Ok((room.bytes, true)),
        Err(error) if error.kind() == io::ErrorKind::WriteZero => Ok((room.bytes, false)),
        Err(error) => Err(Fault::io(error, "write", Path::new("text"))),
    }
}

struct BoundedBuffer {
    bytes: Vec<u8>,
    most: usize,
}

impl Write for BoundedBuffer {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        let room = self.most - self.bytes.len();
        self.bytes.write(&more[..more.len().min(room)])
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A writer that fails once the run is stopped.
pub struct Stoppable<'a> {
    pub out: &'a mut dyn Write,
    pub control: &'a Control,
}

impl Write for Stoppable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.control.check()?;
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
