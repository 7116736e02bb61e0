//! The sets of lines that constraints speak of.

use super::shape::Point;
use super::{Axis, Family, Position, Shape};
use crate::fault::{Fault, Result};
use crate::limits::LINE_CELLS;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Lines {
    Along(Axis),
    Diagonals {
        wrapped: bool,
        family: Option<Family>,
    },
    Triagonals {
        wrapped: bool,
    },
    Boxes {
        height: i128,
        width: i128,
    },
    Blocks(i128),
    Cells,
    Own(Vec<Position>),
}

pub struct Line {
    /// What a message calls it.
    pub name: String,
    pub cells: Vec<usize>,
}

impl Lines {
    /// Its lines in a grid of this shape. The first goes through the first cell.
    pub fn of(&self, shape: Shape) -> Result<Vec<Line>> {
        let n = shape.width();
        let points = || (0..shape.cells()).map(|cell| shape.point(cell));
        let named = |what: &str, cells: Vec<usize>| Line {
            name: format!("the {what} from {}", shape.name_of(cells[0])),
            cells,
        };
        let walk = |start: Point, step: Point| -> Vec<usize> {
            (0..n)
                .map(|k| shape.index([0, 1, 2].map(|axis| start[axis] + k * step[axis])))
                .collect()
        };
        let block = |corner: Point, size: Point| -> Vec<usize> {
            let offset =
                |k: usize| [k / size[2] / size[1], k / size[2] % size[1], k % size[2]];
            (0..size.iter().product())
                .map(|k| {
                    shape.index([0, 1, 2].map(|axis| corner[axis] + offset(k)[axis]))
                })
                .collect()
        };
        // A step of n - 1 goes one back.
        let starts = |wrapped: bool, step: usize| {
            (0..if wrapped { n } else { 1 })
                .map(move |k| if step == 1 { k } else { n - 1 - k })
        };
        Ok(match *self {
            Self::Along(axis) => {
                if axis == Axis::Pillars {
                    shape.require_cube("pillars", "`rows` and `columns`")?;
                }
                let step = [0, 1, 2].map(|other| usize::from(other == axis as usize));
                let line = |start: Point| Line {
                    name: straight_name(axis, start, shape),
                    cells: walk(start, step),
                };
                points().filter(|point| point[axis as usize] == 0).map(line).collect()
            }
            Self::Diagonals { wrapped, family } => {
                if family.is_some() {
                    shape.require_cube(
                        "families of planes",
                        "plain `diagonals` or `pandiagonals`",
                    )?;
                }
                let families =
                    Family::ALL.into_iter().take(if shape.is_cube() { 3 } else { 1 });
                let mut lines = Vec::new();
                for family in
                    families.filter(|&each| family.is_none_or(|chosen| chosen == each))
                {
                    for (plane, (step, side)) in (0..shape.planes()).flat_map(|plane| {
                        [(1, "right"), (n - 1, "left")].map(|way| (plane, way))
                    }) {
                        for start in starts(wrapped, if side == "right" { 1 } else { 0 })
                        {
                            let mut line = named(
                                "diagonal",
                                walk(
                                    family.point(plane, 0, start),
                                    family.point(0, 1, step),
                                ),
                            );
                            line.name += &format!(" down to the {side}");
                            line.name.extend(shape.is_cube().then(|| {
                                format!(" in {} plane {}", family.name(), plane + 1)
                            }));
                            lines.push(line);
                        }
                    }
                }
                lines
            }
            Self::Triagonals { wrapped } => {
                shape.require_cube(
                    if wrapped {
                        "pantriagonals"
                    } else {
                        "space diagonals"
                    },
                    "`diagonals` or `pandiagonals`",
                )?;
                let mut lines = Vec::new();
                for [down, right] in [[1, 1], [1, 0], [0, 1], [0, 0]] {
                    let step =
                        [1, down, right].map(|forth| if forth == 1 { 1 } else { n - 1 });
                    for (row, column) in starts(wrapped, down).flat_map(|row| {
                        starts(wrapped, right).map(move |column| (row, column))
                    }) {
                        let mut line =
                            named("space diagonal", walk([0, row, column], step));
                        line.name += &format!(" to {}", shape.name_of(line.cells[n - 1]));
                        lines.push(line);
                    }
                }
                lines
            }
            Self::Boxes { height, width } => {
                if [height, width]
                    .iter()
                    .any(|&length| length < 1 || n as i128 % length != 0)
                {
                    let message = format!(
                        "boxes of {height} x {width} do not fit a grid of order {n}"
                    );
                    return Err(Fault::value(
                        message,
                        format!("use a height and a width that divide {n}"),
                    ));
                }
                let size = [1, height as usize, width as usize];
                let corners = points().filter(|corner| {
                    corner[1] % size[1] == 0 && corner[2] % size[2] == 0
                });
                corners.map(|corner| named("box", block(corner, size))).collect()
            }
            Self::Blocks(side) => {
                if !(1..=n as i128).contains(&side) {
                    let message =
                        format!("blocks of {side} do not fit a grid of order {n}");
                    return Err(Fault::value(
                        message,
                        format!("use a size from 1 to {n}"),
                    ));
                }
                let part = Shape::new(&vec![side as usize; shape.dimensions()])?;
                LINE_CELLS.admit(shape.cells().saturating_mul(part.cells()))?;
                points()
                    .map(|corner| {
                        named(
                            "block",
                            block(corner, [part.planes(), part.width(), part.width()]),
                        )
                    })
                    .collect()
            }
            Self::Cells => vec![Line {
                name: format!("the whole {}", shape.noun()),
                cells: (0..shape.cells()).collect(),
            }],
            Self::Own(ref positions) => {
                vec![named(
                    "line",
                    positions
                        .iter()
                        .map(|position| shape.locate(position))
                        .collect::<Result<_>>()?,
                )]
            }
        })
    }

    pub fn own(positions: Vec<Position>) -> Result<Self> {
        if positions.is_empty() {
            return Err(Fault::value(
                "a line needs cells",
                "list them: `line([[1, 1], [1, 2]])`",
            ));
        }
        let mut seen = std::collections::HashSet::new();
        match positions.iter().position(|position| !seen.insert(position)) {
            Some(item) => Err(Fault::value(
                format!("this line has cell {:?} twice", positions[item]),
                "list each cell once",
            )
            .in_item(item)),
            None => Ok(Self::Own(positions)),
        }
    }
}

fn straight_name(axis: Axis, start: Point, shape: Shape) -> String {
    let [plane, row, column] = start.map(|at| at + 1);
    let of_plane = if shape.is_cube() {
        format!(" of plane {plane}")
    } else {
        String::new()
    };
    match axis {
        Axis::Rows => format!("row {row}{of_plane}"),
        Axis::Columns => format!("column {column}{of_plane}"),
        Axis::Pillars => format!("the pillar at row {row}, column {column}"),
    }
}
