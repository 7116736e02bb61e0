//! How a command ends.

use crate::base::diagnostic::Diagnostic;
use crate::base::fault::Fault;

/// The errors that end a command.
pub struct Errors(pub Vec<Diagnostic>);

impl From<Fault> for Errors {
    fn from(fault: Fault) -> Self {
        Self(vec![fault.into()])
    }
}

impl From<Diagnostic> for Errors {
    fn from(error: Diagnostic) -> Self {
        Self(vec![error])
    }
}

/// An exit status, or the errors that decide it.
pub type Ending = Result<u8, Errors>;
