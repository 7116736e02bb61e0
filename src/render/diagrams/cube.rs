//! Draws a grid of any shape. The last three sides make a stack of planes, which lie side
//! by side or are spread apart in an isometric view. Further sides make groups of stacks.

use std::io;
use std::rc::Rc;

use super::numbers::{BORDER, CELL, Fills, THIN_RULE, flat, ink_on, number_size, plane};
use crate::lattice::{Grid, Shape};
use crate::render::drawing::Drawing;
use crate::render::scene::{Anchor, Pen, Point, Type};
use crate::render::{Style, View, font};
use crate::words::position;

/// More planes than this go on in further rows.
const PLANES_IN_A_ROW: usize = 8;
/// The space between a plane and its label in the isometric view.
const LABEL_GAP: f64 = 12.0;

/// The directions of `Drawing::lined_up`.
const ACROSS: usize = 0;
const DOWN: usize = 1;

pub fn grid<'a>(grid: &'a Grid, style: &Style) -> Drawing<'a> {
    let sides = grid.shape.sides();
    if sides.len() < 3 {
        return flat(grid, style);
    }

    let fills = Rc::new(Fills::of(grid, style));
    let stacks = Stacks {
        grid,
        depth: sides[sides.len() - 3],
        label_size: label_size(grid.shape),
        fills,
        style: style.clone(),
    };
    stacks.group(0, &sides[..sides.len() - 3])
}

/// Labels grow with the planes, but are never wider than those.
fn label_size(shape: Shape) -> f64 {
    let columns = shape.width() as f64;
    let widest = font::width(&label(shape, shape.planes() - 1), 1.0, false);
    (columns * CELL / widest.max(4.6)).min(11.0 + 1.4 * columns)
}

/// "Plane 2", or with more than three sides "Plane [1, 2]".
fn label(shape: Shape, plane: usize) -> String {
    if shape.dimensions() == 3 {
        return format!("Plane {}", plane + 1);
    }
    let first_cell = shape.coordinates(plane * shape.height() * shape.width());
    format!("Plane {}", position(&first_cell[..shape.dimensions() - 2]))
}

/// What all the stacks of one grid share.
#[derive(Clone)]
struct Stacks<'a> {
    grid: &'a Grid,
    /// The number of planes in a stack.
    depth: usize,
    label_size: f64,
    fills: Rc<Fills>,
    style: Style,
}

impl<'a> Stacks<'a> {
    /// The stacks from number `first` on that fill a box of these sides. The sides run
    /// across and down in turn, and the gaps widen from the inner ones to the outer.
    fn group(&self, first: usize, sides: &[usize]) -> Drawing<'a> {
        let Some((&count, inner)) = sides.split_first() else {
            return match self.style.view {
                View::Planes => self.side_by_side(first * self.depth),
                View::Isometric => self.isometric(first * self.depth),
            };
        };

        // A stack is wide as a row of planes, and tall in the isometric view.
        let directions = match self.style.view {
            View::Planes => [DOWN, ACROSS],
            View::Isometric => [ACROSS, DOWN],
        };
        let stride: usize = inner.iter().product();
        let parts = (0..count).map(|part| self.group(first + part * stride, inner));
        let gap = self.gap() * (2 * sides.len()) as f64;
        Drawing::lined_up(parts, directions[inner.len() % 2], gap)
    }

    /// The space between two planes that lie side by side.
    fn gap(&self) -> f64 {
        let shape = self.grid.shape;
        CELL * (0.3 + shape.width().min(shape.height()) as f64 / 25.0)
    }

    fn has_labels(&self) -> bool {
        self.style.labels != Some(false)
    }

    fn label_face(&self) -> Type {
        Type::centred(self.label_size, self.style.tint(0.8))
    }

    /// The stack that starts with plane `first`, in rows that are about equally long.
    fn side_by_side(&self, first: usize) -> Drawing<'a> {
        let rows = self.depth.div_ceil(PLANES_IN_A_ROW);
        let in_a_row = self.depth.div_ceil(rows);
        let mut planes = (first..first + self.depth).map(|index| self.labelled(index));
        let row =
            |_| Drawing::lined_up(planes.by_ref().take(in_a_row), ACROSS, self.gap());
        Drawing::lined_up((0..rows).map(row), DOWN, self.gap())
    }

    fn labelled(&self, index: usize) -> Drawing<'a> {
        let cells = plane(self.grid, index, self.fills.clone(), &self.style);
        if !self.has_labels() {
            return cells;
        }

        let shape = self.grid.shape;
        let face = self.label_face();
        let middle = [cells.size[0] / 2.0, face.size / 2.0];
        let heading = Drawing::new([cells.size[0], face.size], move |pen| {
            pen.text(middle, &label(shape, index), face)
        });
        Drawing::lined_up([heading, cells], DOWN, face.size * 0.45)
    }

    /// The stack that starts with plane `first`, seen from above one corner.
    fn isometric(&self, first: usize) -> Drawing<'a> {
        let shape = self.grid.shape;
        let view = Projection::of(shape);
        let label_room = if self.has_labels() {
            let widest = label(shape, shape.planes() - 1);
            font::width(&widest, self.label_size, false) + LABEL_GAP
        } else {
            0.0
        };
        let bottom = view.at(self.depth - 1, view.rows, view.columns)[1];

        let stacks = self.clone();
        let drawing = Drawing::new([view.width() + label_room, bottom], move |pen| {
            // The left and the right corners of the planes are joined.
            let edges = [[view.rows, 0.0], [0.0, view.columns]].map(|[row, column]| {
                vec![
                    view.at(0, row, column),
                    view.at(stacks.depth - 1, row, column),
                ]
            });
            pen.lines(edges, 1.0, stacks.style.tint(0.35))?;

            for level in 0..stacks.depth {
                stacks.paint_cells(pen, view, first + level, level)?;
                stacks.paint_frame(pen, view, first + level, level)?;
            }
            Ok(())
        });
        drawing.padded(BORDER)
    }

    /// The fills and numbers of plane `index`, which is at `level` in its stack.
    fn paint_cells(
        &self,
        pen: &mut Pen,
        view: Projection,
        index: usize,
        level: usize,
    ) -> io::Result<()> {
        let columns = self.grid.shape.width();
        let area = self.grid.shape.height() * columns;
        let size =
            number_size(self.fills.range(), false, view.across * 1.05, CELL * 0.44);

        for cell in 0..area {
            let Some(value) = self.grid.cell(index * area + cell) else {
                continue;
            };
            let [row, column] = [cell / columns, cell % columns].map(|at| at as f64);
            let fill = self.fills.colour(value);
            if let Some(fill) = fill {
                pen.area(&view.outline(level, [row, column], [1.0; 2])[..4], fill)?;
            }
            let face = Type::centred(size, ink_on(fill, self.style.ink()));
            pen.text(
                view.at(level, row + 0.5, column + 0.5),
                &value.to_string(),
                face,
            )?;
        }
        Ok(())
    }

    /// The rules, the border and the label of plane `index`, which is at `level`.
    fn paint_frame(
        &self,
        pen: &mut Pen,
        view: Projection,
        index: usize,
        level: usize,
    ) -> io::Result<()> {
        let shape = self.grid.shape;
        if self.style.gridlines != Some(false) {
            let mut rules = Vec::new();
            for step in 1..shape.height().max(shape.width()) {
                let at = step as f64;
                if step < shape.height() {
                    rules.push(vec![
                        view.at(level, at, 0.0),
                        view.at(level, at, view.columns),
                    ]);
                }
                if step < shape.width() {
                    rules.push(vec![
                        view.at(level, 0.0, at),
                        view.at(level, view.rows, at),
                    ]);
                }
            }
            pen.lines(rules, THIN_RULE, self.style.tint(0.65))?;
        }

        let border = view.outline(level, [0.0; 2], [view.rows, view.columns]);
        pen.lines([border], BORDER, self.style.ink())?;

        if self.has_labels() {
            let start = [
                view.width() + LABEL_GAP,
                view.at(level, 0.0, view.columns)[1],
            ];
            let face = Type { anchor: Anchor::Start, ..self.label_face() };
            pen.text(start, &label(shape, index), face)?;
        }
        Ok(())
    }
}

/// The isometric view of a stack. Columns run down to the right, and rows to the left.
#[derive(Clone, Copy)]
struct Projection {
    rows: f64,
    columns: f64,
    /// How far one cell reaches sideways.
    across: f64,
}

impl Projection {
    /// How far one cell reaches downwards.
    const DESCENT: f64 = CELL / 2.0;

    fn of(shape: Shape) -> Self {
        Self {
            rows: shape.height() as f64,
            columns: shape.width() as f64,
            across: CELL * 0.75_f64.sqrt(),
        }
    }

    fn width(self) -> f64 {
        (self.rows + self.columns) * self.across
    }

    /// The planes are far enough apart for every cell to show.
    fn at(self, level: usize, row: f64, column: f64) -> Point {
        let spacing = (self.rows + self.columns) * Self::DESCENT + CELL / 4.0;
        [
            self.rows * self.across + (column - row) * self.across,
            level as f64 * spacing + (column + row) * Self::DESCENT,
        ]
    }

    /// A closed line round a rectangle of cells.
    fn outline(
        self,
        level: usize,
        [row, column]: [f64; 2],
        [rows, columns]: [f64; 2],
    ) -> Vec<Point> {
        [
            [0.0, 0.0],
            [0.0, columns],
            [rows, columns],
            [rows, 0.0],
            [0.0, 0.0],
        ]
        .map(|[down, right]| self.at(level, row + down, column + right))
        .to_vec()
    }
}
