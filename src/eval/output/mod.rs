//! Writes any value in any format.

mod csv;
mod format;
mod inline;
mod json;
mod parts;
mod sudoku_files;
mod table;
mod text;
mod writers;

use std::io::{self, Write};

use super::value::Value;
use crate::control::Control;
use crate::diagnostic::Diagnostic;
use crate::fault::Result;
use crate::render::{Page, Style, png, svg};
pub use format::Format;
pub use inline::{brief, spelt};
use sudoku_files::Layout;
use text::Reader;
pub use text::append_text;
use writers::{Stoppable, into_text};

pub struct Output<'a> {
    pub value: Value,
    pub style: Style,
    pub control: &'a Control,
}

impl Output<'_> {
    /// A fault comes wrapped in the error; `Fault::io` unwraps it.
    pub fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        let Self { value, style, control } = self;
        let out = &mut Stoppable { out, control };
        match format {
            Format::Svg => {
                svg::write(&Page::new(&value.figure(control)?, style)?, control, out)
            }
            Format::Png => {
                png::write(&Page::new(&value.figure(control)?, style)?, control, out)
            }
            Format::Text => text::write(value, Reader::Program, control, out),
            Format::Terminal { in_colour } => {
                text::write(value, Reader::Person { in_colour }, control, out)
            }
            Format::Csv => csv::write(value, control, out),
            Format::Json => json::write(value, control, out),
            Format::Sdm => sudoku_files::write(value, Layout::OneLine, control, out),
            Format::Sdk => sudoku_files::write(value, Layout::Rows, control, out),
        }
    }

    /// `None` if it would take more than `most` bytes.
    pub fn to_text(&self, format: Format, most: usize) -> Result<Option<String>> {
        into_text(most, |out| self.write(format, out))
    }

    /// A warning, if the format that was just written does not suit the value.
    pub fn misfit(&self, format: Format) -> Option<Diagnostic> {
        match format {
            Format::Sdk => sudoku_files::several_in_sdk(&self.value, self.control),
            _ => None,
        }
    }

    /// Why the collection that was just written is empty, if it is and the reason is
    /// plain.
    pub fn obstacle(&self) -> Option<Diagnostic> {
        match self.value.content() {
            Value::Collection(members) if members.collection.is_known_empty() => {
                members.obstacle()
            }
            _ => None,
        }
    }
}
