//! Draws a grid of any shape. The last three sides make a stack of planes, which lie side
//! by side or are spread apart in an isometric view. Further sides make groups of stacks.

use std::io;
use std::rc::Rc;
use std::sync::Arc;

use kurbo::BezPath;

use super::lettering::{CELL, Lettering, RULE_TINT, THIN_RULE};
use super::numbers::{Fills, flat, ink_on, plane};
use crate::base::fault::{Result, bail};
use crate::base::words::{counted, position};
use crate::grid::{Grid, Shape};
use crate::render::panel::Panel;
use crate::render::paths::{lines, polygon};
use crate::render::point::{ACROSS, DOWN, Point};
use crate::render::scene::{Anchor, Pen, TextStyle};
use crate::render::{Style, Styled, View};

/// A stack with more planes than this is wrapped over several rows.
const PLANES_IN_A_ROW: usize = 8;
/// The space between a plane and its label in the isometric view.
const LABEL_GAP: f64 = 12.0;
/// Cells are flatter in the isometric view, so numbers are scaled by this factor.
const ISOMETRIC_NUMBER: f64 = 0.8;

pub fn grid(grid: &Arc<Grid>, style: &Style, lettering: &Lettering) -> Panel {
    let sides = grid.shape.sides();
    if sides.len() < 3 {
        return flat(grid, style, lettering);
    }

    let fills = Rc::new(Fills::of(grid, style));
    let stacks = Stacks {
        grid: grid.clone(),
        depth: sides[sides.len() - 3],
        lettering: lettering.clone(),
        fills,
        style: style.clone(),
    };
    stacks.group(0, &sides[..sides.len() - 3])
}

/// The font size of the planes' labels. A label grows with its plane, but is never wider.
pub fn label_size(shape: Shape, style: &Style, lettering: &Lettering) -> Result<f64> {
    if let Some(names) =
        style.plane_names.as_ref().filter(|it| it.len() != shape.planes())
    {
        bail!(BadValue,
            "this gives {} for {}", counted(names.len(), "name"), counted(shape.planes(), "plane");
            hint: "list one for each plane, or write `labels: false` for none";
            in_field("labels"));
    }
    let columns = shape.width() as f64;
    let widest = widest_label(shape, style, lettering);
    Ok((columns * CELL / widest.max(4.6)).min(11.0 + 1.4 * columns))
}

/// In ems.
fn widest_label(shape: Shape, style: &Style, lettering: &Lettering) -> f64 {
    match &style.plane_names {
        Some(names) => names
            .iter()
            .map(|name| lettering.width(name.clone()))
            .fold(0.0, f64::max),
        None => lettering.width(label(shape, shape.planes() - 1, style)),
    }
}

/// The script's own name for a plane, or else "Plane 2", or with more than three sides
/// "Plane [1, 2]".
fn label(shape: Shape, plane: usize, style: &Style) -> Styled {
    if let Some(names) = &style.plane_names {
        return names[plane].on_one_line().into();
    }
    if shape.dimensions() == 3 {
        return format!("Plane {}", plane + 1).into();
    }
    let first_cell = shape.coordinates(plane * shape.height() * shape.width());
    format!("Plane {}", position(&first_cell[..shape.dimensions() - 2])).into()
}

/// What all the stacks of one grid share.
#[derive(Clone)]
struct Stacks {
    grid: Arc<Grid>,
    /// The number of planes in a stack.
    depth: usize,
    lettering: Lettering,
    fills: Rc<Fills>,
    style: Style,
}

impl Stacks {
    /// Draws the stacks from number `first` on, as an array with these sides. The sides
    /// run across and down in turn, and the outer ones have wider gaps.
    fn group(&self, first: usize, sides: &[usize]) -> Panel {
        let Some((&count, inner)) = sides.split_first() else {
            return match self.style.view {
                View::Planes => self.side_by_side(first * self.depth),
                View::Isometric => self.isometric(first * self.depth),
            };
        };

        // Wide stacks are lined up downwards first, and tall isometric ones across.
        let directions = match self.style.view {
            View::Planes => [DOWN, ACROSS],
            View::Isometric => [ACROSS, DOWN],
        };
        let stride: usize = inner.iter().product();
        let parts = (0..count).map(|part| self.group(first + part * stride, inner));
        let gap = self.gap() * (2 * sides.len()) as f64;
        Panel::lined_up(parts, directions[inner.len() % 2], gap)
    }

    /// The space between two planes that lie side by side.
    fn gap(&self) -> f64 {
        let shape = self.grid.shape;
        CELL * (0.3 + shape.width().min(shape.height()) as f64 / 25.0)
    }

    fn has_labels(&self) -> bool {
        self.style.labels != Some(false)
    }

    fn label_style(&self) -> TextStyle {
        TextStyle::centred(self.lettering.label_size, self.style.tint(0.8))
    }

    /// The stack that starts with plane `first`, in rows that are about equally long.
    fn side_by_side(&self, first: usize) -> Panel {
        let rows = self.depth.div_ceil(PLANES_IN_A_ROW);
        let in_a_row = self.depth.div_ceil(rows);
        let mut planes = (first..first + self.depth).map(|index| self.labelled(index));
        let row = |_| Panel::lined_up(planes.by_ref().take(in_a_row), ACROSS, self.gap());
        Panel::lined_up((0..rows).map(row), DOWN, self.gap())
    }

    fn labelled(&self, index: usize) -> Panel {
        let cells = plane(
            &self.grid,
            index,
            self.fills.clone(),
            &self.style,
            &self.lettering,
        );
        if !self.has_labels() {
            return cells;
        }

        let name = label(self.grid.shape, index, &self.style);
        let text_style = self.label_style();
        let middle = [cells.size[0] / 2.0, text_style.size / 2.0];
        let lettering = self.lettering.clone();
        let heading = Panel::new([cells.size[0], text_style.size], move |pen| {
            lettering.write(pen, name.clone(), middle, text_style)
        });
        Panel::lined_up([heading, cells], DOWN, text_style.size * 0.45)
    }

    /// The stack that starts with plane `first`, seen from above one corner.
    fn isometric(&self, first: usize) -> Panel {
        let shape = self.grid.shape;
        let view = Projection::of(shape);
        let label_room = if self.has_labels() {
            widest_label(shape, &self.style, &self.lettering) * self.lettering.label_size
                + LABEL_GAP
        } else {
            0.0
        };
        let bottom = view.at(self.depth - 1, view.rows, view.columns)[1];

        let stacks = self.clone();
        let drawing = Panel::new([view.width() + label_room, bottom], move |pen| {
            // The left and the right corners of the planes are joined.
            let edges = [[view.rows, 0.0], [0.0, view.columns]].map(|[row, column]| {
                [
                    view.at(0, row, column),
                    view.at(stacks.depth - 1, row, column),
                ]
            });
            pen.stroke(lines(edges), THIN_RULE, stacks.style.tint(0.35))?;

            for level in 0..stacks.depth {
                stacks.paint_cells(pen, view, first + level, level)?;
                stacks.paint_frame(pen, view, first + level, level)?;
            }
            Ok(())
        });
        drawing.padded(self.lettering.heavy_rule)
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
        let size = ISOMETRIC_NUMBER * self.lettering.number_size;

        for cell in 0..area {
            let Some(value) = self.grid.cell(index * area + cell) else {
                continue;
            };
            let [row, column] = [cell / columns, cell % columns].map(|at| at as f64);
            let fill = self.fills.colour(value);
            if let Some(fill) = fill {
                pen.fill(view.outline(level, [row, column], [1.0; 2]), fill)?;
            }
            let text_style = TextStyle::centred(size, ink_on(fill, self.style.ink()));
            let middle = view.at(level, row + 0.5, column + 0.5);
            let number = self.lettering.spelling(value, self.fills.rank(value));
            self.lettering.write(pen, number, middle, text_style)?;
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
                    rules.push([
                        view.at(level, at, 0.0),
                        view.at(level, at, view.columns),
                    ]);
                }
                if step < shape.width() {
                    rules.push([view.at(level, 0.0, at), view.at(level, view.rows, at)]);
                }
            }
            pen.stroke(lines(rules), THIN_RULE, self.style.tint(RULE_TINT))?;
        }

        let border = view.outline(level, [0.0; 2], [view.rows, view.columns]);
        pen.stroke(border, self.lettering.heavy_rule, self.style.ink())?;

        if self.has_labels() {
            let start = [
                view.width() + LABEL_GAP,
                view.at(level, 0.0, view.columns)[1],
            ];
            let text_style = TextStyle { anchor: Anchor::Left, ..self.label_style() };
            self.lettering.write(
                pen,
                label(shape, index, &self.style),
                start,
                text_style,
            )?;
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
    ) -> BezPath {
        let corners = [[0.0, 0.0], [0.0, columns], [rows, columns], [rows, 0.0]];
        polygon(corners.map(|[down, right]| self.at(level, row + down, column + right)))
    }
}
