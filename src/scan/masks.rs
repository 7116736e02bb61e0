//! Sets of squares, held as the black squares of a picture.

use std::collections::VecDeque;

use crate::tiling::Picture;

pub type Square = [usize; 2];

pub fn squares([rows, columns]: [usize; 2]) -> impl Iterator<Item = Square> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| [row, column]))
}

pub fn mask(size: [usize; 2], is_marked: impl Fn(Square) -> bool) -> Picture {
    Picture::from_fn(size, |row, column| is_marked([row, column]))
}

/// A square, and the up to eight that touch it.
pub fn around(
    [row, column]: Square,
    [rows, columns]: [usize; 2],
) -> impl Iterator<Item = Square> {
    let near = |at: usize, count: usize| at.saturating_sub(1)..(at + 2).min(count);
    near(row, rows)
        .flat_map(move |row| near(column, columns).map(move |column| [row, column]))
}

/// Steps down and to the right. The first four keep to a row or a column.
pub const DIRECTIONS: [[isize; 2]; 8] = [
    [0, 1],
    [1, 0],
    [0, -1],
    [-1, 0],
    [1, 1],
    [1, -1],
    [-1, -1],
    [-1, 1],
];

/// The squares beyond one, in a direction, up to the edge.
pub fn ray(
    [row, column]: Square,
    [down, right]: [isize; 2],
    [rows, columns]: [usize; 2],
) -> impl Iterator<Item = Square> {
    let at = move |steps: isize| {
        [
            row.wrapping_add_signed(steps * down),
            column.wrapping_add_signed(steps * right),
        ]
    };
    (1..)
        .map(at)
        .take_while(move |&[row, column]| row < rows && column < columns)
}

#[derive(Clone, Copy)]
pub enum Touch {
    AtASide,
    /// At a side or at a corner.
    Anywhere,
}

/// The sets of black squares that are joined by touching.
pub fn patches(picture: &Picture, touch: Touch) -> Vec<Vec<Square>> {
    let mut left = picture.clone();
    let mut patches = Vec::new();
    for start in picture.black_squares() {
        let mut patch = Vec::new();
        let mut waiting = vec![start];
        while let Some(square @ [row, column]) = waiting.pop() {
            if left.is_black(row, column) {
                left.paint(square, false);
                patch.push(square);
                let touches = |other: &Square| match touch {
                    Touch::AtASide => other[0] == row || other[1] == column,
                    Touch::Anywhere => true,
                };
                waiting.extend(around(square, picture.size()).filter(touches));
            }
        }
        patches.extend((!patch.is_empty()).then_some(patch));
    }
    patches
}

/// The most steps that it takes from any square to one of this colour.
pub fn widest_gap(picture: &Picture, is_black: bool) -> usize {
    let size = picture.size();
    let mut is_reached = mask(size, |[row, column]| {
        picture.colour(row, column) == Some(is_black)
    });
    let mut waiting: VecDeque<(Square, usize)> =
        is_reached.black_squares().map(|it| (it, 0)).collect();
    let mut widest = 0;
    while let Some((square, steps)) = waiting.pop_front() {
        widest = steps;
        for next @ [row, column] in around(square, size) {
            if !is_reached.is_black(row, column) {
                is_reached.paint(next, true);
                waiting.push_back((next, steps + 1));
            }
        }
    }
    widest
}

/// Whether a square lies between an obstruction and, on the opposite side, more doubt or
/// the very edge. The doubt must be within `most_steps`, in a row, a column or a diagonal.
pub fn is_hemmed_in(
    square: Square,
    obstructions: &Picture,
    doubtful: &Picture,
    most_steps: usize,
) -> bool {
    let from_here = |direction| ray(square, direction, doubtful.size());
    let meets = |marks: &Picture, direction| {
        from_here(direction)
            .take(most_steps)
            .any(|[row, column]| marks.is_black(row, column))
    };
    DIRECTIONS.into_iter().any(|ahead| {
        let behind = ahead.map(|step| -step);
        let is_at_the_edge = from_here(behind).next().is_none();
        meets(obstructions, ahead) && (meets(doubtful, behind) || is_at_the_edge)
    })
}
