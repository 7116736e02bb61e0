//! Sets a table as books do: rules above, below and under the header, and none upright.

use super::plate::{FIGURE_SPACE, Plates};
use super::prose::ProseStyle;
use super::{Container, Flow, Setter};
use crate::base::colour::Colour;
use crate::base::fault::{Result, bail, fault};
use crate::render::panel::Panel;
use crate::render::paths::lines;
use crate::render::point::DOWN;
use crate::render::scene::Anchor;
use crate::render::text::Emphasis;
use crate::render::{Column, Figure, Table};

// In ems.
const COLUMN_GAP: f64 = 1.5;
/// Above and below the text of a row.
const PADDING: f64 = 0.3;
const HEAVY_RULE: f64 = 0.08;
const LIGHT_RULE: f64 = 0.04;
/// The width in a cell of a picture, and the most for a figure such as a nested table.
const THUMBNAIL: f64 = 6.0;
const NESTED_FIGURE: f64 = 20.0;
/// A word that is longer than this, such as a web address, may be broken.
const LONGEST_WORD: f64 = 12.0;

/// On a page, a table that takes more than this share of the width takes all of it.
const STRETCHED_FROM: f64 = 0.7;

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
        let columns = self.table_columns(table, flow)?;
        let too_tall = |row: String| {
            fault!(BadValue, "{row} of this table is too tall for the page";
                hint: "shorten its text, or use a larger page or a smaller `text_size`")
        };
        let ink = self.style.ink();

        let header = self.table_row(table, &header_of(table), &columns)?;
        let header = self.ruled(header, 0.0, HEAVY_RULE, ink);
        let header = self.ruled(header, 1.0, LIGHT_RULE, ink);
        flow.space(FIGURE_SPACE * self.em);
        flow.push(header.clone(), || too_tall("the header".into()))?;
        flow.header = Some(header);

        for (index, cells) in table.rows.iter().enumerate() {
            let is_last = index + 1 == table.rows.len();
            if index == 0 || is_last {
                flow.keep_with_next();
            }
            let row = self.table_row(table, cells, &columns)?;
            let row = if is_last {
                self.ruled(row, 1.0, HEAVY_RULE, ink)
            } else {
                self.ruled(row, 1.0, LIGHT_RULE, self.style.tint(0.18))
            };
            flow.push(row, || too_tall(format!("row {}", index + 1)))?;
        }
        flow.header = None;
        flow.space(FIGURE_SPACE * self.em);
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
        let mut ranges = vec![WidthRange::default(); table.columns.len()];
        for cells in [&header_of(table)].into_iter().chain(&table.rows) {
            self.control.check()?;
            for (range, cell) in ranges.iter_mut().zip(cells) {
                let [least, most] = self.cell_widths(cell)?;
                range.least = range.least.max(least.min(LONGEST_WORD * self.em));
                range.most = range.most.max(most);
            }
        }
        Ok(ranges)
    }

    fn cell_widths(&self, cell: &Figure) -> Result<[f64; 2]> {
        Ok(match cell.parts() {
            (Figure::Words(text), None) => {
                self.prose.widths(text).map(|ems| ems * self.em)
            }
            (Figure::Linked(_, content), _) => self.cell_widths(content)?,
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

    fn table_row(
        &self,
        table: &Table,
        cells: &[Figure],
        columns: &TableColumns,
    ) -> Result<Panel> {
        let padding = PADDING * self.em;
        let mut parts = Vec::with_capacity(cells.len());
        let mut left = 0.0;
        let mut height = self.body_style().leading * self.em;
        for ((cell, column), &width) in
            cells.iter().zip(&table.columns).zip(&columns.widths)
        {
            let drawing = self.table_cell(cell, column, width)?;
            height = height.max(drawing.size[DOWN]);
            parts.push(([left, padding], drawing));
            left += width + columns.gap;
        }
        Ok(Panel::placed(
            [columns.total(), height + 2.0 * padding],
            parts,
        ))
    }

    fn table_cell(&self, cell: &Figure, column: &Column, width: f64) -> Result<Panel> {
        match cell {
            Figure::Words(text) => {
                self.admit(text)?;
                let anchor = if column.has_numbers {
                    Anchor::Right
                } else {
                    Anchor::Left
                };
                let style = ProseStyle { anchor, ..self.body_style() };
                Ok(self.text_block(text, width, style))
            }
            Figure::Linked(link, content) => {
                Ok(self.table_cell(content, column, width)?.linked(*link))
            }
            figure => {
                let [_, natural] = self.cell_widths(figure)?;
                self.inside(Container::Cell).stacked(figure, width.min(natural))
            }
        }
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
    let headings = table.columns.iter().map(|column| column.heading.clone());
    headings
        .map(|heading| Figure::Words(heading.emphasised(Emphasis::ITALIC)))
        .collect()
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
