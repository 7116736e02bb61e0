//! The host of a script in the preview. It refuses what `run` would, and writes nothing.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::watched::WatchedFiles;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::fault::Result;
use crate::eval::{Host, Inputs, Output, Verdict};
use crate::host::files::{self, Files};
use crate::host::results::Results;

pub struct Preview<'a> {
    pub watched: &'a WatchedFiles,
    pub files: Files,
    pub results: Results<'a>,
}

impl Inputs for Preview<'_> {
    fn open(&mut self, path: &Path) -> io::Result<Box<dyn Read>> {
        // Standard input could block for ever, and cannot be read again after a save.
        if path == "-" {
            return Err(io::Error::other("standard input cannot be watched"));
        }
        self.watched.add(path);
        self.files.open(path)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        files::identity(path)
    }
}

impl Host for Preview<'_> {
    fn print(&mut self, output: &Output, place: &Span) -> Result<()> {
        self.results.print(output, place)
    }

    /// Shows the result before the dry run, as making a large file takes far longer.
    fn emit(&mut self, path: &str, output: &Output) -> Result<()> {
        self.results.emit(path, output)?;
        self.files.dry_run_emit(path, output)
    }

    fn verdict(&mut self, verdict: Verdict) -> Result<()> {
        self.results.verdict(&verdict)
    }

    fn warn(&mut self, warning: Diagnostic) {
        self.results.warn(&warning);
    }
}
