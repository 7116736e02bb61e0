//! The one way in which a running script reaches the world.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::value::Value;
use super::{Output, Verdict};
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::fault::Result;
use crate::render::Figure;

/// The files that a script can read. Resolving its names needs no more than this.
pub trait Inputs {
    /// The path `-` is standard input.
    fn open(&mut self, path: &Path) -> io::Result<Box<dyn Read>>;

    /// A canonical path, which is the same for all paths to one file.
    fn identity(&self, path: &Path) -> PathBuf;
}

pub trait Host: Inputs {
    /// `place` is that of the expression that is printed.
    fn print(&mut self, output: &Output, place: &Span) -> Result<()>;
    fn emit(&mut self, path: &str, output: &Output) -> Result<()>;
    fn verdict(&mut self, verdict: Verdict) -> Result<()>;
    fn warn(&mut self, warning: Diagnostic);

    /// Is told what the value of a `param`, or one of its bounds, has come to.
    fn note_param(&mut self, _written: &Span, _value: &Value) {}

    /// Whether there is a report for `remark` to add to.
    fn takes_remarks(&self) -> bool {
        false
    }

    fn remark(&mut self, _parts: Vec<Figure>) {}
}
