//! A tee for readers: it passes the bytes that are read to a listener, such as a hash.

use std::io::{self, Read};

pub fn tapped(
    input: Box<dyn Read>,
    listener: impl FnMut(&[u8]) + 'static,
) -> Box<dyn Read> {
    Box::new(Tap { input, listener })
}

struct Tap<F> {
    input: Box<dyn Read>,
    listener: F,
}

impl<F: FnMut(&[u8])> Read for Tap<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        (self.listener)(&buffer[..length]);
        Ok(length)
    }
}
