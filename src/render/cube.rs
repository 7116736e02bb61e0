//! Draws a cube: its planes side by side, or lifted apart in an isometric view.

use std::rc::Rc;

use super::numbers::{CELL, Fills, number_size, plane, square};
use super::scene::{Anchor, Drawing, Type};
use super::{Style, View, font};
use crate::lattice::Grid;

/// More planes than this go on in further rows.
const PLANES_IN_A_ROW: usize = 8;

pub fn grid<'a>(grid: &'a Grid, style: &Style) -> Drawing<'a> {
    if grid.shape.is_square() {
        return square(grid, style);
    }
    match style.view {
        View::Planes => side_by_side(grid, style),
        View::Isometric => isometric(grid, style.clone()),
    }
}

fn label_size(order: usize) -> f64 {
    (order as f64 * CELL / 4.6).min(11.0 + 1.4 * order as f64)
}

fn side_by_side<'a>(grid: &'a Grid, style: &Style) -> Drawing<'a> {
    let (order, fills, range) = (
        grid.shape.width(),
        Rc::new(Fills::of(grid, style)),
        grid.range(),
    );
    let face = Type::centred(label_size(order), style.tint(0.8));
    let mut planes = (0..order).map(|index| {
        let table = plane(grid, index, range, fills.clone(), style);
        let middle = [table.size[0] / 2.0, face.size / 2.0];
        let label = Drawing::new([table.size[0], face.size], move |pen| {
            pen.text(middle, &format!("Plane {}", index + 1), face)
        });
        Drawing::lined_up(
            (style.labels != Some(false))
                .then_some(label)
                .into_iter()
                .chain([table]),
            1,
            face.size * 0.45,
        )
    });
    let rows = order.div_ceil(PLANES_IN_A_ROW);
    let gap = CELL * (0.3 + order as f64 / 25.0);
    Drawing::lined_up(
        (0..rows).map(|_| {
            Drawing::lined_up(planes.by_ref().take(order.div_ceil(rows)), 0, gap)
        }),
        1,
        gap,
    )
}

/// The planes are lifted far enough apart for every cell to show.
fn isometric(grid: &Grid, style: Style) -> Drawing<'_> {
    let (order, fills) = (grid.shape.width(), Fills::of(grid, &style));
    let (across, down) = (CELL * 0.75_f64.sqrt(), CELL / 2.0);
    let (reach, lift) = (order as f64 * across, order as f64 * CELL + CELL / 4.0);
    let label = Type {
        anchor: Anchor::Start,
        ..Type::centred(label_size(order), style.tint(0.8))
    };
    let label_room = if style.labels == Some(false) {
        0.0
    } else {
        font::width(&format!("Plane {order}"), label.size, false) + 12.0
    };
    let at = move |plane: usize, row: f64, column: f64| {
        [
            reach + (column - row) * across,
            plane as f64 * lift + (column + row) * down,
        ]
    };
    let (n, size) = (
        order as f64,
        number_size(grid.range(), false, across * 1.05, CELL * 0.44),
    );
    let drawing = Drawing::new(
        [2.0 * reach + label_room, at(order - 1, n, n)[1]],
        move |pen| {
            pen.lines(
                [[n, 0.0], [0.0, n]].map(|[row, column]| {
                    vec![at(0, row, column), at(order - 1, row, column)]
                }),
                1.0,
                style.tint(0.35),
            )?;
            for plane in 0..order {
                let rhombus = |row: f64, column: f64, side: f64| {
                    [
                        [0.0, 0.0],
                        [0.0, side],
                        [side, side],
                        [side, 0.0],
                        [0.0, 0.0],
                    ]
                    .map(|[down, right]| at(plane, row + down, column + right))
                    .to_vec()
                };
                for cell in 0..order * order {
                    let Some(value) = grid.cell(plane * order * order + cell) else {
                        continue;
                    };
                    let (row, column, fill) = (
                        (cell / order) as f64,
                        (cell % order) as f64,
                        fills.colour(value),
                    );
                    fill.map_or(Ok(()), |fill| {
                        pen.area(&rhombus(row, column, 1.0)[..4], fill)
                    })?;
                    let ink =
                        fill.map_or(style.ink(), |fill| style.ink().legible_on(fill));
                    pen.text(
                        at(plane, row + 0.5, column + 0.5),
                        &value.to_string(),
                        Type::centred(size, ink),
                    )?;
                }
                let rules = (1..order).map(|index| index as f64).flat_map(|k| {
                    [
                        vec![at(plane, k, 0.0), at(plane, k, n)],
                        vec![at(plane, 0.0, k), at(plane, n, k)],
                    ]
                });
                pen.lines(
                    rules.filter(|_| style.gridlines != Some(false)),
                    0.9,
                    style.tint(0.65),
                )?;
                pen.lines([rhombus(0.0, 0.0, n)], 2.0, style.ink())?;
                if label_room > 0.0 {
                    pen.text(
                        [2.0 * reach + 12.0, at(plane, 0.0, n)[1]],
                        &format!("Plane {}", plane + 1),
                        label,
                    )?;
                }
            }
            Ok(())
        },
    );
    drawing.padded(2.0)
}
