//! The one way in which a running script reaches the world.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Output, Verdict};
use crate::diagnostic::{Diagnostic, Source};
use crate::fault::{Fault, Result};
use crate::limits::{Limit, SCRIPT_SIZE};
use crate::render::Figure;
use crate::text::{Sheet, decode, sheet_as_csv};

/// The files that a script can read. Resolving its names needs no more than this.
pub trait Inputs {
    /// The path `-` is standard input.
    fn open(&mut self, path: &Path) -> io::Result<Box<dyn Read>>;

    /// The same for all paths to one file.
    fn identity(&self, path: &Path) -> PathBuf;
}

pub trait Host: Inputs {
    fn print(&mut self, output: &Output) -> Result<()>;
    fn emit(&mut self, path: &str, output: &Output) -> Result<()>;
    fn verdict(&mut self, verdict: Verdict) -> Result<()>;
    fn warn(&mut self, warning: Diagnostic);

    /// Whether there is a report for `remark` to add to.
    fn takes_remarks(&self) -> bool {
        false
    }

    fn remark(&mut self, _parts: Vec<Figure>) {}
}

pub fn load_text(
    inputs: &mut dyn Inputs,
    path: &Path,
    limit: &Limit,
) -> Result<Arc<Source>> {
    let text = inputs
        .open(path)
        .and_then(|file| decode(file, limit))
        .map_err(|error| Fault::io(error, "read", path))?;
    let name = if path == "-" {
        "<stdin>".into()
    } else {
        path.display().to_string()
    };
    Ok(Source::new(
        name,
        text,
        path.parent().map(Path::to_owned).unwrap_or_default(),
    ))
}

/// One sheet of a spreadsheet, as CSV text.
pub fn load_sheet(
    inputs: &mut dyn Inputs,
    path: &Path,
    sheet: Option<Sheet>,
) -> Result<Arc<Source>> {
    let file = inputs.open(path).map_err(|error| Fault::io(error, "read", path))?;
    let name = format!("{} (as CSV)", path.display());
    Ok(Source::new(
        name,
        sheet_as_csv(file, sheet)?,
        PathBuf::new(),
    ))
}

pub fn load_script(inputs: &mut dyn Inputs, path: &Path) -> Result<Arc<Source>> {
    load_text(inputs, path, &SCRIPT_SIZE)
}
