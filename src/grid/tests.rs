//! Holds lines, moves and transforms to their definitions in coordinates.

use std::collections::{BTreeSet, HashSet};

use crate::base::motion::{Motion, Turn};
use crate::grid::moves::symmetries;
use crate::grid::*;

const SHAPES: &[&[usize]] = &[
    &[1],
    &[4],
    &[1, 1],
    &[2, 3],
    &[4, 4],
    &[3, 1, 2],
    &[2, 4, 4],
    &[3, 3, 3],
    &[3, 3, 3, 3],
    &[2, 1, 3, 2, 2],
    &[2; 6],
];

fn shape(sides: &[usize]) -> Shape {
    Shape::new(sides).unwrap()
}

/// A grid in which each cell holds its own index.
fn numbered(sides: &[usize]) -> Grid {
    Grid::new(shape(sides), (0..shape(sides).cells() as i64).collect())
}

fn listed(lines: &Lines, sides: &[usize]) -> Vec<Vec<usize>> {
    lines
        .of(shape(sides))
        .unwrap()
        .into_iter()
        .map(|line| line.cells)
        .collect()
}

fn refusal(lines: &Lines, sides: &[usize]) -> String {
    lines.of(shape(sides)).err().unwrap().to_string()
}

/// The coordinates of every cell, in reading order.
fn points(sides: &[usize]) -> Vec<Vec<usize>> {
    let mut points = vec![Vec::new()];
    for &side in sides {
        let extended =
            |point: Vec<usize>| (0..side).map(move |at| [&point[..], &[at]].concat());
        points = points.into_iter().flat_map(extended).collect();
    }
    points
}

#[test]
fn a_shape_has_one_to_six_sides_and_a_limit() {
    for sides in [
        &[][..],
        &[1; 7],
        &[2, 0],
        &[10_001, 10_000],
        &[usize::MAX; 6],
    ] {
        assert!(Shape::new(sides).is_err(), "{sides:?}");
    }
    assert_eq!(shape(&[3, 3]), Shape::square(3));
    assert_ne!(shape(&[1, 3, 3]), Shape::square(3));
}

#[test]
fn positions_count_from_one_in_reading_order() {
    for sides in SHAPES {
        for (cell, point) in points(sides).iter().enumerate() {
            let position: Position = point.iter().map(|&at| at as i128 + 1).collect();
            assert_eq!(shape(sides).locate(&position).unwrap(), cell);
            assert_eq!(shape(sides).name_of(cell), format!("{position:?}"));
        }
    }
    assert!(shape(&[2, 3]).locate(&[3, 1]).is_err());
}

#[test]
fn a_line_along_an_axis_keeps_the_other_coordinates() {
    for sides in SHAPES {
        let points = points(sides);
        for axis in 0..sides.len() {
            let through = |start: &Vec<usize>| -> Vec<usize> {
                let agrees =
                    |cell: usize, k: usize| k == axis || points[cell][k] == start[k];
                (0..points.len())
                    .filter(|&cell| (0..sides.len()).all(|k| agrees(cell, k)))
                    .collect()
            };
            let starts = points.iter().filter(|point| point[axis] == 0);
            let expected: Vec<_> = starts.map(through).collect();
            assert_eq!(listed(&Lines::Axis(axis as i128 + 1), sides), expected);

            let named = [Axis::Rows, Axis::Columns, Axis::Pillars];
            if let Some(&named) = named.get(sides.len() - 1 - axis) {
                assert_eq!(listed(&Lines::Along(named), sides), expected);
            }
        }
        assert!(refusal(&Lines::Axis(0), sides).contains("no axis 0"));
        assert!(
            refusal(&Lines::Axis(sides.len() as i128 + 1), sides).contains("no axis")
        );
    }
    assert!(refusal(&Lines::Along(Axis::Columns), &[4]).contains("no columns"));
}

#[test]
fn neighbors_are_one_step_apart() {
    for sides in SHAPES {
        let points = points(sides);
        let mut expected = Vec::new();
        for (a, first) in points.iter().enumerate() {
            for (b, second) in points.iter().enumerate().skip(a) {
                let steps = first.iter().zip(second).map(|(x, y)| x.abs_diff(*y));
                if steps.sum::<usize>() == 1 {
                    expected.push(vec![a, b]);
                }
            }
        }
        assert_eq!(listed(&Lines::Neighbors, sides), expected);
    }
    assert_eq!(
        listed(&Lines::Neighbors, &[1000, 1000]).len(),
        2 * 999 * 1000
    );
    assert!(refusal(&Lines::Neighbors, &[10_000, 10_000]).contains("smaller grid"));
}

#[test]
fn regions_ascend_and_leave_out_blanks() {
    let values = [Some(7), None, Some(-1), Some(7), Some(0), Some(-1)];
    let regions = Lines::regions(&Grid::with_blanks(shape(&[2, 3]), values)).unwrap();
    assert_eq!(listed(&regions, &[2, 3]), [vec![2, 5], vec![4], vec![0, 3]]);
    assert!(refusal(&regions, &[3, 2]).contains("does not fit"));
}

/// Every line that steps by 1 either way along exactly `moving` coordinates.
fn diagonals_by_walking(
    sides: &[usize],
    moving: usize,
    wrapped: bool,
) -> BTreeSet<BTreeSet<usize>> {
    let side = sides[0] as i128;
    let mut lines = BTreeSet::new();
    for direction in points(&vec![3; sides.len()]) {
        if direction.iter().filter(|&&step| step != 1).count() != moving {
            continue;
        }
        for start in points(sides) {
            let cell = |count: i128| {
                let coordinate = |(&from, &step): (&usize, &usize)| {
                    let at = from as i128 + count * (step as i128 - 1);
                    1 + if wrapped { at.rem_euclid(side) } else { at }
                };
                let position: Position =
                    start.iter().zip(&direction).map(coordinate).collect();
                shape(sides).locate(&position).ok()
            };
            lines.extend((0..side).map(cell).collect::<Option<BTreeSet<usize>>>());
        }
    }
    lines
}

#[test]
fn diagonals_are_the_slanted_walks() {
    for sides in [&[4, 4][..], &[5, 5, 5], &[3, 3, 3, 3]] {
        for wrapped in [false, true] {
            let mut sets = vec![(Lines::Diagonals { wrapped, family: None }, 2)];
            if !wrapped || sides.len() > 2 {
                sets.push((Lines::Triagonals { wrapped }, sides.len()));
            }
            for (lines, moving) in sets {
                let found = listed(&lines, sides);
                let expected = diagonals_by_walking(sides, moving, wrapped);
                assert_eq!(found.len(), expected.len());
                let as_sets = found.into_iter().map(BTreeSet::from_iter);
                assert_eq!(as_sets.collect::<BTreeSet<_>>(), expected);
            }
        }
    }
}

#[test]
fn diagonals_need_equal_sides() {
    let of = |family| Lines::Diagonals { wrapped: false, family };
    assert_eq!(
        listed(&of(Some(Family::Horizontal)), &[1, 2, 2]),
        [[0, 3], [1, 2]]
    );
    assert_eq!(
        listed(&of(Some(Family::Front)), &[2, 1, 2]),
        [[0, 3], [1, 2]]
    );
    assert_eq!(listed(&of(Some(Family::Front)), &[3, 3, 3])[1], [2, 10, 18]);
    assert!(refusal(&of(None), &[2, 4, 4]).contains("diagonals(horizontal)"));
    for sides in [&[4][..], &[2, 3], &[2, 4, 4]] {
        assert!(refusal(&of(None), sides).contains("no diagonals"));
        let through = Lines::Triagonals { wrapped: false };
        assert!(refusal(&through, sides).contains("no diagonals"));
    }
}

#[test]
fn boxes_tile_and_blocks_wrap() {
    let boxes = Lines::Boxes { height: 2, width: 2 };
    assert_eq!(listed(&boxes, &[2, 4]), [[0, 1, 4, 5], [2, 3, 6, 7]]);
    assert!(refusal(&boxes, &[2, 3, 2]).contains("do not fit"));

    let blocks = listed(&Lines::Blocks(2), &[2, 3]);
    assert_eq!(blocks.len(), 6);
    assert_eq!(blocks[5], [5, 3, 2, 0]);
    assert_eq!(listed(&Lines::Blocks(2), &[3]), [[0, 1], [1, 2], [2, 0]]);
    assert!(refusal(&Lines::Blocks(3), &[2, 3]).contains("from 1 to 2"));
}

#[test]
fn moves_and_symmetries_keep_the_shape() {
    let moved = |step: Symmetry, sides| step.generators(shape(sides)).unwrap().remove(0);
    assert_eq!(moved(Symmetry::Center, &[2, 3]), [5, 4, 3, 2, 1, 0]);
    assert_eq!(
        moved(Symmetry::Reflect(Axis::Rows), &[2, 3]),
        [2, 1, 0, 5, 4, 3]
    );
    assert_eq!(
        moved(Symmetry::Reflect(Axis::Columns), &[2, 3]),
        [3, 4, 5, 0, 1, 2]
    );
    assert_eq!(
        moved(Symmetry::HalfTurn(Axis::Rows), &[2, 1, 3]),
        [3, 4, 5, 0, 1, 2]
    );

    for (sides, count) in [
        (&[4][..], 2),
        (&[2, 3], 4),
        (&[4, 4], 8),
        (&[2, 4, 4], 16),
        (&[3; 3], 48),
        (&[2; 4], 384),
    ] {
        let all: HashSet<_> = symmetries(shape(sides)).unwrap().into_iter().collect();
        assert_eq!(all.len(), count);

        let pairs: HashSet<_> = listed(&Lines::Neighbors, sides).into_iter().collect();
        for source in all {
            for pair in &pairs {
                let mut image = vec![source[pair[0]], source[pair[1]]];
                image.sort_unstable();
                assert!(pairs.contains(&image));
            }
        }
    }
    assert!(symmetries(shape(&[5; 6])).is_err());
}

#[test]
fn motions_act_on_each_plane() {
    let quarter = Motion::Turn(Turn::clockwise(90).unwrap());
    for (motion, sides, first_plane) in [
        (quarter, [2, 3, 2], [3, 0, 4, 1, 5, 2]),
        (Motion::Turn(Turn::TRANSPOSE), [2, 3, 2], [0, 3, 1, 4, 2, 5]),
        (Motion::Turn(Turn::MIRROR), [2, 2, 3], [2, 1, 0, 5, 4, 3]),
        (Motion::Turn(Turn::FLIP), [2, 2, 3], [3, 4, 5, 0, 1, 2]),
        (
            Motion::Shift { down: -1, right: 4 },
            [2, 2, 3],
            [5, 3, 4, 2, 0, 1],
        ),
    ] {
        let cells = [first_plane, first_plane.map(|value| value + 6)].concat();
        let expected = Grid::new(shape(&sides), cells);
        assert_eq!(numbered(&[2, 2, 3]).moved(motion).unwrap(), expected);
    }

    let mirrored = numbered(&[3]).moved(Motion::Turn(Turn::MIRROR)).unwrap();
    assert_eq!(mirrored, Grid::new(shape(&[3]), vec![2, 1, 0]));
    let column = Grid::new(shape(&[3, 1]), vec![0, 1, 2]);
    assert_eq!(numbered(&[3]).moved(quarter).unwrap(), column);
}

#[test]
fn a_plane_fixes_one_coordinate() {
    for sides in SHAPES.iter().filter(|sides| sides.len() >= 3) {
        let axes = [0, sides.len() - 2, sides.len() - 1];
        for (family, axis) in Family::ALL.into_iter().zip(axes) {
            let last = sides[axis];
            let cells = (0..).zip(points(sides)).filter(|(_, at)| at[axis] == last - 1);
            let rest = [&sides[..axis], &sides[axis + 1..]].concat();
            let expected = Grid::new(shape(&rest), cells.map(|(cell, _)| cell).collect());
            assert_eq!(
                numbered(sides).plane(last as i128, family).unwrap(),
                expected
            );
            assert!(numbered(sides).plane(last as i128 + 1, family).is_err());
        }
    }
}

#[test]
fn a_blank_is_no_number() {
    let row = |values: [Option<i64>; 3]| Grid::with_blanks(shape(&[3]), values);
    let grid = row([Some(5), None, Some(i64::MIN)]);
    assert_ne!(grid, row([Some(5), Some(0), Some(i64::MIN)]));
    assert_eq!(grid.inverted(), row([Some(i64::MIN), None, Some(5)]));
    assert_eq!(grid.numbers().unwrap_err().message, "cell [2] is blank");
    assert_eq!(row([Some(0), Some(1), Some(2)]), numbered(&[3]));
}
