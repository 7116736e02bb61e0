//! What an engine reports when it cannot do a job. `eval` adds the place in the script.

use std::fmt;
use std::io::{self, ErrorKind};
use std::ops::Range;
use std::path::Path;

pub type Result<T, E = Fault> = std::result::Result<T, E>;

/// The kind of an error. The names are stable, because tools match on them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    Syntax,
    Unclosed,
    UnknownName,
    UnknownArgument,
    MissingArgument,
    BoundTwice,
    WrongKind,
    BadValue,
    OutOfRange,
    BadText,
    AmbiguousText,
    NoAnswer,
    BadImage,
    File,
    UnsafePath,
    Cycle,
    Usage,
    Limit,
    Overflow,
    TimeLimit,
    Interrupted,
    ClosedPipe,
    CheckFailed,
    Doubt,
    NoMembers,
    Plan,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
    Note,
}

impl Severity {
    pub fn word(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }
}

impl Code {
    pub fn name(self) -> &'static str {
        match self {
            Self::Syntax => "syntax",
            Self::Unclosed => "unclosed",
            Self::UnknownName => "unknown-name",
            Self::UnknownArgument => "unknown-argument",
            Self::MissingArgument => "missing-argument",
            Self::BoundTwice => "bound-twice",
            Self::WrongKind => "wrong-kind",
            Self::BadValue => "bad-value",
            Self::OutOfRange => "out-of-range",
            Self::BadText => "bad-text",
            Self::AmbiguousText => "ambiguous-text",
            Self::NoAnswer => "no-answer",
            Self::BadImage => "bad-image",
            Self::File => "file",
            Self::UnsafePath => "unsafe-path",
            Self::Cycle => "cycle",
            Self::Usage => "usage",
            Self::Limit => "limit",
            Self::Overflow => "overflow",
            Self::TimeLimit => "time-limit",
            Self::Interrupted => "interrupted",
            Self::ClosedPipe => "closed-pipe",
            Self::CheckFailed => "check-failed",
            Self::Doubt => "doubt",
            Self::NoMembers => "no-members",
            Self::Plan => "plan",
        }
    }

    pub fn severity(self) -> Severity {
        match self {
            Self::Doubt => Severity::Warning,
            Self::NoMembers | Self::Plan => Severity::Note,
            _ => Severity::Error,
        }
    }

    /// Whether the script or its input is at fault, rather than a limit or a stop.
    pub fn is_mistake(self) -> bool {
        self.exit_status() == 2
    }

    pub fn exit_status(self) -> u8 {
        match self {
            Self::ClosedPipe | Self::Doubt | Self::NoMembers | Self::Plan => 0,
            Self::CheckFailed => 1,
            Self::Limit | Self::Overflow | Self::TimeLimit => 3,
            Self::Interrupted => 130,
            _ => 2,
        }
    }
}

/// Makes a `Fault` from a code, a message and a hint. The last two are written as for
/// `format!`. Calls of `Fault`'s methods may follow:
///
/// `fault!(BadValue, "{n} is too many"; hint: "use fewer"; in_field("copies"))`
macro_rules! fault {
    ($code:ident, $($message:expr),+; hint: $($hint:expr),+ $(; $method:ident $call:tt)*) => {
        $crate::base::fault::Fault::new(
            $crate::base::fault::Code::$code,
            format!($($message),+),
            format!($($hint),+),
        )$(.$method $call)*
    };
}

/// Returns a `fault!` from the function, as its error.
macro_rules! bail {
    ($($fault:tt)+) => {
        return Err($crate::base::fault::fault!($($fault)+).into())
    };
}

pub(crate) use {bail, fault};

/// An engine's error. It is boxed, so that a `Result` stays small on hot paths.
#[derive(Clone, Debug)]
pub struct Fault(pub Box<Details>);

#[derive(Clone, Debug)]
pub struct Details {
    pub code: Code,
    pub message: String,
    pub hint: String,
    /// The input at fault, by the name that a script gives it.
    pub field: Option<&'static str>,
    /// The item at fault, when that input is a list.
    pub item: Option<usize>,
    /// Byte ranges in the text that was being read, each with a remark.
    pub places: Vec<(Range<usize>, String)>,
}

impl Fault {
    pub fn new(code: Code, message: impl Into<String>, hint: impl Into<String>) -> Self {
        let (message, hint) = (message.into(), hint.into());
        Self(Box::new(Details {
            code,
            message,
            hint,
            field: None,
            item: None,
            places: Vec::new(),
        }))
    }

    pub fn value(message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self::new(Code::BadValue, message, hint)
    }

    pub fn text(message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self::new(Code::BadText, message, hint)
    }

    /// For a whole number in a place that has only 128 bits for it.
    pub fn overflow(what: &str) -> Self {
        Self::new(
            Code::Overflow,
            format!("{what} is too large here"),
            "there is room for about 38 digits; use a smaller number",
        )
    }

    /// Words an I/O error, or unwraps the fault inside it. `verb` is "read" or "write".
    pub fn io(error: io::Error, verb: &str, path: &Path) -> Self {
        let error = match error.downcast::<Self>() {
            Ok(fault) if fault.code == Code::BadText => {
                return Self::text(
                    format!("cannot {verb} {}: {}", path.display(), fault.message),
                    &fault.hint,
                );
            }
            Ok(fault) => return fault,
            Err(error) => error,
        };
        let (cause, hint) = match error.kind() {
            ErrorKind::BrokenPipe => {
                return Self::new(
                    Code::ClosedPipe,
                    "the reader has gone",
                    "nothing needs mending",
                );
            }
            ErrorKind::NotFound => (
                "there is no such file or folder",
                "check the spelling; in a script, a path starts from the script's own \
                 folder",
            ),
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => (
                "permission is denied",
                "choose another place, or change its permissions",
            ),
            ErrorKind::IsADirectory => ("it is a folder", "give the name of a file"),
            ErrorKind::NotADirectory | ErrorKind::AlreadyExists => (
                "a file stands where a folder is needed",
                "choose another path",
            ),
            ErrorKind::StorageFull
            | ErrorKind::QuotaExceeded
            | ErrorKind::FileTooLarge => (
                "there is no room on the disk",
                "make room, or write somewhere else; any earlier file is unchanged",
            ),
            _ => (&*error.to_string(), "check the path, and try again"),
        };
        Self::new(
            Code::File,
            format!("cannot {verb} {}: {cause}", path.display()),
            hint,
        )
    }

    pub fn in_field(mut self, field: &'static str) -> Self {
        self.0.field = Some(field);
        self
    }

    pub fn in_item(mut self, item: usize) -> Self {
        self.0.item = Some(item);
        self
    }

    pub fn at(mut self, range: Range<usize>, remark: impl Into<String>) -> Self {
        self.0.places.push((range, remark.into()));
        self
    }
}

impl std::ops::Deref for Fault {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}; {}", self.message, self.hint)
    }
}

impl std::error::Error for Fault {}

/// Lets a fault pass through a reader or a writer. `Fault::io` unwraps it again.
impl From<Fault> for io::Error {
    fn from(fault: Fault) -> Self {
        Self::other(fault)
    }
}
