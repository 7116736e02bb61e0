//! Lays a figure out on as many pages of a given size as it needs.

use super::document::has_title_page;
use super::plate::scale_to_fit;
use super::prose::ProseStyle;
use super::running_heads::RunningHeads;
use super::{Flow, Setter, no_room_in_margin};
use crate::base::fault::{Result, bail};
use crate::base::length::Length;
use crate::base::limits::PAGES;
use crate::render::page::{PIXELS_PER_INCH, PIXELS_PER_POINT};
use crate::render::panel::Panel;
use crate::render::point::{ACROSS, DOWN, Point};
use crate::render::{Anchor, Document, Figure, Page, PaperSize, Style};

/// The default margin, as a share of the shorter side: 20 mm on A4.
const MARGIN_SHARE: f64 = 20.0 / 210.0;
/// In ems, the least room for a running head above the text, or a page number under it.
const HEAD_OR_FOOT: f64 = 3.0;

/// The width and the height of the pages, if the figure is to flow over pages.
pub fn page_size(figure: &Figure, style: &Style) -> Result<Option<[Length; 2]>> {
    let named = match (style.page, style.width, style.height) {
        (Some(size), None, None) => Some(size),
        (Some(_), ..) => {
            bail!(BadValue, "a `page` has its own width and height";
                hint: "keep the `page`, or the lengths"; in_field("page"));
        }
        (None, None, None) => figure.asks_for_pages().then_some(PaperSize::A4),
        _ => None,
    };
    let is_landscape = style.landscape == Some(true);
    if let Some(size) = named {
        let [short, long] = size.sides();
        return Ok(Some(if is_landscape {
            [long, short]
        } else {
            [short, long]
        }));
    }

    let size = style.width.zip(style.height).filter(|_| figure.asks_for_pages());
    let only_for_pages = [
        ("landscape", is_landscape),
        (
            "page_numbers",
            size.is_none() && style.page_numbers == Some(true),
        ),
        (
            "running_heads",
            size.is_none() && style.running_heads == Some(true),
        ),
        ("margin", size.is_none() && style.facing_margins.is_some()),
    ];
    if let Some((field, _)) = only_for_pages.into_iter().find(|&(_, is_given)| is_given) {
        let kind = if field == "margin" {
            "a record for "
        } else {
            ""
        };
        bail!(BadValue, "{kind}`{field}` needs a `page`";
            hint: "add one, as in `page: a4`, and leave out any width and height";
            in_field(field));
    }
    Ok(size.map(Into::into))
}

/// Where the text lies on the pages. All is in pixels.
struct TypeArea {
    size: Point,
    top: f64,
    bottom: f64,
    inner: f64,
    outer: f64,
}

impl TypeArea {
    fn on(page: Point, setter: &Setter) -> Result<Self> {
        let style = &setter.style;
        let default = MARGIN_SHARE * page[ACROSS].min(page[DOWN]);
        let margin =
            |own: Option<Length>| own.or(style.margin).map_or(default, Length::pixels);
        let least = |is_used: Option<bool>| match is_used {
            Some(true) => HEAD_OR_FOOT * setter.em,
            _ => 0.0,
        };
        let facing = style.facing_margins.unwrap_or_default();
        let top = margin(facing.top).max(least(style.running_heads));
        let bottom = margin(facing.bottom).max(least(style.page_numbers));
        let (inner, outer) = (margin(facing.inner), margin(facing.outer));
        let size = [page[ACROSS] - inner - outer, page[DOWN] - top - bottom];
        if size.iter().any(|&room| room <= 0.0) {
            return Err(no_room_in_margin());
        }
        Ok(Self { size, top, bottom, inner, outer })
    }
}

/// The first page is a right one, and a page's number is its place in the file.
pub fn pages(
    figure: &Figure,
    lengths: [Length; 2],
    mut setter: Setter,
) -> Result<Vec<Page>> {
    let size = lengths.map(Length::pixels);
    let default_em = default_em(size[ACROSS].min(size[DOWN]));
    setter.em = setter.style.text_size.map_or(default_em, Length::pixels);
    let style = &setter.style;
    let area = TypeArea::on(size, &setter)?;

    let mut pages = Vec::new();
    let (cover, figure) = cover_and_rest(figure);
    if let Some(cover) = cover {
        pages.push(Page::new(
            setter.cover(cover, size)?,
            lengths.map(Some),
            style,
        ));
    }

    let texts = fill(&figure, area.size, &setter)?;
    PAGES.admit(pages.len() + texts.len())?;
    let mut heads = RunningHeads::of(&figure);
    for (index, text) in texts.into_iter().enumerate() {
        let number = pages.len() + 1;
        let is_left = number.is_multiple_of(2);
        let left = if is_left { area.outer } else { area.inner };

        let mut parts = Vec::new();
        if let Some(head) = heads
            .above(&text, is_left)
            .filter(|_| style.running_heads == Some(true))
        {
            let head = setter.running_head(head, area.size[ACROSS], is_left);
            parts.push(([left, (area.top - head.size[DOWN]) / 2.0], head));
        }
        parts.push(([left, area.top], text));
        let is_title_page = index == 0 && has_title_page(&figure);
        if style.page_numbers == Some(true) && !is_title_page {
            let folio = folio(number, area.size[ACROSS], &setter);
            parts.push((
                [left, size[DOWN] - (area.bottom + folio.size[DOWN]) / 2.0],
                folio,
            ));
        }
        pages.push(Page::new(
            Panel::placed(size, parts),
            lengths.map(Some),
            style,
        ));
    }
    Ok(pages)
}

/// The cover, if the figure is a document that has one, and the figure without it.
fn cover_and_rest(figure: &Figure) -> (Option<&Figure>, Figure) {
    match figure {
        Figure::Document(document) if document.cover.is_some() => {
            let rest = Document { cover: None, ..Document::clone(document) };
            (document.cover.as_ref(), rest.into())
        }
        Figure::Plate(content, caption) => {
            let (cover, rest) = cover_and_rest(content);
            (cover, Figure::Plate(rest.into(), caption.clone()))
        }
        other => (None, other.clone()),
    }
}

/// The default text size in pixels. It is 9 pt on A5, 10 on A4 and letter, and 12 on A3.
fn default_em(shorter_side: f64) -> f64 {
    let millimetres = shorter_side / PIXELS_PER_INCH * 25.4;
    let points = (10.0 + (millimetres - 210.0) / 45.0).round().max(8.0);
    points * PIXELS_PER_POINT
}

fn fill(figure: &Figure, area: Point, setter: &Setter) -> Result<Vec<Panel>> {
    if let Figure::Diagram(diagram) = figure {
        // A diagram by itself is centred on the page.
        let natural = setter.natural_drawing(diagram)?;
        let drawing = natural.clone().scaled(scale_to_fit(natural.size, area));
        let corner = [0, 1].map(|axis| (area[axis] - drawing.size[axis]) / 2.0);
        return Ok(vec![Panel::placed(area, vec![(corner, drawing)])]);
    }

    let pages = setter.filled_pages(figure, Flow::new(area))?;
    Ok(pages.into_iter().map(|page| page.into_panel(area[ACROSS])).collect())
}

fn folio(number: usize, width: f64, setter: &Setter) -> Panel {
    let style = ProseStyle { anchor: Anchor::Middle, ..setter.note_style() };
    setter.text_block(&number.to_string().into(), width, style)
}
