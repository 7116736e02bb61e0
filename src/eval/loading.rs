//! Loads a script or a file of data as a `Source`, so that errors can point into it.

use std::path::Path;
use std::sync::Arc;

use super::host::Inputs;
use crate::base::diagnostic::{Diagnostic, Failure, Source};
use crate::base::fault::{Fault, bail};
use crate::base::limits::{Limit, SCRIPT_SIZE};
use crate::read::{
    Encoding, Sheet, SheetNotes, decode, is_workbook, read_bytes, read_sheet,
};

const REMEDY_FOR_A_SCRIPT: &str = "open it in an editor, and save it as UTF-8";
const REMEDY_FOR_DATA: &str = "give the .xlsx itself, or save it as CSV UTF-8, or name its \
    encoding in `read`, as in `encoding: \"windows-1252\"`";

/// What a script says about a file of data.
#[derive(Default)]
pub struct DataOptions {
    pub sheet: Option<Sheet>,
    /// Whether a sheet's hidden rows and columns are read.
    pub hidden: Option<bool>,
    pub encoding: Option<&'static Encoding>,
}

pub struct Data {
    pub source: Arc<Source>,
    /// Set if the source is a sheet of a workbook, as CSV.
    pub sheet: Option<SheetNotes>,
}

pub fn load_script(
    inputs: &mut dyn Inputs,
    path: &Path,
) -> Result<Arc<Source>, Diagnostic> {
    script_of(&load_bytes(inputs, path, &SCRIPT_SIZE)?, path)
}

pub fn script_of(bytes: &[u8], path: &Path) -> Result<Arc<Source>, Diagnostic> {
    Ok(text_of(bytes, path, None, REMEDY_FOR_A_SCRIPT)?)
}

/// A workbook is recognised by its content, as many programs name plain text `.xls`.
pub fn load_data(
    inputs: &mut dyn Inputs,
    path: &Path,
    options: &DataOptions,
    limit: &Limit,
) -> Result<Data, Failure> {
    let bytes = load_bytes(inputs, path, limit)?;
    if is_workbook(&bytes) {
        let (csv, notes) = read_sheet(&bytes, options.sheet.as_ref(), options.hidden)?;
        let name = format!("{} (as CSV)", name_of(path));
        let source = Source::new(name, csv, Default::default());
        return Ok(Data { source, sheet: Some(notes) });
    }

    if options.sheet.is_some() {
        bail!(BadValue, "this file is no workbook, and has no sheets";
            hint: "leave out `sheet:`"; in_field("sheet"));
    }
    let source = text_of(&bytes, path, options.encoding, REMEDY_FOR_DATA)?;
    limit.admit(source.text.len())?;
    Ok(Data { source, sheet: None })
}

pub fn load_bytes(
    inputs: &mut dyn Inputs,
    path: &Path,
    limit: &Limit,
) -> Result<Vec<u8>, Fault> {
    let bytes = inputs.open(path).and_then(|file| read_bytes(file, limit));
    bytes.map_err(|error| Fault::io(error, "read", path))
}

fn text_of(
    bytes: &[u8],
    path: &Path,
    encoding: Option<&'static Encoding>,
    remedy: &str,
) -> Result<Arc<Source>, Failure> {
    let decoded = decode(bytes, encoding);
    let decoded = decoded.map_err(|fault| Fault::io(fault.into(), "read", path))?;
    let folder = path.parent().map(Path::to_owned).unwrap_or_default();
    let source = Source::new(name_of(path), decoded.text, folder);

    let Some(flaw) = decoded.flaw else {
        return Ok(source);
    };
    let message = format!("this file is not saved as {}", decoded.encoding.name());
    let fault = Fault::text(message, remedy).at(flaw, "this character cannot be read");
    Err(Diagnostic::inside(&fault, &source, 0).into())
}

pub fn name_of(path: &Path) -> String {
    if path == "-" {
        "<stdin>".into()
    } else {
        path.display().to_string()
    }
}
