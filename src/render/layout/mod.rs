//! Lays a figure out on its pages.
//!
//! Text has one size, the em, against which all the spaces are measured. Only diagrams
//! are scaled. Everything is set as blocks in a `Flow`, which fills one page or many.

mod catalogue;
mod document;
mod flow;
mod paged;
mod plate;
mod prose;
mod single;
mod table;

use std::cell::Cell;
use std::rc::Rc;

use super::panel::Panel;
use super::text::{Styled, Typeface, Typesetter};
use super::{Caption, Figure, Page, Style};
use crate::base::control::Control;
use crate::base::fault::{Fault, Result, fault};
use flow::Flow;

/// Lays the figure out. The result has at least one page.
pub fn pages(figure: &Figure, style: &Style, control: &Control) -> Result<Vec<Page>> {
    let (content, caption) = figure.parts();
    let has_caption = caption.is_some_and(|caption| caption.texts().next().is_some());
    let shown = if has_caption { figure } else { content };

    let in_book_face = matches!(content, Figure::Document { .. });
    let setter = Setter::new(style, in_book_face, control).for_plate(caption);
    let has_non_sans_font = !setter.prose.is_sans();
    let mut pages = match paged::page_size(figure, style)? {
        Some(size) => paged::pages(shown, size, setter)?,
        None => vec![single::page(shown, setter)?],
    };
    for page in &mut pages {
        page.title = figure.title().map(Styled::on_one_line);
        page.has_non_sans_font = has_non_sans_font;
    }
    Ok(pages)
}

/// What a figure is set inside.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Container {
    Page,
    /// In a document, text keeps to a width that is easy to read.
    Document,
    /// A cell of a catalogue or of a table.
    Cell,
}

/// What setting a figure depends on, apart from the room that it has.
#[derive(Clone)]
struct Setter<'a> {
    style: Style,
    /// The size of captions and paragraphs, in pixels.
    em: f64,
    container: Container,
    prose: Rc<Typesetter>,
    /// The typesetter for the numbers and labels of diagrams.
    numerals: Rc<Typesetter>,
    /// The bytes of text that have been set, over all the pages.
    text_so_far: Rc<Cell<usize>>,
    control: &'a Control,
}

impl<'a> Setter<'a> {
    fn new(style: &Style, in_book_face: bool, control: &'a Control) -> Self {
        let numerals = Typesetter::new(style.font.clone().unwrap_or(Typeface::Sans));
        let prose = match style.font {
            None if in_book_face => Typesetter::new(Typeface::Serif),
            _ => numerals.clone(),
        };
        Self {
            style: style.clone(),
            em: single::NATURAL_EM,
            container: Container::Page,
            prose,
            numerals,
            text_so_far: Rc::default(),
            control,
        }
    }

    fn inside(&self, container: Container) -> Self {
        Self { container, ..self.clone() }
    }

    /// The setter for a plate's content, with the plate's own colours and markings.
    fn for_plate(&self, caption: Option<&Caption>) -> Self {
        match caption {
            Some(caption) => Self {
                style: caption.applied_to(&self.style),
                ..self.clone()
            },
            None => self.clone(),
        }
    }

    fn set(&self, figure: &Figure, flow: &mut Flow) -> Result<()> {
        self.control.check()?;
        match figure {
            Figure::Words(text) => self.paragraph(text, flow),
            Figure::Heading(text) => self.heading(text, prose::HEADING, flow),
            Figure::PageBreak => {
                flow.break_page();
                Ok(())
            }
            Figure::Diagram(_) | Figure::Plate(..) => self.plate(figure, flow),
            Figure::Sheet(sheet) => self.catalogue(sheet, flow),
            Figure::Linked(link, content) => self.linked(*link, content, flow),
            Figure::Table(table) => self.table(table, flow),
            Figure::Document { parts, title } => {
                self.document(parts, title.as_ref(), flow)
            }
        }
    }

    /// The figure in one piece, as tall as it needs to be.
    fn stacked(&self, figure: &Figure, width: f64) -> Result<Panel> {
        let mut flow = Flow::endless(width);
        self.set(figure, &mut flow)?;
        Ok(flow.finish().swap_remove(0).drawing)
    }
}

fn no_room_in_margin() -> Fault {
    fault!(BadValue, "the margin leaves no room for the drawing";
        hint: "the margin lies inside the width and the height; make it smaller";
        in_field("margin"))
}
