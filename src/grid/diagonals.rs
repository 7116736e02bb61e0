//! The diagonals of a grid: within its planes, or through all its sides.

use super::line::{Label, Line, admit_cells};
use super::{Family, Shape};
use crate::base::fault::{Fault, Result, bail};

/// The diagonals of the planes that two coordinates span: of every such pair, or of the
/// one pair among the last three that a family names. They are listed by pair (in a cube:
/// horizontal, front, side), then by plane, and then as `push_diagonals` lists them.
pub fn in_planes(
    shape: Shape,
    wrapped: bool,
    family: Option<Family>,
) -> Result<Vec<Line>> {
    if family.is_some() {
        let instead = "plain `diagonals` or `pandiagonals`";
        shape.require_depth("families of planes", instead)?;
    }
    if shape.dimensions() < 2 {
        return Err(shape.lacks("diagonals", "two"));
    }

    let mut lines = Vec::new();
    for across in (1..shape.dimensions()).rev() {
        for down in (0..across).rev() {
            let spanned = family_of([down, across], shape);
            if family.is_some() && family != spanned {
                continue;
            }
            if shape.sides()[down] != shape.sides()[across] {
                return Err(unequal_planes(shape, [down, across]));
            }

            let label =
                |reversed| Label::Diagonal { leftwards: reversed != 0, family: spanned };
            push_diagonals(shape, &[down, across], wrapped, label, &mut lines)?;
        }
    }
    Ok(lines)
}

/// The diagonals along which every coordinate changes.
pub fn through_space(shape: Shape, wrapped: bool) -> Result<Vec<Line>> {
    if wrapped {
        shape.require_depth("pantriagonals", "`diagonals` or `pandiagonals`")?;
    }
    if shape.dimensions() < 2 {
        return Err(shape.lacks("diagonals", "two"));
    }
    if !shape.has_equal_sides() {
        bail!(BadValue, "{} has no diagonals through all its sides", shape.singular();
            hint: "a diagonal needs equal sides; list the cells that you mean with \
                `line(…)`");
    }

    let axes: Vec<usize> = (0..shape.dimensions()).collect();
    let mut lines = Vec::new();
    push_diagonals(shape, &axes, wrapped, |_| Label::SpaceDiagonal, &mut lines)?;
    Ok(lines)
}

/// The family of the planes that two coordinates span, if both are among the last three.
fn family_of(axes: [usize; 2], shape: Shape) -> Option<Family> {
    if shape.dimensions() < 3 {
        return None;
    }
    match axes.map(|axis| shape.dimensions() - axis) {
        [2, 1] => Some(Family::Horizontal),
        [3, 1] => Some(Family::Front),
        [3, 2] => Some(Family::Side),
        _ => None,
    }
}

fn unequal_planes(shape: Shape, axes: [usize; 2]) -> Fault {
    let [down, across] = axes.map(|axis| shape.sides()[axis]);
    let message = format!(
        "{} has no diagonals across its sides of {down} and {across}",
        shape.singular()
    );
    let remedy = if shape.dimensions() >= 3 && shape.height() == shape.width() {
        "keep to the square planes, as in `diagonals(horizontal)`"
    } else {
        "list the cells that you mean with `line(…)`"
    };
    Fault::value(message, format!("a diagonal needs equal sides; {remedy}"))
}

/// Appends the diagonals along which all of `axes` change, whose sides must be equal.
///
/// The first axis always runs forwards. A direction is a number with a bit for each other
/// axis, set if that axis runs backwards; the last axis has the lowest bit. Diagonals are
/// listed by the coordinates that stay fixed, then by direction, and then by the offset
/// of their start from the corner. That offset is 0 unless they are `wrapped` (broken).
fn push_diagonals(
    shape: Shape,
    axes: &[usize],
    wrapped: bool,
    label: impl Fn(usize) -> Label,
    lines: &mut Vec<Line>,
) -> Result<()> {
    let side = shape.sides()[axes[0]];
    let strides: Vec<usize> = axes.iter().map(|&axis| shape.stride(axis)).collect();
    let directions: usize = 1 << (axes.len() - 1);
    let starts = if wrapped {
        side.pow(axes.len() as u32 - 1)
    } else {
        1
    };

    // With at most three sides, the lines take only a few times the memory of the grid.
    if shape.dimensions() > 3 {
        let corners = shape.cells() / side.pow(axes.len() as u32);
        let more = (corners * starts).saturating_mul(directions);
        admit_cells(lines.len().saturating_add(more).saturating_mul(side))?;
    }

    let offset = |direction: usize, mut start: usize, step: usize| {
        let mut offset = step * strides[0];
        for (bit, stride) in strides[1..].iter().rev().enumerate() {
            let at = (start % side + step) % side;
            let is_reversed = direction >> bit & 1 == 1;
            offset += stride * if is_reversed { side - 1 - at } else { at };
            start /= side;
        }
        offset
    };

    let is_corner =
        |&cell: &usize| strides.iter().all(|stride| (cell / stride).is_multiple_of(side));
    for corner in (0..shape.cells()).filter(is_corner) {
        for direction in 0..directions {
            for start in 0..starts {
                let cells = (0..side).map(|step| corner + offset(direction, start, step));
                lines.push(Line { label: label(direction), cells: cells.collect() });
            }
        }
    }
    Ok(())
}
