//! The lines of a puzzle on which no value comes twice.

use std::cell::OnceCell;
use std::ops::Range;

use crate::base::words::some_of;
use crate::grid::{Label, Shape};

/// Lists of numbers, stored one after another.
struct Lists {
    items: Vec<u32>,
    /// Where each list starts in `items`, and then where the last one ends.
    starts: Vec<u32>,
}

impl Lists {
    #[inline]
    fn range(&self, list: usize) -> Range<usize> {
        self.starts[list] as usize..self.starts[list + 1] as usize
    }

    /// For each number below `count`, the lists that hold it, ascending.
    fn transposed(&self, count: usize) -> Self {
        let mut starts = vec![0; count + 1];
        for &item in &self.items {
            starts[item as usize] += 1;
        }
        for index in 1..=count {
            starts[index] += starts[index - 1];
        }
        // Each entry is now the end of its list, and filling from the back makes it the start.
        let mut items = vec![0; self.items.len()];
        for list in (0..self.starts.len() - 1).rev() {
            for &item in &self.items[self.range(list)] {
                starts[item as usize] -= 1;
                items[starts[item as usize] as usize] = list as u32;
            }
        }
        Self { items, starts }
    }
}

pub struct DistinctLines {
    pub shape: Shape,
    /// The number of values.
    pub values: usize,
    /// The first lines hold every value, and are the units.
    pub units: usize,
    labels: Vec<Label>,
    cells: Lists,
    through: Lists,
    /// For each cell, how many of its lines are units.
    unit_counts: Vec<u32>,
    /// For each cell, a bit for each of its units, if there are no more than 64 units.
    unit_bits: Vec<u64>,
    planes: OnceCell<Vec<[Vec<usize>; 2]>>,
}

impl DistinctLines {
    /// The units must come first. The rows must be in reading order, and so must the
    /// columns, and the cells on each of those.
    pub fn new(
        shape: Shape,
        values: usize,
        lines: impl Iterator<Item = (Label, impl Iterator<Item = usize>)>,
    ) -> Self {
        let usual_lines = 3 * values;
        let mut cells = Lists {
            items: Vec::with_capacity(usual_lines * values),
            starts: Vec::with_capacity(usual_lines + 1),
        };
        cells.starts.push(0);
        let mut labels = Vec::with_capacity(usual_lines);
        let mut units = 0;
        let mut unit_counts = vec![0; shape.cells()];
        let mut unit_bits = vec![0; shape.cells()];
        for (label, line) in lines {
            let start = cells.items.len();
            line.for_each(|cell| cells.items.push(cell as u32));
            cells.starts.push(cells.items.len() as u32);
            let line = &cells.items[start..];
            if line.len() == values {
                debug_assert_eq!(units, labels.len());
                for &cell in line {
                    unit_counts[cell as usize] += 1;
                    unit_bits[cell as usize] |= 1 << (units % 64);
                }
                units += 1;
            }
            labels.push(label);
        }
        let through = cells.transposed(shape.cells());
        Self {
            shape,
            values,
            units,
            labels,
            cells,
            through,
            unit_counts,
            unit_bits,
            planes: OnceCell::new(),
        }
    }

    pub fn count(&self) -> usize {
        self.labels.len()
    }

    #[inline]
    pub fn cells_of(&self, line: usize) -> &[u32] {
        &self.cells.items[self.cells.range(line)]
    }

    /// The cells of all the lines, one line after another.
    pub fn all_cells(&self) -> &[u32] {
        &self.cells.items
    }

    /// Where a line lies in `all_cells`.
    pub fn range_of(&self, line: usize) -> Range<usize> {
        self.cells.range(line)
    }

    #[inline]
    pub fn lines_of(&self, cell: usize) -> &[u32] {
        &self.through.items[self.through.range(cell)]
    }

    #[inline]
    pub fn units_of(&self, cell: usize) -> &[u32] {
        let first = self.through.starts[cell] as usize;
        &self.through.items[first..first + self.unit_counts[cell] as usize]
    }

    /// A quick test, which is false only if the cells share at most one unit.
    #[inline]
    pub fn may_share_two_units(&self, a: usize, b: usize) -> bool {
        let shared = self.unit_bits[a] & self.unit_bits[b];
        self.units > 64 || shared & shared.wrapping_sub(1) != 0
    }

    /// The cells that a cell sees. One that shares several lines with it comes several times.
    pub fn peers(&self, cell: usize) -> impl Iterator<Item = usize> {
        let lines = self.lines_of(cell).iter();
        let cells = lines.flat_map(|&line| self.cells_of(line as usize));
        cells.map(|&other| other as usize).filter(move |&other| other != cell)
    }

    #[inline]
    pub fn see_each_other(&self, a: usize, b: usize) -> bool {
        let share_a_line = if self.units == self.count() && self.units <= 64 {
            self.unit_bits[a] & self.unit_bits[b] != 0
        } else {
            self.lines_of(a).iter().any(|line| self.lines_of(b).contains(line))
        };
        a != b && share_a_line
    }

    /// Whether the line runs along an axis, as a row or a column does.
    pub fn is_straight(&self, line: usize) -> bool {
        matches!(self.labels[line], Label::Along(_))
    }

    /// The rows and the columns of each plane in which all of those are lines.
    pub fn planes(&self) -> &[[Vec<usize>; 2]] {
        self.planes.get_or_init(|| self.find_planes())
    }

    fn find_planes(&self) -> Vec<[Vec<usize>; 2]> {
        let Some(column_axis) = self.shape.dimensions().checked_sub(2) else {
            return Vec::new();
        };
        let [height, width] = [self.shape.height(), self.shape.width()];
        let mut planes = vec![[Vec::new(), Vec::new()]; self.shape.planes()];
        for (line, &label) in self.labels.iter().enumerate() {
            let [rows, columns] =
                &mut planes[self.cells_of(line)[0] as usize / (height * width)];
            if label == Label::Along(column_axis + 1) {
                rows.push(line);
            } else if label == Label::Along(column_axis) {
                columns.push(line);
            }
        }
        planes.retain(|[rows, columns]| rows.len() == height && columns.len() == width);
        planes
    }

    /// What a sentence calls the line, such as "row 3".
    pub fn name(&self, line: usize) -> String {
        let is_box = |&other: &usize| self.labels[other] == Label::Box;
        let boxes = (0..self.count()).filter(is_box);
        // Boxes of two sizes cannot be told apart by one series of numbers.
        let boxed = || boxes.clone().map(|it| self.cells_of(it).len()).sum::<usize>();
        if is_box(&line) && boxed() == self.shape.cells() {
            return format!("box {}", boxes.take_while(|&it| it <= line).count());
        }
        let cells: Vec<usize> =
            self.cells_of(line).iter().map(|&cell| cell as usize).collect();
        match self.labels[line] {
            // Several lines of a script's own may start in one cell.
            Label::Own => format!("the line through {}", names_of(&cells, self.shape)),
            label => label.name(&cells, self.shape),
        }
    }
}

/// Names the first few cells, and counts the rest.
pub fn names_of(cells: &[usize], shape: Shape) -> String {
    const MOST_NAMED: usize = 9;
    some_of(
        cells.iter().map(|&cell| shape.name_of(cell)),
        cells.len(),
        MOST_NAMED,
    )
}
