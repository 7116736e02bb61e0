//! Writers that end a long output early.

use std::io::{self, Write};
use std::path::Path;

use crate::control::Control;
use crate::fault::{Fault, Result};

/// What `write` writes, or `None` if that is more than `most` bytes.
pub fn into_text(
    most: usize,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<Option<String>> {
    let mut room = Bounded { bytes: Vec::new(), most };
    match write(&mut room) {
        Ok(()) => Ok(String::from_utf8(room.bytes).ok()),
        Err(error) if error.kind() == io::ErrorKind::WriteZero => Ok(None),
        Err(error) => Err(Fault::io(error, "write", Path::new("text"))),
    }
}

struct Bounded {
    bytes: Vec<u8>,
    most: usize,
}

impl Write for Bounded {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        if self.bytes.len() + more.len() > self.most {
            return Ok(0);
        }
        self.bytes.write(more)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Fails once the run is stopped.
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
