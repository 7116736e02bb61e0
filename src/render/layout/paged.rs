//! Lays a figure out on as many pages of a given size as it needs.

use super::document::has_title_page;
use super::flow::FilledPage;
use super::plate::scale_to_fit;
use super::prose::ProseStyle;
use super::{Flow, Setter, no_room_in_margin};
use crate::base::fault::{Result, bail};
use crate::base::length::Length;
use crate::base::limits::PAGES;
use crate::render::page::{PIXELS_PER_INCH, PIXELS_PER_POINT};
use crate::render::panel::Panel;
use crate::render::point::{ACROSS, DOWN, Point};
use crate::render::scene::Anchor;
use crate::render::{Figure, Page, PaperSize, Style};

/// The default margin, as a share of the shorter side: 20 mm on A4.
const MARGIN_SHARE: f64 = 20.0 / 210.0;
/// In ems, the least room for the page number under the text.
const FOOT: f64 = 3.0;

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
    let needs_a_page = |field: &'static str| {
        bail!(BadValue, "`{field}` needs a `page`";
            hint: "add one, as in `page: a4`, and leave out any width and height";
            in_field(field))
    };
    if is_landscape {
        return needs_a_page("landscape");
    }
    if style.page_numbers == Some(true) && size.is_none() {
        return needs_a_page("page_numbers");
    }
    Ok(size.map(Into::into))
}

pub fn pages(
    figure: &Figure,
    lengths: [Length; 2],
    mut setter: Setter,
) -> Result<Vec<Page>> {
    let style = &setter.style;
    let size = lengths.map(Length::pixels);
    let shorter_side = size[ACROSS].min(size[DOWN]);
    let margin = style.margin.map_or(MARGIN_SHARE * shorter_side, Length::pixels);
    setter.em = style.text_size.map_or(default_em(shorter_side), Length::pixels);

    let is_numbered = style.page_numbers == Some(true);
    let foot = if is_numbered {
        margin.max(FOOT * setter.em)
    } else {
        margin
    };
    let area = [size[ACROSS] - 2.0 * margin, size[DOWN] - margin - foot];
    if area.iter().any(|&room| room <= 0.0) {
        return Err(no_room_in_margin());
    }

    let filled = fill(figure, area, &setter)?;
    PAGES.admit(filled.len())?;
    let mut pages = Vec::with_capacity(filled.len());
    for (index, FilledPage { drawing, bookmarks }) in filled.into_iter().enumerate() {
        let mut parts = vec![([margin; 2], drawing)];
        let is_title_page = index == 0 && has_title_page(figure);
        if is_numbered && !is_title_page {
            let folio = folio(index + 1, size[ACROSS], &setter);
            parts.push(([0.0, size[DOWN] - (foot + folio.size[DOWN]) / 2.0], folio));
        }

        let mut page = Page::new(Panel::placed(size, parts), lengths.map(Some), style);
        page.headings = bookmarks
            .into_iter()
            .map(|(name, top)| (name, margin + top))
            .collect();
        pages.push(page);
    }
    Ok(pages)
}

/// The default text size in pixels. It is 9 pt on A5, 10 on A4 and letter, and 12 on A3.
fn default_em(shorter_side: f64) -> f64 {
    let millimetres = shorter_side / PIXELS_PER_INCH * 25.4;
    let points = (10.0 + (millimetres - 210.0) / 45.0).round().max(8.0);
    points * PIXELS_PER_POINT
}

fn fill(figure: &Figure, area: Point, setter: &Setter) -> Result<Vec<FilledPage>> {
    if let Figure::Diagram(diagram) = figure {
        // A diagram by itself is centred on the page.
        let natural = setter.natural_drawing(diagram)?;
        let drawing = natural.clone().scaled(scale_to_fit(natural.size, area));
        let corner = [0, 1].map(|axis| (area[axis] - drawing.size[axis]) / 2.0);
        let drawing = Panel::placed(area, vec![(corner, drawing)]);
        return Ok(vec![FilledPage { drawing, bookmarks: Vec::new() }]);
    }

    let mut flow = Flow::new(area);
    setter.set(figure, &mut flow)?;
    Ok(flow.finish())
}

fn folio(number: usize, width: f64, setter: &Setter) -> Panel {
    let style = ProseStyle { anchor: Anchor::Middle, ..setter.note_style() };
    setter.text_block(&number.to_string().into(), width, style)
}
