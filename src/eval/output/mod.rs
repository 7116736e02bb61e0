//! Writes any value in any format.

mod csv;
mod files;
mod format;
mod inline;
mod json;
mod parts;
mod sudoku_files;
mod table;
mod text;
mod writers;

use std::io::{self, Write};
use std::rc::Rc;

use super::value::Value;
use crate::base::control::Control;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::fault::{Result, bail, fault};
use crate::grid::Model;
use crate::render::{self, Page, Style, html, pdf, png, svg};
pub use format::Format;
pub use inline::{brief, spelt};
pub use parts::is_block;
use sudoku_files::SudokuFile;
use text::Audience;
pub use text::{append_text, printed, styled};
use writers::{Stoppable, into_text, start_of};

/// The most bytes of SVG that a browser is given. More would stall it.
const LARGEST_PREVIEW: usize = 12_000_000;

#[derive(Clone)]
pub struct Output<'a> {
    pub value: Value,
    pub style: Style,
    pub control: &'a Control,
    /// Set once the value is laid out. For SVG and PNG there is then one page.
    pages: Option<Rc<[Page]>>,
}

impl<'a> Output<'a> {
    pub fn new(value: Value, control: &'a Control) -> Self {
        Self::styled(value, Style::default(), control)
    }

    pub fn styled(value: Value, style: Style, control: &'a Control) -> Self {
        Self { value, style, control, pages: None }
    }

    /// Lays the value out, unless that is done already. There is at least one page.
    fn pages(&self) -> Result<Rc<[Page]>> {
        match &self.pages {
            Some(pages) => Ok(pages.clone()),
            None => {
                let figure = self.value.figure(self.control)?;
                Ok(render::pages(&figure, &self.style, self.control)?.into())
            }
        }
    }

    /// The pages as HTML `<figure>` elements, each with its SVG inside.
    pub fn drawn_in_html(&self) -> Result<String> {
        let mut figures = String::new();
        for page in self.pages()?.iter() {
            if figures.len() > LARGEST_PREVIEW {
                figures += "<p>The other pages are too much to show here.</p>\n";
                break;
            }
            // A browser is unlikely to have the rarer fonts, so their text is outlined.
            let mut page = page.clone();
            page.outlines_text |= page.has_non_sans_font;
            let write =
                |out: &mut dyn Write| svg::write_for_a_screen(&page, self.control, out);
            figures += &match into_text(LARGEST_PREVIEW, write)? {
                Some(svg) => format!("<figure>{svg}</figure>\n"),
                None => "<p>This drawing is too large to show here.</p>\n".into(),
            };
        }
        Ok(figures)
    }

    /// The value as a web page would show it, for a page that shows other things too.
    pub fn as_html_fragment(&self) -> Result<String> {
        let figure = self.value.figure(self.control)?;
        let write = |out: &mut dyn Write| {
            html::write_fragment(&figure, &self.style, self.control, out)
        };
        let fragment = into_text(LARGEST_PREVIEW, write)?;
        Ok(fragment.unwrap_or("<p>This is too large to show here.</p>\n".into()))
    }

    /// A `Fault` is returned inside the `io::Error`, from which `Fault::io` recovers it.
    pub fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        let Self { value, control, .. } = self;
        let out = &mut Stoppable { out, control };
        match format {
            Format::Svg => svg::write(&self.pages()?[0], control, out),
            Format::Png => png::write(&self.pages()?[0], control, out),
            Format::Pdf => pdf::write(&self.pages()?, control, out),
            Format::Html => {
                html::write(&value.figure(control)?, &self.style, control, out)
            }
            Format::Text => text::write(value, Audience::Program, control, out),
            Format::Terminal { in_colour } => {
                text::write(value, Audience::Person { in_colour }, control, out)
            }
            Format::Csv => csv::write(value, control, out),
            Format::Json => json::write(value, control, out),
            Format::Sdm => sudoku_files::write(value, SudokuFile::Sdm, control, out),
            Format::Sdk => sudoku_files::write(value, SudokuFile::Sdk, control, out),
            Format::MiniZinc => self.model()?.write_minizinc(out),
        }
    }

    fn model(&self) -> Result<&Model> {
        let Value::Collection(members) = self.value.content() else {
            bail!(WrongKind, "a .mzn file holds a model, and this is {}", self.value.kind();
                hint: "write a collection that `squares`, `cubes` or `grids` declares");
        };
        members.collection.model().ok_or_else(|| {
            fault!(WrongKind, "a .mzn file holds a model, and this collection is not declared by constraints";
                hint: "write the declaration that it is made from, or a `where` of that")
        })
    }

    /// The output as text, or `None` if it would take more than `most` bytes.
    pub fn to_text(&self, format: Format, most: usize) -> Result<Option<String>> {
        into_text(most, |out| self.write(format, out))
    }

    /// The output's first `most` bytes, and whether they are all of it.
    pub fn start(&self, format: Format, most: usize) -> Result<(Vec<u8>, bool)> {
        start_of(most, |out| self.write(format, out))
    }

    /// A note on why the collection that was just written is empty. `None` if it has
    /// members, or if a short search finds no conflict.
    pub fn note_on_emptiness(&self, place: Option<&Span>) -> Result<Option<Diagnostic>> {
        match self.value.content() {
            Value::Collection(members) if members.collection.is_known_empty() => {
                members.note_on_emptiness(place, self.control)
            }
            _ => Ok(None),
        }
    }
}
