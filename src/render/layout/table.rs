//! Sets a table as books do: rules above, below and under the header, and none upright.
//! A record is set as a table of two columns, without rules.

use super::flow::SLACK;
use super::plate::{FIGURE_SPACE, Plates, own_width};
use super::prose::ProseStyle;
use super::{Flow, Setter};
use crate::base::colour::Colour;
use crate::base::fault::{Result, bail, fault};
use crate::base::sorting::Order;
use crate::render::panel::Panel;
use crate::render::paths::lines;
use crate::render::point::{DOWN, Point};
use crate::render::text::Emphasis;
use crate::render::{Anchor, Figure, Table, TableKind};

// In ems.
const COLUMN_GAP: f64 = 1.5;
/// Above and below the text of a row.
const PADDING: f64 = 0.3;
const RECORD_PADDING: f64 = 0.12;
/// Above and below a record.
const RECORD_SPACE: f64 = 1.0;
const HEAVY_RULE: f64 = 0.08;
const LIGHT_RULE: f64 = 0.04;
/// The width in a cell of a picture, and the most for a figure such as a nested table.
const THUMBNAIL: f64 = 6.0;
const NESTED_FIGURE: f64 = 20.0;
/// The most width for a cell of several paragraphs.
const PASSAGE: f64 = 36.0;
/// A word that is longer than this, such as a web address, may be broken.
const LONGEST_WORD: f64 = 12.0;

/// On a page, a table that takes more than this share of the width takes all of it.
const STRETCHED_FROM: f64 = 0.7;
/// A row that takes more than this share of a page may go on to the next.
const PARTED_FROM: f64 = 0.25;
/// This many fields of a record start on one page.
const SHORT_RECORD: usize = 6;

/// The widths that a column can use, in pixels: CSS's min-content and max-content.
#[derive(Clone, Copy, Default)]
struct WidthRange {
    /// The width at which no ordinary word or number is broken.
    least: f64,
    /// The width at which no line is broken.
    most: f64,
}

struct TableColumns {
    widths: Vec<f64>,
    gap: f64,
}

impl TableColumns {
    fn new(ranges: &[WidthRange], gap: f64, width: impl Fn(&WidthRange) -> f64) -> Self {
        Self { widths: ranges.iter().map(width).collect(), gap }
    }

    fn total(&self) -> f64 {
        self.widths.iter().sum::<f64>() + self.gap * (self.widths.len() - 1) as f64
    }
}

impl Setter<'_> {
    pub(super) fn table(&self, table: &Table, flow: &mut Flow) -> Result<()> {
        let is_record = matches!(table.kind, TableKind::Record);
        let columns = self.table_columns(table, flow)?;
        let too_tall = |row: String| {
            fault!(BadValue, "{row} of this table has something too tall for the page";
                hint: "make that smaller, or use a larger page or a smaller `text_size`")
        };
        let ink = self.style.ink();
        let space = if is_record {
            RECORD_SPACE
        } else {
            FIGURE_SPACE
        } * self.em;

        if is_record {
            // A record has the data of what stands above it.
            flow.attach_within(space);
        } else {
            flow.space(space);
        }
        let has_header = !table.headings().is_empty();
        if has_header {
            let header =
                self.table_row(table, &header_of(table), &columns, f64::INFINITY)?;
            let header =
                self.ruled(Panel::lined_up(header, DOWN, 0.0), 0.0, HEAVY_RULE, ink);
            let mut header = self.ruled(header, 1.0, LIGHT_RULE, ink);
            flow.push(header.clone(), || too_tall("the header".into()))?;
            flow.keep_with_next();
            // Its footnotes and links are not repeated with it.
            header.landmarks.clear();
            flow.header = Some(header);
        }

        for (index, cells) in table.rows.iter().enumerate() {
            let is_last_row = index + 1 == table.rows.len();
            if index > 0 && (is_last_row || is_record && index < SHORT_RECORD) {
                flow.keep_with_next();
            }
            let bands =
                self.table_row(table, cells, &columns, PARTED_FROM * flow.height())?;
            let last_band = bands.len() - 1;
            for (number, mut band) in bands.into_iter().enumerate() {
                if !is_record && !has_header && index == 0 && number == 0 {
                    band = self.ruled(band, 0.0, HEAVY_RULE, ink);
                }
                if !is_record && number == last_band {
                    band = match is_last_row {
                        true => self.ruled(band, 1.0, HEAVY_RULE, ink),
                        false => self.ruled(band, 1.0, LIGHT_RULE, self.style.tint(0.18)),
                    };
                }
                flow.push(band, || too_tall(format!("row {}", index + 1)))?;
            }
        }
        flow.header = None;
        flow.space(space);
        Ok(())
    }

    /// The width at which no line of the table is broken. It is capped at `most`, unless
    /// that would break a word.
    pub(super) fn table_width(&self, table: &Table, most: f64) -> Result<f64> {
        let ranges = self.ranges(table)?;
        let gap = COLUMN_GAP * self.em;
        let widest = TableColumns::new(&ranges, gap, |range| range.most);
        let narrowest = TableColumns::new(&ranges, gap, |range| range.least);
        Ok(widest.total().min(most).max(narrowest.total()))
    }

    fn ranges(&self, table: &Table) -> Result<Vec<WidthRange>> {
        let mut ranges = vec![WidthRange::default(); table.alignments.len()];
        for cells in [&header_of(table)].into_iter().chain(&table.rows) {
            self.control.check()?;
            for (range, cell) in ranges.iter_mut().zip(cells) {
                let [least, most] = self.cell_widths(cell)?;
                let is_breakable = own_width(cell).is_none();
                let least = if is_breakable {
                    least.min(LONGEST_WORD * self.em)
                } else {
                    least
                };
                range.least = range.least.max(least);
                range.most = range.most.max(most);
            }
        }
        Ok(ranges)
    }

    fn cell_widths(&self, cell: &Figure) -> Result<[f64; 2]> {
        if let Some(width) = own_width(cell) {
            return Ok([width.pixels(); 2]);
        }
        Ok(match cell.parts() {
            (Figure::Words(text), None) => {
                self.prose.widths(text).map(|ems| ems * self.em)
            }
            (Figure::Document(_), _) => [THUMBNAIL, PASSAGE].map(|ems| ems * self.em),
            (Figure::Diagram(_), _) => {
                let for_numbers = Plates::new([cell], self)?.width_for_numbers(0.8);
                [for_numbers.unwrap_or(THUMBNAIL * self.em); 2]
            }
            _ => [THUMBNAIL, NESTED_FIGURE].map(|ems| ems * self.em),
        })
    }

    /// Shares the page's width out. The widest columns are narrowed first.
    fn table_columns(&self, table: &Table, flow: &Flow) -> Result<TableColumns> {
        let ranges = self.ranges(table)?;
        let room = flow.width();
        let gap = (COLUMN_GAP * self.em).min(0.3 * room / ranges.len() as f64);

        let mut unbroken = TableColumns::new(&ranges, gap, |range| range.most);
        let spare = room - unbroken.total();
        if spare > -1e-6 {
            if !flow.is_endless()
                && unbroken.total() > STRETCHED_FROM * room
                && ranges.len() > 1
                && !matches!(table.kind, TableKind::Record)
            {
                unbroken.gap += spare / (ranges.len() - 1) as f64;
            }
            return Ok(unbroken);
        }

        let capped = |cap: f64| {
            TableColumns::new(&ranges, gap, |range| range.most.min(cap).max(range.least))
        };
        let narrowest = capped(0.0);
        if narrowest.total() > room + 1e-6 {
            bail!(BadValue,
                "the {} columns of this table do not fit side by side", ranges.len();
                hint: "leave some fields out, or use `landscape: true` or a smaller \
                    `text_size`");
        }
        Ok(capped(largest_that(room, |cap| {
            capped(cap).total() <= room
        })))
    }

    /// A row as one band; or, if it is taller than `most_whole`, as the bands between
    /// which a page may end.
    fn table_row(
        &self,
        table: &Table,
        cells: &[Figure],
        columns: &TableColumns,
        most_whole: f64,
    ) -> Result<Vec<Panel>> {
        let is_record = matches!(table.kind, TableKind::Record);
        let padding = if is_record { RECORD_PADDING } else { PADDING } * self.em;
        let mut pieces = Vec::with_capacity(cells.len());
        let mut left = 0.0;
        let mut height = self.body_style().leading * self.em;
        for (column, cell) in cells.iter().enumerate() {
            let is_name = is_record && column == 0;
            let style = if is_name {
                self.note_style()
            } else {
                self.body_style()
            };
            let style = ProseStyle { anchor: table.alignments[column], ..style };
            for ([x, y], piece) in self.table_cell(cell, style, columns.widths[column])? {
                height = height.max(y + piece.size[DOWN]);
                pieces.push(([left + x, padding + y], piece));
            }
            left += columns.widths[column] + columns.gap;
        }

        let size = [columns.total(), height + 2.0 * padding];
        if height <= most_whole {
            return Ok(vec![Panel::placed(size, pieces)]);
        }
        Ok(in_bands(pieces, size))
    }

    /// The lines or other blocks of a cell, each with its place.
    fn table_cell(
        &self,
        cell: &Figure,
        style: ProseStyle,
        width: f64,
    ) -> Result<Vec<(Point, Panel)>> {
        let Figure::Words(text) = cell else {
            let [_, natural] = self.cell_widths(cell)?;
            return Ok(self.in_cell(cell, width.min(natural))?.blocks);
        };
        self.admit(text)?;
        let is_hyphenated = style.anchor == Anchor::Left;
        let lines = self.lines(text, width, ProseStyle { is_hyphenated, ..style });
        let placed =
            |(index, line): (usize, Panel)| ([0.0, index as f64 * line.size[DOWN]], line);
        Ok(lines.into_iter().enumerate().map(placed).collect())
    }

    /// Adds a rule that is `ems` thick inside a row. `level` is 0 for the top of the row,
    /// and 1 for the bottom.
    fn ruled(&self, row: Panel, level: f64, ems: f64, colour: Colour) -> Panel {
        let [length, height] = row.size;
        let width = ems * self.em;
        let y = width / 2.0 + level * (height - width);
        row.over(move |pen| pen.stroke(lines([[[0.0, y], [length, y]]]), width, colour))
    }
}

fn header_of(table: &Table) -> Vec<Figure> {
    let headings = table.headings().iter().cloned();
    headings
        .map(|heading| Figure::Words(heading.emphasised(Emphasis::ITALIC)))
        .collect()
}

/// Cuts a row of this size at every height at which none of its pieces is in the way.
fn in_bands(mut pieces: Vec<(Point, Panel)>, [width, height]: Point) -> Vec<Panel> {
    pieces.order_by(|a, b| a.0[DOWN].total_cmp(&b.0[DOWN]));
    let mut bands = Vec::new();
    let mut band = Vec::new();
    let [mut top, mut bottom] = [0.0, 0.0_f64];
    for ([x, y], piece) in pieces {
        if !band.is_empty() && y > bottom - SLACK {
            bands.push(Panel::placed([width, y - top], std::mem::take(&mut band)));
            top = y;
        }
        bottom = bottom.max(y + piece.size[DOWN]);
        band.push(([x, y - top], piece));
    }
    bands.push(Panel::placed([width, height - top], band));
    bands
}

/// Finds by bisection the largest number up to `most` that passes a monotone test.
fn largest_that(most: f64, passes: impl Fn(f64) -> bool) -> f64 {
    let [mut low, mut high] = [0.0, most];
    for _ in 0..40 {
        let middle = (low + high) / 2.0;
        if passes(middle) {
            low = middle;
        } else {
            high = middle;
        }
    }
    low
}
