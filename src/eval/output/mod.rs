//! Writes any value in any format.

mod csv;
mod json;
mod sudoku_files;
mod text;

use std::io::{self, Write};
use std::path::Path;

use super::Value;
use super::value::Members;
use crate::control::Control;
use crate::diagnostic::Diagnostic;
use crate::fault::{Code, Fault, Result};
use crate::render::cells::Cells;
use crate::render::{Page, Style, png, svg};
use crate::words::{clipped, closest, listed};
pub use text::{append_text, brief, spelt};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Svg,
    Png,
    Text,
    Csv,
    Json,
    Sdm,
    Sdk,
    /// For a person to look at.
    Terminal {
        in_colour: bool,
    },
}

const EXTENSIONS: [(&str, Format); 7] = [
    ("svg", Format::Svg),
    ("png", Format::Png),
    ("txt", Format::Text),
    ("csv", Format::Csv),
    ("json", Format::Json),
    ("sdm", Format::Sdm),
    ("sdk", Format::Sdk),
];

impl Format {
    pub fn of_path(path: &Path) -> Result<Self> {
        let extension =
            path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        EXTENSIONS
            .iter()
            .find(|(known, _)| *known == extension)
            .map(|&(_, format)| format)
            .ok_or_else(|| {
                let known = EXTENSIONS.map(|(known, _)| known);
                let hint = match closest(&extension, known).filter(|_| extension != "jpg")
                {
                    Some(meant) => format!("did you mean .{meant}?"),
                    None => format!(
                        "end the name in {}",
                        listed(known.map(|known| format!(".{known}")), "or")
                    ),
                };
                Fault::value(
                    format!(
                        "\"{}\" does not end in an extension that can be written",
                        clipped(&path.to_string_lossy())
                    ),
                    hint,
                )
            })
    }
}

pub struct Output<'a> {
    pub value: Value,
    pub style: Style,
    pub control: &'a Control,
}

impl Output<'_> {
    /// A fault comes wrapped in the error; `Fault::io` unwraps it.
    pub fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        let (value, control) = (&self.value, self.control);
        let out = &mut Stoppable(out, control);
        match format {
            Format::Svg => {
                svg::write(&Page::new(&value.figure(control)?, &self.style)?, out)
            }
            Format::Png => {
                png::write(&Page::new(&value.figure(control)?, &self.style)?, out)
            }
            Format::Text => text::write(value, None, control, out),
            Format::Terminal { in_colour } => {
                text::write(value, Some(in_colour), control, out)
            }
            Format::Csv => csv::write(value, control, out),
            Format::Json => json::write(value, control, out).and_then(|()| writeln!(out)),
            Format::Sdm | Format::Sdk => {
                sudoku_files::write(value, format == Format::Sdm, control, out)
            }
        }
    }

    /// `None` if it would take more than `most` bytes.
    pub fn to_text(&self, format: Format, most: usize) -> Result<Option<String>> {
        let mut room = Bounded(Vec::new(), most);
        match self.write(format, &mut room) {
            Ok(()) => Ok(String::from_utf8(room.0).ok()),
            Err(error) if error.kind() == io::ErrorKind::WriteZero => Ok(None),
            Err(error) => Err(Fault::io(error, "write", Path::new("text"))),
        }
    }

    /// Why the collection that was just written is empty, if it is and the reason is plain.
    pub fn obstacle(&self) -> Option<Diagnostic> {
        let Value::Collection(members) = self.value.content() else {
            return None;
        };
        members.collection.is_known_empty().then(|| members.obstacle())?
    }
}

impl Members {
    fn table<'a>(&self, cells: &'a [i64]) -> Cells<'a> {
        Cells::Member(self.collection.shape, cells)
    }

    pub fn obstacle(&self) -> Option<Diagnostic> {
        let message = format!(
            "there are no such {}s: {}",
            self.collection.shape.noun(),
            self.collection.obstacle()?
        );
        Some(Diagnostic::new(
            Code::NoMembers,
            message,
            "check the totals against `values:`, which defaults to 0 up to one less than the order",
        ))
    }
}

/// Takes no more than so many bytes.
struct Bounded(Vec<u8>, usize);

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > self.1 {
            Ok(0)
        } else {
            self.0.write(bytes)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Ends a long write when the run is stopped.
struct Stoppable<'a>(&'a mut dyn Write, &'a Control);

impl Write for Stoppable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1.check()?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// The value that a plate or a drawing shows.
fn shown(value: &Value) -> &Value {
    match value.content() {
        Value::Drawing(drawing) => shown(&drawing.1),
        other => other,
    }
}

/// Streams the members, each with its number from 0.
fn each_member(
    members: &Members,
    control: &Control,
    mut write: impl FnMut(usize, &[i64]) -> io::Result<()>,
) -> io::Result<()> {
    let (mut index, mut outcome) = (0, Ok(()));
    members.collection.visit(usize::MAX, control, &mut |cells| {
        outcome = write(index, cells);
        index += 1;
        Ok(outcome.is_ok())
    })?;
    outcome
}
