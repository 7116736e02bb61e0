//! Traces the outlines of a picture's black islands.
//!
//! The pen keeps black on its right. Where two black squares touch only at a corner it
//! turns right, so each island gets an outline of its own. Islands run clockwise and
//! their holes the other way, so either fill rule draws them rightly.

use super::Picture;

/// A step of the pen, as `[x, y]` with y downwards.
const EAST: [i32; 2] = [1, 0];

/// Calls `outline` with the corners of each closed outline, as `[x, y]`. The first side
/// runs to the right, and horizontal and vertical sides alternate.
pub fn trace<E>(
    picture: &Picture,
    mut outline: impl FnMut(&[[u32; 2]]) -> Result<(), E>,
) -> Result<(), E> {
    let mut traced_tops = Picture::filled(picture.size(), false);
    let mut corners = Vec::new();
    // Every outline runs along the top of some black square.
    for [row, column] in picture.black_squares() {
        let has_top_edge = row == 0 || !picture.is_black(row - 1, column);
        if has_top_edge && !traced_tops.is_black(row, column) {
            corners.clear();
            follow(
                picture,
                [column as i32, row as i32],
                &mut traced_tops,
                &mut corners,
            );
            outline(&corners)?;
        }
    }
    Ok(())
}

/// Follows one outline eastwards from `start` and all the way round. Lists its corners,
/// and marks each square whose top it runs along.
fn follow(
    picture: &Picture,
    start: [i32; 2],
    traced_tops: &mut Picture,
    corners: &mut Vec<[u32; 2]>,
) {
    let [mut x, mut y] = start;
    let mut heading = EAST;
    corners.push([x as u32, y as u32]);
    loop {
        if heading == EAST {
            traced_tops.paint([y as usize, x as usize], true);
        }
        let [dx, dy] = heading;
        x += dx;
        y += dy;

        let right = [-dy, dx];
        let left = [dy, -dx];
        // The square that touches the pen, ahead of it and to one side.
        let is_black_ahead = |[side_x, side_y]: [i32; 2]| {
            is_black(
                picture,
                x + (dx + side_x - 1) / 2,
                y + (dy + side_y - 1) / 2,
            )
        };
        if !is_black_ahead(right) {
            heading = right;
        } else if is_black_ahead(left) {
            heading = left;
        } else {
            continue;
        }

        if [x, y] == start && heading == EAST {
            return;
        }
        corners.push([x as u32, y as u32]);
    }
}

/// Squares outside the picture are white. A negative coordinate wraps to a huge one.
#[inline]
fn is_black(picture: &Picture, x: i32, y: i32) -> bool {
    let [height, width] = picture.size();
    let [row, column] = [y as usize, x as usize];
    row < height && column < width && picture.is_black(row, column)
}
