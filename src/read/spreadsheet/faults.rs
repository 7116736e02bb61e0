//! The two ways in which a workbook cannot be opened.

use std::fmt::Display;

use crate::base::fault::{Fault, fault};
use crate::base::words::clipped;

pub fn damaged(cause: impl Display) -> Fault {
    let cause = clipped(&cause.to_string());
    fault!(BadText, "this file is damaged, or is no spreadsheet ({cause})";
        hint: "open it in a spreadsheet program, and save it again as .xlsx, .ods or \
            .csv")
}

pub fn encrypted() -> Fault {
    fault!(BadText, "this spreadsheet is encrypted";
        hint: "open it in a spreadsheet program, and save a copy without a password")
}
