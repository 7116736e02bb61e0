//! Lays a figure out on one page that holds all of it.
//!
//! The figure is set at a natural size, and then scaled to any width and height that the
//! style gives. With a `text_size`, or a plate that has a `width`, it is set at its
//! true size instead.

use super::catalogue::{COLUMN_GAP, MOST_EMPTY_COLUMNS};
use super::plate::{Plates, own_width};
use super::{Flow, Setter, no_room_in_margin};
use crate::base::fault::{Result, bail};
use crate::base::length::Length;
use crate::render::diagrams::shared_lettering;
use crate::render::panel::Panel;
use crate::render::point::{ACROSS, DOWN, Point};
use crate::render::{Diagram, Figure, Page, Sheet};

/// The size of captions on a sheet, in pixels. A lone plate's caption is at least this.
pub const NATURAL_EM: f64 = 13.0;
/// In pixels, the size of a figure that is only words.
const WORDS_EM: f64 = 20.0;

// Natural widths, in ems.
const COLUMN: f64 = 23.0;
/// Even under a tiny figure, a line of the caption has room for a few words.
const NARROWEST_CAPTION: f64 = 14.0;
const WIDEST_WORDS: f64 = 32.0;
const DOCUMENT: f64 = 48.0;
const WIDEST_TABLE: f64 = 90.0;
const WIDEST_COLUMN: f64 = 300.0;

/// The width over the height that a sheet aims for, unless both are given.
const DEFAULT_ASPECT: f64 = 1.3;
/// The default margin, as a share of the drawing's size.
const MARGIN_SHARE: f64 = 0.035;
/// The least default margin, in the drawing's own pixels.
const LEAST_MARGIN: f64 = 12.0;

pub fn page(figure: &Figure, mut setter: Setter) -> Result<Page> {
    let style = setter.style.clone();
    let given = [style.width, style.height];
    let mut has_own_width = false;
    figure.walk(&mut |part| has_own_width |= own_width(part).is_some());
    let drawing = match (figure, style.text_size) {
        (Figure::Diagram(diagram), _) => {
            let natural = setter.natural_drawing(diagram)?;
            scaled_to_page(natural, figure, &setter)?
        }
        (_, Some(text_size)) => {
            setter.em = text_size.pixels();
            at_true_size(figure, &setter)?
        }
        (_, None) if has_own_width => at_true_size(figure, &setter)?,
        (_, None) => {
            setter.em = setter.natural_em(figure)?;
            let (figure, width) = setter.settled(figure)?;
            let whole =
                setter.filled_pages(&figure, Flow::endless(width))?.swap_remove(0);
            scaled_to_page(whole.into_panel(width), &figure, &setter)?
        }
    };
    Ok(Page::new(drawing, given, &style))
}

/// The number of rows in a sheet whose columns are settled. Any other figure has one.
fn rows_of(figure: &Figure) -> usize {
    match figure.parts().0 {
        Figure::Sheet(sheet) => sheet.figures.len().div_ceil(sheet.columns.unwrap_or(1)),
        _ => 1,
    }
}

fn default_margin([width, height]: Point) -> f64 {
    // A long table would otherwise get more margin than text.
    let size = width.max(height).min(2.0 * width);
    (size * MARGIN_SHARE).max(LEAST_MARGIN).round()
}

/// Scales the drawing and its margin up or down to the style's width and height.
fn scaled_to_page(drawing: Panel, figure: &Figure, setter: &Setter) -> Result<Panel> {
    let style = &setter.style;
    let natural = drawing.size.map(|length| length.max(1.0));
    // A margin that the user gives is fixed, and the default one scales with the drawing.
    let (fixed, scaling) = match (style.margin, figure) {
        (Some(margin), _) => (margin.pixels(), 0.0),
        // A bare picture fills its page, but for the line round it.
        (None, Figure::Diagram(diagram)) if diagram.is_bare(style) => {
            (diagram.widest_pen(style) / 2.0, 0.0)
        }
        (None, _) => (0.0, default_margin(natural)),
    };

    let given = [style.width, style.height].map(|length| length.map(Length::pixels));
    let with_margin = natural.map(|length| length + 2.0 * scaling);
    let scale_along =
        |axis: usize| Some((given[axis]? - 2.0 * fixed) / with_margin[axis]);
    let scale = (0..2).filter_map(scale_along).reduce(f64::min).unwrap_or(1.0);
    if scale <= 0.0 {
        return Err(no_room_in_margin());
    }

    let size =
        [0, 1].map(|axis| given[axis].unwrap_or(with_margin[axis] * scale + 2.0 * fixed));
    let mut corner = [0, 1].map(|axis| (size[axis] - natural[axis] * scale) / 2.0);
    // One figure stands in the middle, but what is read in rows starts at the top.
    if !matches!(figure.parts().0, Figure::Diagram(_) | Figure::Words(_)) {
        corner[DOWN] = fixed + scaling * scale;
    }
    Ok(Panel::placed(size, vec![(corner, drawing.scaled(scale))]))
}

fn at_true_size(figure: &Figure, setter: &Setter) -> Result<Panel> {
    let style = &setter.style;
    let (figure, natural_width) = setter.settled(figure)?;
    let [width, height] =
        [style.width, style.height].map(|length| length.map(Length::pixels));
    let default = default_margin([width.unwrap_or(natural_width); 2]);
    let margin = style.margin.map_or(default, Length::pixels);

    let room = |length: f64| length - 2.0 * margin;
    let area = [
        width.map_or(natural_width, room),
        height.map_or(f64::INFINITY, room),
    ];
    if area.iter().any(|&room| room <= 0.0) {
        return Err(no_room_in_margin());
    }

    let mut flow = Flow::new(area);
    flow.is_one_page = height.is_some();
    let Ok([filled]) = <[_; 1]>::try_from(setter.filled_pages(&figure, flow)?) else {
        bail!(BadValue, "at this text size, the drawing is taller than its page";
            hint: "leave the height out, or let it run over several pages with `page: \
                a4`";
            in_field("height"));
    };

    let height = height.unwrap_or(filled.used.max(1.0) + 2.0 * margin);
    let size = [area[ACROSS] + 2.0 * margin, height];
    Ok(Panel::placed(
        size,
        vec![([margin; 2], filled.into_panel(area[ACROSS]))],
    ))
}

impl Setter<'_> {
    pub(super) fn natural_drawing(&self, diagram: &Diagram) -> Result<Panel> {
        let lettering = shared_lettering([diagram], &self.numerals, &self.style)?;
        Ok(diagram.drawing(&self.style, &lettering))
    }

    fn natural_em(&self, figure: &Figure) -> Result<f64> {
        Ok(match figure.parts().0 {
            Figure::Words(_) => WORDS_EM,
            Figure::Diagram(diagram) => {
                // The caption grows with the figure's area, but stays small under a
                // narrow one.
                let [width, height] = self.natural_drawing(diagram)?.size;
                ((width * height).sqrt() / 32.0).min(width / 16.0).max(NATURAL_EM)
            }
            _ => NATURAL_EM,
        })
    }

    /// The figure with the columns of its sheets settled, and its natural width.
    fn settled(&self, figure: &Figure) -> Result<(Figure, f64)> {
        let em = self.em;
        let width = match figure {
            Figure::Sheet(sheet) => return self.settled_sheet(sheet),
            Figure::Plate(content, caption) => {
                let (content, width) = self.settled(content)?;
                let plate = Figure::Plate(content.into(), caption.clone());
                let width = caption.width.map_or(width, Length::pixels);
                return Ok((plate, width.max(NARROWEST_CAPTION * em)));
            }
            Figure::Diagram(diagram) => self.natural_drawing(diagram)?.size[ACROSS],
            Figure::Words(text) => {
                self.prose.widths(text)[1].clamp(1.0, WIDEST_WORDS) * em
            }
            Figure::Table(table) => self.table_width(table, WIDEST_TABLE * em)?,
            Figure::Heading(_)
            | Figure::Contents(_)
            | Figure::List { .. }
            | Figure::Quotation(_)
            | Figure::Rule
            | Figure::PageBreak => WIDEST_WORDS * em,
            Figure::Document(_) => DOCUMENT * em,
        };
        Ok((figure.clone(), width))
    }

    fn settled_sheet(&self, sheet: &Sheet) -> Result<(Figure, f64)> {
        // If all the diagrams are flat, as a cube's planes are, they get up to twice the
        // usual width, so that they stay legible.
        let plates = Plates::new(sheet.figures.iter(), self)?;
        let aspects = plates.natural_sizes().map(|[width, height]| width / height);
        let least_aspect = aspects.reduce(f64::min).unwrap_or(1.0);
        let mut column = COLUMN * self.em * least_aspect.clamp(1.0, 4.0).sqrt();

        let mut height = column / least_aspect;
        let mut figures = Vec::with_capacity(sheet.figures.len());
        for figure in sheet.figures.iter() {
            if matches!(figure.parts().0, Figure::Diagram(_) | Figure::Words(_)) {
                figures.push(figure.clone());
            } else {
                let (figure, width) = self.settled(figure)?;
                column = column.max(width.min(WIDEST_COLUMN * self.em));
                height = height.max(COLUMN * self.em * rows_of(&figure) as f64);
                figures.push(figure);
            }
        }

        let column =
            plates.column_for_own_widths(column).max(NARROWEST_CAPTION * self.em);
        let gap = COLUMN_GAP * self.em;
        let count = figures.len();
        let cell = [column + gap, height + gap + 2.0 * self.em];
        let columns = match sheet.columns {
            Some(columns) => columns.min(count.max(MOST_EMPTY_COLUMNS)),
            None => self.best_columns(count, cell),
        };
        let settled = Sheet {
            figures: figures.into(),
            columns: Some(columns),
            ..sheet.clone()
        };
        Ok((Figure::Sheet(settled), columns as f64 * cell[ACROSS] - gap))
    }

    /// The number of columns that shows `count` cells largest on the page.
    fn best_columns(&self, count: usize, [cell_width, cell_height]: Point) -> usize {
        let aspect = match (self.style.width, self.style.height) {
            (Some(width), Some(height)) => width.pixels() / height.pixels(),
            _ => DEFAULT_ASPECT,
        };

        // The height of the smallest page of that shape that holds them.
        let height_needed = |columns: usize| {
            let rows = count.div_ceil(columns);
            (columns as f64 * cell_width / aspect).max(rows as f64 * cell_height)
        };
        let best =
            (1..=count).min_by(|&a, &b| height_needed(a).total_cmp(&height_needed(b)));
        best.unwrap_or(1)
    }
}
