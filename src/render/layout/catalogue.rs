//! Sets plates in rows and columns, with the captions of a row on one line.

use super::flow::SLACK;
use super::plate::{FIGURE_SPACE, Fitted, Plates, tallest_usual};
use super::prose::{CAPTION_SPACE, HEADING, SUBHEADING};
use super::{Container, Flow, Setter};
use crate::base::fault::{Result, bail};
use crate::render::panel::Panel;
use crate::render::point::{ACROSS, DOWN};
use crate::render::{Heading, Sheet};

// In ems.
pub const COLUMN_GAP: f64 = 2.4;
const ROW_GAP: f64 = 2.2;
/// The least width that the layout itself gives a column: a few words of a caption.
const NARROWEST_CHOSEN: f64 = 13.0;

/// A catalogue may have more columns than plates, but then at most this many.
pub const MOST_EMPTY_COLUMNS: usize = 64;
/// A catalogue starts on the current page if this share of the page is still free. Its
/// plates then shrink until all of a page's rows fit.
pub const LEAST_SHRINKING: f64 = 0.75;
/// The height of a caption depends on its width, so a column is narrowed step by step.
const MOST_NARROWINGS: usize = 4;

#[derive(Clone, Copy)]
struct EqualColumns {
    count: usize,
    width: f64,
    gap: f64,
    /// The width of the whole page's text.
    room: f64,
    /// Whether columns that do not fill the room are centred in it.
    is_centred: bool,
}

impl EqualColumns {
    fn filling(room: f64, count: usize, em: f64) -> Self {
        let gap = (COLUMN_GAP * em).min(0.25 * room / count as f64);
        let width = (room + gap) / count as f64 - gap;
        Self { count, width, gap, room, is_centred: false }
    }

    /// The gaps take up the spare room, so that the outer edges stay on the margins,
    /// unless that would tear the row apart.
    fn narrowed(self, width: f64) -> Self {
        let spare = self.room - self.count as f64 * width;
        let spread = spare / (self.count - 1).max(1) as f64;
        Self {
            width,
            gap: spread.min(self.gap.max(0.6 * width)),
            ..self
        }
    }

    fn left_of(self, column: usize) -> f64 {
        let pitch = self.width + self.gap;
        let inset = (self.room + self.gap - self.count as f64 * pitch) / 2.0;
        column as f64 * pitch + if self.is_centred { inset } else { 0.0 }
    }
}

impl Setter<'_> {
    pub(super) fn catalogue(&self, sheet: &Sheet, flow: &mut Flow) -> Result<()> {
        flow.space(FIGURE_SPACE * self.em);
        if let Some(title) = &sheet.title {
            // Its bookmark goes under that of any heading.
            self.headline(title, self.title_size(flow), Heading::DEEPEST + 1, flow)?;
        }
        if sheet.figures.is_empty() {
            return Ok(());
        }

        let plates = Plates::new(sheet.figures.iter(), self)?;
        plates.admit_captions()?;
        let columns = self.columns(sheet, &plates, flow)?;
        let rows = if flow.is_one_page {
            Some(sheet.figures.len().div_ceil(columns.count))
        } else {
            sheet.rows.filter(|_| !flow.is_endless())
        };

        let gap = ROW_GAP * self.em;
        let [here, on_a_new_page] = [flow.room_left(), flow.room_on_a_new_page()];
        let row_height = match rows {
            Some(rows) => {
                let is_room_here = here >= LEAST_SHRINKING * on_a_new_page;
                let room = if is_room_here { here } else { on_a_new_page };
                (room + gap) / rows as f64 - gap
            }
            None => on_a_new_page,
        };
        let tallest_row = if flow.is_one_page {
            row_height
        } else {
            on_a_new_page
        };
        let (columns, fitted) = self.fit(&plates, columns, [row_height, tallest_row])?;

        let drawn = self.rows(&fitted, columns, sheet.rows.is_some());
        let gap = match sheet.rows {
            _ if !fitted.iter().any(has_caption) => gap.min(columns.gap),
            // Rows that leave some of the page empty move a little apart.
            Some(rows @ 2..) if !flow.is_endless() => {
                let usual =
                    drawn.iter().map(|row| row.size[DOWN]).fold(f64::MAX, f64::min);
                let notes = largest(drawn.iter().map(Panel::height_of_notes));
                let foot = self.empty_foot().height_with(notes * rows as f64);
                let spare = (row_height - usual) * rows as f64 - foot;
                (gap + spare / (rows - 1) as f64).clamp(gap, 2.0 * gap)
            }
            _ => gap,
        };
        let mut rows_on_page = 0;
        for (index, row) in drawn.into_iter().enumerate() {
            if index > 0 {
                flow.space(gap);
                if Some(rows_on_page) == rows || !flow.has_room_left_for(&row) {
                    flow.break_page();
                    rows_on_page = 0;
                }
            }
            rows_on_page += 1;
            flow.push(row, || {
                plates.too_tall(tallest_in_row(&fitted, columns, index))
            })?;
        }
        flow.space(FIGURE_SPACE * self.em);
        Ok(())
    }

    /// The title's size in ems. It grows on a wide sheet, which is seen from afar.
    fn title_size(&self, flow: &Flow) -> f64 {
        if self.container != Container::Page {
            SUBHEADING
        } else {
            HEADING.max(flow.width() / self.em / 54.0)
        }
    }

    fn columns(
        &self,
        sheet: &Sheet,
        plates: &Plates,
        flow: &Flow,
    ) -> Result<EqualColumns> {
        let plate_count = sheet.figures.len();
        let count = match sheet.columns {
            Some(count) => count.min(plate_count.max(MOST_EMPTY_COLUMNS)),
            None => {
                // Numbers should come out as large as the text.
                let for_numbers = plates.width_for_numbers(1.0).unwrap_or(0.0);
                let free = for_numbers.max(NARROWEST_CHOSEN * self.em);
                let wanted = plates.column_for_own_widths(free);
                let gap = COLUMN_GAP * self.em;
                (((flow.width() + gap) / (wanted + gap)) as usize).clamp(1, plate_count)
            }
        };

        let mut columns = EqualColumns::filling(flow.width(), count, self.em);
        // The gaps give way to plates whose width is given.
        let needed = plates.column_for_own_widths(0.0);
        if needed > columns.width && count as f64 * needed <= flow.width() + SLACK {
            columns = columns.narrowed(needed);
        }
        if columns.width < self.em && !flow.is_endless() {
            let count = sheet.columns.unwrap_or(count);
            bail!(BadValue, "{count} columns do not fit across the page";
                hint: "use fewer columns, or a larger page");
        }
        let is_centred = sheet.title.is_none() && self.container == Container::Page;
        Ok(EqualColumns { is_centred, ..columns })
    }

    /// Where the height keeps the plates from filling their columns, the columns are
    /// narrowed to the plates, so that captions stay under their figures.
    fn fit(
        &self,
        plates: &Plates,
        mut columns: EqualColumns,
        row_heights: [f64; 2],
    ) -> Result<(EqualColumns, Vec<Fitted>)> {
        let mut fitted = plates.fitted([columns.width; 2], row_heights, columns.count)?;
        for _ in 0..MOST_NARROWINGS {
            let widest = largest(fitted.iter().map(|plate| plate.content.size[ACROSS]));
            let width = widest.max(NARROWEST_CHOSEN * self.em);
            if width > columns.width - 0.5 {
                break;
            }
            let Ok(narrower) = plates.fitted([width; 2], row_heights, columns.count)
            else {
                break;
            };
            columns = columns.narrowed(width);
            fitted = narrower;
        }
        Ok((columns, fitted))
    }

    /// A drawing for each row. With `is_regular` they are equally tall, so pages match.
    fn rows(
        &self,
        fitted: &[Fitted],
        columns: EqualColumns,
        is_regular: bool,
    ) -> Vec<Panel> {
        let heights = |plates: &[Fitted]| {
            let content = largest(plates.iter().map(|plate| plate.content.size[DOWN]));
            [
                content,
                largest(plates.iter().map(|plate| plate.caption.size[DOWN])),
            ]
        };
        let captions = fitted.iter().map(|plate| &plate.caption);
        let regular = [heights(fitted)[0], tallest_usual(captions, self.em)];

        let row = |plates: &[Fitted]| {
            let [mut content_height, mut caption_height] = heights(plates);
            if is_regular {
                content_height = regular[0];
                caption_height = caption_height.max(regular[1]);
            }
            let space = if caption_height > 0.0 {
                CAPTION_SPACE * self.em
            } else {
                0.0
            };

            let mut parts = Vec::with_capacity(2 * plates.len());
            for (column, plate) in plates.iter().enumerate() {
                let left = columns.left_of(column);
                let top = if plate.is_diagram {
                    content_height - plate.content.size[DOWN]
                } else {
                    0.0
                };
                parts.push(([left, top], plate.content.clone()));
                parts.push(([left, content_height + space], plate.caption.clone()));
            }
            Panel::placed(
                [columns.room, content_height + space + caption_height],
                parts,
            )
        };
        fitted.chunks(columns.count).map(row).collect()
    }
}

fn has_caption(plate: &Fitted) -> bool {
    plate.caption.size[DOWN] > 0.0
}

fn largest(lengths: impl Iterator<Item = f64>) -> f64 {
    lengths.fold(0.0, f64::max)
}

/// The index, among all the plates, of the tallest one in a row.
fn tallest_in_row(fitted: &[Fitted], columns: EqualColumns, row: usize) -> usize {
    let height = |plate: &Fitted| plate.content.size[DOWN] + plate.caption.size[DOWN];
    let in_row = fitted
        .iter()
        .enumerate()
        .skip(row * columns.count)
        .take(columns.count);
    let tallest = in_row.max_by(|(_, a), (_, b)| height(a).total_cmp(&height(b)));
    tallest.map_or(0, |(index, _)| index)
}
