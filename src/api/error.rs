//! The one error of the public library.

use std::fmt;

use crate::base::diagnostic::Diagnostic;
use crate::base::fault::Fault;

/// Why a script or a call failed. It displays as `file:line:column: message`, with a
/// hint, on a line for each error.
#[derive(Clone, Debug)]
pub struct Error(pub(super) Vec<Diagnostic>);

impl Error {
    /// The stable code of the first error, such as `unknown-name`.
    ///
    /// ```
    /// let error = gridlang::Script::new("print nothing").run().unwrap_err();
    /// assert_eq!(error.code(), "unknown-name");
    /// ```
    pub fn code(&self) -> &str {
        self.0.first().map_or("", |first| first.code.name())
    }

    pub(super) fn of(fault: Fault) -> Self {
        Self(vec![fault.into()])
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<String> = self.0.iter().map(Diagnostic::one_line).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Error {}
