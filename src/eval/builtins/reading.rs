//! Runs a reader on a text, and points its faults into the text's script or file.

use std::sync::Arc;

use super::call::{Call, Outcome};
use super::file_name::is_file_name;
use crate::base::diagnostic::Diagnostic;
use crate::base::fault::{Fault, bail};
use crate::base::words::clipped;
use crate::eval::value::Text;

/// Runs a reader of grids on the text. A spreadsheet with merged cells is refused.
pub fn read_with<T>(
    call: &Call,
    text: &Text,
    reader: impl FnOnce(&str) -> Result<T, Fault>,
) -> Outcome<T> {
    let cells = text.sheet().map_or(Ok(()), |it| it.require_single_cells());
    let outcome = cells.and_then(|()| reader(text.as_str()));
    outcome.map_err(|fault| located(call, text, fault).into())
}

pub fn located(call: &Call, text: &Text, mut fault: Fault) -> Diagnostic {
    if let Some(sheet) = text.sheet() {
        fault = sheet.with_other_sheets(fault);
    }
    let mut error = Diagnostic::inside(&fault, &text.span.source, text.span.range.start);
    if is_file_name(text.as_str()) {
        let function = &call.signature.function;
        let name = clipped(text.as_str());
        error.hint = format!("to read a file, write `{function}(read(\"{name}\"))`");
    }

    if is_in_script(call, text) && !error.labels.is_empty() {
        return error;
    }
    error.at(call.span, "read here")
}

pub fn is_in_script(call: &Call, text: &Text) -> bool {
    Arc::ptr_eq(&text.span.source, &call.span.source)
}

/// Guards a reader that would otherwise accept a file's name as data.
pub fn refuse_file_name(text: &str) -> Result<&str, Fault> {
    if is_file_name(text) {
        bail!(BadText, "this is the name of a file, not its text";
            hint: "read the file first");
    }
    Ok(text)
}
