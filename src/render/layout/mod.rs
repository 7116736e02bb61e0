//! Lays a figure out on its pages.
//!
//! Text has one size, the em, against which all the spaces are measured. Only diagrams
//! are scaled. Everything is set as blocks in a `Flow`, which fills one page or many.

mod catalogue;
mod contents;
mod cover;
mod document;
mod flow;
mod foot;
mod lists;
mod page_numbers;
mod paged;
mod plate;
mod prose;
mod running_heads;
mod single;
mod table;

use std::cell::Cell;
use std::rc::Rc;

use super::references::Targets;
use super::text::{Styled, Typeface, Typesetter};
use super::{Caption, Figure, Page, Style};
use crate::base::control::Control;
use crate::base::fault::{Fault, Result, bail, fault};
use flow::{FilledPage, Flow};
use page_numbers::PageNumbers;

/// The page numbers nearly always settle in the second pass.
const MOST_PASSES: usize = 12;

/// Lays the figure out. The result has at least one page.
///
/// A page's number takes room in the text that cites it, and may so move other pages.
/// So the figure is laid out again until all the numbers that it cites are right.
pub fn pages(figure: &Figure, style: &Style, control: &Control) -> Result<Vec<Page>> {
    let targets = Targets::of(figure)?;
    let setter = Setter::new(style, figure.as_document().is_some(), control);
    let numbers = &setter.page_numbers;
    for _ in 0..MOST_PASSES {
        setter.text_so_far.set(0);
        let resolved = targets.resolved(figure, &|target| numbers.cite(target))?;
        let pages = one_pass(&resolved, &setter)?;
        if !numbers.correct(&pages) {
            return Ok(pages);
        }
    }
    bail!(NoAnswer, "the pages of this document move whenever their numbers are filled in";
        hint: "put a `page_break` before the parts that `page_of` names")
}

fn one_pass(figure: &Figure, setter: &Setter) -> Result<Vec<Page>> {
    let (content, caption) = figure.parts();
    let shown = if caption.is_some_and(Caption::affects_layout) {
        figure
    } else {
        content
    };

    let own = setter.for_plate(caption);
    let mut pages = match paged::page_size(figure, &setter.style)? {
        Some(size) => paged::pages(shown, size, own)?,
        None => vec![single::page(shown, own)?],
    };
    let title = figure.title().map(Styled::on_one_line);
    let author = figure
        .as_document()
        .and_then(|it| Some(it.author.as_ref()?.on_one_line()));
    for page in &mut pages {
        page.title = title.clone();
        page.author = author.clone();
        page.has_non_sans_font = !setter.prose.is_sans();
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
    page_numbers: Rc<PageNumbers>,
    /// In pixels, the width of the footnotes on the page.
    note_width: f64,
    control: &'a Control,
}

impl<'a> Setter<'a> {
    fn new(style: &Style, in_book_face: bool, control: &'a Control) -> Self {
        let numerals =
            Typesetter::new(style.font.clone().unwrap_or(Typeface::Sans.into()));
        let prose = match style.font {
            None if in_book_face => Typesetter::new(Typeface::Serif.into()),
            _ => numerals.clone(),
        };
        Self {
            style: style.clone(),
            em: single::NATURAL_EM,
            container: Container::Page,
            prose,
            numerals,
            text_so_far: Rc::default(),
            page_numbers: Rc::default(),
            note_width: f64::INFINITY,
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
            Figure::Heading(heading) => self.heading(heading, flow),
            Figure::Contents(entries) => self.contents(entries, flow),
            Figure::List { items, first_number } => self.list(items, *first_number, flow),
            Figure::Quotation(content) => self.quotation(content, flow),
            Figure::Rule => self.rule_between_passages(flow),
            Figure::PageBreak => {
                flow.break_page();
                Ok(())
            }
            Figure::Diagram(_) | Figure::Plate(..) => self.plate(figure, flow),
            Figure::Sheet(sheet) => self.catalogue(sheet, flow),
            Figure::Table(table) => self.table(table, flow),
            Figure::Document(document) => self.document(document, flow),
        }
    }

    /// Sets all that there is on the pages, so that the footnotes go to their feet.
    fn filled_pages(&self, figure: &Figure, mut flow: Flow) -> Result<Vec<FilledPage>> {
        let note_width = self.inside(Container::Document).measure(flow.width());
        flow.foot = Some(self.empty_foot());
        Self { note_width, ..self.clone() }.set(figure, &mut flow)?;
        Ok(flow.finish())
    }

    /// Sets a figure in a cell of a catalogue or a table, as tall as it needs to be.
    fn in_cell(&self, figure: &Figure, width: f64) -> Result<FilledPage> {
        let mut flow = Flow::endless(width);
        self.inside(Container::Cell).set(figure, &mut flow)?;
        Ok(flow.finish().swap_remove(0))
    }
}

fn no_room_in_margin() -> Fault {
    fault!(BadValue, "the margin leaves no room for the drawing";
        hint: "the margin lies inside the width and the height; make it smaller";
        in_field("margin"))
}
