//! Reads the files of images.

mod decode;
mod jpeg;

pub use decode::decode;
