//! Traces the outlines of a picture's black islands.
//!
//! The pen keeps black on its right. Where two black squares touch only at a corner it turns
//! right, so each island gets an outline of its own. Islands run clockwise and their holes the
//! other way, so either fill rule draws them rightly.

use super::Picture;

/// Calls `outline` with the corners of each closed outline, as `[x, y]`. The first side runs to the
/// right, and horizontal and vertical sides alternate.
pub fn trace<E>(
    picture: &Picture,
    mut outline: impl FnMut(&[[u32; 2]]) -> Result<(), E>,
) -> Result<(), E> {
    let [height, width] = picture.size();
    let is_black = |x: i32, y: i32| {
        (x as usize) < width
            && (y as usize) < height
            && picture.is_black(y as usize, x as usize)
    };
    let mut traced_tops = Picture::from_fn([1, width], |_, _| false).stacked(height);
    let mut corners = Vec::new();
    for [row, column] in picture.black_squares() {
        let start = [column as i32, row as i32];
        if is_black(start[0], start[1] - 1) || traced_tops.is_black(row, column) {
            continue;
        }
        let ([mut x, mut y], [mut dx, mut dy]) = (start, [1, 0]);
        corners.clear();
        corners.push([x as u32, y as u32]);
        loop {
            if dx == 1 {
                traced_tops.paint([y as usize, x as usize], true);
            }
            [x, y] = [x + dx, y + dy];
            let ahead = |side: i32| {
                is_black(x + (dx - side * dy - 1) / 2, y + (dy + side * dx - 1) / 2)
            };
            [dx, dy] = match (ahead(1), ahead(-1)) {
                (false, _) => [-dy, dx],
                (true, true) => [dy, -dx],
                (true, false) => continue,
            };
            if [x, y] == start && dx == 1 {
                break;
            }
            corners.push([x as u32, y as u32]);
        }
        outline(&corners)?;
    }
    Ok(())
}
